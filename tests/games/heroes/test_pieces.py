"""The board as data."""

import json

from .helpers import play


def test_a_row_has_the_words_that_orders_use(skirmish):
    units = 'a m c1 weapons = ["m1919a6"]', "x j h8", "late j h7 arrives = 2"
    game = skirmish(*units, terrain={"h8": "f"}, extra='objectives = ["c2"]')
    assert game.pieces()[-1]["held_by"] == "japan"
    a, x, flag = play(game, "move a to c2").pieces()
    assert (a["id"], a["place"], a["kind"], a["weapons"], a["marker"]) == ("a", "c2", "squad", "m1919a6", "Moved")
    assert (a["spotted"], x["spotted"], x["terrain"], x["morale"]) == (True, False, "heavy_jungle", 5)
    assert (flag["id"], flag["side"], flag["kind"], flag["held_by"]) == ("c2", None, "objective", "usa")
    assert json.loads(json.dumps(game.pieces())) == game.pieces()


def test_range_is_in_hexes_and_jungle_blocks_sight(skirmish):
    game = skirmish("a m c1", "x j c5", terrain={"c3": "f"})
    assert (game.distance("a", "x"), game.distance("C1", "a"), game.distance("a1", "h1")) == (4, 0, 7)
    assert (game.line_of_sight("a", "c3"), game.line_of_sight("a", "x")) == (True, False)
