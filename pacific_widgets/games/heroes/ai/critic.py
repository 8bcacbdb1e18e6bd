"""What the coach compares an order with, and the rules at stake."""

from collections.abc import Iterator, Sequence
from heapq import nlargest
from random import Random

from ....engine.actions import DONE, Action
from ....engine.critic import Critic, Trials
from ....engine.frames import Decision
from ....engine.rulebook import Rule
from ....engine.strategy import Idea
from .. import rulebook
from ..rules.artillery import CorrectFire
from ..rules.impulse import AIMED, PASS, PASSES_TO_END, Impulse
from ..rules.melee import PickVictims
from ..rules.movement import GAITS, Moving, gaits_of
from ..rules.opportunity_fire import OpportunityFire
from ..rules.orders import clauses, hex_of
from ..rules.units import Unit, enemy_of
from ..state import State
from .faults import actors, exposed_at, fault, path_of
from .hints import STRATEGY
from .opponent import moves, options
from .reasons import reason

_UNJUDGED = ("standing", "swap", "activate", "smoke", "face", "button", "unbutton")  # Their worth shows only later.
_MOST_ATTACKS = 3
_RULES = {
    "fire": (rulebook.DIRECT_FIRE, rulebook.DEFENCE),
    "satchel": (rulebook.WEAPONS,),
    "rocket": (rulebook.TO_HIT, rulebook.PENETRATION),
    "spot": (rulebook.SPOTTING,),
    "close_assault": (rulebook.CLOSE_ASSAULT,),
    "melee": (rulebook.MELEE,),
    "withdraw": (rulebook.LOCKED,),
    "banzai": (rulebook.BANZAI, rulebook.MELEE),
    "artillery": (rulebook.DRIFT, rulebook.BARRAGE),
    "crawl": (rulebook.LOW_CRAWL,),
    "assault": (rulebook.ASSAULT_MOVE,),
    PASS: (rulebook.PASSING,),
    DONE: (rulebook.IMPULSES,),
}


def _is_last_call(state: State) -> bool:
    return state.passes == PASSES_TO_END - 1


class HeroesCritic(Critic):
    def can_judge(self, known: State, decision: Decision) -> bool:
        return isinstance(decision, Impulse | OpportunityFire | Moving | PickVictims | CorrectFire)

    def commits(self, known: State, decision: Decision, order: Action) -> bool:
        if order.verb in _UNJUDGED:
            return False
        if not isinstance(decision, Impulse):
            return True
        if order == PASS:
            return _is_last_call(known)
        return order.verb not in (*GAITS, *AIMED) or bool(clauses(order).where)

    def rivals(self, known: State, decision: Decision, plain: Action, given: Action | None) -> Sequence[Idea]:
        """Other units can still act in a later impulse, so an order is compared with what its own might have done."""
        if given is None or not isinstance(decision, Impulse) or given == PASS:
            return super().rivals(known, decision, plain, given)
        if given == DONE:
            orders = list(filter(None, [STRATEGY.follow_up(known, decision, Random(0))]))
        else:
            orders = [*_for_the_same_units(known, decision, given), decision.ending]
        return [Idea(order, reason(known, decision, order)) for order in decision.legal(known, dict.fromkeys(orders))]

    def far_enough(self, start: State, state: State, decision: Decision) -> bool:
        """Where a pass would end the turn, every trial ends it, or they would stop on different sides of the rally."""
        in_the_turn = _is_last_call(start) and state.turn == start.turn
        return not in_the_turn and super().far_enough(start, state, decision)

    def follow_up(self, start: State, known: State, decision: Decision, random: Random) -> Action | None:
        order = super().follow_up(start, known, decision, random)
        return order or (decision.ending if isinstance(decision, Impulse) else None)

    def fault(self, known: State, decision: Decision, tried: Trials, better: Trials) -> str:
        return fault(known, decision, tried, better)

    def rules(self, known: State, decision: Decision, order: Action) -> Sequence[Rule]:
        match decision:
            case OpportunityFire():
                return rulebook.OPPORTUNITY_FIRE, rulebook.DIRECT_FIRE
            case PickVictims():
                return (rulebook.MELEE,)
            case CorrectFire():
                return rulebook.BARRAGE, rulebook.DRIFT
        rules = list(_RULES.get(order.verb, ()))
        if path := path_of(known, decision, order):
            if known.infantry_at(path[-1], enemy_of(decision.side)):
                rules.insert(0, rulebook.MELEE)
            elif exposed_at(known, actors(known, decision, order), path):
                rules[:0] = rulebook.OPPORTUNITY_FIRE, rulebook.LINE_OF_SIGHT
            if path[-1] in known.mission.objectives:
                rules.append(rulebook.VICTORY)
            rules.append(rulebook.MOVEMENT)
        return rules


def _for_the_same_units(state: State, impulse: Impulse, given: Action) -> Iterator[Action]:
    """Their best few attacks, and their best moves, both bold and wary."""
    units = actors(state, impulse, given)
    ids, kinds = {unit.id for unit in units}, dict[str, Action]()
    for _, order in sorted(options(state, impulse), reverse=True):
        if order.verb not in GAITS and order != given and not ids.isdisjoint(clauses(order).who):
            kinds.setdefault(order.verb, order)
    yield from list(kinds.values())[:_MOST_ATTACKS]
    if group := [unit for unit in units if impulse.is_fresh(state, unit) and not unit.is_gun]:
        yield from _best_moves(state, impulse, group, given)


def _best_moves(state: State, impulse: Impulse, group: Sequence[Unit], given: Action) -> Iterator[Action]:
    gaits = gaits_of(group)
    for gait in gaits:
        for wariness in (1.3, 4) if gait is gaits[0] else (1.3,):
            ranked = nlargest(3, moves(state, group, gait, wariness))
            orders = (order for _, order in ranked if not _is_the_same_move(state, order, given))
            yield from filter(None, [next(impulse.legal(state, orders), None)])


def _is_the_same_move(state: State, order: Action, given: Action) -> bool:
    """A route of the player's own choosing may be worse than the shortest, so that is a different move."""
    where = clauses(given).where
    return order.verb == given.verb and len(where) == 1 and hex_of(state, where[0]) == hex_of(state, order.words[-1])


CRITIC = HeroesCritic(STRATEGY)
