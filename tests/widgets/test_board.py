"""game.board(), with a stand-in for the page."""

import gc
import json
import weakref
from types import SimpleNamespace

import pandas as pd
import panel as pn
import pytest
from bokeh.models import ColumnDataSource, Scatter

import pacific_widgets as pw

from ..helpers import Page

GAMES = ["carrier_strike", "empire_of_the_sun", "fog_of_war", "heroes", "truk_raid"]


def page_of(board):
    return Page(SimpleNamespace(panel=lambda: board))


def patrol():
    return pw.new_game("heroes", scenario="patrol", opponent="japan", seed=3)


def middle(area):
    return [sum(axis) / len(axis) for axis in zip(*area["outline"], strict=True)]


@pytest.mark.parametrize("name", GAMES)
def test_a_click_on_a_piece_gives_the_words_that_orders_use(name):
    game = pw.new_game(name, seed=1)
    seat = game.seat(game.sides[0])
    board = seat.board()
    page, pieces = page_of(board), {piece["id"]: piece for piece in seat.pieces()}
    token = next(token for token in page.parts["tokens"] if token["id"] in pieces)
    piece = pieces[token["id"]]
    page.send("click", x=token["at"][0], y=token["at"][1], token=token["id"])
    assert board.selected == piece["id"]
    assert board.clicked == piece["place"] or piece["place"] is None
    assert seat.distance(board.selected, board.clicked) < 0.1
    assert [token["id"] for token in page.parts["tokens"] if token.get("ready")] == [piece["id"]]
    assert len(game.timeline) == 1


def test_watch_bind_and_rx_hear_of_clicks_and_two_clicks_make_an_order():
    game = pw.new_game("truk_raid", seed=5, opponent="japan")
    game.act("done")
    board, heard = game.board(selected="CA"), []
    page = page_of(board)
    board.param.watch(lambda event: heard.append(event.new), "clicked")
    order = pn.bind("move {} {}".format, board.param.selected, board.param.clicked)
    words = board.param.clicked.rx().rx.pipe(str)
    for _ in range(2):
        page.click((20.04, 20.5))
    assert (heard, order(), words.rx.value) == (["20 20.5"] * 2, "move ca 20 20.5", "20 20.5")
    game.act(order())
    assert next(token["at"] for token in page.parts["tokens"] if token["id"] == "ca") == [20, 20.5]
    assert page.news["playback"]["beats"]
    page.click((-500, 0))
    assert (board.selected, board.clicked) == (None, None)


def test_a_watcher_that_fails_is_reported_on_the_board():
    board = pw.new_game("truk_raid").board()
    board.param.watch(lambda _: {}["<b>"], "clicked")
    assert "KeyError: &#x27;&lt;b&gt;" in page_of(board).click((30, 20))


def test_shading_colours_its_places_and_has_a_bar_until_it_is_cleared():
    board = patrol().board()
    page = page_of(board)
    for nothing in (None, {}):
        board.shade(pd.Series({"E6": 0.0, "f5": 0.93, "a1": float("nan")}), label="<Hit>")
        colours = {}
        for area in page.parts["shading"]:
            page.click(middle(area))
            colours[board.clicked] = area["colour"]
        assert colours == {"e6": "#fff7c2", "f5": "#4d0f6b"}
        assert all(text in page.parts["bar"] for text in ("&lt;Hit&gt;", ">0<", ">0.93<"))
        board.shade(nothing)
        assert (page.parts["shading"], page.parts["bar"]) == ([], "")
    board.shade({"e6": 5}, low=0, high=10)
    assert [area["colour"] for area in page.parts["shading"]] == ["#f2703f"]


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda board: board.shade({"e66": 1}), "Did you mean 'e6'"),
        (lambda board: board.shade({"e6": "high"}), "'e6' must be a finite number"),
        (lambda board: board.shade({"e6": float("inf")}), "finite number"),
        (lambda board: board.shade({"e6": 1}, low=2, high=1), "low must not be above high"),
        (lambda board: board.shade(["e6"]), "takes a dict"),
        (lambda board: setattr(board, "selected", "striker"), "Did you mean 'stryker'"),
        (lambda board: board.add_glyph({"x": [1], "y": [1]}, Scatter(x="xx", y="y")), "Did you mean 'x'"),
        (lambda board: board.add_glyph({"x": [1], "y": [1, 2]}, Scatter), "must be a Bokeh glyph"),
        (lambda board: board.add_glyph(Scatter(), ColumnDataSource()), "must be a Bokeh ColumnDataSource"),
        (lambda board: board.subject.board(hieght=1), "Did you mean 'height'"),
        (lambda _: pw.new_game("truk_raid").board().shade({"dock": 1}), "add_glyph"),
    ],
)
@pytest.mark.filterwarnings("ignore:ColumnDataSource's columns")
def test_a_mistake_is_named_and_changes_nothing(mistake, message):
    board = patrol().board(selected="stryker")
    board.shade({"f5": 1})
    page = page_of(board)
    with pytest.raises(pw.Error, match=message):
        mistake(board)
    assert (len(page.traffic), board.selected) == (1, "stryker")


def test_a_glyph_follows_its_source_which_joins_no_document_and_keeps_no_board_alive():
    game, source = patrol(), ColumnDataSource({"x": [1], "y": [2]})
    board = game.board()
    renderer, page = board.add_glyph(source, Scatter(x="x", y="y")), page_of(board)

    def xs():
        copy = json.loads(page.parts["layers"][0])["attributes"]["data_source"]
        return dict(copy["attributes"]["data"]["entries"])["x"]

    source.stream({"x": [3], "y": [4]})
    assert xs() == [1, 3]
    source.patch({"x": [(0, 7)]})
    assert xs() == [7, 3]
    source.data = {"x": [9], "y": [9]}
    assert (xs(), source.document) == ([9], None)
    board.remove_glyph(renderer)
    assert page.parts["layers"] == []
    reference = weakref.ref(board)
    board = page = None
    gc.collect()
    assert reference() is None


def test_a_board_keeps_secrets_as_a_table_does():
    game = pw.new_game("fog_of_war", scenario="sz6", seed=1)
    acting, waiting = game.seat("allies"), game.seat("japan")
    acting.act("move 1 bomber from iwo_jima to sz6")
    hidden = sorted({piece["id"] for piece in acting.pieces()} - {piece["id"] for piece in waiting.pieces()})
    shared, theirs = game.board(), waiting.board()
    shared.shade({shared.places[0]: 1})
    curtain, page = page_of(shared), page_of(theirs)
    curtain.click((30, 18))
    assert (curtain.parts["tokens"], curtain.parts["shading"], shared.clicked) == ([], [], None)
    assert hidden
    assert not any(name in "".join(page.traffic) for name in hidden)
    for board in (shared, theirs):
        with pytest.raises(pw.Error):
            board.selected = hidden[0]
    acting.act("move 1 fighter from iwo_jima to sz6")
    assert len(page.traffic) == 1
