import json
import re

import pytest
from playwright.sync_api import expect

import pacific_widgets as pw

from .served import opened

pytestmark = [pytest.mark.browser, pytest.mark.slow]


def test_a_hint_the_strong_level_and_the_post_mortem(browser):
    game = pw.new_game("truk_raid", seed=5, opponent="japan", turn_limit=1)
    with opened(browser, game) as table:
        table.press("Game")
        table.root.locator("select[data-do=level]").select_option("strong")
        table.press("Hint")
        best = table.root.locator(".hints button").first
        order = json.loads(best.get_attribute("data-send"))["text"]
        expect(table.root.locator(".hints li").first).to_contain_text("your chances")
        table.press(best)
        assert (game.level, game.timeline[1]) == ("strong", f"allies: {order}")
        while "Post-mortem" not in table.text("orders"):
            table.root.locator(".orders button").last.evaluate("button => button.matches('.quiet') && button.click()")
            table.settle()
            expect(table.root.locator("[data-part=prompt]")).not_to_contain_text("is thinking")
        table.press("Post-mortem")
        expect(table.root.locator(".story svg")).to_be_visible()
        assert re.search(r"Allies: [+-]\d\.\d over \d+ rolls", table.text("quiz"))
        table.press("Back")
        table.press("Return to the game")
        assert "Japan wins" in table.text("prompt")


def test_the_stop_button_keeps_the_games_that_have_finished(open_notebook):
    notebook = open_notebook(
        'import os; os.environ.pop("TQDM_DISABLE", None)\nimport pacific_widgets as pw\n'
        'found = pw.simulate("carrier_strike", 500_000, seed=1, players="random", workers=2)\nfound'
    )
    notebook.page.evaluate("() => { jupyterapp.commands.execute('notebook:run-cell') }")
    output = notebook.page.locator(".jp-OutputArea")
    expect(output).to_contain_text(re.compile(r"[1-9]\d*/500000"), timeout=60_000)
    notebook.command("notebook:interrupt-kernel")
    expect(output.locator(".jp-OutputArea-executeResult")).to_be_visible()
    assert notebook.python("print(found.interrupted, found.games > 0, found.game(0).to_act)") == "True True None"
