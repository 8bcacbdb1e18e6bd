"""Laying smoke."""

from ....engine.dice import Dice
from ....engine.enumeration import odds_of
from ....engine.frames import Play
from ....engine.hexes import Hex
from ....engine.odds import Odds
from ..rulebook import SMOKE
from ..state import State
from .board import name_of
from .movement import Moving
from .movement_costs import Gait, Move
from .planning import Deed
from .rolls import LOW, Roll, about
from .units import Marker, Unit


def plan_smoke(state: State, unit: Unit, target: Hex) -> "LaySmoke":
    if not unit.marches:
        raise SMOKE.refusal(f"{unit.label} cannot lay smoke.")
    if state.field.distance(unit.at, target) > 1:
        raise SMOKE.refusal("Smoke goes in the unit's own hex or one beside it.")
    return LaySmoke(unit.id, target)


class LaySmoke(Deed, frozen=True, tag="lay_smoke/1"):
    unit: str
    target: Hex

    def _roll(self, state: State, dice: Dice) -> str:
        unit, needs = state.by_id[self.unit], state.tables.checks.smoke
        roll = Roll(dice, LOW, 1, f"{unit.label} tries for smoke in {name_of(self.target)}", unit.side)
        outcome = "smoke" if roll.total <= needs else "no smoke"
        roll.report(f"{roll.total} (needs {needs} or less), {outcome}", outcome, SMOKE)
        return outcome

    def odds(self, state: State) -> Odds:
        return odds_of(lambda dice: self._roll(state, dice), "laying smoke", order=("smoke", "no smoke"))

    def run(self, state: State, play: Play) -> State:
        unit = state.by_id[self.unit]
        about(play, [unit], to=self.target)
        if self._roll(state, play) != "smoke":
            return state.marked([unit], Marker.OPS_COMPLETE)
        play.then(Moving(unit.side, Move((unit.id,), Gait.MOVE, state.tables.movement.after_smoke, optional=True)))
        return state.but(fresh_smoke=(*state.fresh_smoke, self.target))
