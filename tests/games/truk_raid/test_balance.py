"""Our house values, against the battle that the author reports."""

import pytest

import pacific_widgets as pw
from pacific_widgets.games.truk_raid.ai.hints import _closing_move

from ...helpers import play_until
from .test_rules import play


def test_nine_columns_gone_after_turn_seven_is_not_a_japanese_win():
    wins = 0
    for seed in range(20):
        game = pw.new_game("truk_raid", seed=seed)
        for turn in range(2, 8):  # The fleets meet as they will, and the dock is left as the author's was.
            play(play_until(game, f"Turn {turn} of"), "umpire change dock crossed 0")
        play(game, "umpire change dock crossed 9", "umpire change dock markers 0", "umpire phase damage")
        assert game.result is None
        while game.to_act:
            game.act(game.suggest())
        wins += game.result.winner == "allies"
    assert wins > 10


@pytest.mark.slow
@pytest.mark.parametrize("closing", [False, True], ids=["the computer", "every gun ship driven at the dock"])
def test_the_dock_is_hit_mostly_from_the_air_and_either_side_can_win(closing):
    bombs, shells, winners = 0, 0, []
    for seed in range(40):
        game = pw.new_game("truk_raid", seed=seed)
        while game.to_act:
            state = game.position.state
            if closing and game.to_act == "allies" and state.phase == "Movement":
                game.act(_closing_move(state, "allies") or "done")
            else:
                game.act(game.suggest())
        at_the_dock = [event for event in game.log if event.target == "dock"]
        bombs += sum(event.outcome for event in at_the_dock if "bombing" in event.rules)
        shells += sum(event.outcome for event in at_the_dock if "surface_fire" in event.rules)
        winners.append(game.result.winner)
    assert bombs > 3 * shells
    assert 10 <= winners.count("allies") <= 30
