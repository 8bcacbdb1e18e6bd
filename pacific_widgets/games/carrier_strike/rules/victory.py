"""Victory."""

from ....engine.ruleset import Result
from ....engine.wording import counted
from ..state import State
from .units import ADJECTIVES, ENEMY, SIDE_NAMES


def result(state: State) -> Result:
    hits = state.hits
    sinkers = [side for side in SIDE_NAMES if hits[side] >= state.tables.target_of(side).hits_to_sink]
    winner = sinkers[0] if len(sinkers) == 1 else max(SIDE_NAMES, key=hits.__getitem__)
    ours, theirs = hits[winner], hits[ENEMY[winner]]
    score = f"{counted(ours, 'hit')} to {theirs}"
    if len(sinkers) == 1:
        sunk = f"the {ADJECTIVES[ENEMY[winner]]} carrier is sunk"
        return Result(winner, f"{SIDE_NAMES[winner]} wins a major victory: {sunk}, by {score}.")
    if ours == theirs:
        return Result(None, f"A draw, with {counted(ours, 'hit')} each.")
    carriers = "both carriers are sunk" if sinkers else "both carriers float"
    return Result(winner, f"{SIDE_NAMES[winner]} wins a minor victory, by {score}: {carriers}.")
