"""Real clicks in real JupyterLab, beside a bare ipywidgets button in the same notebook."""

import statistics
from collections.abc import Callable, Iterator
from tempfile import TemporaryDirectory

from tests.browser.jupyter import Notebook, Server, Table, chromium

from .table import Row, show

CLICKS = 30
LIMIT = 4
BUTTON = """import ipywidgets
button = ipywidgets.Button(description="0")
button.on_click(lambda _: setattr(button, "description", str(int(button.description) + 1)))
button"""
TRUK = """import pacific_widgets as pw
game = pw.new_game("truk_raid", seed=5)
while game.position.state.turn < 5: game.act(game.suggest())
game"""
HEROES = """import pacific_widgets as pw
game = pw.new_game("heroes", scenario="landing", seed=1)
while game.position.state.turn < 3 or "Marines: move or fire" not in game.prompt.text: game.act(game.suggest())
game"""
CARRIER_STRIKE = """import pacific_widgets as pw
game = pw.new_game("carrier_strike", seed=3)
while "turn 3, attackers" not in repr(game): game.act(game.suggest())
game"""
FOG = """import pacific_widgets as pw
game = pw.new_game("fog_of_war", seed=1, opponent="allies")
while "Round 3, Japan: combat move" not in repr(game): game.act(game.suggest())
game"""
EMPIRE = """import pacific_widgets as pw
game = pw.new_game("empire_of_the_sun", scenario="1942", seed=1)
while "move units" not in game.prompt.text: game.act(game.suggest())
game.seat("japan")"""
# From the pointer's release to the first frame after the page has changed. Bokeh repaints on the frame before it.
# A table also notes when the kernel's answer arrives, and when the page has put it in place.
STOPWATCH = """(element, watched) => {
    window.lap = new Promise(resolve => {
        let start, arrived
        addEventListener("pointerup", event => { start = event.timeStamp }, {once: true, capture: true})
        const link = element.table?.link
        if (link) link.receive = (update) => { arrived = performance.now(); delete link.receive; link.receive(update) }
        const observer = new MutationObserver(() => {
            observer.disconnect()
            const placed = performance.now()
            const laps = () => [performance.now() - start, (arrived ?? placed) - start, placed - (arrived ?? placed)]
            const stop = () => requestAnimationFrame(() => setTimeout(() => resolve(laps())))
            const board = element.table && [...Bokeh.index.all_views()].find(v => v.model === element.table.board.plot)
            if (!board) return stop()
            const painted = () => { board.repainted.disconnect(painted); stop() }
            board.repainted.connect(painted)
        })
        observer.observe(element, watched)
    })
}"""
KERNEL_STOPWATCH = """import time
from pacific_widgets.widgets.shell import Shell
spent, handle = [], Shell._handle_msg
def timed(self, data):
    start = time.perf_counter()
    handle(self, data)
    spent.extend([1000 * (time.perf_counter() - start)] * ('"click"' in data))
Shell._handle_msg = timed"""
Lap = tuple[float, float, float]
"""Milliseconds: in all, until the answer arrived, and to put it in place."""


def _time_click(table: Table, point: tuple[float, float]) -> Lap:
    table.hover(point)
    table.page.wait_for_timeout(350)
    table.root.evaluate(STOPWATCH, {"attributeFilter": ["data-serial"]})
    table.page.mouse.click(*table.pixel(point))
    return table.page.evaluate("lap")


def _button_times(notebook: Notebook) -> list[Lap]:
    button, times = notebook.page.locator(".jupyter-button"), []
    for _ in range(CLICKS):
        button.hover()
        notebook.page.wait_for_timeout(100)
        button.evaluate(STOPWATCH, {"childList": True, "characterData": True, "subtree": True})
        button.click()
        times.append(notebook.page.evaluate("lap"))
    return times


def _order_times(notebook: Notebook, table: Table) -> list[Lap]:
    """Each click is an order: rules, autosave, odds for every target, log and repaint."""
    times, targets = [], [table.place_of(unit) for unit in ("dock", "jbb", "af1", "bb1", "af2")]
    for click in range(CLICKS):
        times.append(_time_click(table, targets[click % len(targets)]))
        notebook.python("game.undo()")
    return times


def _is_own_stack(spot: dict[str, str]) -> bool:
    return "Marine" in spot["tip"] or bool(spot["sheet"] and "<div>Japan: " in spot["tip"])


def _is_destination(spot: dict[str, str]) -> bool:
    free_hex = "Click to go" in spot["tip"] and "card" not in spot["tip"]
    return free_hex or bool(spot["sheet"] and "Click to attack" in spot["tip"])


def _pick_and_move(
    notebook: Notebook,
    table: Table,
    stacks: list[tuple[float, float]],
    is_destination: Callable[[dict[str, str]], bool],
) -> list[Lap]:
    times = []
    for click in range(CLICKS // 2):
        times.append(_time_click(table, stacks[click % len(stacks)]))
        if moves := [spot["at"] for spot in table.spots() if is_destination(spot)]:
            times.append(_time_click(table, moves[len(moves) // 2]))
            notebook.python("game.undo()")
        table.settle()
        table.root.evaluate("root => root.table.send({do: 'select', piece: null})")
        table.settle()
    return times


def _stack_times(notebook: Notebook, table: Table) -> list[Lap]:
    """Picking up a stack, which works out its routes, sight and odds, and then giving it an order."""
    stacks = [spot["at"] for spot in table.spots() if spot["piece"] and _is_own_stack(spot)]
    return _pick_and_move(notebook, table, stacks, _is_destination)


def _flight_times(notebook: Notebook, table: Table) -> list[Lap]:
    """Flying all the bombers through a dogfight, which works out every shot on the way."""
    times, (x, y) = [], table.root.evaluate("root => root.table.parts.ruler.origin")
    for click in range(CLICKS):
        times.append(_time_click(table, (x + 9, y + click % 5 - 2)))
        notebook.python("game.undo()")
    return times


def _fleet_times(notebook: Notebook, table: Table) -> list[Lap]:
    """On the whole map: picking up a unit, which finds every hex that it can reach, and then moving it."""
    table.press("Fit")
    ports = [table.place_of(port) for port in ("4017", "3407", "3416")]
    return _pick_and_move(notebook, table, ports, lambda spot: "Click for a" in spot["tip"])


def _quick_clicks_that_arrive(notebook: Notebook, table: Table, gap: int) -> int:
    notebook.python("game.become(pw.new_game('truk_raid', dice=[1] * 5 + [99]).history, True); game.act('done')")
    table.click(table.place_of("fighter"))
    targets = [table.pixel(table.place_of(unit)) for unit in ("cv1", "cv1", "bb2", "dock")]
    for click in range(8):
        table.page.mouse.click(*targets[click % len(targets)])
        table.page.wait_for_timeout(gap)
    table.settle()
    return int(notebook.python("print(len(game.timeline) - 2)"))


def _row(title: str, notebook: Notebook, timed: Callable[[Notebook, Table], list[Lap]]) -> Row:
    """The button is timed in the same notebook, just before."""
    notebook.run(0)
    notebook.run(1)
    notebook.table()
    notebook.python(KERNEL_STOPWATCH)
    floor = statistics.median(lap[0] for lap in _button_times(notebook))
    ours, answered, placing = map(statistics.median, zip(*timed(notebook, notebook.table()), strict=True))
    kernel = float(notebook.python("import statistics; print(statistics.median(spent))"))
    painting = ours - answered - placing
    parts = f"Python {kernel:.0f}, messages {answered - kernel:.0f}, page {placing:.0f}, painting {painting:.0f}"
    measured = f"{ours:.0f} ms to {floor:.0f} ms: {ours / floor:.1f} times ({parts})"
    return Row(f"Click to repaint: {title}", f"within {LIMIT} times a bare button", measured, ours / floor <= LIMIT)


def _manners(notebook: Notebook) -> Iterator[Row]:
    table = notebook.table()
    sent, tips = len(notebook.frames_sent), set()
    for spot in table.spots():
        table.hover(spot["at"])
        tips.add(table.root.locator(".tip").text_content())
    sent = len(notebook.frames_sent) - sent
    yield Row("Hover", "no round trip", f"{sent} messages for {len(tips)} tooltips", sent == 0 < len(tips))
    arrived = sum(_quick_clicks_that_arrive(notebook, table, gap) for gap in (150, 40, 0))
    yield Row("Clicks 150, 40 and 0 ms apart", "none lost", f"{arrived} of 24 arrived", arrived == 24)


def rows() -> Iterator[Row]:
    with TemporaryDirectory() as folder, chromium() as browser:
        server = Server(folder)
        try:
            for title, cell, timed in (
                ("Heroes, the landing", HEROES, _stack_times),
                ("Carrier Strike", CARRIER_STRIKE, _flight_times),
                ("Fog of War, the Pacific", FOG, _stack_times),
                ("Empire of the Sun, 1942", EMPIRE, _fleet_times),
                ("Truk", TRUK, _order_times),
            ):
                notebook = Notebook(browser, server, server.write(BUTTON, cell))
                yield _row(title, notebook, timed)
                if cell == TRUK:
                    yield from _manners(notebook)
                notebook.close()
        finally:
            server.stop()


if __name__ == "__main__":
    show(rows())
