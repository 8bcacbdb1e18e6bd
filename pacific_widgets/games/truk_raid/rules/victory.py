"""Victory."""

from ....engine.ruleset import Result
from ....engine.wording import counted
from ..state import State
from .units import ALLIES, JAPAN


def result(state: State) -> Result:
    left = state.objective.columns_left
    if not left:
        return Result(ALLIES, f"The Allies win: the docked carrier is destroyed on turn {state.turn}.")
    if not state.in_action(ALLIES):
        return Result(JAPAN, f"Japan wins: the last Allied ship is knocked out on turn {state.turn}.")
    return Result(
        JAPAN, f"Japan wins: the docked carrier outlasts turn {state.turn} with {counted(left, 'column')} left."
    )
