"""The reaction that an attacker can see coming. The odds allow for it, and the computer makes it."""

from collections.abc import Iterator

from ..state import State
from .activation import headquarters, in_command
from .forces import turned_back
from .judgement import prospect
from .trial import Plan
from .units import ENEMY, GROUND

_WORTH_THE_RISK = 0.15  # Off the attacker's chance.


def _attackers_chance(state: State, place: int) -> float:
    attacker, after = state.current.side, turned_back(state)
    if state.at(place, attacker, GROUND) and not after.at(place, attacker, GROUND):
        return 0.0
    return prospect(after, place)


def _reactions(state: State, side: str, place: int) -> Iterator[Plan]:
    """Activations may be short, so aircraft and ships are tried first, and then troops are."""
    start = Plan(state, side)
    supports = start.supports(place)
    troops = start.free_troops() if state.at(place, ENEMY[side], GROUND) else []
    before = _attackers_chance(state, place)
    for units in (supports, supports + troops, troops + supports) if troops else (supports,):
        plan = start.copy()
        for unit in units:
            plan.join_battle(unit, place)
        plan.value = before - _attackers_chance(plan.state, place) if plan.orders else 0
        yield plan


def full_reaction(state: State, side: str) -> Plan:
    """The most that the HQ in command can do to spoil a battle."""
    plans = (plan for place in state.current.battles for plan in _reactions(state, side, place))
    return max(plans, key=lambda plan: plan.value)


def reaction_plan(state: State, side: str) -> Plan:
    plan = full_reaction(state, side)
    return plan if plan.value > _WORTH_THE_RISK else Plan(state, side)


def after_reaction(state: State) -> State:
    """An intercepted offensive, once the defender has reacted with whichever HQ does most."""
    side = ENEMY[state.current.side]
    plans = (reaction_plan(in_command(state, hq), side) for hq in headquarters(state, side))
    return max(plans, key=lambda plan: plan.value, default=Plan(state, side)).state
