import pytest

from .helpers import end_turn, play, refused, unit, where

HIDDEN = {"h8": "f", "g7": "f", "g8": "f", "h7": "f"}


def test_melee_picks_locks_and_withdrawal(skirmish):
    game = skirmish("a m a1", "x j a2", "y j a2", "z japanese_remnant a2", dice=[4, 2, 2, 2, 1, 6, 2, 2])
    game.act("move a to a2")
    assert game.odds("strike x y z")["eliminated"] == pytest.approx(6 / 36)  # 2 to 3 rounds down to 1-2.
    game.act("strike x")
    assert (unit(game, "x"), unit(game, "a").shaken) == (None, False)
    end_turn(game)
    refused(game, "move a to a1", "locked")
    assert "melee a2" in game.legal_actions()
    play(game, "withdraw a to a1")
    assert where(game, "a") == "A1"


def test_shaken_units_alone_fall_without_a_roll_and_drop_their_weapons(skirmish):
    game = skirmish(
        'a m a1 shaken = true, weapons = ["m1919a6"]', "b m h8", "x j a2", first="japan", dice=[6, 1], terrain=HIDDEN
    )
    game.act("move x to a1")
    assert unit(game, "a") is None
    end_turn(game)
    assert unit(play(game, "take x m1919a6"), "x").weapons[0].name == "M1919A6"


def test_a_charge_gathers_neighbours_and_is_not_stopped_by_losses(skirmish):
    game = skirmish(
        "hiro hiro c1", "x j c1", "y j d2", "w j a1", "a m c4", first="japan", dice=[2, 1, 1, 3, 6, 5, 1, 2]
    )
    refused(game, "banzai hiro w to c4", "charge")
    play(game, "banzai hiro to c4", "fire a at c2", "strike x y")
    assert (unit(game, "x").kind, where(game, "x"), where(game, "y"), unit(game, "a")) == (
        "half_squad",
        "C4",
        "C4",
        None,
    )
    assert "Firepower 4 against 2" in next(e for e in game.log if "melee_round" in e.rules).working[0]


def test_each_stack_of_a_charge_draws_fire_from_its_target(skirmish):
    game = skirmish("hiro hiro d4", "x j d4", "y j d3", "a m d5", first="japan")
    game.act("banzai hiro to d5")
    assert "fire a at d4" in game.legal_actions()
