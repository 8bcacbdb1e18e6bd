from .helpers import markers, play, refused, where


def test_a_failed_close_assault_leaves_the_squad_outside_and_infantry_guards_a_tank(skirmish):
    game = skirmish("x j c1", "tank sherman c3", first="japan", dice=[2, 2, 1, 6])
    play(game, "move x", "to c2", "hold", "close_assault x at tank")
    assert (where(game, "x"), markers(game, "x"), where(game, "tank")) == ("C2", ["Moved"], "C3")
    refused(
        skirmish("x j c1", "tank sherman c2", "a m c2", first="japan"), "close_assault x at tank", "assault_details"
    )


def test_a_close_assault_into_a_barrage_is_shelled(skirmish):
    guns, dice = 'artillery = [{ side = "usa", firepower = 5 }]', [1, 1, 1, 1, 6, 1]
    game = skirmish("l leckie a6", "y j d4", "sh sherman d5 buttoned = true", extra=guns, dice=dice)
    play(game, "artillery l at d6", "barrage d6", "close_assault y at sh")
    assert "The barrage on D5" in game.prompt.text


def test_a_move_that_ends_beside_a_tank_offers_the_assault(skirmish):
    game = skirmish("y j d2", "sh sherman d5", first="japan", opportunity_fire="hold")
    assert "close_assault y at sh" in play(game, "move y to d4").legal_actions()
