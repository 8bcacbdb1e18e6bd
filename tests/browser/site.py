"""A site's folder on a plain static host, under a sub-path, and a visitor who can reach nothing else."""

import shutil
import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

from playwright.sync_api import expect

from pacific_widgets import games

from .jupyter import PATIENCE, Table

PHONE = {"viewport": {"width": 390, "height": 760}, "has_touch": True, "is_mobile": True}
FIRST_TASK = "#/course/main/01_bombs_away/1"


def teachers_folder(folder):
    """One stage of Truk's course, whose first task is solved by a tap on the dock."""
    folder.mkdir()
    shutil.copy(games.definition("truk_raid").course / "01_bombs_away.toml", folder)
    (folder / "course.toml").write_text('title = "Club <b>night</b>"\n')
    return folder


class _Host(SimpleHTTPRequestHandler):
    def do_GET(self):
        self.server.asked.append(self.path)
        if "/engine/" in self.path:
            self.server.engine_may_load.wait()
        if self.path.startswith("/club/night/"):
            self.path = self.path.removeprefix("/club/night")
            super().do_GET()
        else:
            self.send_error(404)

    def log_message(self, *arguments):
        pass


@contextmanager
def hosted(folder):
    """Gives the server, with its `address`, the paths that it was `asked`, and an Event that holds the engine back."""
    server = ThreadingHTTPServer(("127.0.0.1", 0), partial(_Host, directory=folder))
    server.address, server.asked = f"http://127.0.0.1:{server.server_port}/club/night/", []
    server.engine_may_load = threading.Event()
    server.engine_may_load.set()
    threading.Thread(target=server.serve_forever, daemon=True).start()
    try:
        yield server
    finally:
        server.engine_may_load.set()
        server.shutdown()
        server.server_close()


@contextmanager
def visitor(browser, address, **settings):
    """A page on a new device. An error in it fails the caller, as does a blocked request outside `address`."""
    context, faults = browser.new_context(**settings), []

    def block(route):
        faults.append(route.request.url)
        route.abort()

    context.route(lambda url: not url.startswith(address), block)
    context.on("weberror", lambda error: faults.append(error.error.stack))
    context.set_default_timeout(PATIENCE)
    try:
        yield context.new_page()
    finally:
        context.close()
    assert faults == []


def live_table(page):
    return Table(page, page.locator(".pw.table"))


def tap(table, name):
    table.page.touchscreen.tap(*table.pixel(table.place_of(name)))


def play_truk_to_its_end(table):
    """Every plane goes at the dock, and the ships do nothing."""
    for _ in range(150):
        expect(table.root.locator("[data-part=prompt]")).not_to_contain_text("thinking", timeout=PATIENCE)
        table.settle()
        if table.root.get_by_role("button", name="Post-mortem").count():
            return
        if "send your" in table.text("prompt"):
            table.click(table.place_of("dock"))
        else:
            table.press(table.root.locator(".orders button").first)
    raise AssertionError("The game did not end.")
