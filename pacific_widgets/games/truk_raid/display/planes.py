"""Where each plane is: parked at its base, aloft with no task, on guard or in a strike.

Planes have no names in the rules. A side's tokens are all counted alike, so the table flies them between places.
"""

from collections.abc import Iterator
from itertools import count, islice

from msgspec import Struct

from ....engine.geometry import Point, ahead, bearing, box_around, distance, placed, rectangle, rounded
from ....engine.wording import counted
from ....scene import art
from ....scene.shapes import Text
from ....scene.tokens import Token
from ..rules.units import ADJECTIVES, SIDE_NAMES, Unit, enemy_of
from ..state import Flight, Plane, State, unassigned_id
from .counters import plane_model

CLOSE_UP = 17  # Pixels to the inch, from which small figures show.
PLANE_SIZE = 0.95
_PITCH = 1.85
_ORBIT = 2.9
_CLEARANCE = 2.6  # Between a guard and the strike, so that the two sides can be told apart.
_STATIONS = (90, 270, 125, 235, 55, 305, 18, 342)  # Bearings from a guarded unit. Its name lies to the south.


class Berth(Struct, frozen=True):
    """One plane's place at a base."""

    base: Unit
    number: int

    @property
    def id(self) -> str:
        return f"{self.base.id}-plane-{self.number + 1}"

    @property
    def on_deck(self) -> Point:
        pitch = min(0.95, 3 / self.base.sheet.planes)
        return rounded(ahead(self.base.at, self.base.heading, pitch * self.number - 1.7))

    @property
    def overhead(self) -> Point:
        (x, y), abreast = self.base.at, min(4, self.base.sheet.planes or 4)
        row, column = divmod(self.number, abreast)
        return rounded((x + (column - (abreast - 1) / 2) * _PITCH, y - 2 - row * _PITCH))


def _berths(state: State, side: str) -> list[Berth]:
    """Taken from the bases in turn."""
    bases = [unit for unit in state.in_action(side) if unit.sheet.planes]
    most = max((base.sheet.planes for base in bases), default=0)
    return [Berth(base, number) for number in range(most) for base in bases if number < base.sheet.planes]


def untasked(state: State, side: str) -> list[tuple[Berth, Plane]]:
    """The planes that are aloft with no task, each over a base. An umpire may give a side more than its bases hold."""
    ready, berths = state.ready.get(side, ()), _berths(state, side)
    if len(ready) > len(berths):
        host = berths[0].base if berths else next((u for u in state.units if u.side == side), state.objective)
        berths += islice((Berth(host, number) for number in count(host.sheet.planes)), len(ready))
    return list(zip(berths, sorted(ready, reverse=True), strict=False))


def _stations(state: State, flight: Flight) -> list[tuple[Point, float]]:
    """A place and a heading for each plane. A strike flies in ranks, and guards circle their unit."""
    number = len(flight.planes)
    if not state.is_strike(flight):
        strike = state.flight(enemy_of(flight.side), flight.target)
        attackers = plane_places(state, strike) if strike else []
        circling = (
            (ahead(flight.at, way, _ORBIT + ring * _PITCH), way + 90.0) for ring in count() for way in _STATIONS
        )
        clear = (station for station in circling if all(distance(station[0], at) > _CLEARANCE for at in attackers))
        return list(islice(clear, number))
    heading = round(bearing(flight.at, state.unit(flight.target).at))
    abreast = (2 if number in (2, 4) else min(number, 3 if number <= 9 else 4)) or 1
    places = []
    for n in range(number):
        row, column = divmod(n, abreast)
        across = column - (min(abreast, number - row * abreast) - 1) / 2
        places.append((across * _PITCH, (row - (number - 1) // abreast / 2) * _PITCH + abs(across) * 0.5))
    return [(at, heading) for at in placed(places, flight.at, heading)]


def plane_places(state: State, flight: Flight) -> list[Point]:
    return [rounded(at) for at, _ in _stations(state, flight)]


def flight_outline(state: State, flight: Flight) -> tuple[Point, ...]:
    return rectangle(box_around(plane_places(state, flight), 1.1))


def _name(side: str, kind: str = "plane") -> str:
    return f"{ADJECTIVES[side]} {kind}"


def _flight_tokens(state: State, word: str, flight: Flight) -> Iterator[Token]:
    numbers = {False: count(1), True: count(1)}
    for plane, (at, heading) in zip(flight.planes, _stations(state, flight), strict=True):
        hits = Text((0.65, 0.65), str(plane.hits), 0.45, art.INK, art.SELECTED, bold=True, shown_from=CLOSE_UP)
        yield Token(
            id=f"{word}-{plane.name}-{next(numbers[plane.bomber])}",
            symbol=plane_model(flight.side, plane.bomber, hit=plane.hits > 0),
            at=rounded(at),
            size=PLANE_SIZE,
            heading=heading % 360,
            side=flight.side,
            name=_name(flight.side, plane.name),
            counted_as=_name(flight.side),
            tags=(hits,) if plane.hits else (),
            condition=counted(plane.hits, "hit") if plane.hits else "",
            part_of=word,
        )


def plane_tokens(state: State, assigning: str | None = None) -> Iterator[Token]:
    aloft = state.aloft
    for side in SIDE_NAMES:
        waiting = untasked(state, side)
        away = len(waiting) + sum(len(flight.planes) for flight in aloft.values() if flight.side == side)
        for berth in _berths(state, side)[away:]:
            yield Token(
                id=berth.id,
                symbol=plane_model(side, False, parked=True),
                at=berth.on_deck,
                size=0.55,
                heading=berth.base.heading,
                side=side,
                name=_name(side),
            )
        for berth, plane in waiting:
            yield Token(
                id=berth.id,
                symbol=plane_model(side, plane.bomber),
                at=berth.overhead,
                size=PLANE_SIZE,
                heading=90 if berth.base.at[0] < state.size[0] / 2 else 270,
                side=side,
                name=_name(side, plane.name),
                counted_as=_name(side),
                part_of=unassigned_id(side),
                ready=side == assigning,
            )
    for word, flight in aloft.items():
        yield from _flight_tokens(state, word, flight)
