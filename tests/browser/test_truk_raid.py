import shutil

import pytest
from playwright.sync_api import expect

import pacific_widgets as pw
from pacific_widgets import cli

from .served import opened

pytestmark = [pytest.mark.browser, pytest.mark.slow]


def test_a_whole_battle_by_mouse(open_notebook):
    notebook = open_notebook(
        'import pacific_widgets as pw\ngame = pw.new_game("truk_raid", seed=5, opponent="japan", turn_limit=6)\ngame'
    )
    notebook.run(0)
    table = notebook.table()
    dock = table.place_of("dock")
    assert table.root.bounding_box()["height"] < 640
    for _ in range(150):
        prompt, turn = table.text("prompt"), int(table.text("status").split()[1])
        if "win" in prompt:
            break
        if "send your" in prompt:
            table.click(dock)
        elif "move your" in prompt and turn <= 4:
            table.click((70, 19.4))
        elif "fire your" in prompt:
            targets = {spot["sheet"]: spot["at"] for spot in table.spots() if "Click to fire" in spot["tip"]}
            table.click(targets.get("dock") or next(iter(targets.values())))
        else:
            table.press("Done")
        assert table.text("notice") == ""
    assert notebook.python("print(game.result)") == table.text("prompt")
    assert (
        notebook.python("print(*sorted({order.split()[1] for order in game.timeline[1:]}))") == "attack done fire move"
    )
    entry = table.root.locator(".event").filter(has_text="Damage to the docked carrier").last
    entry.locator("summary").click()
    expect(entry.locator(".working").first).to_contain_text("× 10 =")
    expect(entry.locator(".rule").first).to_be_visible()


def test_a_move_onto_land_looks_illegal_before_it_is_clicked(browser):
    game = pw.new_game("truk_raid", scenario="turn_3", seed=5)
    for order in ("done", "done", "done"):
        game.act(order)
    with opened(browser, game) as table:
        table.settle()
        table.click(table.place_of("jca"))
        table.hover((57, 7.2))
        expect(table.root.locator(".tip")).to_contain_text("Cruiser JCA would run aground.")
        expect(table.root.locator(".overlay .refused .barred")).to_have_count(1)
        table.hover((45, 10))
        expect(table.root.locator(".overlay .refused")).to_have_count(0)
        table.click((45, 10))
    assert game.position.state.unit("jca").at == pytest.approx((45, 10), abs=0.2)


def test_a_tutorial_shows_pictures_untrusted_then_runs_steps_and_hands_over(open_notebook, server):
    shutil.copy(cli.packaged_tutorials()[2], server.root / "turn_3.ipynb")
    notebook = open_notebook(path="turn_3.ipynb")
    picture = notebook.page.locator(".jp-OutputArea img").first
    expect(picture).to_be_visible()
    assert picture.evaluate("image => image.naturalWidth") > 600
    assert not notebook.page.evaluate("jupyterapp.shell.currentWidget.content.model.cells.get(1).trusted")
    notebook.run(3)
    table = notebook.table()
    for _ in range(4):
        table.press("Next")
    table.press("1 of 4 fighters")
    for unit in ("dock", "dock", "cv1", "cv1", "dock"):
        table.click(table.place_of(unit))
    expect(table.root.locator(".verdict.right")).to_contain_text("Solved")
    table.press("Next")
    assert "Which order should cross off most columns?" in table.text("quiz")
    table.press("Just watch")
    for _ in range(3):
        table.press("Next")
    table.press("Back")
    assert table.text("prompt") == "Air-to-air"
    assert notebook.python("print(lesson.step)") == "6"
    table.press("Take over from here")
    assert "Allies: move your ships" in table.text("prompt")
    table.press("Back to the lesson")
    assert table.text("status") == "Step 7 of 15"
