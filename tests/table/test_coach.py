"""A coached game, and the post-mortem's mistakes on the table."""

import json
import re

import pytest

import pacific_widgets as pw
from pacific_widgets.table import coach, rule_notes

from ..games.test_umpires import every_game, new_game
from ..helpers import Page, requests_in, snapshot, wait_for_thinking, words_in

BLUNDER = "done"  # In Truk's first turn it leaves every plane on deck.


@pytest.fixture(autouse=True)
def patient(monkeypatch):
    monkeypatch.setattr(coach, "_PATIENCE_SECONDS", 600)
    monkeypatch.setattr(coach, "GRACE_SECONDS", 600)


def raid(**settings):
    game = pw.new_game("truk_raid", **{"seed": 1, "opponent": "japan", "coach": True} | settings)
    return game, Page(game)


def is_warning(page):
    return "may cut your chances" in page.parts["quiz"]


def test_the_coach_is_a_parameter_that_is_saved(tmp_path):
    game, page = raid(coach=False)
    heard = []
    game.param.watch(lambda event: heard.append(event.new), "coach")
    page.send("coach", value=True)
    assert heard == [True]
    (path := tmp_path / "game.json").write_text(page.download)
    assert pw.load(path).coach
    path.write_text(json.dumps({key: value for key, value in json.loads(page.download).items() if key != "coach"}))
    assert not pw.load(path).coach
    with pytest.raises(ValueError, match="coach"):
        pw.new_game("heroes", coach="yes")


def test_a_blunder_is_held_until_the_player_insists():
    game, page = raid()
    before, stage = snapshot(game), page.parts["stage"]
    page.send("order", text=BLUNDER)
    assert "with no task" in words_in(page.parts["quiz"])
    assert "Better: Attack the docked carrier" in words_in(page.parts["quiz"])
    page.send("order", text=BLUNDER)
    assert "ignored" in page.send("order", text="attack dock all", stage=stage)
    assert snapshot(game) == before
    page.send("insist")
    assert game.timeline[-1] == "allies: done"
    assert not is_warning(page)


def test_no_order_is_held_twice():
    game, page = raid()
    page.send("order", text=BLUNDER)
    page.send("think_again")
    assert (is_warning(page), len(game.timeline)) == (False, 1)
    page.send("order", text=BLUNDER)
    assert len(game.timeline) == 2


def test_good_orders_programs_and_uncoached_games_are_not_held():
    game, page = raid()
    page.send("order", text="attack dock all")
    assert len(game.timeline) == 2
    game.undo()
    game.act(BLUNDER)
    assert game.timeline[-1] == "allies: done"
    game, page = raid(coach=False)
    page.send("order", text=BLUNDER)
    assert (len(game.timeline), page.parts["quiz"]) == (2, "")


def test_a_coach_that_fails_lets_the_order_through(monkeypatch, caplog):
    game, page = raid()
    monkeypatch.setattr(game.definition.critic, "rivals", lambda *_: 1 / 0)
    assert page.send("order", text=BLUNDER) == ""
    assert game.timeline[-1] == "allies: done"
    assert "ZeroDivisionError" in caplog.text


def test_the_better_plan_replaces_the_moves_that_were_made():
    game = new_game("empire_of_the_sun", seed=2, opponent="japan", coach=True, undo_rolls=False)
    while "move units (" not in game.prompt.text:
        game.act(game.suggest())
    page, start = Page(game), game.history.cursor
    for order in ("move marines1 to 3922", "done"):
        page.send("order", text=order)
    assert is_warning(page)
    assert page.send("heed") == ""
    assert game.history.cursor == start + 1
    assert game.timeline[-1].count("move ") > 1


def test_a_warning_is_for_its_own_seat_alone():
    game = new_game("fog_of_war", coach=True)
    ours, theirs = Page(game.seat("japan")), Page(game.seat("allies"))
    messages = len(theirs.traffic)
    for order in ("done", "move 2 infantry from dutch_new_guinea to new_guinea", "done"):
        ours.send("order", text=order)
    assert is_warning(ours)
    assert len(theirs.traffic) == messages


@every_game
def test_each_rule_is_explained_once_and_only_from_what_the_side_saw(name):
    game = new_game(name, opponent="japan", coach=True)
    page, explained, shown = Page(game), [], ""
    for _ in range(10):
        if page.parts["quiz"] != shown:
            shown = page.parts["quiz"]
            cited = re.findall(r'data-rule="(.*?)"', shown)
            assert len(cited) <= rule_notes.MOST_AT_ONCE
            assert set(cited) <= {rule for event in game.shown_seat.log for rule in event.rules}
            explained += cited
        page.send("autopilot")
        assert not is_warning(page)
    assert len(set(explained)) == len(explained) > 3
    page.send("got_it")
    assert page.parts["quiz"] == ""


def test_the_post_mortem_shows_a_mistake_and_tries_it_again_as_a_new_line():
    game, page = raid(coach=False, undo_rolls=False)
    game.act(BLUNDER)
    game.seat("allies").resign()
    played = game.timeline
    page.send("review", value=0)
    wait_for_thinking()
    page.send("mistake", index=0)
    assert "Decisions" in page.parts["quiz"]
    assert "with no task" in words_in(page.parts["quiz"])
    assert "'Better'" in str(page.parts)
    assert {"do": "try_again", "index": 0} in requests_in(page.parts["quiz"])
    assert "No mistake is listed" in page.send("try_again", index=1)
    page.send("try_again", index=0)
    page.send("order", text="attack dock all")
    assert [line.timeline for line in game.lines] == [played, ("start", "allies: attack dock all")]


def test_a_seat_cannot_take_a_finished_game_back():
    game = pw.new_game("truk_raid", seed=1)
    game.act(BLUNDER)
    game.seat("allies").resign()
    page = Page(game.seat("allies"))
    page.send("review", value=0)
    wait_for_thinking()
    assert "only its own orders" in page.send("try_again", index=0)
    assert "with no task" in page.parts["quiz"]
    assert "Try it again" not in page.parts["quiz"]
    assert "with no task" in str(game.post_mortem())
