from itertools import islice

import pacific_widgets as pw

from ...helpers import random_prompts
from .helpers import aloft, plane, play


def by_id(game):
    return {piece["id"]: piece for piece in game.pieces()}


def involved(game, rule):
    rows = [row for row in game.log.to_table() if rule in row["rules"]]
    return [(row["actor"], row["target"], row["origin"], row["destination"]) for row in rows]


def test_a_bomb_run_says_who_and_where():
    game = aloft(plane("d1", 7, 18, 270), plane("d2", 60, 18, 270), release_at_once=True)
    assert (by_id(game)["d1"]["load"], game.distance("d1", "carrier")) == ("bomb", 6)
    play(game, "fly d1", "release d1", 1, 6, 4, 4)
    assert involved(game, "full_move") == [("d1", None, "7 18", "0 18")]
    assert involved(game, "leaving") == [("d1", None, None, "0 18")]
    assert involved(game, "flak") == [("carrier", "d1", "1 18", "0 18")]
    assert involved(game, "bomb") == [("d1", "carrier", "1 18", "1 18")]
    assert (by_id(game)["d1"]["load"], by_id(game)["d1"]["fate"]) == (None, "off the table")


def test_a_shot_comes_from_the_point_named():
    game = aloft(plane("w1", 50, 18, 270), plane("z1", 41, 18, 90), plane("d1", 70, 30, 270))
    play(game, "fly w1", "fire w1 z1 at 6", 6, 1)
    assert involved(game, "guns") == [("w1", "z1", "44 18", "41 18")]
    assert by_id(game)["z1"]["fate"] == "shot down"


def test_every_roll_in_a_strike_names_real_pieces_and_places():
    game, seen, keys = pw.new_game("carrier_strike", seed=3), set(), set()
    for _ in islice(random_prompts(game), 200):
        assert len(by_id(game)) == len(game.pieces())
        seen |= set(by_id(game))
        keys |= {tuple(piece) for piece in game.pieces()}
    assert len(keys) == 1
    seen |= set(by_id(game))
    for row in game.log.to_table():
        named = f"{row['actor'] or ''} {row['target'] or ''}".split()
        assert set(named) <= seen
        assert named or not row["faces"] or row["rules"] in [("strikes",), ("tied_start",)]
        for place in filter(None, (row["origin"], row["destination"])):
            x, y = map(float, place.split())
            assert 0 <= x <= 72
            assert 0 <= y <= 36
