"""Debian's Firefox and WebKit, which Playwright cannot drive, by WebDriver."""

import subprocess
import threading
import time
from contextlib import contextmanager
from socketserver import StreamRequestHandler, ThreadingTCPServer

from ..browser.jupyter import PRESS_MS, SCREEN
from .programs import free_port, needed_module, program, running

PATIENCE_SECONDS = 240  # Python takes long to start in a browser on a busy machine.
# Bokeh draws in shadow trees, which WebDriver's own look-ups do not enter.
_FIND = """const all = (css, root = document) => [
    ...root.querySelectorAll(css),
    ...[...root.querySelectorAll("*")].flatMap(each => each.shadowRoot ? all(css, each.shadowRoot) : []),
]
const table = all(".pw.table")[0]?.table
"""


class _Refusal(StreamRequestHandler):
    def handle(self):
        self.rfile.readline()
        self.wfile.write(b"HTTP/1.1 403 Forbidden\r\nConnection: close\r\n\r\n")


@contextmanager
def _dead_end():
    """A proxy that refuses everything, so that a browser cannot call its makers. Only loopback goes round it."""
    with ThreadingTCPServer(("127.0.0.1", 0), _Refusal) as proxy:
        proxy.daemon_threads = True
        threading.Thread(target=proxy.serve_forever, daemon=True).start()
        address = f"127.0.0.1:{proxy.server_address[1]}"
        try:
            yield {"proxyType": "manual", "httpProxy": address, "sslProxy": address, "noProxy": ["127.0.0.1"]}
        finally:
            proxy.shutdown()


@contextmanager
def _session(command, options, home, **variables):
    port = free_port()
    with _dead_end() as proxy, running([*command, f"--port={port}"], home, port, **variables):
        options.set_capability("proxy", proxy)
        driver = needed_module("selenium.webdriver").Remote(f"http://127.0.0.1:{port}", options=options)
        try:
            driver.set_window_size(SCREEN["width"], SCREEN["height"] + 100)
            yield Window(driver)
        finally:
            driver.quit()


def firefox(home):
    options = needed_module("selenium.webdriver").FirefoxOptions()
    options.binary_location = program("firefox-esr", "install it from Debian")
    options.add_argument("--headless")
    options.set_preference("network.proxy.allow_bypass", False)
    options.set_preference("network.proxy.failover_direct", False)
    options.set_preference("network.dns.disabled", True)
    options.set_preference("network.trr.mode", 5)  # Nor DNS over HTTPS.
    driver = program("geckodriver", "install it from conda-forge")
    return _session([driver, f"--websocket-port={free_port()}", f"--profile-root={home}"], options, home)


@contextmanager
def webkit(home):
    options = needed_module("selenium.webdriver").WebKitGTKOptions()
    driver = program("WebKitWebDriver", "install Debian's webkit2gtk-driver")
    command = [program("Xvfb", "install Debian's xvfb"), "-displayfd", "1", "-screen", "0", "1400x900x24"]
    with subprocess.Popen([*command, "-nolisten", "tcp"], stdout=subprocess.PIPE, text=True) as screen:
        try:
            with _session([driver], options, home, DISPLAY=f":{screen.stdout.readline().strip()}") as window:
                yield window
        finally:
            screen.terminate()


class Window:
    """A page, driven by real pointer events. Its expressions may use `table`, and `all(css)`."""

    def __init__(self, driver):
        self.driver = driver

    def evaluate(self, expression, *arguments):
        return self.driver.execute_script(f"{_FIND}return {expression}", *arguments)

    def wait_for(self, expression, *arguments):
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not (value := self.evaluate(expression, *arguments)):
            assert time.monotonic() < deadline, f"{expression} {arguments}\n{self.evaluate('document.body.innerText')}"
            time.sleep(0.5)
        return value

    def wait_for_text(self, css, words):
        self.wait_for("all(arguments[0]).some(each => each.textContent.includes(arguments[1]))", css, words)

    def wait_for_table(self):
        self.wait_for("table?.root.dataset.serial && !table.link.pending.length")
        self.evaluate("table.playback.skip(), table.board.finishMoving(), null")

    def pixel_of(self, name):
        """The middle of a piece's spot on the board."""
        self.wait_for_table()
        spots = self.evaluate("table.parts.spots")
        outline = next(spot["outline"] for key in ("sheet", "piece") for spot in spots if spot.get(key) == name)
        middle = [sum(axis) / len(axis) for axis in zip(*outline, strict=True)]
        at = self.evaluate("table.board.camera.pixelAt(arguments[0])", middle)
        return round(at["clientX"]), round(at["clientY"])

    def stroke(self, *pixels):
        """A click at one pixel, or a drag through several."""
        actions = needed_module("selenium.webdriver").ActionChains(self.driver, duration=50)
        pointer = actions.w3c_actions.pointer_action
        pointer.move_to_location(*pixels[0]).pointer_down().pause(PRESS_MS / 1000)
        for pixel in pixels[1:]:
            pointer.move_to_location(*pixel)
        pointer.pointer_up()
        actions.perform()

    def press(self, words):
        box = self.wait_for(
            """all("a, button").find(each => each.offsetWidth && each.textContent.includes(arguments[0]))
                ?.getBoundingClientRect().toJSON()""",
            words,
        )
        self.stroke((round(box["x"] + box["width"] / 2), round(box["y"] + box["height"] / 2)))
