"""Which games a table offers, and reopening them."""

from contextlib import suppress
from uuid import uuid4

import pytest

import pacific_widgets as pw
from pacific_widgets.model import autosave

from ..helpers import Page, page_in_cell, play_until, requests_in, snapshot, words_in


def truk(**settings):
    return pw.new_game("truk_raid", **{"seed": 7, "opponent": "japan"} | settings)


def left_in(cell, notebook="games.ipynb", **settings):
    game = truk(**settings)
    page_in_cell(game, cell, notebook)
    game.act("attack dock all")
    return game


def restart_kernel():
    autosave._autosaves.clear()


def listed(page, heading):
    section = page.parts["menu"].partition(f"<h4>{heading}</h4>")[2].partition("<h4>")[0]
    return requests_in(section)


@pytest.mark.parametrize("restarted", [False, True])
def test_a_cell_that_is_run_again_offers_its_own_game_and_never_overwrites_it(restarted, autosaves):
    old, _later = left_in("a", turn_limit=5), left_in("b", seed=8)
    if restarted:
        restart_kernel()
    declined = truk()
    offer = page_in_cell(declined, "a").parts["offer"]
    assert "Raid, as Allies (Turn limit: 5); Turn 1 of 5" in offer
    page = page_in_cell(game := truk(), "a")
    declined.act("done")
    assert page.send(**requests_in(offer)[0]) == ""
    assert (snapshot(game), page.parts["offer"]) == (snapshot(old), "")
    assert len(list(autosaves.glob("*.json"))) == 3


def test_a_game_that_is_live_at_another_table_is_offered_nowhere():
    _in_a_cell = left_in("a")
    Page(in_a_script := truk())
    in_a_script.act("done")
    for page in (page_in_cell(truk(), "b"), Page(truk())):
        assert (page.parts["offer"], listed(page, "Unfinished games")) == ("", [])


@pytest.mark.parametrize("elsewhere", [("b", "games.ipynb"), ("a", "other.ipynb")])
def test_another_cells_game_is_only_on_the_game_tab(elsewhere):
    old = left_in("a")
    restart_kernel()
    page = page_in_cell(game := truk(seed=8), *elsewhere)
    assert page.parts["offer"] == ""
    page.send(**listed(page, "Unfinished games")[0])
    assert snapshot(game) == snapshot(old)


def test_a_notebook_can_be_renamed():
    cell = str(uuid4())
    left_in(cell, "Untitled.ipynb")
    restart_kernel()
    assert "Resume it" in page_in_cell(truk(), cell, "truk.ipynb").parts["offer"]


def test_a_game_that_another_table_has_taken_up_is_not_resumed_twice():
    left_in("a")
    restart_kernel()
    first, second = page_in_cell(truk(), "b"), page_in_cell(truk(), "c")
    (request,) = listed(second, "Unfinished games")
    assert first.send(**request) == ""
    assert "no longer on offer" in second.send(**request)


def test_an_autosave_that_names_no_table_can_be_resumed(autosaves):
    old = truk(seed=8)
    old.act("done")
    autosaves.mkdir()
    old.save(autosaves / "truk_raid-0123456789ab.json")
    page = Page(game := truk())
    page.send(**listed(page, "Unfinished games")[0])
    assert snapshot(game) == snapshot(old)


def test_a_lesson_offers_only_the_game_that_was_taken_over_from_it():
    _same_scenario = left_in("a", scenario="turn_3")
    restart_kernel()
    page = page_in_cell(lesson := pw.example("truk_turn_3"), "a")
    assert page.parts["offer"] == ""
    page.send("take_over", opponent="japan")
    page.send("autopilot")
    played = lesson.playing
    page.send("return")
    page.send(**requests_in(page.parts["offer"])[0])
    assert snapshot(lesson.playing) == snapshot(played)


def test_a_finished_game_is_not_offered_but_can_be_reopened(autosaves):
    page_in_cell(old := truk(turn_limit=1), "a")
    play_until(old, "game over")
    page = page_in_cell(game := truk(), "a")
    assert page.parts["offer"] == ""
    assert old.result.text.removesuffix(".") in words_in(page.parts["menu"])
    page.send(**listed(page, "Finished games")[0])
    assert snapshot(game) == snapshot(old)
    assert "Post-mortem" in page.parts["orders"]
    assert [pw.load(file).result for file in autosaves.glob("*.json")] == [old.result]


@pytest.mark.parametrize("is_interrupted", [False, True])
def test_an_order_is_answered_first_and_saved_before_the_kernel_is_free(autosaves, is_interrupted):
    game = truk()
    page, saved_at_the_answer = Page(game), []

    def hear(_):
        saved_at_the_answer.append(list(autosaves.glob("*.json")))
        if is_interrupted:
            raise KeyboardInterrupt

    page.shell._send_msg = hear
    with suppress(KeyboardInterrupt):
        page.send("order", text="attack dock all")
    assert saved_at_the_answer == [[]]
    assert [pw.load(path).timeline for path in autosaves.glob("*.json")] == [("start", "allies: attack dock all")]


def test_a_visitor_to_an_app_is_offered_nobody_elses_game(monkeypatch):
    offers = []
    for visit in ("ann", "bob", "ann"):
        monkeypatch.setenv("VOILA_KERNEL_ID", visit)
        page = page_in_cell(pw.new_game("truk_raid"), "cell")
        offers.append("Resume" in page.parts["offer"] or "Unfinished games" in page.parts["menu"])
        page.send("order", text="attack dock all")
    assert offers == [False, False, True]
