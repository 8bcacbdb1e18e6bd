"""A site's first picture and first order, beside a bare start of Pyodide, each in a new browser with nothing cached."""

import json
import statistics
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple
from unittest.mock import patch

import psutil

import pacific_widgets as pw
from pacific_widgets import games
from pacific_widgets.publishing.site import engine
from pacific_widgets.publishing.site.parts import pyodide_files
from pacific_widgets.publishing.site.routes import COURSE, route
from tests.browser.jupyter import chromium
from tests.browser.site import hosted

from .table import Row, show

RUNS = 3
GAMES = ("truk_raid", "fog_of_war")  # The smallest course, and the largest.
_PYODIDE = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "pyodide-lock.json", "python_stdlib.zip")
_BARE_PAGE = '<script>new Worker("bare.js", {type: "module"}).onmessage = () => (window.started = true)</script>'
_BARE_WORKER = 'import {loadPyodide} from "./pyodide.mjs"\npostMessage((await loadPyodide()).runPython("1"))'
_PATIENCE_MS = 300_000


class Cost(NamedTuple):
    seconds: float
    processor: float  # Of all the browser's processes.
    size: float


class Stage(NamedTuple):
    reach: Callable[[Any], object]
    needed: Callable[[Path], bool]  # Other files may be on their way by then, but nothing waits for them.


def _processor_seconds() -> float:
    total = 0.0
    for child in psutil.Process().children(recursive=True):
        with suppress(psutil.Error):
            total += sum(child.cpu_times()[:2]) if "chrom" in child.name() else 0
    return total


def _visit(folder: Path, link: str, *stages: Stage) -> list[Cost]:
    """What has been spent by the end of each stage."""
    with hosted(folder) as server, chromium() as browser:
        page, costs = browser.new_page(), []
        page.set_default_timeout(_PATIENCE_MS)
        requests: list[Any] = []
        page.on("request", lambda request: requests.append(request))
        page.evaluate("new Promise(requestAnimationFrame)")
        start, spent = time.perf_counter(), _processor_seconds()
        # The offline copy, which is made once the engine has started, is not needed for an order.
        page.add_init_script("delete Navigator.prototype.serviceWorker")
        page.goto(server.address + link, wait_until="commit")
        for reach, needed in stages:
            reach(page)
            seconds, processor = time.perf_counter() - start, _processor_seconds() - spent
            files = {folder / (path.removeprefix("/club/night/") or "index.html") for path in server.asked}
            imported = {each.url.rpartition("/")[2] for each in requests if each.resource_type == "xhr"}
            waited_for = (file for file in files if file.is_file() and (needed(file) or file.name in imported))
            costs.append(Cost(seconds, processor, sum(file.stat().st_size for file in waited_for)))
        return costs


def _bare(folder: Path) -> Cost:
    started = Stage(lambda page: page.wait_for_function("window.started", polling=20), lambda file: True)
    return _visit(folder, "", started)[0]


def _first_task(folder: Path, game: str) -> list[Cost]:
    """The first order of the solution is given as soon as the picture shows."""
    course = pw.course(game)
    step = min(course.lessons[0].compiled.goals)
    order = str(course.lessons[0].steps[step].task.solution[0])

    def picture(page: Any) -> None:
        page.wait_for_function("() => document.querySelector('.pw.table .goal')", polling=20)

    def answer(page: Any) -> None:
        page.evaluate("text => { site.table.link.send({do: 'order', text}); return site.table.link.answered() }", order)

    link = f"#/{route(COURSE, game, course.stems[0], step + 1)}"
    (manifest,) = folder.glob("engine/*/parts.json")
    prefetched = set(json.loads(manifest.read_text())["later"].values()) - {game}
    return _visit(
        folder,
        link,
        Stage(picture, lambda file: file.parent != manifest.parent),
        Stage(answer, lambda file: file.stem not in prefetched),
    )


def _median(costs: Iterable[Cost]) -> Cost:
    return Cost(*map(statistics.median, zip(*costs, strict=True)))


def _site_rows(label: str, visits: list[list[Cost]], bare: Cost) -> Iterator[Row]:
    picture, order = map(_median, zip(*visits, strict=True))
    ratio = order.seconds / bare.seconds
    measured = (
        f"{order.seconds:.1f} s to {bare.seconds:.1f} s: {ratio:.2f} times, "
        f"or {order.processor / bare.processor:.2f} in processor time; {order.size / 1e6:.1f} MB"
    )
    yield Row(
        f"A site's first picture: {label}",
        "under 500 kB",
        f"{picture.seconds:.1f} s, {picture.size / 1e3:.0f} kB",
        picture.size < 500_000,
    )
    target = "within 1.5 times a bare Pyodide start, and under 9 MB"
    yield Row(f"A site's first order: {label}", target, measured, ratio <= 1.5 and order.size < 9_000_000)


def rows() -> Iterator[Row]:
    with TemporaryDirectory() as scratch:
        sites = {}
        for game in GAMES:
            title = games.definition(game).title
            sites[title] = pw.site(Path(scratch, game), game, report=lambda _: None), game
            with patch.object(engine, "_compile", return_value=False):
                built = pw.site(Path(scratch, f"{game}_sources"), game, report=lambda _: None)
            sites[f"{title}, built without Node.js"] = built, game
        (peer := Path(scratch, "bare")).mkdir()
        pages = {"index.html": _BARE_PAGE.encode(), "bare.js": _BARE_WORKER.encode()}
        for name, data in (pyodide_files(*_PYODIDE) | pages).items():
            (peer / name).write_bytes(data)
        rounds = [(_bare(peer), {label: _first_task(*site) for label, site in sites.items()}) for _ in range(RUNS)]
    bare = _median(cost for cost, _ in rounds)
    for label in sites:
        yield from _site_rows(label, [visits[label] for _, visits in rounds], bare)


if __name__ == "__main__":
    show(rows())
