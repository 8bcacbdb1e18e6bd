"""A club night from end to end. binder.sh runs this against a wheel that is installed outside the checkout."""

import subprocess
import threading
from contextlib import contextmanager
from http.client import HTTPConnection
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit

from playwright.sync_api import expect

from ..browser.jupyter import PATIENCE, PYTHON, chromium
from ..browser.site import PHONE, live_table, play_truk_to_its_end, tap, teachers_folder, visitor
from ..browser.test_classroom import loaded, running


class _Proxy(BaseHTTPRequestHandler):
    def do_GET(self):
        behind = HTTPConnection("127.0.0.1", self.server.behind)
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        behind.request(self.command, self.path.removeprefix("/club/night"), body, dict(self.headers))
        answer = behind.getresponse()
        self.send_response(answer.status)
        for name, value in answer.getheaders():
            if name.lower() != "transfer-encoding":
                self.send_header(name, value)
        self.end_headers()
        self.wfile.write(answer.read())
        behind.close()

    do_POST = do_PUT = do_GET

    def log_message(self, *arguments):
        pass


@contextmanager
def under_a_path(port):
    with ThreadingHTTPServer(("127.0.0.1", 0), _Proxy) as server:
        server.behind = port
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/club/night/"
        server.shutdown()


def test_a_learner_solves_a_task_is_seen_on_the_grid_and_takes_a_finished_game_home(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with (
        running(teachers_folder(tmp_path / "lessons"), "--port", "0") as link,
        under_a_path(urlsplit(link).port) as address,
        chromium() as browser,
        visitor(browser, address, **PHONE) as phone,
        visitor(browser, address) as teacher,
    ):
        phone.goto(address)
        phone.get_by_label("Your name").fill("Sam")
        phone.get_by_role("button", name="Join").tap()
        phone.get_by_role("link", name="Start learning").tap()
        tap(loaded(phone), "dock")
        teacher.goto(f"{address}teacher#{urlsplit(link).fragment}")
        expect(teacher.locator("tbody td:nth-child(3)")).to_have_text("★", timeout=PATIENCE)
        teacher.close()

        phone.get_by_role("link", name="Home").tap()
        phone.get_by_text("Play a game").tap()
        phone.get_by_role("link", name="As Allies").first.tap()
        table = live_table(phone)
        play_truk_to_its_end(table)
        result = table.text("prompt")
        table.unfold()
        with phone.expect_download() as download:
            table.button("Save").tap()
        download.value.save_as(tmp_path / "truk.json")
    natively = "import pacific_widgets as pw; game = pw.load('truk.json'); print(game.to_act, game.result)"
    assert subprocess.check_output([PYTHON, "-c", natively], text=True).strip() == f"None {result}"
