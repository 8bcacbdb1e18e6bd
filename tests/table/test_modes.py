"""What holds from one of the table's modes to another, and the words that all of them use."""

import re
from base64 import b64encode

import pytest

import pacific_widgets as pw
from pacific_widgets.model import side_reader
from pacific_widgets.table.order_board import OrderBoard

from ..games.test_umpires import every_game, new_game
from ..helpers import Page, requests_in, wait_for_thinking, words_in


def drawn(page):
    return page.parts["marks"], page.parts["markLabels"]


def shows_overlay(page, name):
    """Whether switching it off and on again changes the board and then restores it."""
    assert 'aria-pressed="true"' in page.parts["overlays"]
    on = drawn(page)
    page.send("overlay", name=name)
    off = drawn(page)
    page.send("overlay", name=name)
    return off != on == drawn(page)


def test_an_overlay_stays_on_through_every_mode():
    page = Page(lesson := pw.example("empire_chitose"))
    name = requests_in(page.parts["overlays"])[0]["name"]
    page.send("overlay", name=name)
    requests = [
        ("lesson", {"do": "next"}),
        ("editor", {"do": "edit", "value": True}),
        ("lesson", {"do": "edit", "value": False}),
        ("game", {"do": "take_over", "opponent": "allies"}),
        ("game", {"do": "desk", "action": "order", "value": "umpire pause"}),
    ]
    for mode, request in requests:
        assert (page.send(**request), page.parts["mode"]) == ("", mode)
        assert shows_overlay(page, name), request
    lesson.playing.undo()
    lesson.playing.seat("japan").resign()
    for moment in (0, 1):
        page.send("review", value=moment)
        assert (page.parts["mode"], shows_overlay(page, name)) == ("review", True)


@pytest.mark.parametrize("editing", [False, True])
@pytest.mark.parametrize("paused", [False, True])
def test_a_selection_is_foreseen_as_it_turns_out(editing, paused):
    game = pw.new_game("heroes", seed=1)
    page = Page(lesson := pw.new_lesson(game)) if editing else Page(game)
    if editing:
        lesson.change_step(lesson.step, highlight=["h3"])
        while page.parts["stage"].startswith("dice"):
            page.send("order", text="roll")
    if paused:
        page.send("desk", action="order", value="umpire pause")
    piece = next(spot["piece"] for spot in page.parts["spots"] if "piece" in spot)
    before, foreseen = dict(page.parts), page.foresee(piece)
    page.send("ping")
    assert page.parts == before
    assert foreseen["epoch"] == page.parts["epoch"] != ""
    page.send("select", piece=piece)
    assert page.parts != before
    assert foreseen == {name: page.parts[name] for name in foreseen}


def test_the_umpires_own_changes_are_not_played_back():
    page = Page(pw.new_game("heroes", seed=1))
    for order in ("pause", "remove a", "resume"):
        page.send("desk", action="order", value=f"umpire {order}")
        assert "playback" not in page.news


def test_a_board_gives_its_orders_to_whatever_holds_it():
    game, given = pw.new_game("truk_raid", seed=7), []
    board = OrderBoard(game, lambda: game.seat("allies"), given.append)
    board.do_click(*game.position.state.unit("dock").at)
    assert (given, len(game.timeline)) == (["attack dock all"], 1)


@every_game
def test_hints_and_tabs_are_in_a_players_words(name, monkeypatch):
    monkeypatch.setattr(side_reader, "HINT_SEARCH", pw.Search(trials=1))
    page = Page(game := new_game(name, opponent="japan"))
    page.send("hint")
    wait_for_thinking()
    known, best = game.view(game.to_act).state, requests_in(page.parts["quiz"])[0]["text"]
    assert words_in(page.parts["quiz"]).startswith(game.definition.narrator.order_label(known, pw.Action(best)))
    page.send("desk", action="order", value="umpire pause")
    page.send("select", piece=next(spot["piece"] for spot in page.parts["spots"] if "piece" in spot))
    tabs = page.parts["menu"] + page.parts["umpire"]
    assert not re.findall(r">(?:usa|japan|allies|easy|sz6|M1919a6|coral sea|patrol|raid|\w+_\w+)</option>", tabs)


def test_a_scenario_goes_by_its_title():
    page = Page(game := pw.new_game("fog_of_war", scenario="guam", opponent="japan"))
    assert ">The fleet off Japan</option>" in page.parts["menu"]
    page.send("load", name="mine.toml", data=b64encode(game.scenario_text().encode()).decode())
    assert re.search(r"selected>[^<]+ \(mine.toml\)</option>", page.parts["menu"])


def test_the_umpires_refusals_speak_of_fields_and_buttons():
    page = Page(pw.new_game("heroes", seed=1))
    page.send("desk", action="order", value="umpire pause")
    field = re.search(r'>Last turn<input name="(\w+)"', page.parts["umpire"])[1]
    assert page.send("desk", action="set", name=field, value="9999").startswith("Last turn must be from")
    assert page.send("real_dice", value=True) == "Press Resume play first."


def test_a_loaded_game_is_not_played_back_from_its_start():
    other, game = (pw.new_game("truk_raid", seed=5, opponent="japan") for _ in range(2))
    other.act("attack dock all")
    other.act("done")
    page = Page(game)
    page.send("load", name="game.json", data=b64encode(other.save_text().encode()).decode())
    assert (len(game.timeline), "playback" in page.news) == (3, False)
