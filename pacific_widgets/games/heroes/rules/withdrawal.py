"""Withdrawing from a melee."""

from collections.abc import Sequence
from functools import partial

from ....engine.dice import Dice
from ....engine.enumeration import outcomes, then
from ....engine.frames import Play
from ....engine.hexes import Hex
from ....engine.odds import Odds
from ..rulebook import LOCKED
from ..state import State
from .forecast import EXPECTED_FIRE, Approach
from .hazards import Party
from .morale_checks import morale_check
from .movement import SetOff, new_move
from .movement_costs import Gait, Pathfinder
from .planning import Deed
from .rolls import about
from .units import Marker, Unit, enemy_of, ids


def plan_withdrawal(state: State, units: Sequence[Unit], target: Hex) -> "Withdraw":
    here = units[0].at
    if state.field.distance(here, target) != 1 or state.at(target, enemy_of(units[0].side)):
        raise LOCKED.refusal("Units withdraw to an adjacent hex that has no enemy in it.")
    if refusal := Pathfinder(state, new_move(units, Gait.MOVE)).obstacle(here, target):
        raise refusal
    return Withdraw(ids(units), target)


def _breaks_off(dice: Dice, unit: Unit) -> bool:
    return morale_check(dice, unit.label, unit.side, unit.morale, (), LOCKED)


class Withdraw(Deed, frozen=True, tag="withdraw/1"):
    units: tuple[str, ...]
    target: Hex

    def _set_off(self, state: State, leavers: Sequence[Unit]) -> SetOff:
        move = new_move(leavers, Gait.MOVE)
        finder = Pathfinder(state, move)
        return SetOff(move, finder.stepped(finder.start, self.target))

    def odds(self, state: State) -> Odds:
        def one_more(unit: Unit, leavers: Party) -> dict[Party, float]:
            return outcomes(lambda dice: (*leavers, unit) if _breaks_off(dice, unit) else leavers)

        def survivors(leavers: Party) -> dict[int, float]:
            if not leavers:
                return {0: 1.0}
            going = self._set_off(state, leavers)
            approach = Approach.begun(state, leavers[0].side).following(going.move, going.route)
            return then(approach.parties(), lambda party: {sum(unit.id in self.units for unit in party): 1.0})

        chances: dict[Party, float] = {(): 1.0}
        for unit in state.surviving(self.units):
            chances = then(chances, partial(one_more, unit))
        assumes = f"They must pass a Morale Check, and live through any barrage and {EXPECTED_FIRE}."
        return Odds(then(chances, survivors), "units that get away", assumes)

    def run(self, state: State, play: Play) -> State:
        leavers = []
        for unit in state.surviving(self.units):
            about(play, [unit])
            if _breaks_off(play, unit):
                leavers.append(unit)
        if leavers:
            play.then(self._set_off(state, leavers))
        return state.marked([u for u in state.surviving(self.units) if u not in leavers], Marker.OPS_COMPLETE)
