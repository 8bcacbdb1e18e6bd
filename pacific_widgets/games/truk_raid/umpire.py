"""The umpire's changes to a position. The pieces are the units, and the strikes and guards over them."""

from collections.abc import Iterator, Mapping
from itertools import count
from typing import Any

from msgspec.structs import replace

from ...engine.errors import IllegalAction
from ...engine.frames import Frame
from ...engine.geometry import Point, ahead, contains, distance, within
from ...engine.open_table import OpenTableUmpire, point_on_table
from ...engine.settings import Setting
from ...engine.umpire import Landmark
from .display.map import flight_outline, unit_outline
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
from .state import AIR_PHASES, Flight, Island, Phase, Plane, Planes, State, fighters_and_bombers, planes_of

_PREFIXES = {Kind.CARRIER: "cv", Kind.BATTLESHIP: "bb", Kind.CRUISER: "ca", Kind.DESTROYER: "dd", Kind.AIRFIELD: "af"}
_PLANES = ("fighter", "bomber")
_ISLET_RADII = (3.0, 3.3, 2.7, 3.2, 3.4, 2.8, 3.1, 2.6, 3.2, 2.9)


def _without_planes_at(state: State, unit_id: str) -> State:
    return replace(state, flights=tuple(flight for flight in state.flights if flight.target != unit_id))


def _with_planes(state: State, flight: Flight, planes: Planes) -> State:
    if planes:
        return state.with_flight(replace(flight, planes=planes))
    return replace(state, flights=tuple(other for other in state.flights if other != flight))


def _recounted(planes: Planes, trait: str, number: int) -> Planes:
    """With more or fewer of the fighters or bombers that a trait counts. Those that stay keep their hits."""
    bomber = trait.endswith("bombers")
    alike = [plane for plane in planes if plane.bomber == bomber] + [Plane(bomber)] * number
    others = [plane for plane in planes if plane.bomber != bomber]
    return (*others, *alike[:number]) if bomber else (*alike[:number], *others)


def _plane_counts(planes: Planes, doc: str, side: str = "") -> Iterator[Setting]:
    for name, number in zip(("fighters", "bombers"), fighters_and_bombers(planes), strict=True):
        label = f"{ADJECTIVES[side]} {name}" if side else ""
        yield Setting(f"{side}_{name}".lstrip("_"), number, doc, (0, MOST_PLANES), label=label)


def _add_plane(state: State, side: str, plane: Plane, point: Point) -> State:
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


def _add_unit(state: State, side: str, kind: Kind, point: Point) -> State:
    prefix, taken = "j" * (side == JAPAN) + _PREFIXES[kind], {unit.id for unit in state.units}
    number = next(number for number in count(1) if f"{prefix}{number}" not in taken)
    name, heading = f"{ADJECTIVES[side]} {kind} {number}", 270.0 if side == JAPAN else 90.0
    unit = Unit(f"{prefix}{number}", name, side, kind, point, heading, house_sheet=state.house_sheet(kind))
    return replace(state, units=(*state.units, unit))


def _unit_traits(state: State, unit: Unit) -> Iterator[Setting]:
    yield Setting("crossed", unit.crossed, "Columns crossed off its data sheet.", (0, unit.sheet.columns))
    yield Setting("heading", float(unit.heading), "Degrees clockwise from north.", (0, 360))
    if not unit.columns_left:
        return
    yield Setting("markers", unit.markers, "Damage markers, assessed at the end of the turn.", (0, MOST_MARKERS))
    if state.phase is Phase.MOVEMENT and unit.moves:
        yield Setting("moved", unit.moved, "It has moved this turn.")
    if state.phase is Phase.SURFACE_FIRE:
        for battery in unit.sheet.batteries:
            yield Setting(f"{battery.name}_fired", battery not in unit.loaded_batteries, "It has fired this turn.")


def _change_unit(state: State, unit: Unit, trait: str, value: Any) -> State:
    if trait.endswith("_fired"):
        battery = trait.removesuffix("_fired")
        others = tuple(shot for shot in unit.fired if shot[0] != battery)
        return state.with_unit(replace(unit, fired=(*others, (battery, "")) if value else others))
    unit = replace(unit, **{trait: value})
    if trait == "crossed":
        unit = replace(unit, just_crossed=0)
    if unit.columns_left:
        return state.with_unit(unit)
    return _without_planes_at(state, unit.id).with_unit(replace(unit, markers=0))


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
            yield Flight(flight.side, flight.target, tuple(sorted(planes, key=lambda plane: plane.bomber)), at)


class TrukUmpire(OpenTableUmpire):
    quiet = (NoteHouseValues, StartTurn, StartPhase, EndTurn, Launch, Assign, Move, Fire)

    def pieces(self, known: State) -> Iterator[Landmark]:
        for word, flight in known.aloft.items():
            label = f"{'Strike on' if known.is_strike(flight) else 'Guard over'} {flight.target.upper()}"
            yield Landmark(word, label, flight_outline(known, flight))
        yield from (Landmark(unit.id, unit.label, unit_outline(unit)) for unit in known.units)

    def kinds(self, state: State) -> Mapping[str, str]:
        return {
            f"{side}_{kind}": f"{ADJECTIVES[side]} {kind}" for side in SIDE_NAMES for kind in (*_PREFIXES, *_PLANES)
        }

    def add(self, state: State, kind: str, place: str) -> State:
        side, _, name = kind.partition("_")
        if name in _PLANES:
            return _add_plane(state, side, Plane(name == "bomber"), point_on_table(state.size, place))
        return _add_unit(state, side, Kind(name), point_on_table(state.size, place))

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

    def traits(self, state: State, piece: str | None) -> tuple[Setting, ...]:
        if piece is None:
            traits = [Setting("turn", state.turn, "The Allies are active on odd turns.", (1, state.options.turn_limit))]
            for side in SIDE_NAMES if state.phase is Phase.ASSIGNMENT else ():
                traits += _plane_counts(state.ready[side], "Aloft, and not yet assigned.", side)
            return tuple(traits)
        if (flight := state.aloft.get(piece)) is None:
            return tuple(_unit_traits(state, state.unit(piece)))
        hits = Setting("hits", sum(plane.hits for plane in flight.planes), "In all, spread evenly.", (0, MOST_HITS))
        return (*_plane_counts(flight.planes, "In this flight."), *[hits] * (state.phase is not Phase.ASSIGNMENT))

    def change(self, state: State, piece: str | None, trait: str, value: Any) -> State:
        if trait == "turn":
            return replace(state, turn=value)
        if piece is None:
            side = trait.partition("_")[0]
            return replace(state, ready=state.ready | {side: _recounted(state.ready[side], trait, value)})
        if (flight := state.aloft.get(piece)) is None:
            return _change_unit(state, state.unit(piece), trait, value)
        if trait == "hits":
            return _with_planes(state, flight, spread_evenly(planes_of(*fighters_and_bombers(flight.planes)), value))
        return _with_planes(state, flight, _recounted(flight.planes, trait, value))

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
        moving, firing = (state.phase is start is each for each in (Phase.MOVEMENT, Phase.SURFACE_FIRE))
        units = tuple(
            replace(unit, moved=unit.moved and moving, fired=unit.fired if firing else ()) for unit in state.units
        )
        ready = {side: state.ready.get(side, ()) if start is Phase.ASSIGNMENT else () for side in SIDE_NAMES}
        flights = tuple(_flights_at(state, start))
        return replace(state, phase=start, units=units, ready=ready, flights=flights), (StartTurn(start),)

    def scenario(self, state: State) -> Scenario:
        return scenario_of(self.restart(state, self.phase(state))[0])


UMPIRE = TrukUmpire()
