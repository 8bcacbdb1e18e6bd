"""A yardstick for the Heroes opponent: it runs at the objectives, or else the enemy, and never takes cover."""

from random import Random

from pacific_widgets.engine.actions import Action
from pacific_widgets.engine.frames import Decision
from pacific_widgets.games.heroes.ai.ground import FAR, marching_costs
from pacific_widgets.games.heroes.rules.impulse import Impulse
from pacific_widgets.games.heroes.rules.movement import GO_ON, Moving, new_move
from pacific_widgets.games.heroes.rules.movement_costs import Gait, Pathfinder
from pacific_widgets.games.heroes.rules.orders import order
from pacific_widgets.games.heroes.rules.units import enemy_of
from pacific_widgets.games.heroes.state import State


def rush(state: State, decision: Decision, random: Random) -> Action:
    """It takes the first opportunity fire offered, and fights every melee."""
    choices = list(decision.choices(state))
    if isinstance(decision, Moving) and GO_ON in choices:
        return GO_ON
    if not isinstance(decision, Impulse):
        return choices[0]
    side = decision.side
    goals = [place for place in state.mission.objectives if state.holder(place) != side]
    goals = goals or state.hexes_of(enemy_of(side))
    for action in choices:
        if action.verb in ("melee", "close_assault"):
            return action
        if action.verb == "move" and goals:
            units = state.surviving(action.words)
            costs = [marching_costs(state.field, goal, units[0].is_vehicle) for goal in goals]
            routes = Pathfinder(state, new_move(units, Gait.MOVE)).routes()
            left = {place: min(cost.get(place, FAR) for cost in costs) for place in (units[0].at, *routes)}
            if (best := min(left, key=left.__getitem__)) != units[0].at:
                return order("move", units, "to", best)
    return choices[0]
