"""Buttoning a tank, and opening it."""

from msgspec.structs import replace

from ....engine.frames import Play
from ..rulebook import CASUALTIES, HATCHES
from ..state import State
from .planning import Deed
from .rolls import about, tell
from .units import Unit


def plan_hatch(unit: Unit, button: bool) -> "WorkHatch":
    if not unit.is_vehicle:
        raise HATCHES.refusal(f"{unit.label} is not a tank.")
    if unit.shaken:
        raise CASUALTIES.refusal(f"{unit.label} is Shaken, and stays buttoned.")
    if unit.buttoned == button or unit.worked_hatch:
        raise HATCHES.refusal(f"{unit.label} is {'buttoned' if unit.buttoned else 'open'}, and stays so for now.")
    return WorkHatch(unit.id)


class WorkHatch(Deed, frozen=True, tag="work_hatch/1"):
    tank: str

    def run(self, state: State, play: Play) -> State:
        tank = state.by_id[self.tank]
        about(play, [tank])
        tell(play, tank.side, f"{tank.label} {'opens its hatch' if tank.buttoned else 'buttons up'}.", HATCHES)
        return state.with_units(replace(tank, buttoned=not tank.buttoned, worked_hatch=True))
