"""The computer plays by the solo rules."""

from random import Random

from ....engine.actions import DONE, Action
from ....engine.frames import Decision
from ..rules.attack import Attack, attack_orders
from ..rules.formations import BOMBERS, formations
from ..rules.movement import Fly
from ..rules.solo_rules import course_for
from ..state import Plane, State


def _as_one(state: State, word: str, planes: list[Plane]) -> Action | None:
    """One order for a formation whose planes would all fly the same course anyway, which keeps the log short."""
    course = course_for(state, planes[0]).words[1:]
    alike = all(course_for(state, plane).words[1:] == course for plane in planes[1:])
    return Action.of("fly", word, *course) if alike else None


def choose(state: State, decision: Decision, random: Random) -> Action:
    if isinstance(decision, Attack):
        return next(order for name in decision.planes for order in attack_orders(state, state.plane(name)))
    if not isinstance(decision, Fly):
        return DONE
    planes = decision.by_hand(state) or state.waiting(decision.side)
    for word, members in formations(planes).items():
        if (word == BOMBERS or not members[0].fighter) and (order := _as_one(state, word, members)):
            return order
    return course_for(state, planes[0])
