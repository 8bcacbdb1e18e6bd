import pytest
from playwright.sync_api import expect

import pacific_widgets as pw
from pacific_widgets.files.text import LARGEST_FILE

from .jupyter import KEY_MS
from .served import opened

pytestmark = [pytest.mark.browser, pytest.mark.slow]
NEW_GAME = 'import pacific_widgets as pw\ngame = pw.new_game("truk_raid", seed=5, opponent="japan")\n'


def last_order(notebook):
    return notebook.python("print(game.timeline[-1])")


@pytest.mark.parametrize("front_end", ["lab", "notebook"])
def test_pointer_keyboard_and_python_drive_one_game(open_notebook, front_end):
    notebook = open_notebook(NEW_GAME + "game", "game", front_end=front_end)
    notebook.run(0)
    notebook.run(1)
    other, table, page = notebook.table(1), notebook.table(0), notebook.page
    table.hover(table.place_of("dock"))
    expect(table.root.locator(".tip")).to_contain_text("Columns crossed off the docked carrier (exact)")
    table.drag(table.place_of("fighter"), table.place_of("jca"))
    assert last_order(notebook) == "allies: attack jca fighter"
    page.keyboard.press("n")
    page.keyboard.press("Enter")
    table.settle()
    assert last_order(notebook) == "allies: attack jdd fighter"
    table.order("attack dock all")
    assert last_order(notebook) == "allies: attack dock all"
    table.click_repeatedly(table.button("Done"))
    assert "move your ships" in table.text("prompt")
    table.drag(table.place_of("ca"), (45, 20))
    expect(table.root.get_by_role("alert")).to_contain_text("a ship moves at most 10")
    table.press(table.root.get_by_label("Zoom in"))
    table.drag(table.place_of("ca"), (22, 20))
    assert last_order(notebook).startswith("allies: move ca 2")
    notebook.python("game.undo(); game.undo()")
    for view in (table, other):
        expect(view.root.locator(".status")).to_contain_text("Assignment")
    assert page.locator(".jp-CodeCell").count() == 2


def test_no_game_is_lost(open_notebook, tmp_path):
    notebook = open_notebook(NEW_GAME + "game")
    notebook.run(0)
    table = notebook.table()
    table.click(table.place_of("dock"))
    table.press("Done")

    for interruption in (None, "restartKernel()"):
        if interruption:
            notebook.session(interruption)
            notebook.wait_for_kernel()
        notebook.run(0)
        table = notebook.table()
        table.press("Resume it")
        assert notebook.python("print(len(game.timeline))") == "3"

    notebook.command("docmanager:save")
    notebook.page.reload()
    notebook.wait_for_kernel()
    table = notebook.table()
    table.click((40, 20))
    assert "Turn 2" in table.text("status")

    notebook.session("shutdown()")
    table.page.mouse.click(*table.pixel(table.place_of("dock")))
    with notebook.page.expect_download() as download:
        table.button("Download the latest save").click()
    download.value.save_as(tmp_path / "rescued.json")
    assert "Turn 2" in repr(pw.load(tmp_path / "rescued.json"))

    fresh = open_notebook(NEW_GAME + "game")
    fresh.run(0)
    table = fresh.table()
    table.unfold()
    with fresh.page.expect_file_chooser() as chooser:
        table.button("Load").click()
    chooser.value.set_files(tmp_path / "rescued.json")
    fresh.page.wait_for_function("root => root.table.parts.status.includes('Turn 2')", arg=table.root.element_handle())
    table.settle()  # A loaded game plays back the other side's last move.
    assert "Turn 2" in table.text("status")


def test_a_notebook_that_a_user_saved_shows_a_picture_to_a_stranger(open_notebook, server):
    notebook = open_notebook(NEW_GAME + "game")
    notebook.run(0)
    notebook.table()
    expect(notebook.page.locator(".pw-output > img")).to_be_hidden()
    notebook.command("docmanager:save")
    # Any edit breaks the signature by which this server would trust it.
    (server.root / "shared.ipynb").write_text((server.root / notebook.path).read_text().replace("seed=5", "seed=6"))
    stranger = open_notebook(path="shared.ipynb")
    expect(stranger.page.locator(".jp-OutputArea img")).to_be_visible()


def test_inside_an_ipywidgets_layout(open_notebook):
    notebook = open_notebook(
        NEW_GAME + "import ipywidgets as w\nlabel, back = w.Label(), w.Button(description='Take back')\n"
        "back.on_click(lambda _: game.undo())\n"
        "game.param.watch(lambda _: setattr(label, 'value', game.timeline[-1]), 'revision')\n"
        "w.VBox([w.HBox([back, label]), game.to_ipywidget(), pw.resolver('truk_raid.hits').to_ipywidget()])"
    )
    notebook.run(0)
    table = notebook.table()
    table.click(table.place_of("dock"))
    expect(notebook.page.locator(".widget-label").filter(has_text="allies: attack dock all")).to_be_visible()
    notebook.page.get_by_role("button", name="Take back").click()
    expect(table.root.locator(".prompt")).to_contain_text("send your")
    notebook.page.get_by_role("button", name="Look it up").click()
    expect(notebook.page.locator(".plain .rulebook")).to_be_visible()


def test_real_dice_and_a_resolver_panel(open_notebook):
    notebook = open_notebook(
        'import pacific_widgets as pw\npw.new_game("truk_raid", dice="manual")',
        'r = pw.resolver("truk_raid.damage")\nr',
    )
    notebook.run(0)
    table, page = notebook.table(), notebook.page
    table.root.get_by_label("Faces rolled").click()
    for faces in ("00", "33"):
        page.keyboard.type(f"{faces}\n", delay=KEY_MS)
        table.settle()
    expect(table.root.locator(".log")).to_contain_text("CV1 launches 1 of its 3")
    expect(table.root.locator(".log")).to_contain_text("CV2 launches 3 of its 3")

    notebook.run(1)
    page.get_by_label("Markers").fill("10")
    page.keyboard.press("Enter")
    expect(page.get_by_text("Average 2.50")).to_be_visible()
    page.get_by_placeholder("Or type your own faces").press_sequentially("51\n")
    expect(page.locator(".outcome")).to_have_text("Columns crossed off: 2")
    assert notebook.python("print(r.markers, r.last.faces)") == "10 (51,)"
    page.get_by_role("button", name="Look it up").click()
    expect(page.locator(".plain .rule[data-id=damage]")).to_be_visible()
    expect(page.locator(".plain .rule-count")).to_contain_text(" of ")


def test_load_takes_more_than_a_websocket_message_and_refuses_a_file_over_the_limit(open_notebook, tmp_path):
    notebook = open_notebook(NEW_GAME + "game")
    notebook.run(0)
    table, file = notebook.table(), tmp_path / "large.json"
    pw.new_game("truk_raid", scenario="turn_3").save(file)
    save = file.read_bytes()
    file.write_bytes(save.ljust(LARGEST_FILE + 1))
    table.root.locator("[type=file]").set_input_files(file)
    expect(table.root.get_by_role("alert")).to_contain_text(f"larger than the limit of {LARGEST_FILE / 1e6:g} MB")
    file.write_bytes(save.rjust(12_000_000))
    table.root.locator("[type=file]").set_input_files(file)
    expect(table.root.locator(".status")).to_contain_text("Turn 3", timeout=60_000)


def test_a_display_leaves_panels_settings_as_they_were(open_notebook):
    settings = "print({name: getattr(pn.config, name.lstrip('_'), None) for name in pn.config.param})"
    notebook = open_notebook(NEW_GAME + "game")
    before = notebook.python(f"import panel as pn; {settings}")
    notebook.run(0)
    notebook.table()
    assert "'_inline': False" in before
    assert notebook.python(settings) == before


def test_notes_are_kept_as_they_are_typed_and_stay_with_their_positions(browser, tmp_path):
    game = pw.new_game("truk_raid", seed=5, opponent="japan")
    with opened(browser, game) as table:
        page, note = table.page, table.root.get_by_label("Note on this position")

        def wait_until_kept(text):
            kept = "([root, text]) => root.table.parts.save.head.includes(text)"
            page.wait_for_function(kept, arg=[table.root.element_handle(), text])

        table.unfold()
        table.type("Note on this position", "The dock ")
        wait_until_kept("The dock")
        game.act("attack dock all")
        expect(note).to_have_class("earlier")
        page.keyboard.type("first", delay=KEY_MS)
        wait_until_kept("The dock first")
        note.blur()
        expect(note).to_have_value("")

        table.type("Note on this position", "<b>All\nin")
        with page.expect_download() as download:
            table.press("Save")
        download.value.save_as(tmp_path / "noted.json")
        assert pw.load(tmp_path / "noted.json").note == "<b>All\nin"

        table.press("Undo")
        expect(note).to_have_value("The dock first")
        table.order("attack jca all")
        expect(note).to_have_value("")
        table.press("Lines")
        table.press(table.root.locator(".tree button:not(.remark)").first)
        expect(note).to_have_value("<b>All\nin")


MAP_FILLS_BOARD = """root => {
    const view = Bokeh.index.find_one(root.table.board.ground.plot)
    const {clientWidth, clientHeight} = root.table.board.element
    const {clientX, clientY} = root.table.board.camera.pixelAt([40, 30]), canvas = view.el.getBoundingClientRect()
    const gaps = [
        view.frame.bbox.width - clientWidth, canvas.left + view.frame.x_scale.compute(40) - clientX,
        view.frame.bbox.height - clientHeight, canvas.top + view.frame.y_scale.compute(30) - clientY,
    ]
    return gaps.every(gap => Math.abs(gap) < 2)
}"""


def test_the_map_follows_full_screen_and_a_window_that_is_resized_while_it_is_out_of_sight(open_notebook):
    notebook = open_notebook(NEW_GAME + "game", *["\n" * 60] * 6)
    notebook.run(0)
    table, page = notebook.table(), notebook.page
    root, size = table.root.element_handle(), table.root.bounding_box()
    for without_the_api in (False, True):
        if without_the_api:
            page.evaluate("delete Element.prototype.requestFullscreen")
        table.press(table.root.get_by_label("Full screen"))
        page.wait_for_function("root => root.offsetWidth === innerWidth && root.offsetHeight === innerHeight", arg=root)
        page.wait_for_function(MAP_FILLS_BOARD, arg=root)
        table.press(table.root.get_by_label("Full screen"))
        page.wait_for_function("([root, width]) => Math.abs(root.offsetWidth - width) < 1", arg=[root, size["width"]])

    scroller = page.locator(".jp-WindowedPanel-outer")
    for width in (900, 1366):
        scroller.evaluate("element => element.scrollTo(0, element.scrollHeight)")
        page.wait_for_timeout(500)
        page.set_viewport_size({"width": width, "height": 768})
        page.wait_for_timeout(500)
        scroller.evaluate("element => element.scrollTo(0, 0)")
        expect(table.root).to_be_in_viewport()
        page.wait_for_function(MAP_FILLS_BOARD, arg=root, timeout=10_000)


def test_the_frame_is_whole_at_any_width(browser):
    game = pw.new_game("fog_of_war", scenario="coral_sea", seed=1, opponent="allies")
    faults = """root => [...root.querySelectorAll(".heading, .orders, footer, nav, aside, .now, .extras, [data-page]")]
        .filter(part => part.scrollWidth > part.clientWidth + 1).map(part => part.className || part.tagName)"""
    with opened(browser, game) as table:
        table.unfold()
        for tab in ("Game", "Umpire", "Play"):
            table.press(table.root.get_by_role("tab", name=tab))
            for width in (390, 1920, 760):
                table.page.set_viewport_size({"width": width, "height": 800})
                assert table.root.evaluate(faults) == [], (tab, width)
