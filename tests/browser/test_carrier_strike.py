from ast import literal_eval

import pytest

pytestmark = [pytest.mark.browser, pytest.mark.slow]

CELL = """import pacific_widgets as pw
game = pw.new_game("carrier_strike", scenario="bomb_run", dice=[5, 2, 3, 6] + [1, 6] * 40)
game"""


def test_place_fly_fire_and_bomb_by_pointer(open_notebook):
    notebook = open_notebook(CELL)
    notebook.run(0)
    table = notebook.table()

    def at(name):
        return literal_eval(notebook.python(f"print(game.position.state.plane({name!r}).at)"))

    table.drag(table.place_of("w1"), (20, 20))
    assert "outside your zone" in table.text("notice")
    table.drag(table.place_of("w1"), (30, 3))
    assert at("w1")[1] < 5
    table.press("Ready")
    table.press("Ready")

    # The ruler measures in the page, and the rules then agree with it.
    table.page.wait_for_timeout(300)
    sent = len(notebook.frames_sent)
    table.hover((26.5, 10.7))
    preview = table.root.locator(".tip").text_content()
    assert "at D2 from behind: 25% destroyed, 47.2% damaged" in preview
    assert table.root.locator(".overlay .ghost").count() == 3
    assert len(notebook.frames_sent) == sent
    table.click((26.5, 10.7))
    assert at("z1") == pytest.approx((26.5, 10.7), abs=0.2)
    offered = notebook.python("print(*[o.upper()[-2:] for o in game.legal_actions() if o.startswith('fire z')])")
    assert {name for name in ("D1", "D2", "A1", "A2", "W1", "W2") if f"at {name}" in preview} == set(offered.split())
    table.click(table.place_of("d2"))
    assert "Z1 at Dauntless D2 from behind" in table.root.locator(".log").text_content()

    for _ in range(30):
        if "release d1" in notebook.python("print(game.legal_actions())"):
            break
        if "All the bombers" in table.text("tray"):
            table.click((at("d1")[0] - 8, at("d1")[1]))
        else:
            table.press("Fly this turn for me")
    table.click(table.place_of("carrier"))
    assert "Dauntless D1's bomb" in table.root.locator(".log").text_content()
    assert table.text("notice") == ""
