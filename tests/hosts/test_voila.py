import sys

import pytest

from . import truk
from .programs import free_port, need_module, running

pytestmark = pytest.mark.slow


def test_a_bare_game_and_a_resolver_answer_in_voila(new_page, outside, tmp_path):
    need_module("voila")
    truk.write_notebook(tmp_path / "raid.ipynb", truk.CELL, 'pw.resolver("truk_raid.damage", markers=6)')
    port = free_port()
    command = [sys.executable, "-m", "voila", "raid.ipynb", "--no-browser", "--Voila.ip=127.0.0.1", f"--port={port}"]
    with running(command, tmp_path, port):
        page = new_page()
        served = page.goto(f"http://127.0.0.1:{port}/").text()
        table = truk.table_on(page)
        truk.strike(table)
        truk.ask_for_a_hint(table)
        truk.roll_a_resolver(page)
    assert truk.autosaved_targets(tmp_path) == {"dock"}
    # Voila's own template links to an icon font, whatever the notebook holds.
    head = served[: served.index("</head>")]
    outside[:] = [url for url in outside if url.replace("%5E", "^") not in head]
