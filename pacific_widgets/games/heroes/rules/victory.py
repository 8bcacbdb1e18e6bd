"""Who has won."""

from ....engine.ruleset import Result
from ....engine.wording import counted
from ..state import State
from .units import JAPAN, SIDE_NAMES, USA, enemy_of


def result(state: State) -> Result:
    wins = {JAPAN: "Japan wins", USA: "The Marines win"}
    standing, mission = [side for side in SIDE_NAMES if not state.beaten(side)], state.mission
    if len(standing) == 1:
        fallen = "Marine" if standing[0] == JAPAN else "Japanese"
        return Result(standing[0], f"{wins[standing[0]]}: the last {fallen} unit falls on turn {state.turn}.")
    if not (standing and mission.objectives):
        return Result(None, f"A draw: {'both sides are' if standing else 'nobody is'} left after turn {state.turn}.")
    winner = mission.attacker if len(state.taken) >= mission.needed else enemy_of(mission.attacker)
    held = counted(len(state.taken), "objective")
    return Result(winner, f"{wins[winner]}: the attack holds {held}, and needed {mission.needed}.")
