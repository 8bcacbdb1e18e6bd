from .helpers import added, end_turn, markers, play, refused, where

FAR = "far j h8"


HIDDEN = {"h8": "f", "g7": "f", "g8": "f", "h7": "f"}


def test_terrain_costs_double_time_and_the_one_hex_that_is_always_allowed(skirmish):
    game = skirmish("a m a1", "stryker stryker a1", "b m c1", FAR, terrain=HIDDEN | {"a2": "b", "c2": "o", "d1": "w"})
    refused(game, "move a to a5", "moving")
    refused(game, "move b to d1", "moving", "deep water")
    refused(game, "crawl b to c2", "low_crawl")
    game.act("move a stryker to a2 a6")
    assert (where(game, "a"), markers(game, "a")) == ("A6", ["Moved"])
    slow = skirmish("gun gun_47mm a1", "a m h8", first="japan", terrain=HIDDEN | {"a2": "m"})
    assert where(play(slow, "move gun to a2"), "gun") == "A2"


def test_stacking(skirmish):
    game = skirmish("a m a1", "b m a2", "c m a2", "d m a2", FAR)
    refused(game, "move a to a2", "stacking", "3 squads")


def test_assault_move_halves_movement_and_costs_firepower(skirmish):
    game = skirmish("a m a1", "x j a8", dice=[1, 6], terrain={"a8": "."})
    refused(game, "assault a to a4", "moving")
    play(game, "assault a to a3", "fire a at a8")
    assert added(game, "direct_fire") == [2, -2]
    refused(skirmish("a m a1", FAR, first="japan"), "assault far to h7", "assault_move")


def test_a_shaken_unit_will_not_close_or_fire(skirmish):
    game = skirmish("a m a2 shaken = true", "x j a5")
    refused(game, "move a to a3", "moving", "will not close")
    refused(game, "fire a at a5", "casualties")


def test_smoke_blocks_sight_for_two_turns(skirmish):
    game = play(skirmish("a m a1", "x j a4", dice=[2, 6, 1, 6, 1]), "smoke a at a2", "done")
    refused(game, "fire x at a1", "line_of_sight", "smoke")
    end_turn(game)
    refused(game, "fire x at a1", "line_of_sight")
    end_turn(game)
    assert "fire x at a1" in game.legal_actions()


def test_tanks_keep_out_of_jungle_and_enemy_hexes_and_may_pay_to_turn(skirmish):
    game = skirmish("tank sherman c2", "x j c3", terrain={"c1": "f"})
    refused(game, "move tank to c1", "moving")
    refused(game, "move tank to c3", "facing")
    game = skirmish("tank sherman c2", "x j h8", corrections="movement = { turning = 1 }")
    assert "(3 of 10 MP)" in play(game, "move tank to b2").log[-1].text
