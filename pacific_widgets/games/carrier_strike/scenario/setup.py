"""Options, the opening position, and what must hold of any position."""

from collections.abc import Mapping
from typing import Any

from ....engine.errors import Error
from ....engine.frames import Frame
from ....engine.settings import Setting
from ....engine.swivel_paths import distance_to_box
from ....files.figures import CORRECTIONS
from ..rules.sides import SIDE_NAMES
from ..rules.turn import NoteHouseValues
from ..state import Options, State
from .schema import MOST_FORMATIONS, MOST_PLANES, Scenario, position_of
from .stages import frames_from

TURN_LIMIT = Setting("turn_limit", 15, "A strike ends after this many turns.", (1, 100))
OPTIONS = (
    TURN_LIMIT,
    Setting("losses_carry_over", False, "Fighters lost or damaged in the first strike stay so in the second."),
    Setting("strict_turn_order", False, "Flak fires only at the end of a turn, so a torpedo plane may never face it."),
    Setting("release_at_once", False, "A bomber that survives its first flak releases in the same move, not its next."),
    Setting("free_escorts", False, "Escorts need not go for the nearest CAP fighter."),
    Setting("free_cap", False, "The CAP may fire at an escort even when a loaded bomber is nearer."),
    Setting("forward_guns", True, "A fighter fires only at what is ahead of it. Off, it fires all round."),
    Setting("stern_attacks_only", True, "The bonus for being behind needs the firer to be flying its target's way."),
    Setting("extra_japanese_plane", True, "Japan may have more bombers than the USA. Off, the battle has five Vals."),
    Setting("finish_last_turn", False, "Planes fly out the turn even when no loaded bomber is left."),
    CORRECTIONS,
)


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
