"""Take the README's screenshots in real JupyterLab. Run with `python -m tools.screenshot`."""

from pathlib import Path
from tempfile import TemporaryDirectory

from tests.browser.jupyter import Notebook, Server, chromium

IMAGES = Path(__file__).parent.parent / "docs" / "images"
# A game, the status at which to stop, and the piece to select.
SHOTS = {
    "truk_raid": ('seed=3, opponent="japan"', "Turn 4 of 10, Surface fire", "bb1"),
    "heroes": ('scenario="ridge", seed=2, opponent="japan"', "Turn 2 of 6, impulse", ":leckie a"),
    "fog_of_war": ('seed=3, opponent="allies"', "Round 2, Japan: combat move", "kwangsi"),
    "carrier_strike": ('seed=3, opponent="japan"', "turn 3, CAP", ""),
    "empire_of_the_sun": ('seed=1, opponent="japan"', "Allies: move units (", "4828"),
}
CELL = """import pacific_widgets as pw
game = pw.new_game("{name}", {arguments})
while "{status}" not in repr(game): game.act(game.suggest())
game"""

with TemporaryDirectory() as folder, chromium() as browser:
    server = Server(folder)
    try:
        for name, (arguments, status, piece) in SHOTS.items():
            notebook = Notebook(
                browser, server, server.write(CELL.format(name=name, arguments=arguments, status=status))
            )
            notebook.run(0)
            table = notebook.table()
            if piece:
                table.click(table.place_of(piece))
            notebook.page.mouse.move(0, 0)
            table.root.screenshot(path=IMAGES / f"{name}.png")
            notebook.close()
    finally:
        server.stop()
