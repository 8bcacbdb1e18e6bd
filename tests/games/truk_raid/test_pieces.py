from itertools import islice

import pacific_widgets as pw

from ...helpers import random_prompts


def by_id(game):
    return {piece["id"]: piece for piece in game.pieces()}


def involved(game, rule):
    rows = [row for row in game.log.to_table() if rule in row["rules"]]
    return [(row["actor"], row["target"], row["origin"], row["destination"]) for row in rows]


def decreed(*orders):
    game = pw.new_game("truk_raid", seed=1)
    for order in ("pause", *orders, "resume"):
        game.act(f"umpire {order}")
    return game


def test_units_and_planes_are_pieces():
    game = decreed("set allies_fighters 3", "set allies_bombers 1", "change dock crossed 2", "change dd1 crossed 1")
    game.act("attack dock 1 fighter 1 bomber")
    game.act("approach dock 63 22")
    pieces = by_id(game)
    dock, strike = pieces["dock"], pieces["dock-strike"]
    assert (dock["kind"], dock["x"], dock["y"], dock["columns_left"]) == ("docked_carrier", 67, 20, 10)
    assert (strike["kind"], strike["target"], strike["x"], strike["y"]) == ("strike", "dock", 63, 22)
    assert (strike["count"], strike["bombers"], pieces["allies-unassigned"]["fighters"]) == (2, 1, 2)
    assert game.distance("bb1", "bb2") == 5


def test_a_bomb_run_a_move_and_a_shot_say_who_and_where():
    game = decreed("move dd1 49 20", "phase bombing", "add allies_bomber 64 20")
    for order in ("move ca 24 20.5", "done", "done", "fire dd1 jbb primary"):
        game.act(order)
    assert involved(game, "launch")[0] == ("cv1", None, "3.5 16.5", None)
    assert involved(game, "bombing") == [("dock-strike", "dock", "64 20", "67 20")]
    assert involved(game, "movement") == [("ca", None, "15 20", "24 20.5")]
    assert involved(game, "surface_fire") == [("dd1", "jbb", "49 20", "53 20")]


def test_every_roll_names_real_pieces_and_places():
    game, seen, keys = pw.new_game("truk_raid", seed=3), set(), set()
    for _ in islice(random_prompts(game), 250):
        pieces = game.pieces()
        assert len(by_id(game)) == len(pieces)
        seen |= set(by_id(game))
        keys |= {tuple(piece) for piece in pieces}
    assert len(keys) == 1
    seen |= set(by_id(game))
    for row in game.log.to_table():
        named = f"{row['actor'] or ''} {row['target'] or ''}".split()
        assert set(named) <= seen
        assert named or not row["faces"]
        for place in filter(None, (row["origin"], row["destination"])):
            x, y = map(float, place.split())
            assert 0 <= x <= 72
            assert 0 <= y <= 40
