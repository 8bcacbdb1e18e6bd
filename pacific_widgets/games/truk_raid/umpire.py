"""The umpire's changes to a position. The pieces are the units, and the strikes and guards over them."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial
from itertools import count

from msgspec.structs import replace

from ...engine.errors import IllegalAction
from ...engine.frames import Frame
from ...engine.geometry import Point, ahead, contains, distance, within
from ...engine.open_table import OpenTableUmpire, point_on_table
from ...engine.umpire import Landmark, Trait, field_trait
from .display.map import unit_outline
from .display.planes import flight_outline
from .rules.anti_aircraft import lightest_approach
from .rules.assignment import Assign
from .rules.figures import Kind
from .rules.hits import spread_evenly
from .rules.launch import Launch
from .rules.movement import Move
from .rules.surface_fire import Fire
from .rules.turn import EndTurn, NoteHouseValues, StartPhase, StartTurn
from .rules.units import ADJECTIVES, JAPAN, SIDE_NAMES, Unit
from .scenario.export import scenario_of
from .scenario.schema import MOST_HITS, MOST_MARKERS, PhaseWord, Scenario
from .scenario.setup import MOST_PLANES
from .state import (
    AIR_PHASES,
    Flight,
    Island,
    Phase,
    Plane,
    Planes,
    State,
    fighters_and_bombers,
    fighters_first,
    planes_of,
)

_PREFIXES = {Kind.CARRIER: "cv", Kind.BATTLESHIP: "bb", Kind.CRUISER: "ca", Kind.DESTROYER: "dd", Kind.AIRFIELD: "af"}
_PLANES = planes_of(1, 1)
_ISLET_RADII = (3.0, 3.3, 2.7, 3.2, 3.4, 2.8, 3.1, 2.6, 3.2, 2.9)


def _without_planes_at(state: State, unit_id: str) -> State:
    return replace(state, flights=tuple(flight for flight in state.flights if flight.target != unit_id))


def _with_planes(state: State, flight: Flight, planes: Planes) -> State:
    if planes:
        return state.with_flight(replace(flight, planes=planes))
    return replace(state, flights=tuple(other for other in state.flights if other != flight))


def _plane_count(planes: Planes, plane: Plane, doc: str, put: Callable[[Planes], State], side: str = "") -> Trait:
    """How many of the planes are of one kind. Those that stay keep their hits."""
    alike = [each for each in planes if each.bomber == plane.bomber]
    others = [each for each in planes if each.bomber != plane.bomber]

    def recount(number: int) -> State:
        return put(fighters_first([*others, *(alike + [plane] * number)[:number]]))

    name, label = f"{plane.name}s", ""
    if side:
        name, label = f"{side}_{name}", f"{ADJECTIVES[side]} {name}"
    return Trait(name, len(alike), doc, (0, MOST_PLANES), label=label, set=recount)


def _add_plane(side: str, plane: Plane, state: State, point: Point) -> State:
    """It guards the nearest unit if that is a friend, and attacks it if not."""
    if state.phase not in AIR_PHASES:
        raise IllegalAction("Planes are aloft only from assignment to bombing. Pause, and set one of those phases.")
    reach = state.tables.planes.bombing_range
    near = [unit for unit in state.in_action() if within(unit.at, point, reach)]
    if not near:
        raise IllegalAction(f"Put a plane within {reach} inches of the unit that it attacks or guards.")
    target = min(near, key=lambda unit: distance(unit.at, point))
    flight = state.flight(side, target.id) or Flight(side, target.id, (), target.at if target.side == side else point)
    return _with_planes(state, flight, tuple(sorted((*flight.planes, plane))))


def _add_unit(side: str, kind: Kind, state: State, point: Point) -> State:
    prefix = f"j{_PREFIXES[kind]}" if side == JAPAN else _PREFIXES[kind]
    taken = {unit.id for unit in state.units}
    number = next(number for number in count(1) if f"{prefix}{number}" not in taken)
    name, heading = f"{ADJECTIVES[side]} {kind} {number}", 270.0 if side == JAPAN else 90.0
    unit = Unit(f"{prefix}{number}", name, side, kind, point, heading, house_sheet=state.house_sheet(kind))
    return replace(state, units=(*state.units, unit))


_ADDERS = {
    **{f"{side}_{kind}": partial(_add_unit, side, kind) for side in SIDE_NAMES for kind in _PREFIXES},
    **{f"{side}_{plane.name}": partial(_add_plane, side, plane) for side in SIDE_NAMES for plane in _PLANES},
}


def _with_crossed(state: State, unit: Unit) -> State:
    unit = replace(unit, just_crossed=0)
    if unit.columns_left:
        return state.with_unit(unit)
    return _without_planes_at(state, unit.id).with_unit(replace(unit, markers=0))


def _with_fired(state: State, unit: Unit, battery: str, fired: bool) -> State:
    others = tuple((name, target) for name, target in unit.fired if name != battery)
    return state.with_unit(replace(unit, fired=(*others, (battery, "")) if fired else others))


def _unit_traits(state: State, unit: Unit) -> Iterator[Trait]:
    put, doc = state.with_unit, "Columns crossed off its data sheet."
    yield field_trait(unit, "crossed", doc, partial(_with_crossed, state), bounds=(0, unit.sheet.columns))
    facing = replace(unit, heading=float(unit.heading))  # A move leaves a whole number, but any may be set.
    yield field_trait(facing, "heading", "Degrees clockwise from north.", put, bounds=(0, 360))
    if not unit.columns_left:
        return
    doc = "Damage markers, assessed at the end of the turn."
    yield field_trait(unit, "markers", doc, put, bounds=(0, MOST_MARKERS))
    if state.phase is Phase.MOVEMENT and unit.moves:
        yield field_trait(unit, "moved", "It has moved this turn.", put)
    for battery in unit.sheet.batteries if state.phase is Phase.SURFACE_FIRE else ():
        fired, mark = battery not in unit.loaded_batteries, partial(_with_fired, state, unit, battery.name)
        yield Trait(f"{battery.name}_fired", fired, "It has fired this turn.", set=mark)


def _flight_traits(state: State, flight: Flight) -> Iterator[Trait]:
    put, unhit = partial(_with_planes, state, flight), planes_of(*fighters_and_bombers(flight.planes))
    yield from (_plane_count(flight.planes, plane, "In this flight.", put) for plane in _PLANES)
    if state.phase is not Phase.ASSIGNMENT:
        hits, doc = sum(plane.hits for plane in flight.planes), "In all, spread evenly."
        yield Trait("hits", hits, doc, (0, MOST_HITS), set=lambda hits: put(spread_evenly(unhit, hits)))


def _game_traits(state: State) -> Iterator[Trait]:
    yield field_trait(state, "turn", "The Allies are active on odd turns.", bounds=(1, state.options.turn_limit))
    for side in SIDE_NAMES if state.phase is Phase.ASSIGNMENT else ():
        put, doc = partial(state.with_ready, side), "Aloft, and not yet assigned."
        yield from (_plane_count(state.ready[side], plane, doc, put, side) for plane in _PLANES)


def _flights_at(state: State, phase: Phase) -> Iterator[Flight]:
    """The planes that are still in play when a phase starts again."""
    for flight in state.flights if phase in AIR_PHASES else ():
        has_bombed = flight.outcome and state.phase is phase is Phase.BOMBING
        if flight.planes and not has_bombed:
            planes = planes_of(*fighters_and_bombers(flight.planes)) if phase is Phase.ASSIGNMENT else flight.planes
            target = state.unit(flight.target)
            # A strike lingers while ships move, so its target may have sailed out of range.
            if not state.is_strike(flight):
                at = target.at
            elif within(flight.at, target.at, state.tables.planes.bombing_range):
                at = flight.at
            else:
                at = lightest_approach(state, target)
            yield Flight(flight.side, flight.target, fighters_first(planes), at)


class TrukUmpire(OpenTableUmpire):
    quiet = (NoteHouseValues, StartTurn, StartPhase, EndTurn, Launch, Assign, Move, Fire)

    def pieces(self, known: State) -> Iterator[Landmark]:
        for word, flight in known.aloft.items():
            label = f"{'Strike on' if known.is_strike(flight) else 'Guard over'} {flight.target.upper()}"
            yield Landmark(word, label, flight_outline(known, flight))
        yield from (Landmark(unit.id, unit.label, unit_outline(unit)) for unit in known.units)

    def kinds(self, state: State) -> Mapping[str, str]:
        names = (*_PREFIXES, *(plane.name for plane in _PLANES))
        return {f"{side}_{name}": f"{ADJECTIVES[side]} {name}" for side in SIDE_NAMES for name in names}

    def add(self, state: State, kind: str, place: str) -> State:
        return _ADDERS[kind](state, point_on_table(state.size, place))

    def move(self, state: State, piece: str, place: str) -> State:
        point = point_on_table(state.size, place)
        if flight := state.aloft.get(piece):
            if not state.is_strike(flight):
                raise IllegalAction("Guards stay over their unit. Move that, or remove them and add others.")
            return state.with_flight(replace(flight, at=point))
        state = state.with_unit(unit := replace(state.unit(piece), at=point, came_from=None))
        for flight in state.flights:
            if flight.target == piece:
                at = lightest_approach(state, unit) if state.is_strike(flight) else point
                state = state.with_flight(replace(flight, at=at))
        return state

    def remove(self, state: State, piece: str) -> State:
        if flight := state.aloft.get(piece):
            return _with_planes(state, flight, ())
        if piece == state.objective.id:
            raise IllegalAction("The docked carrier is the objective, so it stays. It can be moved or damaged.")
        units = tuple(
            replace(unit, fired=tuple((battery, "" if target == piece else target) for battery, target in unit.fired))
            for unit in state.units
            if unit.id != piece
        )
        return replace(_without_planes_at(state, piece), units=units)

    def traits(self, state: State, piece: str | None) -> list[Trait]:
        if piece is None:
            return list(_game_traits(state))
        flight = state.aloft.get(piece)
        return list(_flight_traits(state, flight) if flight else _unit_traits(state, state.unit(piece)))

    def brushes(self, state: State) -> Mapping[str, str]:
        return {"island": "Raise a small island", "sea": "Sink an island"}

    def paint(self, state: State, brush: str, place: str) -> State:
        point = point_on_table(state.size, place)
        if brush == "sea":
            islands = tuple(island for island in state.islands if not contains(island.coast, point))
            if islands == state.islands:
                raise IllegalAction("There is no island there.")
            return replace(state, islands=islands)
        corners = (ahead(point, 360 * n / len(_ISLET_RADII), radius) for n, radius in enumerate(_ISLET_RADII))
        coast = tuple((round(x, 1), round(y, 1)) for x, y in corners)
        if aground := [unit.label for unit in state.units if unit.moves and contains(coast, unit.at)]:
            raise IllegalAction(f"An island there would put {', '.join(aground)} on land.")
        return replace(state, islands=(*state.islands, Island(coast)))

    def phases(self, state: State) -> Mapping[str, str]:
        return {PhaseWord[phase.name].value: phase.value for phase in Phase}

    def phase(self, state: State) -> str:
        return PhaseWord[(state.phase or Phase.LAUNCH).name].value

    def restart(self, state: State, phase: str) -> tuple[State, tuple[Frame, ...]]:
        """In the phase that is under way, ships that have moved or fired have still done so."""
        start = Phase[PhaseWord(phase).name]
        moving, firing = state.phase is start is Phase.MOVEMENT, state.phase is start is Phase.SURFACE_FIRE
        units = tuple(
            replace(unit, moved=unit.moved and moving, fired=unit.fired if firing else ()) for unit in state.units
        )
        ready = {side: state.ready.get(side, ()) if start is Phase.ASSIGNMENT else () for side in SIDE_NAMES}
        flights = tuple(_flights_at(state, start))
        return replace(state, phase=start, units=units, ready=ready, flights=flights), (StartTurn(start),)

    def scenario(self, state: State) -> Scenario:
        return scenario_of(self.restart(state, self.phase(state))[0])


UMPIRE = TrukUmpire()
