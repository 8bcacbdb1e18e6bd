"""A table at which the computer's side is played by the user's own bot."""

from base64 import b64encode
from threading import Event

import pytest

import pacific_widgets as pw

from ..helpers import Page, snapshot, wait_for_thinking


def first_order(turn):
    return turn.legal_actions()[0]


def table_with(bot):
    """The Allies' next `done` is the bot's cue."""
    game = pw.new_game("truk_raid", seed=5, opponent="japan")
    game.act("attack dock all")
    game.level = bot
    return game, Page(game)


@pytest.fixture
def slow():
    """Its bot answers only after `release`."""
    free = Event()

    def slow_bot(turn):
        assert free.wait(30)
        return first_order(turn)

    def release():
        free.set()
        wait_for_thinking()

    yield *table_with(slow_bot), release
    release()


def test_the_game_tab_names_the_bot_and_a_loaded_scenario_keeps_it():
    game, page = table_with(first_order)
    assert "selected>first_order</option>" in page.parts["menu"]
    page.send("load", name="mine.toml", data=b64encode(game.scenario_text().encode()).decode())
    wait_for_thinking()
    assert (game.history.setup.scenario_name, game.level) == ("mine.toml", first_order)


def test_the_page_is_answered_while_a_bot_thinks(slow):
    game, page, release = slow
    page.send("order", text="done")
    assert page.parts["prompt"] == "The computer (slow_bot) is thinking, for Japan."
    assert "Move now" not in page.parts["orders"]
    assert "still thinking" in page.send("undo")
    release()
    assert (len(game.timeline), page.parts["notice"]) == (3, "")
    assert "thinking" not in page.parts["prompt"]


@pytest.mark.parametrize("cue", ["order", "new_game"])
def test_taking_back_does_not_wait_for_the_bot_and_drops_its_answer(slow, cue):
    game, page, release = slow
    before = snapshot(game)
    if cue == "order":
        page.send("order", text="done")
    else:
        fields = {f"option {name}": str(value) for name, value in game.options.to_dict().items()}
        page.send("new_game", opponent="allies", scenario="raid", **fields)
    assert "thinking" in page.parts["prompt"]
    page.send("hurry", take_back=True)
    assert "thinking" not in page.parts["prompt"]
    release()
    assert snapshot(game) == before


@pytest.mark.parametrize(
    ("bot", "cause"), [(lambda turn: 1 / 0, "ZeroDivisionError"), (lambda turn: "<b>dance", "&lt;b&gt;dance")]
)
def test_a_bots_failure_is_explained_and_play_can_go_on(bot, cause):
    game, page = table_with(bot)
    before = snapshot(game)
    page.send("order", text="done")
    wait_for_thinking()
    assert "Your bot" in page.parts["notice"]
    assert cause in page.parts["notice"]
    assert snapshot(game) == before
    page.send("level", value="normal")
    assert (page.send("order", text="done"), len(game.timeline)) == ("", 3)


def test_a_player_can_resign_without_waiting_for_the_bot(slow):
    game, page, release = slow
    page.send("order", text="done")
    page.send("ask_to_resign", side="allies")
    page.send("resign")
    release()
    assert game.result.winner == "japan"
