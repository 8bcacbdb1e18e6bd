"""Real clicks in real JupyterLab, beside a bare ipywidgets button in the same notebook."""

import statistics
from collections.abc import Iterator
from tempfile import TemporaryDirectory

import pacific_widgets as pw
from tests.browser.jupyter import Notebook, Server, Table, chromium
from tests.helpers import Page

from .table import Row, show

CLICKS = 20
ANSWERS = 60
BUTTON = """import ipywidgets
button = ipywidgets.Button(description="0")
button.on_click(lambda _: setattr(button, "description", str(int(button.description) + 1)))
button"""
CELL = """import pacific_widgets as pw
game = pw.new_game("{name}", scenario="{scenario}", seed=1)
game.undo_rolls = True
while not ({wanted}): game.act(game.suggest())
game.seat(game.to_act)"""
# Each game's largest scenario, and a moment in it at which pieces are picked up and moved.
LARGEST = {
    "Truk": ("truk_raid", "raid", '"Turn 4" in game.status and "Movement" in game.status'),
    "Carrier Strike": ("carrier_strike", "battle", '"turn 3, CAP" in game.status'),
    "Heroes": ("heroes", "landing", 'game.position.state.turn > 2 and "Marines: move or fire" in game.prompt.text'),
    "Fog of War": ("fog_of_war", "pacific", '"Round 3, Japan: combat move" in game.status'),
    "Empire": ("empire_of_the_sun", "1942", '"move units" in game.prompt.text'),
}
# From the pointer's release to the frame after the page has changed, or after the click itself if nothing is watched.
STOPWATCH = """(element, watched) => {
    window.lap = new Promise(resolve => {
        let start
        const stop = () => requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - start)))
        const begin = event => { start = event.timeStamp; if (!watched) stop() }
        addEventListener("pointerup", begin, {once: true, capture: true})
        const observer = new MutationObserver(() => { observer.disconnect(); stop() })
        if (watched) observer.observe(element, watched)
    })
}"""
# Frames in each second for which something is moving, over the first half minute of a playback.
FRAME_RATE = """root => new Promise(resolve => {
    const {playback, board} = root.table, began = performance.now()
    let frames = 0, moving = 0, last = began, wasMoving = false
    requestAnimationFrame(function count(now) {
        if (wasMoving) { frames += 1; moving += now - last }
        last = now
        wasMoving = board.stage.getAnimations({subtree: true}).length > 0
        if (playback.isPlaying && now - began < 30000) requestAnimationFrame(count)
        else resolve(1000 * frames / moving)
    })
})"""
Point = tuple[float, float]


def _rest(table: Table) -> None:
    table.settle()
    table.page.wait_for_function("root => root.table.foresight.isIdle", arg=table.root.element_handle())


def _time_click(table: Table, point: Point, answered: bool) -> float:
    table.root.evaluate("(root, [x, y]) => root.table.board.camera.follow([x, y, x, y], Infinity)", list(point))
    table.hover(point)
    table.page.wait_for_timeout(600)
    _rest(table)
    table.root.evaluate(STOPWATCH, {"attributeFilter": ["data-serial"]} if answered else None)
    table.page.mouse.click(*table.pixel(point))
    return table.page.evaluate("lap")


def _button_time(notebook: Notebook) -> float:
    button, times = notebook.page.locator(".jupyter-button"), []
    for _ in range(CLICKS):
        button.hover()
        notebook.page.wait_for_timeout(100)
        button.evaluate(STOPWATCH, {"childList": True, "characterData": True, "subtree": True})
        button.click()
        times.append(notebook.page.evaluate("lap"))
    return statistics.median(times)


def _destination(table: Table, turn: int) -> Point | None:
    """Another at each turn, so that the page has not been sent the answer before."""
    if places := [spot["at"] for spot in table.spots() if spot.get("orders")]:
        return places[turn % len(places)]
    ruler = table.root.evaluate("root => root.table.parts.ruler")
    return ruler and (ruler["origin"][0] - 4 - turn / 7, ruler["origin"][1] + turn % 3 - 1)


def _pick_and_move(notebook: Notebook, table: Table) -> tuple[list[float], list[float], int]:
    """The times to pick up and to have an order confirmed, and how many pick-ups had to wait for the kernel."""
    picks, orders, waits = [], [], 0
    pieces = [spot for spot in table.spots() if spot["piece"] and not spot.get("orders")]
    for turn in range(CLICKS):
        spot = pieces[turn % len(pieces)]
        picks.append(_time_click(table, spot["at"], answered=False))
        waits += not table.root.evaluate(
            "(root, piece) => Boolean(root.table.foresight.known.get(piece))", spot["piece"]
        )
        table.settle()
        if point := _destination(table, turn):
            before = notebook.python("print(game.revision)")
            lap = _time_click(table, point, answered=True)
            if notebook.python("print(game.revision)") != before:
                orders.append(lap)
                notebook.python("game.undo()")
        table.root.evaluate("root => root.table.send({do: 'select', piece: null})")
        table.settle()
    return picks, orders, waits


def _frame_rate(notebook: Notebook, table: Table) -> float:
    table.root.evaluate("root => root.table.board.open()")
    notebook.python("for _ in range(25): game.to_act and game.act(game.suggest())")
    table.page.wait_for_function("root => root.table.playback.isPlaying", arg=table.root.element_handle())
    table.page.wait_for_timeout(500)
    return table.root.evaluate(FRAME_RATE)


def _answer_row(title: str, name: str, scenario: str) -> Row:
    game = pw.new_game(name, scenario=scenario, seed=1, opponent="japan")
    page, answers, plain, ahead = Page(game), [], [], []
    while game.to_act and len(answers) < ANSWERS:
        page.send("order", text=game.suggest())
        answers.append(page.sizes[-1] / 1000)
        plain.append(len(page.traffic[-1].encode()) / 1000)
        page.sizes.clear()
        for piece in list(dict.fromkeys(spot["piece"] for spot in page.parts["spots"] if "piece" in spot))[:60]:
            page.foresee(piece)
        ahead.append(sum(page.sizes) / 1000)
    size, inflated, later = map(statistics.median, (answers, plain, ahead))
    measured = f"{size:.1f} kB ({inflated:.0f} inflated), then {later:.0f} kB sent ahead"
    return Row(f"An answer: {title}", "a median under 10 kB", measured, size < 10)


def _game_rows(title: str, notebook: Notebook) -> Iterator[Row]:
    """The button is timed in the same notebook, just before."""
    notebook.run(0)
    notebook.run(1)
    table = notebook.table()
    floor = _button_time(notebook)
    table.reveal()
    picks, orders, waits = _pick_and_move(notebook, table)
    pick, order = statistics.median(picks), statistics.median(orders)
    measured = f"{pick:.0f} ms to {floor:.0f} ms: {pick / floor:.1f} times; {waits} of {len(picks)} waited"
    yield Row(f"Picking up: {title}", "within 1 times a bare button", measured, pick <= floor and not waits)
    measured = f"{order:.0f} ms to {floor:.0f} ms: {order / floor:.1f} times"
    yield Row(f"An order confirmed: {title}", "within 2 times a bare button", measured, order <= 2 * floor)
    rate = _frame_rate(notebook, table)
    yield Row(f"Animation: {title}", "50 frames a second, with no GPU", f"{rate:.0f}", rate >= 50)


def rows() -> Iterator[Row]:
    with TemporaryDirectory() as folder, chromium() as browser:
        server = Server(folder)
        try:
            for title, (name, scenario, wanted) in LARGEST.items():
                cell = CELL.format(name=name, scenario=scenario, wanted=wanted)
                notebook = Notebook(browser, server, server.write(BUTTON, cell))
                yield from _game_rows(title, notebook)
                notebook.close()
                yield _answer_row(title, name, scenario)
        finally:
            server.stop()


if __name__ == "__main__":
    show(rows())
