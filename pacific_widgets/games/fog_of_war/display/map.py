"""One side's board, or the facilitator's, with nothing to click."""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from ....engine.geometry import Box, Point, ahead, bearing, box_around, circle, distance, rectangle, simplified
from ....engine.wording import counted
from ....scene import art
from ....scene.shapes import Line, Polygon, Shape, Text, arrow
from ..rules.board import Board
from ..rules.sight import believed, when
from ..rules.units import AIR, FACILITY, LAND, NAMES, SEA, Role, Unit, described, title, unpacked
from ..scenario.geography import regions
from ..state import State
from . import counters, labels
from .labels import HALF

_ABREAST = 3
_SEEN_WHOLE = 25  # A board of so few spaces is legible without zooming.


def outlines(board: Board, place: str) -> tuple[tuple[Point, ...], ...]:
    return board[place].outlines or (regions()[place].outlines if place in regions() else (circle(board.at(place), 2),))


@lru_cache(maxsize=8)
def rough_outlines(board: Board) -> dict[str, tuple[tuple[Point, ...], ...]]:
    """Enough for the pointer and for highlights, which are sent again on every click."""
    return {place: tuple(simplified(each, 0.35) for each in outlines(board, place)[:4]) for place in board.by_id}


@lru_cache(maxsize=8)
def bounds(board: Board) -> Box:
    return box_around(point for place in board.by_id for outline in outlines(board, place) for point in outline)


def _area(outline: tuple[Point, ...]) -> float:
    left, top, right, bottom = box_around(outline)
    return (right - left) * (bottom - top)


@lru_cache(maxsize=8)
def ground(board: Board, owners: tuple[tuple[str, str], ...]) -> tuple[Shape, ...]:
    shapes: list[Shape] = []
    for space in sorted(board.spaces, key=lambda space: (not space.sea, -_area(outlines(board, space.id)[0]))):
        fill = art.SEA if space.sea else counters.GROUND[dict(owners)[space.id]]
        edge = "#6f9db3" if space.sea else "#5c5648"
        shapes += [Polygon(outline, fill, edge, 0.8) for outline in outlines(board, space.id)]
    for space in board.spaces:
        colour = "#3d6b82" if space.sea else "#8a1010" if space.city else art.INK
        at = labels.positions(board, bounds(board))[space.id]
        shapes.append(Text(at, labels.caption(space), labels.SIZE, colour, bold=bool(space.city)))
    return tuple(shapes)


def remembered(state: State, place: str) -> tuple[Unit, ...]:
    """What the viewer guesses is in a space, or saw there on an earlier turn."""
    if not state.viewer:
        return ()
    sighting = state.sightings[state.viewer].get(place)
    current = sighting and sighting.turn == state.turn and place not in state.guesses[state.viewer]
    return () if current else believed(state, place, state.viewer)


class _Counter(NamedTuple):
    kind: str
    power: str
    caption: str
    sure: bool


def _counters(state: State, units: tuple[Unit, ...], sure: bool, doubt: str = "") -> Iterator[_Counter]:
    """One for each power and domain, showing its dearest unit."""
    for power, domain in product(sorted({unit.power for unit in unpacked(units)}), (SEA, LAND, AIR)):
        aboard = (each for ship in units for each in ship.cargo)
        if kinds := [unit.kind for unit in (*units, *aboard) if unit.power == power and unit.domain == domain]:
            dearest = max(kinds, key=lambda kind: 0 if kind == "aaa" else state.cost(kind))
            yield _Counter(dearest, power, f"{len(kinds)}{doubt}", sure)


def _layout(state: State, place: str) -> list[_Counter]:
    doubt = "?" if state.viewer and place in state.guesses[state.viewer] else ""
    return [*_counters(state, state.at(place), True), *_counters(state, remembered(state, place), False, doubt)]


def handle(state: State, place: str) -> tuple[Point, ...]:
    """The patch under a space's counters, which belongs to it even where it overhangs."""
    (x, y), count = state.board.at(place), max(1, len(_layout(state, place)))
    half = HALF * min(count, _ABREAST)
    return rectangle((x - half, y - HALF, x + half, y + HALF * (2 * ((count - 1) // _ABREAST) + 1)))


def stacks(state: State) -> Iterator[Shape]:
    for place in state.board.by_id:
        (x, y), layout = state.board.at(place), _layout(state, place)
        for index, stack in enumerate(layout):
            row, column = divmod(index, _ABREAST)
            across = min(_ABREAST, len(layout) - row * _ABREAST)
            at = x + (2 * column - across + 1) * HALF, y + 2 * row * HALF
            yield from counters.counter_at(*stack, at, HALF - 0.04)
        facilities = [unit for unit in (*state.at(place), *remembered(state, place)) if unit.domain == FACILITY]
        below = y + (HALF * (2 * ((len(layout) - 1) // _ABREAST) + 1) + 0.8 if layout else 0)
        for index, unit in enumerate(facilities):
            at = x + (index - (len(facilities) - 1) / 2) * 1.6, below
            yield from counters.emblem(unit.kind, at, 1.25, bool(unit.damage))


def _arrow(state: State, route: tuple[str, ...], colour: str, dashed: bool) -> list[Shape]:
    points = list(map(state.board.at, route))
    tip = ahead(points[-1], bearing(points[-1], points[-2]), min(2.2, distance(points[-1], points[-2]) / 2))
    return [Line(tuple(points[:-1]), colour, 2, dashed), *arrow(points[-2], tip, colour, 1.1, 2, dashed)]


def marks(state: State) -> Iterator[Shape]:
    routes: dict[tuple[tuple[str, ...], bool], None] = {}
    for place, units in state.units.items():
        for unit in units:
            routes[unit.route, unit.domain == AIR] = None
            for each in unit.cargo:
                routes[each.route, False] = routes[(place, each.bound_for) if each.bound_for else (), False] = None
            if unit.bound_for and unit.bound_for != place:
                routes[(unit.bound_for, place), True] = None
    for route, flown in routes:
        if len(route) > 1:
            yield from _arrow(state, route, "#33404d" if flown else "#8a1010", flown)
    for blip in {blip.zone: blip for blip in state.blips}.values():
        at, colour = state.board.at(blip.zone), "#0b8a3e" if blip.turn == state.turn else "#5d8f6f"
        for radius in (2, 3.2):
            yield Line((*circle(at, radius, 20), ahead(at, 0, radius)), colour, 1.6, blip.turn != state.turn)
        word = "contact" if blip.contact else "blip: air and sea" if blip.multiple else "blip"
        yield Text((at[0], at[1] + 4), word, labels.SIZE, art.PAPER, colour, bold=True)
    for outline in rough_outlines(state.board)[state.battle] if state.battle else ():
        yield Polygon(outline, art.TARGET, art.TARGET, 2.5, 0.3)


def _harm(unit: Unit) -> str:
    return f"{unit.damage} damage" if unit.domain == FACILITY else "damaged"


def _forces(units: tuple[Unit, ...]) -> Iterator[str]:
    for power in dict.fromkeys(unit.power for unit in units):
        own = [unit for unit in units if unit.power == power]
        cargo = [each for unit in own for each in unit.cargo]
        notes = [f"Aboard: {described(cargo)}."] if cargo else []
        harm = Counter(f"{title(u.kind)} {_harm(u)}" for u in own if u.damage)
        notes += [f"{text.capitalize()}{f' (×{count})' if count > 1 else ''}." for text, count in harm.items()]
        in_role = {role: [unit for unit in own if unit.role is role] for role in Role if role}
        notes += [f"{role.capitalize()}: {described(group)}." for role, group in in_role.items() if group]
        yield " ".join([f"{NAMES[power]}: {described(own)}.", *notes])


def heading(state: State, place: str) -> str:
    space = state.board[place]
    if space.sea:
        marked = {"convoy zone": space.convoy, "kamikaze zone": space.kamikaze}
        return ", ".join([space.name, *filter(marked.get, marked)])
    city = f", {space.city}{' (capital)' if space.capital else ''}" if space.city else ""
    return f"{space.name}: {NAMES[state.owners[place]]}, {counted(space.value, 'IPC')}{city}"


def account(state: State, place: str) -> tuple[str, ...]:
    lines = list(_forces(state.at(place)))
    if state.viewer:
        sighting, guess = state.sightings[state.viewer].get(place), state.guesses[state.viewer].get(place)
        unfriendly = place in state.hostile or place in state.board.seas
        if sighting and sighting.turn != state.turn and (sighting.units or unfriendly):
            lines.append(f"Seen {when(state, sighting.turn)}: {' '.join(_forces(sighting.units)) or 'nothing.'}")
        if guess is not None:
            lines.append(f"Your guess: {described(guess)}.")
    for blip in (blip for blip in state.blips if blip.zone == place):
        what, both = "Contact" if blip.contact else "Radar blip", ": air and sea" if blip.multiple else ""
        lines.append(f"{what} {when(state, blip.turn)}{both}.")
    return tuple(dict.fromkeys(lines))


def around(state: State, places: list[str], margin: float) -> Box | None:
    return box_around(map(state.board.at, places), margin) if places else None


def theatre(state: State) -> Box | None:
    """Where the acting power has most of its units."""
    if state.battle:
        return around(state, [state.battle], 18)
    if len(state.board.spaces) <= _SEEN_WHOLE:
        return None
    weights = Counter(place for place, unit in state.everywhere() if unit.domain != FACILITY)
    main: list[str] = []
    for place, _ in weights.most_common():
        if sum(weights[each] for each in main) < 0.7 * weights.total():
            main.append(place)
    return around(state, main, 11)
