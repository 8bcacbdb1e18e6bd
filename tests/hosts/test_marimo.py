import sys
from textwrap import indent

import pytest
from playwright.sync_api import expect

from . import truk
from .programs import free_port, need_module, running

pytestmark = pytest.mark.slow
NOTEBOOK = f"""import marimo

app = marimo.App()


@app.cell
def _():
{indent(truk.CELL, "    ")}
    return (pw,)


@app.cell
def _(pw):
    pw.resolver("truk_raid.damage", markers=6)
    return
"""
SETTINGS = "[runtime]\nauto_instantiate = true\n"


def test_a_bare_game_answers_in_marimo_and_is_offered_again_when_its_cell_is_run_again(new_page, tmp_path):
    need_module("marimo")
    (tmp_path / "raid.py").write_text(NOTEBOOK)
    (tmp_path / ".marimo.toml").write_text(SETTINGS)
    port = free_port()
    command = [sys.executable, "-m", "marimo", "edit", "raid.py", "--headless", "--skip-update-check"]
    with running([*command, "--token-password=test", "--host=127.0.0.1", f"--port={port}"], tmp_path, port):
        page = new_page()
        page.goto(f"http://127.0.0.1:{port}/?access_token=test")
        table = truk.table_on(page)
        output = page.locator(".output-area").first
        assert output.evaluate("area => area.scrollHeight - area.clientHeight") == 0, "marimo cuts the table off"
        truk.strike(table)
        truk.ask_for_a_hint(table)
        truk.roll_a_resolver(page)
        assert truk.autosaved_targets(tmp_path) == {"dock"}

        page.locator(".cm-content").first.press("Control+Enter")
        expect(table.button("Resume")).to_be_visible()
        table.reveal()
        table.press("Resume")
        truk.expect_in_log(table, truk.STRIKE)
        table.order("done")  # marimo has shortcuts that are single letters.
        expect(table.root.locator("[data-part=prompt]")).to_contain_text("Japan")
