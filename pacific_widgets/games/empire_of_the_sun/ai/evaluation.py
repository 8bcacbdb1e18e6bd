"""Who is winning."""

import math

from ..rules.turn import allowance
from ..rules.units import AIR, ALLIES, GROUND, JAPAN, NAVAL
from ..rules.victory import score
from ..state import BEFORE_THE_DEAL, State

_CARDS_A_TURN = 12
_WEIGHTS = {"bias": 0.0, "score": 1.0, "forces": 1.0, "time": 1.0}


def features(state: State) -> dict[str, float]:
    """A lead in the score counts for more, and a lead in forces for less, as the cards run out."""
    points, needed = score(state)
    hands = allowance(state)[0] if state.start in BEFORE_THE_DEAL else state.hand_sizes
    cards = _CARDS_A_TURN * max(0, state.goal.last_turn - state.turn) + sum(hands.values())
    ours, theirs = (1 + sum(unit.attack for unit in state.of(side, AIR, NAVAL, GROUND)) for side in (JAPAN, ALLIES))
    to_come = cards / (cards + _CARDS_A_TURN)
    return {
        "bias": 1,
        "score": (points - needed + 0.5) / (1 + cards),
        "forces": math.log(ours / theirs) * to_come,
        "time": to_come,
    }


def japans_chance(state: State) -> float:
    lead = sum(_WEIGHTS[name] * value for name, value in features(state).items())
    return (1 + math.tanh(lead / 2)) / 2
