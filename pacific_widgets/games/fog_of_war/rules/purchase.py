"""Buying and repairing."""

from collections import Counter
from collections.abc import Iterator

from msgspec.structs import replace

from ....engine.actions import DONE, Action, in_turn, whole_number
from ....engine.errors import IllegalAction
from ....engine.frames import Decision, Play
from ....engine.wording import counted
from ..rulebook import BASES, CHINESE, PURCHASE
from ..state import State
from . import guesses
from .casualties import ALWAYS, AUTO, NEVER
from .orders import Clauses
from .politics import is_friendly
from .sight import about, tell
from .units import ALLIES, CHINA, FACILITY, KINDS, NAMES, SEA, SIDE_OF, Unit, kind_of, listed, title


def road_is_open(state: State) -> bool:
    road = [space.id for space in state.board.spaces if space.burma_road]
    return bool(road) and all(SIDE_OF[state.owners[place]] == ALLIES for place in road)


def ever_for_sale(power: str) -> tuple[str, ...]:
    return ("infantry", "artillery") if power == CHINA else KINDS


def catalogue(state: State) -> tuple[str, ...]:
    return ("infantry",) if state.power == CHINA and not road_is_open(state) else ever_for_sale(state.power)


def damaged_facilities(state: State) -> list[tuple[str, Unit]]:
    return [(place, unit) for place, unit in state.everywhere() if unit.domain == FACILITY and unit.damage]


def served(state: State, place: str, base: str) -> bool:
    """Whether a unit here has the use of a working base."""
    sites = state.board.shores[place] if base == "naval_base" else {place} - state.board.seas
    return any(state.working(site, base) and is_friendly(state, state.power, state.owners[site]) for site in sites)


def repair_ships(state: State, play: Play) -> State:
    for zone, ship in state.everywhere():
        if ship.domain == SEA and ship.damage and served(state, zone, "naval_base"):
            state = state.edited(zone, [ship], damage=0)
            about(play, to=zone, hit=[ship])
            tell(play, state, state.side, f"A {ship.kind} in {state.name(zone)} is repaired.", PURCHASE, BASES)
    return state


class Purchase(Decision, frozen=True, tag="purchase/1"):
    def ask(self, known: State) -> str:
        return f"spend {NAMES[known.power]}'s {counted(known.money[known.power], 'IPC')}."

    def choices(self, known: State) -> Iterator[Action]:
        money = known.money[known.power]
        yield from (Action.of("buy", 1, kind) for kind in catalogue(known) if known.cost(kind) <= money)
        for place, unit in damaged_facilities(known) if money else ():
            yield Action.of("repair", unit.kind, "in", place, "by", min(money, unit.damage))
        yield DONE

    def only_answer(self, known: State) -> Action | None:
        return None if known.notes.bought else Decision.only_answer(self, known)

    def apply(self, state: State, action: Action, play: Play) -> State:
        for order in in_turn(action):
            verb = order.check_verb(("buy", "return", "repair", AUTO, DONE, *guesses.VERBS))
            if verb == DONE:
                order.unpack(DONE)
                bought, left = Counter(state.notes.bought), state.money[state.power]
                text = f"{NAMES[state.power]} buys {listed(bought)}, and has {counted(left, 'IPC')} left."
                if bought or left:
                    tell(play, state, self.side, text, PURCHASE, outcome=bought.total())
                return state
            if verb in guesses.VERBS:
                state = guesses.guess(state, self.side, order)
            elif verb == AUTO:
                if order not in (ALWAYS, NEVER):
                    raise IllegalAction(f"Write '{ALWAYS}' or '{NEVER}'.")
                others = tuple(standing for standing in state.unasked if standing != self.side)
                state = replace(state, unasked=(*others, self.side) if order == ALWAYS else others)
            else:
                state = self._repair(state, order, play) if verb == "repair" else self._trade(state, order)
        play.then(self)
        return state

    def _paid(self, state: State, cost: int) -> State:
        if cost > (money := state.money[state.power]):
            raise PURCHASE.refusal(f"That costs {cost} IPCs, and {NAMES[state.power]} has {money}.")
        return replace(state, money=state.money | {state.power: money - cost})

    def _trade(self, state: State, order: Action) -> State:
        counts, bought = Clauses(order, f"{order.verb} UNITS", ()).force(), Counter(state.notes.bought)
        cost = sum(state.cost(kind) * count for kind, count in counts.items())
        if order.verb == "return":
            if counts - bought:
                raise PURCHASE.refusal(f"So far you have bought {listed(bought)}.")
            return self._paid(state, -cost).noted(bought=tuple((bought - counts).elements()))
        if barred := [kind for kind in counts if kind not in catalogue(state)]:
            raise CHINESE.refusal(f"China cannot buy {title(barred[0], 2)} now.")
        return self._paid(state, cost).noted(bought=tuple((bought + counts).elements()))

    def _repair(self, state: State, order: Action, play: Play) -> State:
        clauses = Clauses(order, "repair FACILITY in TERRITORY by POINTS", ("in", "by"))
        place, kind = state.board.find(clauses.one("in")), kind_of(clauses.head)
        unit = next((unit for where, unit in damaged_facilities(state) if (where, unit.kind) == (place, kind)), None)
        if unit is None:
            raise PURCHASE.refusal(f"You have no damaged {title(kind)} in {state.name(place)}.")
        points = whole_number(clauses.one("by")) if clauses.all("by") else unit.damage
        if not 0 < points <= unit.damage:
            raise PURCHASE.refusal(f"It has {unit.damage} damage.")
        about(play, to=place, hit=[unit])
        tell(play, state, self.side, f"The {title(kind)} in {state.name(place)} is repaired by {points}.", PURCHASE)
        return self._paid(state, points).edited(place, [unit], damage=unit.damage - points)
