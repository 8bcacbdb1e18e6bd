"""What must hold of random play, hints and estimates in every game."""

from collections import Counter
from itertools import islice
from random import Random

import pytest

import pacific_widgets as pw

from ..helpers import random_prompts
from .test_umpires import every_game, new_game


@every_game
def test_a_sampled_order_is_a_legal_one_and_each_is_as_likely(name):
    game, random, tested = new_game(name), Random(1), Counter()
    for _ in islice(random_prompts(game), 400):
        decision, legal = game.position.decision, game.legal_actions()
        known = game.view(decision.side).state
        assert decision.sample(known, random) in legal
        tested[kind := type(decision)] += 1
        if tested[kind] in (1, 7) and len(legal) > 1:
            draws = Counter(decision.sample(known, random) for _ in range(12 * len(legal)))
            chi_squared, freedom = sum((draws[order] - 12) ** 2 / 12 for order in legal), len(legal) - 1
            assert set(draws) <= set(legal)
            assert chi_squared < freedom + 6 * (2 * freedom) ** 0.5 + 4


@every_game
@pytest.mark.parametrize("careless", [False, True])
def test_ideas_are_few_different_legal_and_explained(name, careless):
    game, random, several = new_game(name, seed=2), Random(2), 0
    definition = game.definition
    for _ in range(120):
        if (decision := game.position.decision) is None:
            break
        plain = game.suggest()
        ideas = definition.strategy.ideas(game.view(decision.side).state, decision, plain)
        assert ideas[0].order == plain
        assert len({idea.order for idea in ideas}) == len(ideas) <= 8
        assert all(idea.why.endswith(".") for idea in ideas)
        for idea in ideas:
            game.history.referee.apply(game.position, idea.order)
        assert 0 <= definition.strategy.chances(game.position.state) <= 1
        several += len(ideas) > 1
        game.act(random.choice(game.legal_actions()) if careless else plain)
    assert several > 5


@every_game
def test_a_simulated_game_replays_through_the_referee_to_the_same_end(name):
    scenario = new_game(name).history.setup.scenario_name
    found = pw.simulate(name, 2, seed=1, scenario=scenario, players="random", workers=1)
    assert tuple(found.game(index).result.winner for index in range(2)) == found.winners
    assert sum(len(found.game(index).timeline) - 1 for index in range(2)) == found.decisions
