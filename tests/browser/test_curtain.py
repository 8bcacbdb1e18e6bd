"""Two players with secrets, at one screen."""

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.browser
# Played up to the order that ends Japan's go.
GAME = """
import time, pacific_widgets as pw
game = pw.new_game("fog_of_war", seed=1, undo_rolls=True)
while game.to_act == "japan":
    game.act("done" if "done" in game.legal_actions() else game.suggest())
game.undo()
game
"""


def test_no_repeat_of_the_press_that_ends_a_go_lifts_the_curtain(open_notebook):
    notebook = open_notebook(GAME)
    notebook.run(0)
    table, page = notebook.table(), notebook.page
    notebook.python("game.param.watch(lambda _: time.sleep(0.5), 'revision')")  # A slow kernel.
    done = table.root.locator(".orders .primary")

    def clicks():
        box = done.bounding_box()
        return lambda: page.mouse.click(box["x"] + 10, box["y"] + 10)

    def enters():
        done.focus()
        return lambda: page.keyboard.press("Enter")

    def held_key():
        done.focus()
        return lambda: page.keyboard.down("Enter")

    for gesture in (clicks, enters, held_key):
        table.press("Show the table to Japan")
        press = gesture()
        for _ in range(3):
            press()
            page.wait_for_timeout(350)
        table.settle()
        press()
        table.settle()
        page.keyboard.up("Enter")
        assert table.text("prompt") == "Hand the screen to Allies.", gesture.__name__
        notebook.python("game.undo()")


def test_nothing_that_a_player_left_shows_through_the_curtain(open_notebook):
    notebook = open_notebook(GAME)
    notebook.run(0)
    table, page = notebook.table(), notebook.page
    typed, search = table.root.get_by_label("Type an order"), table.root.get_by_label("Search the rules")
    table.press("Show the table to Japan")
    typed.press_sequentially("move japan hawaii")
    table.press("Rules")
    search.fill("kamikaze")
    table.press("Hide the table")
    assert table.text("prompt") == "Hand the screen to Japan."
    expect(table.root.locator("[data-page=Play]")).to_be_visible()
    assert (typed.input_value(), search.input_value(), table.text("legal")) == ("", "", "")
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(table.button("Hide the table")).to_be_visible()
    typed.press("Control+z")
    assert typed.input_value() == ""
