"""Every kind of attack that shows odds, played out from the positions of real games."""

import pytest
from msgspec.structs import replace

import pacific_widgets as pw
from pacific_widgets.engine.referee import Referee
from pacific_widgets.games.carrier_strike import DEFINITION
from pacific_widgets.games.carrier_strike.state import Fate

from ...helpers import assert_frequencies_match
from .helpers import aloft, plane, play

TRIALS = 300


def kind_of(state, order, odds):
    """What sets an attack apart from others: who makes it, on what, and at what odds."""
    planes = [state.plane(word) for word in order.words]
    return order.verb, *((each.fighter, each.type.load, each.damaged) for each in planes), tuple(odds.values())


def attacks_met(**options):
    """One of each kind of order with odds that comes up in a few of the computer's games."""
    found = {}
    for seed in range(3):
        game = pw.new_game("carrier_strike", scenario="bomb_run", seed=seed, **options)
        while game.to_act:
            for order in game.legal_actions():
                if odds := game.odds(order):
                    found.setdefault(kind_of(game.position.state, order, odds), (game.position, order, odds))
            game.act(game.suggest())
    return list(found.values())


def results(position, order):
    """What the attack does on the table, before anything else is rolled."""
    before = position.state
    for seed in range(TRIALS):
        referee = Referee(DEFINITION, seed, narrate=False)
        ordered, _ = referee.apply(position, order)
        after = referee.open(replace(ordered, stack=ordered.stack[:1], manual=False)).position.state
        if order.verb == "release":
            yield after.hits[before.attacker] - before.hits[before.attacker]
        elif (target := after.plane(order.words[1])).fate is Fate.DESTROYED:
            yield "destroyed"
        else:
            yield "miss" if target == before.plane(target.id) else "damaged"


@pytest.mark.parametrize("options", [{}, {"release_at_once": True}])
def test_every_kind_of_attack(options):
    attacks = attacks_met(**options)
    assert {order.verb for _, order, _ in attacks} == {"fire", "release"}
    for position, order, odds in attacks:
        if order.verb == "release" or not options:
            assert_frequencies_match(odds, results(position, order))


@pytest.mark.parametrize("inches", [3, 8])
def test_a_shot_from_a_named_point(inches):
    game = play(aloft(plane("d1", 40, 18, 270), plane("z1", 34, 18, 270)), "fly d1")
    order = pw.Action(f"fire d1 z1 at {inches}")
    assert_frequencies_match(game.odds(order), results(game.position, order))
