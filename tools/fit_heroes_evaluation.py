"""Fits fresh weights for games/heroes/ai/evaluation.py, and scores them against the stored ones.

python tools/fit_heroes_evaluation.py [games of each scenario]

Search relies on the weights, so run `python -m benchmarks.opponents search heroes` before adopting new ones.
"""

import sys
from collections.abc import Iterator
from random import Random

import numpy as np
from msgspec.structs import astuple
from numpy.typing import NDArray

import pacific_widgets as pw
from pacific_widgets.engine.actions import Action
from pacific_widgets.engine.frames import Decision
from pacific_widgets.engine.playout import play_on
from pacific_widgets.games.heroes import DEFINITION
from pacific_widgets.games.heroes.ai.evaluation import chances, measures
from pacific_widgets.games.heroes.rules.impulse import Impulse
from pacific_widgets.games.heroes.state import State

Array = NDArray[np.float64]
SCENARIOS = "patrol", "ridge", "landing"
AT_RANDOM = 0.05  # The share of orders, so that the fit meets positions that the computer would avoid.
SAMPLED = 0.25  # The share of positions, since neighbours are much alike.
PENALTY = 3.0  # On the square of each weight. A game's positions share one result, so they say less than they seem to.


def sampled_game(scenario: str, seed: int) -> Iterator[list[float]]:
    """For some positions of one game: the measures, today's estimate for the attacker, and whether he won."""
    start, random, seen = pw.new_game("heroes", scenario=scenario, seed=seed).position, Random(seed), []

    def choose(state: State, decision: Decision) -> Action:
        if isinstance(decision, Impulse) and random.random() < SAMPLED:
            seen.append(state)
        if random.random() < AT_RANDOM:
            return decision.sample(state, random)
        return DEFINITION.opponent(state, decision, random)

    end, _ = play_on(DEFINITION, start.state, start.stack, seed, choose)
    attacker = end.mission.attacker
    won = DEFINITION.result(end).winner == attacker
    for state in seen:
        attacking, defending = measures(state)
        estimate = chances(state) if attacker == "japan" else 1 - chances(state)
        yield [1, *astuple(attacking), *(-measure for measure in astuple(defending)), estimate, won]


def predicted(inputs: Array, weights: Array) -> Array:
    return np.asarray(1 / (1 + np.exp(-inputs @ weights)))


def fitted(inputs: Array, won: Array) -> Array:
    """Ridge logistic regression, by Newton's method."""
    weights, ridge = np.zeros(inputs.shape[1]), PENALTY * np.eye(inputs.shape[1])
    for _ in range(25):
        chance = predicted(inputs, weights)
        curvature = inputs.T * (chance * (1 - chance)) @ inputs + ridge
        weights += np.linalg.solve(curvature, inputs.T @ (won - chance) - ridge @ weights)
    return weights


def sampled_games(seeds: range) -> Array:
    return np.array([row for seed in seeds for scenario in SCENARIOS for row in sampled_game(scenario, seed)])


if __name__ == "__main__":
    count = int(sys.argv[1]) if len(sys.argv) > 1 else 300
    taught, unseen = sampled_games(range(count)), sampled_games(range(count, count + count // 4))
    weights = fitted(taught[:, :-2], taught[:, -1]).round(2)
    attacker, defender = np.split(weights[1:], 2)
    print(f"_BIAS = {weights[0]}")
    print(f"_ATTACKER = Measures{tuple(attacker.tolist())}")
    print(f"_DEFENDER = Measures{tuple(defender.tolist())}")
    for name, estimates in {"stored": unseen[:, -2], "fitted": predicted(unseen[:, :-2], weights)}.items():
        print(f"Brier score of the {name} weights on other games: {np.mean((estimates - unseen[:, -1]) ** 2):.4f}")
