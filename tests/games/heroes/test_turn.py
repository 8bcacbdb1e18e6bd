import pytest

from ...helpers import outcomes
from .helpers import added, end_turn, markers, play, refused, unit, where

FAR = "far j h8"


HIDDEN = {"h8": "f", "g7": "f", "g8": "f", "h7": "f"}


def test_a_leader_activates_his_neighbours_and_is_spent_by_it(skirmish):
    game = skirmish("stryker stryker c3", "a m c3", "b m c4", "c m c6", FAR, terrain=HIDDEN)
    game.act("move a to c2")
    refused(game, "move c to c5", "leaders")
    game.act("move b to b4")
    assert (markers(game, "stryker"), game.to_act) == (["Ops Complete"], "japan")


def test_three_passes_end_a_turn_and_a_tie_keeps_the_initiative(skirmish):
    game = play(skirmish("a m a1", FAR, dice=[2, 2], terrain=HIDDEN), "pass", "pass")
    assert game.position.state.turn == 1
    game.act("pass")
    assert (game.position.state.turn, outcomes(game, "initiative")) == (2, ["usa"])


def test_rally_needs_a_leader_who_rolls_first_and_cover_helps(skirmish):
    shaken = "a m a1 shaken = true", "leckie leckie a1 shaken = true", "b m c1 shaken = true"
    game = skirmish(*shaken, FAR, dice=[1, 2, 4, 5, 4, 5], terrain=HIDDEN | {"a1": "j"})
    end_turn(game)
    assert added(game, "rally") == [-2, -1]
    assert [unit(game, each).shaken for each in ("leckie", "a", "b")] == [False, False, True]


def test_objectives_decide_the_game_and_reinforcements_arrive(skirmish):
    def ending(*orders):
        game = skirmish(
            "a m a1", "b m b1 arrives = 2", FAR, dice=[1, 2] * 2, terrain=HIDDEN, extra='objectives = ["a2"]'
        )
        assert unit(game, "b") is None
        play(game, *orders)
        while game.to_act:
            game.act("pass")
        assert where(game, "b") == "B1"
        return game.result.winner

    assert (ending(), ending("move a to a2 a3")) == ("japan", "usa")


@pytest.mark.parametrize("bunker", ["c3", "c4"])
def test_a_leaders_word_does_not_pass_a_bunkers_wall(skirmish, bunker):
    game = skirmish("stryker stryker c3", "a m c3", "c m c3", "b m c4", FAR, layout=f'bunkers = ["{bunker}"]')
    refused(play(game, "move a to c2"), "move b to c5", "leaders", "leaves out B")
