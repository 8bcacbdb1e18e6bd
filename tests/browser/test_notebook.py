"""What JupyterLab does to an output: running it again, a second view, closing, reloading and clearing."""

import pytest
from playwright.sync_api import expect

from .jupyter import Table

pytestmark = [pytest.mark.browser, pytest.mark.slow]
NEW_GAME = 'import pacific_widgets as pw\ngame = pw.new_game("truk_raid", seed=5, opponent="japan")\n'
COUNTING = """
import gc
from pacific_widgets.table.shell_view import ShellView
draws, draw = [], ShellView.draw_safely
ShellView.draw_safely = lambda view, live: draws.append(live) or draw(view, live)

def draws_and_views():
    draws.clear()
    game.annotate(game.note + "x")
    gc.collect()
    return len(draws), sum(issubclass(type(each), ShellView) for each in gc.get_objects())
"""


def expect_counts(notebook, draws, views):
    """Word from the page arrives in its own time."""
    for _ in range(30):
        if (found := notebook.python("print(draws_and_views())")) == str((draws, views)):
            return
        notebook.page.wait_for_timeout(300)
    pytest.fail(f"Draws and views: {found}")


def expect_live(notebook, tables=1):
    """A click reaches the kernel, and Python's undo reaches every table."""
    table = notebook.table(tables - 1)
    table.press(table.root.locator(".orders [data-send*=done]"))
    prompts = notebook.page.locator(".pw.table .prompt")
    expect(prompts.filter(has_text="move your ships")).to_have_count(tables)
    notebook.command("docmanager:open", path=notebook.path)
    notebook.python("game.undo()")
    expect(prompts.filter(has_text="send your")).to_have_count(tables)


def test_a_table_stays_live_wherever_it_is_shown_and_is_freed_when_it_has_gone(open_notebook):
    notebook = open_notebook(NEW_GAME + COUNTING + "pw.load_widgets()", "game")
    page = notebook.page
    for cell in (0, 1, 1):
        notebook.run(cell)
        if cell:
            notebook.table()
    expect_counts(notebook, draws=1, views=1)

    notebook.command("notebook:create-output-view")
    expect_live(notebook, tables=2)
    page.evaluate("[...jupyterapp.shell.widgets('main')].find(each => !each.sessionContext).close()")
    expect(page.locator(".pw.table")).to_have_count(1)
    expect_live(notebook)

    notebook.command("docmanager:save")
    page.evaluate("jupyterapp.shell.currentWidget.dispose()")
    expect(page.locator(".pw.table")).to_have_count(0)
    notebook.command("docmanager:open", path=notebook.path)
    notebook.wait_for_kernel()
    expect_live(notebook)

    # The loop goes on until the page has shown one of its orders.
    page.evaluate(
        """code => { jupyterapp.shell.currentWidget.sessionContext.session.kernel.requestExecute({code}) }""",
        "import os, time\ngame.act('done')\nwhile not os.path.exists('seen'): time.sleep(0.05)\ngame.undo()",
    )
    expect(page.locator(".pw.table .prompt")).to_contain_text("move your ships")
    (notebook.server.root / notebook.path).with_name("seen").touch()
    notebook.command("notebook:clear-all-cell-outputs")
    expect_counts(notebook, draws=0, views=0)


def test_a_board_shown_twice_beside_the_users_own_extension_offline(open_notebook):
    extension = "import panel as pn\npn.extension()"
    dashboard = """from bokeh.models import ColumnDataSource, Scatter
board, source = game.board(height=250), ColumnDataSource({"x": [30], "y": [20]})
board.add_glyph(source, Scatter(x="x", y="y"))
board"""
    notebook = open_notebook(f"{extension}\n{NEW_GAME}{dashboard}", extension, "board")
    page, boards = notebook.page, notebook.page.locator(".pw.bare")
    notebook.command("notebook:run-all-cells")

    def expect_dots(count):
        for index in (0, 1):
            root = Table(page, boards.nth(index)).root.element_handle()
            drawn = """([root, count]) => Bokeh.index.find_one(root.table.board.ground.plot.renderers.at(-1))
                ?.glyph.data_size === count"""
            page.wait_for_function(drawn, arg=[root, count])

    expect_dots(1)
    notebook.command("docmanager:save")
    notebook.python("source.stream({'x': [40], 'y': [20]})")
    expect_dots(2)
    page.reload()
    notebook.wait_for_kernel()
    expect_dots(2)
    board = Table(page, boards.nth(1))
    board.click(board.place_of("dock"))
    expect(boards.nth(0).locator(".ready")).to_have_count(1)
    assert notebook.python("print(board.selected)") == "dock"
    notebook.outside.clear()  # The user's own call asked for those.
