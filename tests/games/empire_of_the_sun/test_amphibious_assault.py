"""Landings."""

from .helpers import play, run_to, unit


def test_an_unescorted_landing_that_is_met_loses_a_step_and_turns_back(theatre):
    game = theatre(
        "south_pacific:4828 marines1:4828 sasebo:4423 south_seas:4017 chokai:4017", allies=(1, 2), chitose=False
    )
    play(game, "ops 1", "move marines1 to 4423", "done", 0, "hq south_seas", "move chokai to 4423")
    assert (unit(run_to(game, "play a card"), "marines1").at, unit(game, "marines1").reduced) == (4828, True)


def test_a_landing_follows_its_carrier_through_an_enemy_zone(theatre):
    units = "south_seas:4017 flotilla25:4222 south_pacific:4828 enterprise:4423 marines1:4423"
    game = theatre(units, head="japan_takes = [4222, 4719]", chitose=False, allies=(1, 2))
    assert unit(play(game, "ops 1", "move enterprise to 4719", "move marines1 to 4719"), "marines1").at == 4719
