"""Bringing down the aircraft that a player has left in the air."""

from collections.abc import Iterator
from itertools import islice

from msgspec import Struct
from msgspec.structs import replace

from ....engine.frames import Play
from ..rulebook import EXTRA_MOVE, LANDING_PLACE
from ..state import State
from .intelligence import tell
from .landing_places import aloft, deck_room, flights
from .politics import off_limits
from .routes import Party, Route, is_airfield, onward
from .units import CARRIER_PLANES, DECK_SPACE, Unit, title

_MOST_PLANS = 200  # The search is only for a crowded sea, and must not hold up a click.


class _Plan(Struct, frozen=True):
    state: State
    told: tuple[str, ...] = ()
    given_up: tuple[tuple[str, Unit], ...] = ()


def _ways_down(state: State, place: str, plane: Unit, moves: int, promised: int) -> list[Route]:
    """Its own carrier first, if that has sailed without it, and then the nearest."""

    def serves(end: str) -> bool:
        if end not in state.board.seas:
            return is_airfield(state, state.power, end)
        return plane.kind in CARRIER_PLANES and deck_room(state, end, promised) > 0

    def preference(route: Route) -> tuple[bool, int]:
        own_ship = any(unit.kind == "carrier" and unit.route[:1] == (place,) for unit in state.own(route[-1]))
        return not own_ship, len(route)

    ways = (route for end, route in flights(state, place, moves).items() if end != place and serves(end))
    return sorted(ways, key=preference)


def _moved(state: State, unit: Unit, route: Route) -> State:
    there = replace(unit, left=max(0, unit.left - len(route) + 1), route=onward(unit, route))
    return state.changed(route[0], [unit]).changed(route[-1], (), [there]) if len(route) > 1 else state


def _flown(plan: _Plan, plane: Unit, route: Route) -> _Plan:
    state = plan.state
    text = f"A {title(plane.kind)} from {state.name(route[0])} will land in {state.name(route[-1])}."
    return replace(plan, state=_moved(state, plane, route), told=(*plan.told, text))


def _fetched(plan: _Plan, place: str, plane: Unit) -> Iterator[_Plan]:
    """With an idle carrier sent to meet the plane."""
    state, ways = plan.state, flights(plan.state, place, plane.left)
    text = f"A carrier sails to meet a {title(plane.kind)} from {state.name(place)}."
    for zone, carrier in state.everywhere():
        if carrier.kind == "carrier" and not (carrier.damage or carrier.route) and len(carrier.cargo) < DECK_SPACE:
            for meeting, course in Party.of(state, [carrier]).destinations(zone).items():
                if meeting in ways and not off_limits(state, state.power, meeting):
                    met = _moved(_moved(state, carrier, course), plane, ways[meeting])
                    yield replace(plan, state=met, told=(*plan.told, text))


def _exchanged(plan: _Plan, place: str, plane: Unit, promised: int) -> Iterator[_Plan]:
    """With a plane that has fuel sent off a full deck, to make room."""
    state = plan.state
    for zone, route in flights(state, place, plane.left).items():
        if zone != place and zone in state.board.seas and deck_room(state, zone, promised) == 0:
            for sitter in dict.fromkeys(unit for unit in state.own(zone) if unit.kind in CARRIER_PLANES):
                for way in _ways_down(state, zone, sitter, sitter.left, promised)[:1]:
                    yield _flown(_flown(plan, sitter, way), plane, route)


def _next_steps(plan: _Plan, place: str, plane: Unit, promised: int) -> Iterator[_Plan]:
    for route in _ways_down(plan.state, place, plane, plane.left, promised):
        yield _flown(plan, plane, route)
        if route[-1] not in plan.state.board.seas:
            return  # Land takes no other plane's place, so nothing can be better.
    if plane.kind in CARRIER_PLANES:
        yield from _fetched(plan, place, plane)
        if not plan.state.options.first_fit:
            yield from _exchanged(plan, place, plane, promised)
    yield replace(plan, given_up=(*plan.given_up, (place, plane)))


def _plans(plan: _Plan, promised: int) -> Iterator[_Plan]:
    """Every way to settle the planes, those with least fuel first. The first is the plainest."""
    waiting = [each for each in aloft(plan.state, promised) if each not in plan.given_up]
    if not waiting:
        yield plan
        return
    place, plane = min(waiting, key=lambda each: each[1].left)
    for step in _next_steps(plan, place, plane, promised):
        yield from _plans(step, promised)


def recover(state: State, play: Play) -> State:
    """Plot a landing for the planes that have none, so that as little as possible is lost."""
    promised = DECK_SPACE * state.notes.bought.count("carrier")

    def loss(plan: _Plan) -> int:
        return sum(state.tables.unit[plane.kind].cost for _, plane in aloft(plan.state, promised))

    plans = _plans(_Plan(state), promised)
    best = next(plans)
    if loss(best) and not state.options.first_fit:
        best = min([best, *islice(plans, _MOST_PLANS)], key=loss)
    for text in best.told:
        tell(play, state, state.side, text, LANDING_PLACE)
    return best.state


def ditch(state: State, play: Play) -> State:
    """At the end of the turn."""
    while waiting := next(aloft(state), None):
        place, plane = waiting
        if ways := _ways_down(state, place, plane, plane.left + 1, 0) if state.notes.carrier_surprised else []:
            text = f"A {title(plane.kind)} in {state.name(place)} just reaches {state.name(ways[0][-1])}."
            state = _moved(state, plane, ways[0])
            tell(play, state, state.side, text, EXTRA_MOVE)
            continue
        if place in state.board.seas and plane.kind in CARRIER_PLANES and not state.options.first_fit:
            # The dearer planes get what decks there are.
            naval = (unit for unit in state.own(place) if unit.kind in CARRIER_PLANES)
            plane = min([plane, *naval], key=lambda unit: state.tables.unit[unit.kind].cost)
        state = state.changed(place, [plane])
        text = f"A {title(plane.kind)} in {state.name(place)} has nowhere to land, and is lost."
        tell(play, state, state.side, text, LANDING_PLACE, outcome="lost")
    return state
