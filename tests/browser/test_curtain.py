"""Two players with secrets, at one screen."""

import time

import pytest
from playwright.sync_api import expect

import pacific_widgets as pw

from .jupyter import PRESS_MS, middle_of
from .served import opened

pytestmark = pytest.mark.browser


@pytest.fixture
def game():
    """Played up to the order that ends Japan's go."""
    game = pw.new_game("fog_of_war", seed=1, undo_rolls=True)
    while game.to_act == "japan":
        game.act("done" if "done" in game.legal_actions() else game.suggest())
    game.undo()
    return game


def test_no_repeat_of_the_press_that_ends_a_go_lifts_the_curtain(browser, game):
    with opened(browser, game) as table:
        game.param.watch(lambda _: time.sleep(0.5), "revision")  # A slow kernel.
        page, done = table.page, table.root.locator(".orders .primary")

        def clicks():
            middle = middle_of(done)
            return lambda: page.mouse.click(*middle, delay=PRESS_MS)

        def enters():
            done.focus()
            return lambda: page.keyboard.press("Enter", delay=PRESS_MS)

        def held_key():
            done.focus()
            return lambda: page.keyboard.down("Enter")

        for gesture in (clicks, enters, held_key):
            table.press("Show the table to Japan")
            press = gesture()
            for _ in range(3):
                press()
                page.wait_for_timeout(300)
            table.settle()
            press()
            table.settle()
            page.keyboard.up("Enter")
            assert table.text("prompt") == "Hand the screen to Allies.", gesture.__name__
            game.undo()


def test_nothing_that_a_player_left_shows_through_the_curtain(browser, game):
    with opened(browser, game) as table:
        page = table.page
        typed, search = table.root.get_by_label("Type an order"), table.root.get_by_label("Search the rules")
        table.press("Show the table to Japan")
        table.unfold()
        table.type("Type an order", "move japan")
        table.press("Rules")
        search.fill("kamikaze")
        table.press(table.button("Legend"))
        table.button("Replay").click()
        table.settle(skipping=False)
        table.press("Hide the table")
        assert table.text("prompt") == "Hand the screen to Japan."
        expect(table.root.locator("[data-page=Play]")).to_be_visible()
        assert (typed.input_value(), search.input_value(), table.text("legal"), table.text("battle")) == (
            "",
            "",
            "",
            "",
        )
        left = """({table: {playback, foresight, board, tips}}) => [
            playback.reel.length, playback.caption.textContent.length, Number(!playback.bar.hidden),
            foresight.known.size, board.tokens.fallen.children.length, board.tokens.sprites.size,
            tips.element.textContent.length,
        ]"""
        assert set(table.root.evaluate(left)) == {0}
        page.keyboard.press("Tab")
        page.keyboard.press("Enter")
        expect(table.button("Hide the table")).to_be_visible()
        table.unfold()
        typed.press("Control+z")
        assert typed.input_value() == ""
