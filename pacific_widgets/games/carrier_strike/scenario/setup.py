"""Options, the opening position, and what must hold of any position."""

from collections import Counter
from collections.abc import Mapping
from typing import Any

from msgspec.structs import asdict, replace

from ....engine.errors import Error, no_such
from ....engine.frames import Frame
from ....engine.settings import Setting
from ....files.figures import CORRECTIONS
from ..rules.board import CARRIER, distance_to_box
from ..rules.figures import TYPES
from ..rules.formations import BOMBERS, by_formation
from ..rules.orders import ALL
from ..rules.swivel_geometry import Path
from ..rules.turn import NoteHouseValues
from ..rules.units import ELEMENT_NAMES, HEIGHTS, JAPAN, SIDE_NAMES, USA
from ..state import Options, Plane, State
from .schema import (
    MOST_FORMATIONS,
    MOST_PLANES,
    FormationEntry,
    PlaneEntry,
    Scenario,
    Score,
    StrikeEntry,
    largest_formation,
    unused,
)
from .stages import SETTING_UP, at_stage, frames_from, has_altitude, is_moving

TURN_LIMIT = Setting("turn_limit", 15, "A strike ends after this many turns.", (1, 100))
OPTIONS = (
    TURN_LIMIT,
    Setting("losses_carry_over", False, "Fighters lost or damaged in the first strike stay so in the second."),
    Setting("strict_turn_order", False, "Flak fires only at the end of a turn, so a torpedo plane may never face it."),
    Setting("release_at_once", False, "A bomber that survives its first flak releases in the same move, not its next."),
    Setting("free_escorts", False, "Escorts need not go for the nearest CAP fighter."),
    Setting("free_cap", False, "The CAP may fire at an escort even when a loaded bomber is nearer.", label="Free CAP"),
    Setting("forward_guns", True, "A fighter fires only at what is ahead of it. Off, it fires all round."),
    Setting("stern_attacks_only", True, "The bonus for being behind needs the firer to be flying its target's way."),
    Setting(
        "extra_japanese_plane",
        True,
        "Japan may have more bombers than the USA. Off, the battle has five Vals.",
        label="Extra Japanese plane",
    ),
    Setting("finish_last_turn", False, "Planes fly out the turn even when no loaded bomber is left."),
    CORRECTIONS,
)


def roster_of(state: State, formations: tuple[FormationEntry, ...]) -> tuple[Plane, ...]:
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
    state = replace(state, roster=roster_of(state, scenario.formations))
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


def cap_to_come(state: State) -> list[Plane]:
    return [plane for plane in state.roster if state.awaiting_cap and plane.fighter and plane.side == state.defender]


def _with_damaged_cap(state: State, damaged: tuple[str, ...]) -> State:
    to_come = [plane.id for plane in cap_to_come(state)]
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
        (HEIGHTS[entry.altitude] and not has_altitude(state, plane), "altitude is for a fighter that has set up"),
        (entry.loaded and plane.fighter, "a fighter carries no load"),
        (entry.flown and not is_moving(state, plane), "flown is for the side that is moving"),
        (entry.attacks_from and not entry.flown, "attacks_from is for a plane that has flown"),
        (entry.attacks_from and entry.attacks_from.leg > entry.attacks_from.length, "a leg cannot outrun its path"),
        (entry.flak_turn > state.turn, "flak_turn cannot be later than the turn"),
    )
    if fault := next((text for applies, text in faults if applies), None):
        raise ValueError(f"{entry.id!r}: {fault}.")
    loaded = plane.loaded and entry.loaded is not False
    fields = asdict(entry) | {"heading": entry.heading % 360, "altitude": HEIGHTS[entry.altitude], "loaded": loaded}
    del fields["attacks_from"]
    return replace(plane, **fields, trail=Path(**asdict(entry.attacks_from)) if entry.attacks_from else None)


def set_up(scenario: Scenario, options: Mapping[str, Any]) -> tuple[State, tuple[Frame, ...]]:
    state = position_of(scenario, Options(**options))
    check(state)
    if not any(plane.loaded for plane in state.roster):
        raise ValueError("Neither side has a bomber.")
    if state.turn > state.options.turn_limit:
        raise Error(f"This scenario starts on turn {state.turn}, so turn_limit must be at least that.")
    return state, (NoteHouseValues(), *frames_from(state))


def check(state: State) -> None:
    if set(state.hits) != set(SIDE_NAMES) or state.attacker not in (SIDE_NAMES if state.strike else [""]):
        raise ValueError("The sides are usa and japan.")
    if len({plane.id for plane in state.planes}) < len(state.planes):
        raise ValueError("Each plane needs an id of its own.")
    if (
        max(len(state.roster), len(state.planes)) > MOST_PLANES
        or len({p.formation for p in state.roster}) > MOST_FORMATIONS
    ):
        raise ValueError(f"A game has at most {MOST_PLANES} planes, in at most {MOST_FORMATIONS} formations.")
    for plane in state.planes:
        if distance_to_box(plane.at, state.table) > 0.01 or abs(plane.altitude) > 1:
            raise ValueError(f"{plane.id!r} is off the table.")
