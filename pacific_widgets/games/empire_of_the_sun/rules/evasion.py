"""Two ways to soften a blow: troops slip away before a battle, and Japan shifts a hit between its carriers."""

from collections.abc import Iterator

from msgspec.structs import replace

from ....engine.actions import DONE, Action
from ....engine.frames import Decision, Play
from ..rulebook import CARRIER_SHIFT, SLIPPING_AWAY, tell
from ..state import State
from .airfields import no_room
from .board import bit
from .combat import Battle, Shift, Volley
from .hits import best_shift
from .movement import forbidden
from .units import ENEMY, GROUND, JAPAN, Unit


def ways_out(state: State, unit: Unit) -> list[int]:
    """Neighbours by land with room, but for those that the attacker is in or came from."""
    attacker, sorties = ENEMY[unit.side], state.current.sorties
    barred = state.standing(attacker) | forbidden(state, unit)
    attacked_from = {sortie.last_step for each, sortie in sorties.items() if state.units[each].side == attacker}
    near = (place for place, edge in state.board.around[unit.at] if edge in "LBRQ" and place not in attacked_from)
    return [place for place in near if not barred & bit(place) and not no_room(state, unit, place)]


def withdrawn(state: State, unit: Unit, place: int) -> State:
    return state.with_units(replace(unit, at=place)).captured(unit.side, [place])


def _room_for_all(state: State, troops: list[Unit], place: int) -> bool:
    for unit in troops:
        if place not in ways_out(state, unit):
            return False
        state = withdrawn(state, unit, place)
    return True


class SlipAway(Decision, frozen=True, tag="slip_away/1"):
    def ways(self, known: State) -> list[int]:
        offensive = known.current
        troops, attackers = (known.at(offensive.target, side, GROUND) for side in (self.side, offensive.side))
        marched = sum(unit.attack for unit in attackers if offensive.sorties[unit.id].last_step)
        if not 0 < marched < sum(unit.attack for unit in troops):
            return []
        return [place for place in ways_out(known, troops[0]) if _room_for_all(known, troops, place)]

    def ask(self, known: State) -> str:
        return f"your troops at {known.board.name(known.current.target)} are the stronger. Stand, or slip away."

    def choices(self, known: State) -> Iterator[Action]:
        yield from (DONE, *(Action.of("retreat", place) for place in self.ways(known)))

    def apply(self, state: State, action: Action, play: Play) -> State:
        if action.check_verb(("retreat", DONE)) == DONE:
            action.unpack(DONE)
            return state
        target, ways = state.current.target, self.ways(state)
        if (place := state.board.find(" ".join(action.words))) not in ways:
            raise SLIPPING_AWAY.refusal(f"They can slip away to {', '.join(map(str, ways))}.")
        for unit in state.at(target, self.side, GROUND):
            tell(play, self.side, f"{unit.name} slips away to {state.board.name(place)}.", SLIPPING_AWAY, outcome=place)
            state = withdrawn(state, unit, place)
        return state if state.standing(self.side) & bit(target) else state.with_offensive(target=0)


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
