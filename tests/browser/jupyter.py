"""Real JupyterLab in real Chromium, with every outside request blocked. The benchmarks use this too."""

import json
import os
import re
import secrets
import shutil
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlsplit

import nbformat
from playwright.sync_api import expect, sync_playwright

PREFIX = "/user/learner/"  # As on Binder.
PYTHON = os.environ.get("PACIFIC_WIDGETS_PYTHON", sys.executable)  # Set it to test a copy installed elsewhere.
SCREEN = {"width": 1366, "height": 768}
PATIENCE = 40_000
PRESS_MS, DOUBLE_CLICK_MS, KEY_MS = 100, 400, 60  # As slow as hands are.
expect.set_options(timeout=20_000)


def find_chromium():
    """The headless shell has no windows to dress, and so takes a third less time."""
    names = [os.environ.get("CHROMIUM", ""), "chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"]
    return next(filter(None, map(shutil.which, names)), None)


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_chromium(), args=["--disable-gpu"])
        try:
            yield browser
        finally:
            browser.close()


class Server:
    """A Jupyter server with its own settings and an empty trust database."""

    def __init__(self, folder):
        self.root, home = Path(folder) / "notebooks", Path(folder) / "jupyter"
        self.root.mkdir(parents=True, exist_ok=True)
        self.token = secrets.token_hex(16)
        environment = os.environ | {f"JUPYTER_{kind}_DIR": str(home / kind) for kind in ("CONFIG", "DATA", "RUNTIME")}
        environment.pop("PACIFIC_WIDGETS_AUTOSAVE", None)
        settings = home / "CONFIG/lab/user-settings/@jupyterlab/apputils-extension"
        settings.mkdir(parents=True, exist_ok=True)
        (settings / "notification.jupyterlab-settings").write_text('{"fetchNews": "false", "checkForUpdates": false}')
        arguments = [
            *("--no-browser", "--allow-root", "--ip=127.0.0.1", "--port=0", f"--ServerApp.base_url={PREFIX}"),
            *(f"--ServerApp.root_dir={self.root}", f"--IdentityProvider.token={self.token}"),
            *("--LabApp.expose_app_in_browser=True", "--JupyterNotebookApp.expose_app_in_browser=True"),
            "--LabApp.extension_manager=readonly",
        ]
        self.log = Path(folder) / "server.log"
        with self.log.open("w") as log:
            command = [PYTHON, "-m", "jupyterlab", *arguments]
            self.process = subprocess.Popen(command, env=environment, cwd=self.root, stdout=log, stderr=log)
        self.url = self._wait_for_url(home / "RUNTIME")

    def _wait_for_url(self, runtime):
        for _ in range(600):
            for info in runtime.glob("jpserver-*.json"):
                if text := info.read_text():
                    return json.loads(text)["url"]
            if self.process.poll() is not None:
                break
            time.sleep(0.1)
        self.stop()
        raise RuntimeError(f"JupyterLab did not start:\n{self.log.read_text()}")

    def stop(self):
        self.process.terminate()
        self.process.wait(30)

    def write(self, *cells):
        """A new notebook in a folder of its own, so that it has its own autosaves."""
        path = Path(secrets.token_hex(4)) / "test.ipynb"
        (self.root / path).parent.mkdir()
        notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(cell) for cell in cells])
        notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3", "language": "python"}
        nbformat.write(notebook, self.root / path)
        return path.as_posix()


class Notebook:
    """One notebook open in JupyterLab, or in Notebook 7."""

    def __init__(self, browser, server, path, front_end="lab"):
        self.server, self.path = server, path
        self.context = browser.new_context(viewport=SCREEN)
        self.outside, self.frames_sent = [], []
        self.context.route(lambda url: urlsplit(url).hostname not in ("127.0.0.1", None), self._block)
        self.page = self.context.new_page()
        self.page.set_default_timeout(PATIENCE)
        self.page.on("websocket", lambda socket: socket.on("framesent", lambda frame: self.frames_sent.append(frame)))
        place = f"lab/workspaces/{secrets.token_hex(4)}/tree" if front_end == "lab" else "notebooks"
        self.page.goto(f"{server.url}{place}/{path}?token={server.token}")
        self.wait_for_kernel()

    def _block(self, route):
        self.outside.append(route.request.url)
        route.abort()

    def wait_for_kernel(self):
        self.page.wait_for_function(
            "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel?.status === 'idle'"
        )
        self.page.locator("#jupyterlab-splash").wait_for(state="detached")

    def command(self, name, **arguments):
        self.page.evaluate(
            "async ([name, args]) => { await jupyterapp.commands.execute(name, args) }", [name, arguments]
        )

    def session(self, call):
        self.page.evaluate(f"async () => {{ await jupyterapp.shell.currentWidget.sessionContext.{call} }}")

    def run(self, index):
        self.page.evaluate("index => { jupyterapp.shell.currentWidget.content.activeCellIndex = index }", index)
        self.command("notebook:run-cell")

    def python(self, code):
        """Run code in the notebook's kernel, and give what it prints."""
        return self.page.evaluate(
            """async code => {
                const run = jupyterapp.shell.currentWidget.sessionContext.session.kernel.requestExecute({code})
                let text = ""
                run.onIOPub = ({content}) => { text += content.text ?? content.traceback?.join("\\n") ?? "" }
                await run.done
                return text.trim()
            }""",
            code,
        )

    def table(self, index=0):
        return Table(self.page, self.page.locator(".pw.table").nth(index))

    def close(self):
        self.session("shutdown()")
        self.context.close()


class Table:
    """A table on the page, driven by real pointer events."""

    def __init__(self, page, root, live=True):
        self.page, self.root = page, root
        if live:
            expect(root).to_have_attribute("data-serial", re.compile(r"\d"), timeout=PATIENCE)
        self.reveal()

    def reveal(self):
        self.root.evaluate("root => root.scrollIntoView({block: 'center'})")
        self.page.wait_for_timeout(300)

    def settle(self, skipping=True):
        """Wait for the kernel's answer, and skip to the end of any playback."""
        self._wait_for_answer()
        if skipping:
            self.root.evaluate(
                """({table}) => {
                    table.playback.skip()
                    table.board.finishMoving()
                    return table.hovering && new Promise(requestAnimationFrame)
                }"""
            )

    def _wait_for_answer(self):
        self.root.evaluate(
            """root => new Promise((resolve, reject) => {
                setTimeout(() => reject(new Error("the kernel did not answer")), 30000)
                const {link, repeats} = root.table, isBusy = () => link.pending.length || repeats.queued
                const check = () => isBusy() ? setTimeout(check, 5) : requestAnimationFrame(resolve)
                check()
            })"""
        )

    def text(self, part):
        return self.root.locator(f"[data-part={part}]").text_content()

    def pixel(self, point):
        at = self.root.evaluate("(root, point) => root.table.board.camera.pixelAt(point)", list(point))
        return at["clientX"], at["clientY"]

    def spots(self):
        """The places that answer the pointer, each with its middle as `at`."""
        spots = self.root.evaluate("root => root.table.parts.spots")
        for spot in spots:
            spot |= {"piece": spot.get("piece"), "sheet": spot.get("sheet")}
            spot["active"] = bool(spot["piece"] or spot.get("orders"))
            spot["at"] = tuple(sum(axis) / len(axis) for axis in zip(*spot["outline"], strict=True))
        return spots

    def place_of(self, name):
        spots = self.spots()
        return next(spot["at"] for key in ("sheet", "piece") for spot in spots if spot[key] == name)

    def hover(self, point):
        self.page.mouse.move(*self.pixel(point))

    def click(self, point):
        self.click_pixel(*self.pixel(point))

    def click_pixel(self, x, y):
        self._wait_out_double_click(x, y)
        self.page.mouse.click(x, y, delay=PRESS_MS)
        self.settle()

    def _wait_out_double_click(self, x, y):
        """Another press on the same place, this soon, would be the second half of one."""
        self.root.evaluate(
            """(root, [x, y]) => {
                const {repeats} = root.table, {pixel, time} = repeats.last ?? {}
                const lasts = repeats.lastsFor(root.getRootNode().elementFromPoint(x, y)?.closest("button"))
                const near = pixel && Math.hypot(pixel[0] - x, pixel[1] - y) < 25
                return near && new Promise(resolve => setTimeout(resolve, time + lasts + 20 - performance.now()))
            }""",
            [x, y],
        )

    def click_repeatedly(self, target, times=2, apart_ms=DOUBLE_CLICK_MS):
        """By default, a slow double click. `target` is a locator, or a point on the board."""
        x, y = self.pixel(target) if isinstance(target, tuple) else middle_of(target)
        self._wait_out_double_click(x, y)
        click_repeatedly(self.page, (x, y), times, apart_ms)
        self.settle()

    def drag(self, start, end):
        self.hover(start)
        self.page.mouse.down()
        self.page.mouse.move(*self.pixel(end), steps=4)
        self.page.mouse.up()
        self.settle()

    def button(self, label):
        return self.root.locator("button:visible").filter(has_text=label).first

    def press(self, button):
        """`button` is a locator, or words on a button."""
        button = self.button(button) if isinstance(button, str) else button
        self._wait_out_double_click(*middle_of(button))
        button.click(delay=PRESS_MS)
        self.settle()

    def unfold(self):
        """Show the typed order, the note, Save and Load."""
        if self.root.locator("[data-fold=more]").get_attribute("aria-expanded") == "false":
            self.press(self.root.locator("[data-fold=more]"))

    def type(self, label, text):
        self.root.get_by_label(label).press_sequentially(text, delay=KEY_MS)
        self.settle()

    def order(self, text):
        self.unfold()
        self.type("Type an order", f"{text}\n")


def middle_of(locator):
    locator.scroll_into_view_if_needed()
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def click_repeatedly(page, pixel, times=2, apart_ms=DOUBLE_CLICK_MS):
    """The clicks are counted, as a system counts them."""
    page.mouse.move(*pixel)
    for count in range(1, times + 1):
        if count > 1:
            page.wait_for_timeout(apart_ms - PRESS_MS)
        page.mouse.down(click_count=count)
        page.wait_for_timeout(PRESS_MS)
        page.mouse.up(click_count=count)
