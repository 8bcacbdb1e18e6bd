"""Laying smoke, working a hatch, and withdrawing from a melee."""

from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace

from ....engine.dice import Dice
from ....engine.enumeration import odds_of, outcomes, then
from ....engine.frames import Play
from ....engine.hexes import Hex
from ....engine.odds import Odds
from ..rulebook import CASUALTIES, HATCHES, LOCKED, SMOKE
from ..state import State
from .board import name_of
from .forecast import EXPECTED_FIRE, Approach, Party
from .movement import Moving, SetOff, new_move
from .rolls import LOW, Deed, Roll, morale_check, tell
from .routes import Gait, Move, Pathfinder
from .units import Marker, Unit, enemy_of, ids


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
        roll.report(f"{roll.total} against {needs}, {outcome}", outcome, SMOKE)
        return outcome

    def odds(self, state: State) -> Odds:
        return odds_of(lambda dice: self._roll(state, dice), "laying smoke", order=("smoke", "no smoke"))

    def run(self, state: State, play: Play) -> State:
        unit = state.by_id[self.unit]
        if self._roll(state, play) != "smoke":
            return state.marked([unit], Marker.OPS_COMPLETE)
        play.then(Moving(unit.side, Move((unit.id,), Gait.MOVE, state.tables.movement.after_smoke, optional=True)))
        return state.but(fresh_smoke=(*state.fresh_smoke, self.target))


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
        tell(play, tank.side, f"{tank.label} {'opens its hatch' if tank.buttoned else 'buttons up'}.", HATCHES)
        return state.with_units(replace(tank, buttoned=not tank.buttoned, worked_hatch=True))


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
            approach, going = Approach(state, leavers[0].side), self._set_off(state, leavers)
            approach.follow(going.move, going.route)
            return then(approach.parties(), lambda party: {sum(unit.id in self.units for unit in party): 1.0})

        chances: dict[Party, float] = {(): 1.0}
        for unit in state.surviving(self.units):
            chances = then(chances, partial(one_more, unit))
        assumes = f"They must pass a Morale Check, and live through any barrage and {EXPECTED_FIRE}."
        return Odds(then(chances, survivors), "units that get away", assumes)

    def run(self, state: State, play: Play) -> State:
        leavers = [unit for unit in state.surviving(self.units) if _breaks_off(play, unit)]
        if leavers:
            play.then(self._set_off(state, leavers))
        return state.marked([u for u in state.surviving(self.units) if u not in leavers], Marker.OPS_COMPLETE)
