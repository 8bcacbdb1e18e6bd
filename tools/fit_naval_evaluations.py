"""Fits the constants in a naval game's ai/evaluation.py to seeded games of the normal level against itself.

python tools/fit_naval_evaluations.py {truk_raid,carrier_strike} [games]
"""

from argparse import ArgumentParser
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from random import Random
from types import ModuleType
from typing import Any
from unittest.mock import patch

import numpy as np
from numpy.typing import NDArray

import pacific_widgets as pw
from pacific_widgets.engine.actions import Action
from pacific_widgets.engine.frames import Decision
from pacific_widgets.engine.playout import play_on
from pacific_widgets.engine.ruleset import Ruleset
from pacific_widgets.games import carrier_strike, truk_raid
from pacific_widgets.games.carrier_strike.ai import evaluation as carrier
from pacific_widgets.games.truk_raid.ai import evaluation as truk

Array = NDArray[np.float64]
POSITIONS = 8  # From each game, since neighbours are much alike.
HELD_OUT = 3  # One game in this many.
ROUNDS = 4
NUDGE = 0.15  # In the logarithm of a constant. It is wide because the estimates round to whole planes and columns.
PENALTY = 4.0  # On the square of the logarithm of each constant over its first guess, for the games say little of some.
LEAST = 0.01  # No estimate counts as surer than this, so that one upset cannot outweigh the rest.


@dataclass(frozen=True)
class Sample:
    state: Any
    end: Any
    won: float  # By the side whose chances are estimated. A draw is half.


@dataclass(frozen=True)
class Constant:
    name: str
    guess: float  # Where the fit starts, so that its output does not depend on the stored value.
    most: float = np.inf


@dataclass(frozen=True)
class Model:
    """The constants are fitted so that `expected` matches `observed`, and tested on `chances`."""

    definition: Ruleset
    module: ModuleType
    constants: tuple[Constant, ...]
    side: str
    chances: Callable[[Any], float]
    expected: Callable[[Any], float]
    observed: Callable[[Sample], float]
    variance: Callable[[Array], Array]  # Of what is observed, given what was expected.
    teaches: Callable[[Any], bool] = lambda state: True


MODELS = {
    "truk_raid": Model(
        truk_raid.DEFINITION,
        truk,
        (
            Constant("_GUARDING", 0.8, most=1),
            Constant("_WEAR", 1.4),
            Constant("_JUST_IN_RANGE", 0.2, most=1),
            Constant("_DETOUR", 20),
            Constant("_PAST_THE_SCREEN", 0.5, most=1),
        ),
        side="allies",
        chances=truk.allied_chances,
        expected=truk.allied_chances,
        observed=lambda sample: sample.won,
        variance=lambda chance: chance * (1 - chance) + LEAST,
    ),
    # A strike's hits say more about its fighters than the game's winner does.
    "carrier_strike": Model(
        carrier_strike.DEFINITION,
        carrier,
        (Constant("_SHOTS_A_MOVE", 0.65), Constant("_ESCORT_DRAG", 1.6), Constant("_DAMAGED_SHARE", 0.6, most=1)),
        side="usa",
        chances=carrier.american_chances,
        expected=lambda state: carrier.hits_to_come(state).mean,
        observed=lambda sample: sample.end.hits[sample.state.attacker] - sample.state.hits[sample.state.attacker],
        variance=lambda hits: hits + LEAST,
        teaches=lambda state: state.turn > 0,
    ),
}


def sampled_game(name: str, seed: int) -> list[Sample]:
    model, start, random, seen = MODELS[name], pw.new_game(name, seed=seed).position, Random(seed), []

    def choose(state: Any, decision: Decision) -> Action:
        seen.append(state)
        return model.definition.opponent(state, decision, random)

    end, _ = play_on(model.definition, start.state, start.stack, seed, choose)
    winner = model.definition.result(end).winner
    won = float(winner == model.side) if winner else 0.5
    return [Sample(state, end, won) for state in random.sample(seen, POSITIONS)]


@contextmanager
def using(model: Model, values: Array) -> Iterator[None]:
    names = [constant.name for constant in model.constants]
    with patch.multiple(model.module, **dict(zip(names, values.tolist(), strict=True))):
        carrier._from_a_fresh_strike.cache_clear()  # It holds estimates made with other values.
        yield
    carrier._from_a_fresh_strike.cache_clear()


def fitted(model: Model, games: list[list[Sample]]) -> Array:
    """Ridge regression on the logarithms of the constants, by Fisher scoring with measured slopes."""
    samples = [sample for game in games for sample in game if model.teaches(sample.state)]
    observed = np.array([model.observed(sample) for sample in samples])

    def expected(logs: Array) -> Array:
        with using(model, np.exp(logs)):
            return np.array([model.expected(sample.state) for sample in samples])

    logs = guess = np.log([constant.guess for constant in model.constants])
    most, each = np.log([constant.most for constant in model.constants]), np.eye(len(guess))
    for _ in range(ROUNDS):
        now = expected(logs)
        slopes = np.array([(now - expected(logs - NUDGE * one)) / NUDGE for one in each])
        weighted = slopes / model.variance(now) / POSITIONS  # A game's positions share one result.
        pull = weighted @ (observed - now) - PENALTY * (logs - guess)
        logs = np.minimum(most, logs + np.linalg.solve(weighted @ slopes.T + PENALTY * each, pull))
    return np.exp(logs).round(2)


def log_losses(model: Model, games: list[list[Sample]]) -> Array:
    """One for each game."""
    chances = np.clip([[model.chances(sample.state) for sample in game] for game in games], LEAST, 1 - LEAST)
    won = np.array([[sample.won for sample in game] for game in games])
    return np.asarray(-np.mean(won * np.log(chances) + (1 - won) * np.log(1 - chances), axis=1))


def report(model: Model, games: list[list[Sample]]) -> None:
    unseen, taught = games[: len(games) // HELD_OUT], games[len(games) // HELD_OUT :]
    values = fitted(model, taught)
    for constant, value in zip(model.constants, values, strict=True):
        print(f"{constant.name} = {value:g}  # Stored: {getattr(model.module, constant.name):g}")
    stored = log_losses(model, unseen)
    with using(model, values):
        new = log_losses(model, unseen)
    error = np.std(new - stored, ddof=1) / np.sqrt(len(unseen))
    print(f"Fitted to {len(taught)} games. Log loss on {len(unseen)} others:")
    print(f"stored {stored.mean():.4f}, fitted {new.mean():.4f}, standard error of the difference {error:.4f}")


if __name__ == "__main__":
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("game", choices=MODELS)
    parser.add_argument("games", type=int, nargs="?", default=360)
    asked = parser.parse_args()
    if asked.games < 2 * HELD_OUT:
        parser.error(f"it takes at least {2 * HELD_OUT} games to hold some out")
    report(MODELS[asked.game], [sampled_game(asked.game, seed) for seed in range(asked.games)])
