"""The scenario file: read into a position, and written from one."""

from collections import Counter
from collections.abc import Container
from enum import StrEnum
from itertools import count
from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import asdict, replace

from ....engine.errors import no_such
from ....engine.swivel_paths import Path
from ....files.toml_reader import Key
from ..rules.attacks import trail_of
from ..rules.deployment import by_formation
from ..rules.figures import TYPES, Kind
from ..rules.flight import ALL, BOMBERS
from ..rules.sides import ELEMENT_NAMES, ELEMENT_SIZES, JAPAN, USA
from ..state import Fate, Options, Plane, State
from .stages import SETTING_UP, Stage, at_stage, has_altitude, is_moving, stage_of

MOST_FORMATIONS, MOST_PLANES, MOST_BOMBERS, MOST_HITS = 48, 144, 9, 999
CARRIER = "carrier"

TableEdge = Annotated[float, Meta(ge=24, le=200)]
Inches = Annotated[float, Meta(ge=-1, le=201)]
Hits = Annotated[int, Meta(ge=0, le=MOST_HITS)]


class Side(StrEnum):
    USA = "usa"
    JAPAN = "japan"


class Altitude(StrEnum):
    BELOW = "below"
    LEVEL = "level"
    ABOVE = "above"

    @property
    def height(self) -> int:
        return list(Altitude).index(self) - 1

    @classmethod
    def of(cls, plane: Plane) -> "Altitude":
        return list(cls)[plane.altitude + 1]


class FormationEntry(Struct, frozen=True):
    """`planes` is their ids, or how many to number in turn."""

    id: Key
    kind: Kind
    planes: (
        Annotated[tuple[Key, ...], Meta(min_length=1, max_length=MOST_BOMBERS)]
        | Annotated[int, Meta(ge=1, le=MOST_BOMBERS)]
    )


class PathEntry(Struct, frozen=True):
    start: tuple[Inches, Inches]
    heading: Annotated[float, Meta(ge=0, le=360)]
    leg: Annotated[float, Meta(ge=0, le=48)]
    turn: Annotated[float, Meta(ge=-181, le=181)]
    length: Annotated[float, Meta(ge=0, le=48)]


class PlaneEntry(Struct, frozen=True, omit_defaults=True):
    id: Key
    at: tuple[Inches, Inches]
    heading: Annotated[float, Meta(ge=0, le=360)]
    altitude: Altitude = Altitude.LEVEL
    damaged: bool = False
    loaded: bool | None = None  # A bomber is, unless this says not.
    fate: Fate = Fate.FLYING
    flown: bool = False
    flak_turn: Annotated[int, Meta(ge=0, le=100)] = 0
    autopilot: bool = False
    attacks_from: PathEntry | None = None  # The path that it has just flown, if it has yet to choose its attack.


class StrikeEntry(Struct, frozen=True, omit_defaults=True):
    attacker: Side
    number: Annotated[int, Meta(ge=1, le=2)] = 1
    phase: Stage = Stage.SET_UP
    turn: Annotated[int, Meta(ge=1, le=100)] | None = None
    planes: Annotated[tuple[PlaneEntry, ...], Meta(max_length=MOST_PLANES)] = ()
    damaged_cap: Annotated[tuple[Key, ...], Meta(max_length=MOST_PLANES)] = ()  # Of the CAP that has yet to come on.


class Score(Struct, frozen=True):
    usa: Hits = 0
    japan: Hits = 0


class Scenario(Struct, frozen=True, omit_defaults=True):
    format: Literal[1]
    size: tuple[TableEdge, TableEdge]
    formations: Annotated[tuple[FormationEntry, ...], Meta(max_length=MOST_FORMATIONS)]
    hits_scored: Score | None = None
    strike: StrikeEntry | None = None


def largest_formation(kind: Kind) -> int:
    return MOST_BOMBERS if TYPES[kind].load else ELEMENT_SIZES[TYPES[kind].side]


def unused(prefix: str, taken: Container[str]) -> str:
    return next(word for number in count(1) if (word := f"{prefix}{number}") not in taken)


def _roster(state: State, formations: tuple[FormationEntry, ...]) -> tuple[Plane, ...]:
    taken = {word for entry in formations if isinstance(entry.planes, tuple) for word in entry.planes}
    roster = []
    for entry in formations:
        if isinstance(entry.planes, tuple):
            words = list(entry.planes)
        else:
            words = []
            for _ in range(entry.planes):
                words.append(unused(entry.kind[0], taken))
                taken.add(words[-1])
        if len(words) > (most := largest_formation(entry.kind)):
            element = ELEMENT_NAMES[TYPES[entry.kind].side]
            raise ValueError(f"{entry.id!r} is a {element}, so it has at most {most} planes.")
        roster += [state.new_plane(word, entry.kind, entry.id) for word in words]
    return tuple(roster)


def _evened(roster: tuple[Plane, ...]) -> tuple[Plane, ...]:
    """With no more Japanese bombers than American. Each comes off the end of the largest formation."""
    american, japanese = ([p for p in roster if p.loaded and p.side == side] for side in (USA, JAPAN))
    while len(japanese) > len(american) > 0:
        japanese.remove(max(by_formation(japanese).values(), key=len)[-1])
    return tuple(plane for plane in roster if plane.fighter or plane.side == USA or plane in japanese)


def position_of(scenario: Scenario, options: Options) -> State:
    state = State(options, scenario.size, (), asdict(scenario.hits_scored or Score()))
    state = replace(state, roster=_roster(state, scenario.formations))
    words = [ALL, BOMBERS, *(entry.id for entry in scenario.formations), *(plane.id for plane in state.roster)]
    word, uses = Counter(words).most_common(1)[0]
    if uses > 1 or any(plane.id == CARRIER for plane in state.roster):
        raise ValueError(f"The id {word if uses > 1 else CARRIER!r} is already taken.")
    if not (options.extra_japanese_plane or (scenario.strike and scenario.strike.planes)):
        state = replace(state, roster=_evened(state.roster))
    return _in_strike(state, scenario.strike) if scenario.strike else state


def _in_strike(state: State, strike: StrikeEntry) -> State:
    if strike.turn and strike.phase in SETTING_UP:
        raise ValueError("A strike has a turn only once its phase is cap, attackers or flak. (at strike.turn)")
    state = at_stage(state, strike.attacker.value, strike.phase)
    state = replace(state, strike=strike.number, turn=strike.turn or state.turn)
    state = _with_damaged_cap(state, strike.damaged_cap)
    unplaced = [plane.id for plane in state.planes]
    for index, entry in enumerate(strike.planes):
        try:
            state = state.with_planes(_plane(state, entry, unplaced))
        except ValueError as error:
            raise ValueError(f"{error} (at strike.planes[{index}])") from None
        unplaced.remove(entry.id)
    if strike.planes and unplaced:
        raise ValueError(
            f"strike.planes leaves out {', '.join(unplaced)}. Place each, or take it out of its formation."
        )
    return replace(state, yet_to_attack=tuple(entry.id for entry in strike.planes if entry.attacks_from))


def _cap_to_come(state: State) -> list[Plane]:
    return [plane for plane in state.roster if state.awaiting_cap and plane.fighter and plane.side == state.defender]


def _with_damaged_cap(state: State, damaged: tuple[str, ...]) -> State:
    to_come = [plane.id for plane in _cap_to_come(state)]
    for word in damaged:
        if word not in to_come:
            raise ValueError(f"{no_such('CAP fighter yet to come on called', word, to_come)} (at strike.damaged_cap)")
    return replace(state, roster=tuple(replace(plane, damaged=plane.id in damaged) for plane in state.roster))


def _plane(state: State, entry: PlaneEntry, unplaced: list[str]) -> Plane:
    if entry.id not in unplaced:
        if any(plane.id == entry.id for plane in state.planes):
            raise ValueError(f"{entry.id!r} is given twice.")
        if any(plane.id == entry.id for plane in state.roster):
            raise ValueError(f"{entry.id!r} is not on the table in this phase of this strike.")
        raise ValueError(no_such("plane called", entry.id, unplaced))
    plane = state.plane(entry.id)
    faults = (
        (entry.altitude.height and not has_altitude(state, plane), "altitude is for a fighter that has set up"),
        (entry.loaded and plane.fighter, "a fighter carries no load"),
        (entry.flown and not is_moving(state, plane), "flown is for the side that is moving"),
        (entry.attacks_from and not entry.flown, "attacks_from is for a plane that has flown"),
        (entry.attacks_from and entry.attacks_from.leg > entry.attacks_from.length, "a leg cannot outrun its path"),
        (entry.flak_turn > state.turn, "flak_turn cannot be later than the turn"),
    )
    if fault := next((text for applies, text in faults if applies), None):
        raise ValueError(f"{entry.id!r}: {fault}.")
    loaded = plane.loaded and entry.loaded is not False
    fields = asdict(entry) | {"heading": entry.heading % 360, "altitude": entry.altitude.height, "loaded": loaded}
    del fields["attacks_from"]
    return replace(plane, **fields, trail=Path(**asdict(entry.attacks_from)) if entry.attacks_from else None)


def _formation_entries(state: State) -> tuple[FormationEntry, ...]:
    """Ids are spelt out only for a kind whose planes are no longer numbered in turn."""
    groups = by_formation(list(state.roster))
    by_count = tuple(FormationEntry(name, planes[0].kind, len(planes)) for name, planes in groups.items())
    in_order = (plane for planes in groups.values() for plane in planes)
    irregular = {ours.kind for ours, read in zip(in_order, _roster(state, by_count), strict=True) if ours.id != read.id}
    return tuple(
        replace(entry, planes=tuple(plane.id for plane in groups[entry.id])) if entry.kind in irregular else entry
        for entry in by_count
    )


def _plane_entry(state: State, plane: Plane) -> PlaneEntry:
    loaded = None if plane.fighter or plane.loaded else False
    return PlaneEntry(
        *(plane.id, plane.at, plane.heading, Altitude.of(plane), plane.damaged, loaded, plane.fate),
        *(plane.flown, plane.flak_turn, plane.autopilot),
        PathEntry(**asdict(trail_of(plane))) if plane.id in state.yet_to_attack else None,
    )


def scenario_of(state: State) -> Scenario:
    score = Score(**state.hits) if any(state.hits.values()) else None
    scenario = Scenario(1, state.size, _formation_entries(state), score)
    if not state.strike:
        return scenario
    planes = tuple(_plane_entry(state, plane) for plane in state.planes)
    damaged_cap = tuple(plane.id for plane in _cap_to_come(state) if plane.damaged)
    strike = StrikeEntry(Side(state.attacker), state.strike, stage_of(state), state.turn or None, planes, damaged_cap)
    return replace(scenario, strike=strike)
