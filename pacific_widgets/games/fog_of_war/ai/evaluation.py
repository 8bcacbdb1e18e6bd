"""Who is winning. The weights are judged, not fitted."""

import math
from collections import Counter

from ..rules.units import ALLIES, FACILITY, JAPAN, unpacked
from ..rules.victory import standing
from ..state import Phase, State

_SETTLING_TURNS = 4  # With fewer than this left to fight in, what is held counts for more, and forces for less.
_CLAIM = 2.0  # For a side that will win if nothing changes for a round.


def _forces_lead(state: State) -> float:
    forces = Counter[str]()
    for units in state.units.values():
        for unit in unpacked(units):
            if unit.domain != FACILITY:
                forces[unit.side] += state.cost(unit.kind)
    return math.log((forces[JAPAN] + 1) / (forces[ALLIES] + 1))


def _fights_until(state: State, last_turn: int) -> int:
    """How many powers' combat phases are still to end."""
    under_way = state.phase in (Phase.PURCHASE, Phase.COMBAT_MOVE, Phase.COMBAT)
    return max(0, last_turn - state.turn + under_way)


def japans_chances(state: State) -> float:
    """It closes on the result as time runs out, so that the last turn's odds and ends do not seem to decide a game."""
    japan, allies, powers = standing(state, JAPAN), standing(state, ALLIES), len(state.board.powers)
    limit = state.options.round_limit
    fights = _fights_until(state, limit * powers) if limit else _SETTLING_TURNS
    claim = 0.0
    if state.claim:
        side, last_turn = state.claim.side, state.claim.turn + powers - 1
        if not limit or last_turn <= limit * powers:
            if not _fights_until(state, last_turn):
                return float(side == JAPAN)
            claim = _CLAIM if side == JAPAN else -_CLAIM
    if not fights:
        return 0.5 if japan == allies else float(japan > allies)
    openness = min(1.0, fights / _SETTLING_TURNS)
    land = math.log((japan.land + 1) / (allies.land + 1))
    # At the end any lead in land breaks a tie of cities, and none makes up for a city.
    held = japan.cities - allies.cities + openness * land + (1 - openness) * math.tanh(10 * land) / 2
    return (1 + math.tanh((held / openness + openness * _forces_lead(state) + claim) / 2)) / 2
