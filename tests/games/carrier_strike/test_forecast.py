"""Every kind of attack that shows odds, played out from the positions of real games."""

from types import SimpleNamespace

import pytest

import pacific_widgets as pw
from pacific_widgets.games.carrier_strike import DEFINITION

from ...helpers import assert_frequencies_match
from .helpers import aloft, plane, play
from .trials import results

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
                if order.verb != "fly" and order.words != ["all"] and (odds := game.odds(order)):
                    asked = SimpleNamespace(position=game.position, to_act=game.to_act)
                    found.setdefault(kind_of(game.position.state, order, odds), (asked, order, odds))
            game.act(game.suggest())
    return list(found.values())


def check(game, order):
    odds = game.odds(order)
    assert_frequencies_match(odds, results(game, pw.Action(order), odds, TRIALS))
    return odds


@pytest.mark.parametrize("options", [{}, {"release_at_once": True}])
def test_every_kind_of_attack(options):
    attacks = attacks_met(**options)
    assert {order.verb for _, order, _ in attacks} == {"fire", "release"}
    for asked, order, odds in attacks:
        if order.verb == "release" or not options:
            assert_frequencies_match(odds, results(asked, order, odds, TRIALS))


@pytest.mark.parametrize("inches", [3, 8])
def test_a_shot_from_a_named_point(inches):
    game = play(aloft(plane("d1", 40, 18, 270), plane("z1", 34, 18, 270)), "fly d1")
    check(game, f"fire d1 z1 at {inches}")


def test_a_section_intercepts_and_turns_to_the_next_bomber_after_a_kill():
    cap = plane("w1", 44, 18, 270), plane("w2", 44, 19, 270)
    game = aloft(*cap, plane("v1", 36, 18, 270, damaged=True), plane("v2", 35, 19, 270), attacker="japan")
    odds = check(game, "fly wildcats")
    assert odds == check(play(game, "fly wildcats"), "fire all")
    assert odds["destroyed"] > game.odds("fire w1 v1")["destroyed"]
    assert next(each for each in game.seat("usa").scene().buttons if each.order == "fire all").odds == odds


def test_a_flight_into_the_flak_is_the_planes_own_risk_and_the_table_warns_of_it():
    x, y = aloft(plane("d1", 0, 0, 0)).position.state.carrier_at
    west = x < 30
    start, heading = (x + 14, 270) if west else (x - 14, 90)
    game = aloft(plane("d1", start, y, heading), plane("d2", start, y + 2, heading, damaged=True))
    odds = check(game, "fly dauntlesss")
    assert odds.details["d2"]["destroyed"] == pytest.approx(1 - odds.details["d1"]["miss"])
    assert DEFINITION.aims.is_own_harm(game.position.state, "usa", pw.Action("fly d1"), odds)
    warning = f"shot down {odds.details['d1']['destroyed']:.0%} of the time by its flak"
    assert any(warning in line for line in game.seat("usa").scene().tray.lines)
