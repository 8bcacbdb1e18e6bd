from .helpers import added, markers, play, unit, where


def test_opportunity_fire_interrupts_each_hex_and_stops_only_the_shaken(skirmish):
    game = skirmish("a m a1", "b m a1", "x j c4", "y j d4", dice=[4, 1, 2, 6])
    play(game, "move a b to a2 a3 a4", "hold")
    assert (game.to_act, where(game, "a")) == ("japan", "A3")
    game.act("fire x at a3")
    assert added(game, "direct_fire") == [1, 1]
    assert "opportunity" not in game.prompt.text  # One MP spent allows one attack, so Y is not asked.
    assert (unit(game, "a").shaken, unit(game, "b").shaken) == (True, True)
    game = play(skirmish("a m a1", "b m a1", "x j c4", dice=[3, 2, 2, 6]), "move a b to a2 a3", "fire x at a2", "on")
    assert (where(game, "a"), where(game, "b"), unit(game, "b").shaken) == ("A3", "A2", True)


def test_standing_orders_stop_the_asking(skirmish):
    units = "a m a1", "b m h1", "x j c4"
    assert where(play(skirmish(*units), "move a to a4", "hold move"), "a") == "A4"
    assert where(play(skirmish(*units), "move a to a4", "standing hold"), "a") == "A4"
    game = play(skirmish(*units, opportunity_fire="good_shots", terrain={"a2": "s"}), "move a to a2 a3")
    assert (game.to_act, where(game, "a")) == ("japan", "A3")
    game = play(skirmish(*units, opportunity_fire="at_will", dice=[1, 6]), "move a to b2 b3 b4")
    assert markers(game, "x") == ["Fired"]


def test_a_crawler_in_cover_cannot_be_shot_and_a_walker_can(skirmish):
    units, terrain = ("a m a1", "x j a5"), {"a2": "b"}
    assert "opportunity" not in play(skirmish(*units, terrain=terrain), "crawl a to a2").prompt.text
    assert "opportunity" in play(skirmish(*units, terrain=terrain), "move a to a2").prompt.text
