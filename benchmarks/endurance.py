"""A thousand real clicks in one view, with the browser's heap and the kernel's memory read as they go."""

from collections.abc import Iterator
from tempfile import TemporaryDirectory

from tests.browser.jupyter import Notebook, Server, chromium

from .table import Row, show

CLICKS, READINGS = 1000, 4
LEVEL = 1.05  # Over the second half.
CELL = 'import pacific_widgets as pw\ngame = pw.new_game("truk_raid", seed=5)\ngame'
KERNEL_MEMORY = "import gc, psutil; gc.collect(); print(psutil.Process().memory_info().rss)"


def rows() -> Iterator[Row]:
    """Every other click is an order and every other an Undo, so the game itself does not grow."""
    browser_bytes, kernel_bytes = [], []
    with TemporaryDirectory() as folder, chromium() as browser:
        server = Server(folder)
        try:
            notebook = Notebook(browser, server, server.write(CELL))
            notebook.run(0)
            table, tools = notebook.table(), notebook.context.new_cdp_session(notebook.page)
            targets = [table.pixel(table.place_of(unit)) for unit in ("dock", "jbb", "af1", "bb1", "af2")]
            undo = table.button("Undo").bounding_box()
            for click in range(1, CLICKS + 1):
                notebook.page.mouse.click(*(targets[click % 5] if click % 2 else (undo["x"] + 9, undo["y"] + 9)))
                table.settle()
                if click % (CLICKS // READINGS) == 0:
                    tools.send("HeapProfiler.collectGarbage")
                    browser_bytes.append(tools.send("Runtime.getHeapUsage")["usedSize"])
                    kernel_bytes.append(int(notebook.python(KERNEL_MEMORY)))
            assert int(notebook.python("print(game.revision)")) > CLICKS
        finally:
            server.stop()
    for name, readings in (("browser heap", browser_bytes), ("kernel", kernel_bytes)):
        growth = readings[-1] / readings[READINGS // 2 - 1]
        measured = f"{', '.join(f'{each / 1e6:.1f}' for each in readings)} MB: {growth:.3f} times over the second half"
        yield Row(f"{CLICKS:,} clicks: {name}", "levels off", measured, growth < LEVEL)


if __name__ == "__main__":
    show(rows())
