"""Thinking in a host that has no threads, as a browser's worker has none."""

from threading import Event, Thread

import pytest

import pacific_widgets as pw
from pacific_widgets.model import players, side_reader
from pacific_widgets.table import coach, thinker, thinking

from ..games.test_umpires import new_game
from ..helpers import Page, requests_in, snapshot, wait_for_thinking, words_in

TAKE_BACK = {"do": "hurry", "take_back": True}


class Loop(list):
    def run(self, most=10**6):
        turns = 0
        while self and turns < most:
            self.pop(0)()
            turns += 1
        return turns


@pytest.fixture
def loop(monkeypatch):
    """Its slices are so short that the work gives way wherever it can."""
    ticks = iter(range(10**9))
    monkeypatch.setattr(thinking, "monotonic", lambda: next(ticks) * thinking.SLICE_SECONDS * 0.6)
    monkeypatch.setattr(thinker, "GRACE_SECONDS", 0)
    monkeypatch.setattr(coach, "GRACE_SECONDS", 0)
    monkeypatch.setattr(coach, "_PATIENCE_SECONDS", 600)
    monkeypatch.setattr(Thread, "start", lambda _: pytest.fail("A thread was started."))
    thinking.think_in_slices((queue := Loop()).append)
    yield queue
    thinking.think_in_slices(None)


def raid(**settings):
    game = pw.new_game("truk_raid", **{"seed": 1, "opponent": "japan"} | settings)
    return game, Page(game)


def test_hints_are_those_of_the_ordinary_call_and_an_order_cuts_them_short(loop, monkeypatch):
    monkeypatch.setattr(side_reader, "HINT_SEARCH", pw.Search(trials=3))
    game, page = raid()
    page.send("hint")
    assert "Looking" in page.parts["quiz"]
    assert loop.run() > 3
    assert [each["text"] for each in requests_in(page.parts["quiz"])] == [hint.order for hint in game.hints()]
    monkeypatch.setattr(side_reader, "HINT_SEARCH", pw.Search(seconds=600))
    page.send("hint")
    page.send("hint")
    loop.run(3)
    page.send("order", text="attack dock all")
    loop.run()
    assert (len(game.timeline), page.parts["quiz"]) == (2, "")


@pytest.mark.parametrize(("take_back", "orders"), [(False, 3), (True, 2)])
def test_the_strong_level_can_be_hurried_or_the_order_taken_back(loop, monkeypatch, take_back, orders):
    monkeypatch.setattr(players, "TABLE_SEARCH", pw.Search(seconds=600))
    monkeypatch.setattr("pacific_widgets.engine.search._FIRST_CUT", 10**9)
    game, page = raid(seed=5, level="strong")
    game.act("attack dock all")
    page.send("order", text="done", stage=None)
    assert loop.run(20) == 20
    assert requests_in(page.parts["orders"]) == [{"do": "hurry"}, TAKE_BACK]
    page.send("hurry", take_back=take_back)
    loop.run()
    assert (len(game.timeline), page.parts["stage"] != "thinking") == (orders, True)


@pytest.mark.parametrize("name", ["fog_of_war", "empire_of_the_sun"])
def test_autopilot_and_the_normal_computer_give_way_and_play_the_same_game(loop, name):
    game, twin = (new_game(name, opponent="japan") for _ in range(2))
    page, prompts = Page(game), set()
    while not any("is thinking" in prompt for prompt in prompts):
        page.send("autopilot")
        while loop:
            prompts.add(page.parts["prompt"])
            loop.run(1)
    assert "The computer is playing for you." in prompts
    while len(twin.timeline) < len(game.timeline):
        twin.act(twin.suggest())
    assert page.download == twin.save_text()
    assert (page.parts["notice"], page.parts["prompt"]) == ("", Page(twin).parts["prompt"])


def test_a_match_cannot_take_back_an_order_once_the_replies_have_rolled(loop):
    game = new_game("fog_of_war", opponent="japan", undo_rolls=False)
    page, before = Page(game), []
    while "disabled>Take my order back" not in page.parts["orders"]:
        if not loop.run(1):
            before = game.timeline
            page.send("order", text=game.suggest())
    page.send("hurry", take_back=True)
    assert len(game.timeline) == len(before) + 1


def test_autopilot_can_be_stopped(loop):
    game = new_game("carrier_strike")
    page = Page(game)
    page.send("autopilot")
    assert requests_in(page.parts["orders"]) == [TAKE_BACK]
    page.send("hurry", take_back=True)
    loop.run()
    assert (len(game.timeline), page.parts["stage"] != "thinking") == (1, True)


def test_the_old_game_stays_while_the_computer_opens_a_new_one(loop):
    game, page = raid()
    before, fields = snapshot(game), {f"option {name}": str(value) for name, value in game.options.to_dict().items()}
    page.send("new_game", opponent="allies", scenario="raid", **fields)
    loop.run(1)
    assert (snapshot(game), "first move" in page.parts["prompt"]) == (before, True)
    loop.run()
    assert (game.opponent, game.to_act) == ("allies", "japan")


@pytest.mark.parametrize(
    ("request_", "orders", "is_held"),
    [({"do": "ping"}, 1, True), (TAKE_BACK, 1, False), ({"do": "insist"}, 2, False)],
)
def test_the_coachs_check_can_be_awaited_dropped_or_waived(loop, request_, orders, is_held):
    game, page = raid(coach=True)
    page.send("order", text="done")
    loop.run(3)
    assert page.parts["prompt"] == "The coach is looking at your order."
    page.send("order", text="attack dock all", stage=None)
    page.send(**request_)
    loop.run()
    assert (len(game.timeline), "may cut your chances" in page.parts["quiz"]) == (orders, is_held)


def test_a_checked_order_is_not_given_in_another_position(loop):
    game, page = raid(coach=True)
    page.send("order", text="done")
    game.act("attack dock all")
    loop.run()
    assert (len(game.timeline), "moved on" in page.parts["notice"]) == (2, True)


def test_with_threads_too_a_long_check_does_not_hold_the_page(monkeypatch):
    free, examining = Event(), coach.examining
    monkeypatch.setattr(coach, "GRACE_SECONDS", 0)
    monkeypatch.setattr(coach, "_PATIENCE_SECONDS", 600)
    monkeypatch.setattr(coach, "examining", lambda *order: free.wait(30) and examining(*order))
    _, page = raid(coach=True)
    page.send("order", text="done")
    assert page.parts["prompt"] == "The coach is looking at your order."
    free.set()
    wait_for_thinking()
    assert "may cut your chances" in page.parts["quiz"]


def test_mistakes_are_sought_in_slices_and_no_longer_once_the_review_is_shut(loop):
    game, page = raid()
    game.seat("allies").act("done")
    game.seat("allies").resign()
    page.send("review", value=0)
    loop.run(3)
    assert "<progress" in page.parts["quiz"]
    page.send("review", value=None)
    assert loop.run() == 1
    page.send("review", value=0)
    loop.run()
    assert "with no task" in words_in(page.parts["quiz"])
