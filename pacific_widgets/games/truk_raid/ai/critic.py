"""What the coach compares an order with, and what was wrong with it."""

from collections.abc import Iterator, Sequence
from math import ceil

from ....engine.actions import DONE, Action
from ....engine.critic import Critic, Trials
from ....engine.frames import Decision, Play
from ....engine.geometry import TOLERANCE, distance
from ....engine.rulebook import Rule
from ....engine.strategy import Idea
from ....engine.wording import capitalised, counted
from .. import rulebook
from ..rules.anti_aircraft import flak_at, lightest_approach
from ..rules.assignment import Assign
from ..rules.movement import Move
from ..rules.surface_fire import Fire, bearing_on
from ..rules.units import ALLIES, enemy_of
from ..state import State, describe
from .hints import STRATEGY, why_fire


def _after(state: State, decision: Decision, order: Action) -> State:
    after: State = decision.apply(state, order, Play((), None, narrate=False))
    return after


class TrukCritic(Critic):
    least_cost = 0.04

    def can_judge(self, known: State, decision: Decision) -> bool:
        return isinstance(decision, Assign | Move | Fire)

    def commits(self, known: State, decision: Decision, order: Action) -> bool:
        return order.verb != "approach"  # The estimate takes every strike to come by the lightest.

    def rivals(self, known: State, decision: Decision, plain: Action, given: Action | None) -> Sequence[Idea]:
        ideas = list(super().rivals(known, decision, plain, given))
        if isinstance(decision, Fire) and given and given != DONE:
            return [Idea(order, why_fire(known, decision, order)) for order in _other_targets(known, decision, given)]
        return ideas

    def fault(self, known: State, decision: Decision, tried: Trials, better: Trials) -> str:
        if isinstance(decision, Assign):
            return _of_a_task(known, decision, tried.order)
        if isinstance(decision, Fire):
            return _of_a_salvo(known, decision, tried.order)
        return _of_a_move(known, decision, tried.order, better.order)

    def rules(self, known: State, decision: Decision, order: Action) -> Sequence[Rule]:
        if isinstance(decision, Fire):
            return rulebook.SURFACE_FIRE, rulebook.GUNNERY, rulebook.VICTORY
        if isinstance(decision, Move):
            return rulebook.MOVEMENT, rulebook.GUNNERY if decision.side == ALLIES else rulebook.ANTI_AIRCRAFT
        if order.verb == "guard":
            return rulebook.ASSIGNMENT, rulebook.AIR_TO_AIR, rulebook.REACTION
        return rulebook.ASSIGNMENT, rulebook.VICTORY, rulebook.ANTI_AIRCRAFT


def _other_targets(state: State, decision: Fire, given: Action) -> Iterator[Action]:
    """For the same guns, since the others can still fire."""
    guns, chosen = decision.salvo(state, given)
    ships = [gun.ship for gun in guns]
    for target in state.in_action(enemy_of(decision.side)):
        if target is not chosen and any(gun in guns for gun in bearing_on(ships, target)):
            yield Action.of("fire", given.words[0], target.id, *given.words[2:])


def _of_a_task(state: State, decision: Assign, order: Action) -> str:
    side, dock = decision.side, state.objective
    if order == DONE:
        return f"It leaves {describe(state.ready[side])} with no task, and planes that stay behind do nothing."
    target = state.unit(order.words[0])
    if order.verb == "guard":
        if side == ALLIES:
            return f"Planes that guard {target.called} drop no bombs, and only sinking {dock.called} wins."
        if target is dock:
            return f"More guards over {dock.called} add less than the same planes would elsewhere."
        return f"Guards over {target.called} do nothing for {dock.called}, and the game turns on that alone."
    flak = counted(flak_at(state, target.side, lightest_approach(state, target)), "A/A die", "A/A dice")
    if target is dock:
        return f"The strike must fly through {flak}, and the planes could do more elsewhere."
    if side == ALLIES:
        return f"It sends planes through {flak} at {target.called}, but only sinking {dock.called} wins."
    return f"It sends planes through {flak} at {target.called}, when they could be guarding {dock.called}."


def _of_a_salvo(state: State, decision: Fire, order: Action) -> str:
    dock = state.objective
    if order == DONE:
        return "It leaves guns unfired that could hit, and a battery saves nothing by holding its fire."
    guns, target = decision.salvo(state, order)
    best = max(gun.chance(target) for gun in guns)
    if decision.side == ALLIES and target is not dock:
        return f"It spends the guns on {target.called}, but only sinking {dock.called} wins."
    return f"It spends the guns on {target.called}, at {best}% or less, while another target matters more."


def _of_a_move(state: State, decision: Decision, order: Action, better: Action) -> str:
    side, dock = decision.side, state.objective
    if order == DONE:
        left = counted(len(state.yet_to_move(side)), "ship")
        if side == ALLIES:
            turns = counted(state.options.turn_limit - state.turn + 1, "turn")
            return f"It leaves {left} unmoved, with only {turns} to bring the guns within range of {dock.called}."
        return f"It leaves {left} unmoved that could do more to shield {dock.called}."
    waiting, after = state.yet_to_move(side), _after(state, decision, order)
    ships = [after.unit(ship.id) for ship in waiting if after.unit(ship.id).moved]
    gap = round(min(distance(ship.at, dock.at) for ship in ships), 2)
    who = "The nearest ship" if ships[1:] else capitalised(ships[0].called)
    if side == ALLIES:
        inches = counted(round(gap), "inch", "inches")
        return f"{who} ends {inches} from {dock.called}, which costs guns a turn of fire at it."
    bombing, flak = state.tables.planes.bombing_range, state.tables.ships.anti_aircraft_range
    ends = f"{who} ends {ceil((gap - TOLERANCE) * 10) / 10:g} inches from {dock.called}"  # Never rounded into range.
    if gap + bombing <= flak + TOLERANCE:
        return f"{ends}. Its A/A covers every approach, but it does less there to keep enemy ships out of gun range."
    instead = state if better == DONE else _after(state, decision, better)
    could_be_nearer = any(distance(instead.unit(ship.id).at, dock.at) < gap for ship in ships)
    if not could_be_nearer or flak <= bombing:
        return f"{ends}, where it does less to keep enemy ships out of gun range."
    return (
        f"{ends}. Planes can bomb from {bombing:g} inches away on the far side, beyond the {flak:g} that its A/A "
        f"reaches. To cover every approach, it must be within {flak - bombing:g}."
    )


CRITIC = TrukCritic(STRATEGY)
