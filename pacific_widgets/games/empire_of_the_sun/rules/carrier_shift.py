"""Japan may shift a step loss from one carrier to another."""

from collections.abc import Iterator

from msgspec.structs import replace

from ....engine.actions import DONE, Action
from ....engine.frames import Decision, Play
from ..rulebook import CARRIER_SHIFT, tell
from ..state import State
from .battle import Battle, Shift, Volley
from .units import JAPAN, Unit


class ShiftHit(Decision, frozen=True, tag="shift_hit/1"):
    carriers: tuple[Unit, ...]  # As they were before the Allies fired.

    def ask(self, known: State) -> str:
        return "shift one step loss from one carrier to another, or go on."

    def choices(self, known: State) -> Iterator[Action]:
        yield DONE
        yield from map(_order_for, self._fighting(known).shifts(self.carriers))

    def best(self, known: State) -> Action:
        shift = best_shift(self._fighting(known), self.carriers)
        return _order_for(shift) if shift else DONE

    def _fighting(self, known: State) -> Battle:
        assert known.battle is not None
        return known.battle

    def apply(self, state: State, action: Action, play: Play) -> State:
        if action not in self.choices(state):
            raise CARRIER_SHIFT.refusal(f"Your choices are: {', '.join(self.choices(state))}.")
        if action == DONE:
            return state
        shift = Shift(action.words[0], action.words[2])
        battle = self._fighting(state).shifts(self.carriers)[shift]
        spared, struck = state.units[shift.spared], state.units[shift.struck]
        tell(play, self.side, f"Japan shifts a step loss from {spared.name} to {struck.name}.", CARRIER_SHIFT)
        return replace(state.with_units(*(unit for unit in battle.units if unit.is_carrier)), battle=battle)


def _order_for(shift: Shift) -> Action:
    return Action.of("shift", shift.spared, "to", shift.struck)


def chance_to_shift(battle: Battle, *volleys: Volley) -> tuple[ShiftHit, ...]:
    carriers = battle.may_shift(*volleys)
    return (ShiftHit(JAPAN, carriers),) if carriers else ()


def best_shift(battle: Battle, carriers: tuple[Unit, ...]) -> Shift | None:
    """That which wins the battle, or else keeps most carriers afloat, or else most strength; None if none helps."""

    def merit(after: Battle) -> tuple[bool, int, int]:
        wins = after.attacker_rules_the_waves() == (after.attacker == JAPAN)
        return wins, len(after.flying(JAPAN)), after.strength(JAPAN)

    ways: dict[Shift | None, Battle] = {None: battle}
    ways.update(battle.shifts(carriers).items())
    return max(ways, key=lambda shift: merit(ways[shift]))


def after_shift(battle: Battle, carriers: tuple[Unit, ...]) -> Battle:
    shift = best_shift(battle, carriers) if carriers else None
    return battle.shifts(carriers)[shift] if shift else battle
