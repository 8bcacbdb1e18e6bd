"""Japan's offensives in China."""

from ....engine.dice import Dice
from ....engine.frames import Play, Step
from ..rulebook import CHINA, tell
from ..state import State
from .combat_tables import at_most
from .supply import road_value
from .units import AIR, CHINA_BOX, JAPAN


def china_roll(dice: Dice, state: State) -> str:
    support = min(2, sum(unit.at == CHINA_BOX and unit.kind == AIR for unit in state.units.values()))
    needs = state.tracks.china_divisions - road_value(state) - support
    outcome = (
        "success"
        if dice.roll(at_most(needs), 1, "The offensive in China", JAPAN)
        else "setback"
        if support
        else "failure"
    )
    tell(dice, JAPAN, f"The offensive in China needs {needs} or less: a {outcome}.", CHINA, outcome=outcome)
    return outcome


class ChinaOffensive(Step, frozen=True, tag="china/1"):
    def run(self, state: State, play: Play) -> State:
        box, outcome = state.tracks.china, china_roll(play, state)
        box += 1 if outcome == "success" else -(outcome == "setback" and box > 1)
        return state.with_tracks(china=box, china_offensive_on=state.turn)
