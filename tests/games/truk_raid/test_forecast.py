"""Every kind of order that shows odds, played out from a real position against the computer's answer."""

import pytest

import pacific_widgets as pw
from pacific_widgets.games.truk_raid import DEFINITION
from pacific_widgets.scene.shapes import Text

from ...helpers import assert_frequencies_match
from .test_rules import play
from .trials import results

TRIALS = 250


def check(game, order, target):
    odds = game.odds(order)
    assert odds.of.endswith(game.position.state.unit(target).called)
    assert_frequencies_match(odds, results(game, pw.Action(order), odds, TRIALS))


def launched(*orders, **options):
    """The Allies, who are active, have 5 planes aloft, and Japan has 7."""
    return play(pw.new_game("truk_raid", scenario="turn_3", seed=1, dice=[21, 50, 45, 21, 50, 45], **options), *orders)


@pytest.mark.parametrize(
    ("earlier", "order"),
    [
        ((), "attack dock all"),
        ((), "attack jbb all"),
        ((), "guard cv1 2 fighters"),
        (("attack jca 2 fighters",), "attack dock all"),
        (("attack dock all",), "approach dock 62 20"),
        (("guard cv1 2 fighters", "done"), "attack cv1 all"),
        (("attack dock all", "done"), "guard dock 2 fighters"),
    ],
)
def test_an_assignment(earlier, order):
    check(launched(*earlier), order, order.split()[1])


def test_a_strike_under_house_values():
    check(launched(corrections="planes = { air_to_air_dice = 1, reaction = 95 }\n"), "attack dock all", "dock")


def test_a_strike_says_what_answer_it_expects_and_the_table_shows_the_same_odds():
    game = launched()
    odds = game.odds("attack dock all")
    assert "7 planes yet to assign" in odds.assumes
    done, strike = (each for each in play(game, "attack dock all").seat("allies").scene().buttons if each.odds)
    assert strike.odds == odds == done.odds


@pytest.mark.parametrize("order", ["fire bb1 jbb primary", "fire bb1 jbb", "fire all jbb"])
@pytest.mark.parametrize("markers", [0, 3])
def test_a_salvo(order, markers):
    game = launched("umpire move bb1 46 20", "umpire move bb2 46 24", "umpire phase surface_fire")
    check(play(game, f"umpire change jbb markers {markers}"), order, "jbb")


def test_a_move_into_range_is_the_ships_own_risk_and_the_table_shows_it():
    game = launched("umpire move bb1 46 20", "umpire phase movement")
    odds = game.odds("move bb1 47 20")
    check(game, "move bb1 47 20", "bb1")
    assert DEFINITION.aims.is_own_harm(game.position.state, "allies", pw.Action("move bb1 47 20"), odds)
    figures = [shape.text for shape in game.seat("allies").scene("bb1").pieces if isinstance(shape, Text)]
    ahead = (game.odds(order) for order in game.legal_actions() if order.startswith("move bb1"))
    assert figures == [f"{each.mean:.1f}" for each in ahead if each] != []


def test_guards_lessen_the_strike_that_the_enemy_has_yet_to_send():
    game = launched()
    assert 0 < game.odds("guard cv1 all").mean < game.odds("guard cv1 fighter").mean
    assert "7 planes yet to assign" in game.odds("guard cv1 all").assumes


def test_a_salvo_at_the_dock_through_its_cover():
    game = launched("umpire move bb1 61 19", "umpire move bb2 61 22", "umpire phase surface_fire")
    check(game, "fire all dock", "dock")
