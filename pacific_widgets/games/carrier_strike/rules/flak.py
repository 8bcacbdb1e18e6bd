"""The carrier's flak, which a bomber must face before it releases."""

from msgspec.structs import replace

from ....engine.dice import Dice
from ....engine.events import Modifier
from ....engine.frames import Play, Step
from ....engine.geometry import TOLERANCE
from ....engine.open_table import about
from ....engine.rulebook import Rule
from ..rulebook import FLAK
from ..state import Plane, State
from .board import CARRIER, distance_to_box
from .figures import Carrier, Tables
from .opposed_roll import attack_plane, harmed


def flak(
    dice: Dice,
    tables: Tables,
    carrier: Carrier,
    defense: int,
    damaged: bool,
    name: str = "the plane",
    side: str | None = None,
    *why: Rule,
) -> str:
    offense = (Modifier(carrier.flak_offense, "carrier's guns"),)
    return attack_plane(dice, tables, offense, defense, damaged, f"Flak at {name}", side, (FLAK, *why))


def owes_flak(state: State, plane: Plane) -> bool:
    return not (plane.flak_turn or state.options.strict_turn_order)


def must_wait(state: State, plane: Plane) -> bool:
    """Whether a bomber has yet to end a turn under the flak. Where that is too short to stop in, it need not."""
    if state.options.release_at_once or not owes_flak(state, plane):
        return False
    return state.target.flak_range >= max(plane.type.speed, plane.type.release_range)


def flak_at(state: State, plane: Plane, play: Play, *why: Rule) -> State:
    about(play, CARRIER, plane.id, state.carrier_at, plane.at)
    harm = flak(play, state.tables, state.target, plane.type.defense, plane.damaged, plane.name, state.defender, *why)
    return state.with_planes(replace(harmed(plane, harm), flak_turn=state.turn))


def under_flak(state: State) -> list[Plane]:
    """Those that the carrier would fire at if the turn ended now."""
    carrier, reach = state.carrier, state.target.flak_range + TOLERANCE
    planes = state.flying(state.attacker)
    return [plane for plane in planes if plane.flak_turn != state.turn and distance_to_box(plane.at, carrier) <= reach]


class Flak(Step, frozen=True, tag="flak/1"):
    def run(self, state: State, play: Play) -> State:
        if state.strike_is_spent:
            return state
        for plane in under_flak(state):
            state = flak_at(state, plane, play)
        return state
