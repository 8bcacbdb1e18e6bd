"""The computer's habits."""

from .helpers import play


def test_infantry_that_guards_a_flag_saves_its_shot_for_point_blank(skirmish):
    units = "stryker stryker c1", "a m c1", "b m c1", 'x j c6 weapons = ["type_96"]'
    game = play(skirmish(*units, terrain={"c6": "h"}, extra='objectives = ["c6"]'), "move c1 to c2 c3 c4 c5")
    for _ in range(3):
        assert game.suggest() == "hold"
        game.act("hold")
    assert game.suggest() == "fire x at c5"
