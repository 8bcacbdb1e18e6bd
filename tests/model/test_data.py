"""The board and the log as data, in every game."""

import pickle
from itertools import islice

import pandas as pd
import pytest

import pacific_widgets as pw
from pacific_widgets import games

from ..helpers import random_prompts

SHORT = {"carrier_strike": {"scenario": "bomb_run"}, "fog_of_war": {"scenario": "coral_sea", "round_limit": 2}}
every_game = pytest.mark.parametrize("name", [name for name in pw.available_games() if games.is_ours(name)])
PIECE_COLUMNS = ["id", "side", "kind", "name", "place", "x", "y", "count"]
LOG_COLUMNS = [
    "index",
    "status",
    "side",
    "rules",
    "actor",
    "target",
    "origin",
    "destination",
    "faces",
    "outcome",
    "text",
]


def new_game(name, **settings):
    return pw.new_game(name, seed=1, undo_rolls=True, **SHORT.get(name, {}) | settings)


def played(game, orders=80):
    while game.to_act and len(game.timeline) <= orders:
        game.act(game.suggest())
    return game


@every_game
def test_pieces_have_the_same_columns_throughout_and_ids_of_their_own(name):
    game, columns = new_game(name), set()
    for _ in islice(random_prompts(game, 1), 60):
        for reader in (game, *map(game.seat, game.sides)):
            rows = reader.pieces()
            columns |= {tuple(row) for row in rows}
            assert len({row["id"] for row in rows}) == len(rows)
    (only,) = columns
    assert list(only[:8]) == PIECE_COLUMNS
    assert pd.DataFrame(game.pieces())["count"].min() >= 1


@every_game
def test_the_log_is_a_table_whose_index_and_status_lead_back_to_the_moment(name):
    game = played(new_game(name))
    table = pd.DataFrame(game.log.to_table())
    assert list(table) == LOG_COLUMNS
    assert list(table.text) == [event.text for event in game.log]
    assert game.log[-3:].to_table() == game.log.to_table()[-3:] == pickle.loads(pickle.dumps(game.log[-3:])).to_table()
    assert table.actor.notna().any() and table.destination.notna().any()
    for index, rows in table.groupby("index"):
        game.go_to(index)
        assert len(game.log) == rows.index[-1] + 1


def test_one_order_s_events_each_have_the_phase_in_which_they_happened():
    game = pw.new_game("truk_raid", seed=7, opponent="japan")
    game.act("attack dock all")
    game.act("done")
    phases = {row["rules"][0]: row["status"] for row in game.log.to_table() if row["index"] == 2 and row["faces"]}
    assert "A/A" in phases["anti_aircraft"]
    assert "Bombing" in phases["bombing"]


def test_a_sides_tables_hold_nothing_of_a_secret_order():
    seen = []
    for orders in ([], ["move 1 fighter from iwo_jima to sz16", "recall sz16"]):
        game = pw.new_game("fog_of_war", scenario="sz6", seed=1)
        for order in orders:
            game.act(order)
        played(game, len(game.timeline) + 6)
        seen.append((game.seat("japan").pieces(), game.seat("japan").log.to_table()))
    assert seen[0] == seen[1]
    assert seen[0][0] != game.pieces()


def test_distance_and_sight_take_pieces_places_and_points():
    truk, heroes = pw.new_game("truk_raid"), pw.new_game("heroes", scenario="stryker_firefight")
    carrier = next(row for row in truk.pieces() if row["id"] == "cv1")
    assert truk.distance("CV1", (carrier["x"] + 3, carrier["y"] - 4)) == pytest.approx(5)
    assert truk.distance("64 16", "dock") == pytest.approx(5)
    assert (heroes.distance("h5", "h7"), heroes.distance("x", "h7"), heroes.line_of_sight("h6", "h7")) == (2, 2, True)
    with pytest.raises(pw.Error, match="Did you mean 'dock'"):
        truk.distance("cv1", "dok")
    with pytest.raises(pw.Error, match="place's word"):
        heroes.distance("x", (1, 2))
