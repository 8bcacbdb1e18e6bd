"""Games and seats are ordinary Parameterized objects."""

import param
import pytest

import pacific_widgets as pw

from ..helpers import Page


@pytest.fixture
def game():
    return pw.new_game("truk_raid", seed=7)


def test_a_reactive_expression_follows_the_game(game):
    heard, tenfold = [], game.param.revision.rx() * 10
    tenfold.rx.watch(heard.append)
    game.act("attack dock all")
    assert heard == [tenfold.rx.value] == [10 * game.revision]


def test_a_watcher_hears_of_an_order_once_and_finds_it_whole(game):
    heard = []
    game.param.watch(
        lambda *events: heard.append(([event.name for event in events], game.to_act)), ["revision", "to_act", "result"]
    )
    game.act("attack dock all")
    game.act("done")
    assert heard == [(["revision"], "allies"), (["revision", "to_act"], "japan")]


def test_a_batch_of_orders_is_heard_once_at_its_end(game):
    heard = []
    game.param.watch(lambda event: heard.append(event.new), "revision")
    with param.parameterized.batch_call_watchers(game):
        game.act("attack dock fighter")
        game.act("attack dock fighter")
        assert heard == []
    assert heard == [game.revision]


def test_a_watcher_may_give_the_next_order(game):
    game.param.watch(lambda event: event.new == "japan" and game.act("done"), "to_act")
    game.act("done")
    assert game.timeline[-1] == "japan: done"
    assert game.prompt == game.seat("allies").prompt


def test_a_failing_watcher_keeps_no_order_from_being_played_saved_and_drawn(game, autosaves):
    game.param.watch(lambda event: 1 / 0, "revision")
    page = Page(game)
    with pytest.warns(RuntimeWarning, match="ZeroDivisionError"):
        game.act("done")
    assert [pw.load(file).to_act for file in autosaves.glob("*.json")] == ["japan"]
    assert page.parts["prompt"].startswith("Japan")


def test_a_seat_can_be_watched_and_depended_on(game):
    seat, heard = game.seat("japan"), []

    @param.depends(seat.param.prompt, watch=True)
    def show(prompt):
        heard.append(prompt.text)

    game.act("attack dock fighter")
    game.act("done")
    assert heard == [game.prompt.text]
    assert (seat.to_act, seat.revision) == ("japan", game.revision)
    with pytest.raises(pw.Error, match="can be read but not set"):
        seat.revision = 0


def test_a_seats_watchers_hear_of_no_secret_order():
    game, heard = pw.new_game("fog_of_war", scenario="sz6", seed=1), []
    game.seat("japan").param.watch(heard.append, ["revision", "prompt", "to_act", "result"])
    game.act("move 1 fighter from iwo_jima to sz6")
    assert heard == []
