import subprocess
from urllib.parse import urlsplit

import pytest

from ..browser.jupyter import SCREEN, chromium, find_chromium
from .programs import missing, program

PATIENCE = 120_000  # A page's first load waits for a server and a kernel to start.


@pytest.fixture(scope="package")
def browser():
    if not find_chromium():
        missing("Chromium was not found; install it, or set CHROMIUM.")
    with chromium() as running:
        yield running


@pytest.fixture
def outside():
    """What pages have asked of other hosts. It is all refused, and none may be left when the test ends."""
    asked = []
    yield asked
    assert asked == []


@pytest.fixture
def new_page(browser, outside):
    """Opens a page in Chromium for another visitor, with cookies of its own."""
    contexts = []

    def refuse(route):
        outside.append(route.request.url)
        route.abort()

    def new():
        contexts.append(context := browser.new_context(viewport=SCREEN, ignore_https_errors=True))
        context.set_default_timeout(PATIENCE)
        context.route(lambda url: urlsplit(url).hostname not in ("127.0.0.1", None), refuse)
        return context.new_page()

    yield new
    for context in contexts:
        context.close()


@pytest.fixture(scope="package")
def certificate(tmp_path_factory):
    """A self-signed certificate and its key, in one file."""
    file = tmp_path_factory.mktemp("certificate") / "loopback.pem"
    command = [program("openssl", "install it"), "req", "-x509", "-newkey", "rsa:2048", "-nodes", "-days", "1"]
    subprocess.run([*command, "-subj", "/CN=127.0.0.1", "-keyout", file, "-out", file], check=True, capture_output=True)
    return file
