"""Every kind of order that shows odds, played out from a real position against the computer's answer."""

import pytest
from msgspec.structs import replace

import pacific_widgets as pw
from pacific_widgets.engine.referee import Referee
from pacific_widgets.games.truk_raid import DEFINITION
from pacific_widgets.games.truk_raid.state import Phase

from ...helpers import assert_frequencies_match, play_until
from .test_rules import play

TRIALS = 250


def columns_lost(game, order, target):
    """Its side gives no other order this turn. The enemy assigns its planes as the computer does, and no more."""
    side, turn, before = game.to_act, game.position.state.turn, game.position.state.unit(target).crossed
    for seed in range(TRIALS):
        referee = Referee(DEFINITION, seed, narrate=False)
        position = referee.act(replace(game.position, manual=False), pw.Action(order)).position
        while (decision := position.decision) and position.state.turn == turn:
            answers = decision.side != side and position.state.phase is Phase.ASSIGNMENT
            answer = DEFINITION.opponent(position.state, decision, None) if answers else pw.Action("done")
            position = referee.act(position, answer).position
        yield position.state.unit(target).crossed - before


def check(game, order, target):
    assert_frequencies_match(game.odds(order), columns_lost(game, order, target))


def launched(*orders, **options):
    """The Allies, who are active, have 5 planes aloft, and Japan has 7."""
    return play(pw.new_game("truk_raid", scenario="turn_3", seed=1, dice=[21, 50, 45, 21, 50, 45], **options), *orders)


@pytest.mark.parametrize(
    ("earlier", "order"),
    [
        ((), "attack dock all"),
        ((), "attack jbb all"),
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
    (button,) = (each for each in play(game, "attack dock all").seat("allies").scene().buttons if each.odds)
    assert button.odds == odds


@pytest.mark.parametrize("order", ["fire bb1 jbb primary", "fire bb1 jbb", "fire all jbb"])
@pytest.mark.parametrize("markers", [0, 3])
def test_a_salvo(order, markers):
    game = launched("umpire move bb1 46 20", "umpire move bb2 46 24", "umpire phase surface_fire")
    check(play(game, f"umpire change jbb markers {markers}"), order, "jbb")


def test_no_other_kind_of_order_has_odds():
    game, with_odds = play_until(pw.new_game("truk_raid", seed=1, spread_hits="by_hand"), "Turn 5"), set()
    while game.position.state.turn == 5:
        one_of_each = {order.verb: order for order in game.legal_actions()}
        with_odds |= {verb for verb, order in one_of_each.items() if game.odds(order)}
        game.act(game.suggest())
    assert {"attack", "fire"} <= with_odds <= {"attack", "guard", "approach", "fire"}


def test_a_salvo_at_the_dock_through_its_cover():
    game = launched("umpire move bb1 61 19", "umpire move bb2 61 22", "umpire phase surface_fire")
    check(game, "fire all dock", "dock")
