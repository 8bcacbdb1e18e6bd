import pytest

from .helpers import play, refused, unit

LUZON = {"head": "japan_takes = [2909, 2911]", "chitose": False, "sub_bases": False, "japan": (1, 2)}


def test_stronger_troops_may_slip_away_and_then_there_is_no_battle(theatre):
    game = theatre("southern:2909 sasebo:2911 sw_pacific:3727 corps1:2812", **LUZON)
    play(game, "ops 1", "move sasebo to 2812", "done")
    refused(game, "retreat 2911", "slipping_away")
    play(game, "retreat 2813")
    assert unit(game, "corps1").at == 2813
    assert not any(event.dice for event in game.log)


def test_weaker_troops_must_stand_and_may_retreat_to_an_empty_enemy_base(theatre):
    options = LUZON | {"head": "japan_takes = [2909, 2911, 2813]"}
    game = theatre("southern:2909 army17:2911 sw_pacific:3727 marines1:2812", **options)
    play(game, "ops 1", "move army17 to 2812", "done", 9, 5, 0)
    assert unit(game, "marines1").at == 2813
    assert game.position.state.holds("allies", 2813)


@pytest.mark.parametrize("die", [8, 9])
def test_japan_shifts_a_step_between_carriers_unless_the_hit_is_critical(theatre, die):
    game = theatre("south_pacific:4828 washington:4828 akagi:4423 hiryu:4423", allies=(1, 2), chitose=False)
    play(game, "ops 1", "move washington to 4423", "done", 9, die, "hit akagi")
    assert ("shift akagi to hiryu" in game.legal_actions()) == (die == 8)
    if die == 8:
        play(game, "shift akagi to hiryu")
        assert (unit(game, "akagi").reduced, unit(game, "hiryu").reduced) == (False, True)
