"""The smallest game, and its first order, as every host is asked to play them."""

import nbformat
from playwright.sync_api import expect

import pacific_widgets as pw

from ..browser.jupyter import Table

CELL = 'import pacific_widgets as pw\ngame = pw.new_game("truk_raid", seed=1)\ngame'
STRIKE = "Allied planes fly to attack the docked carrier"


def write_notebook(path, *cells):
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(cell) for cell in cells])
    notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3", "language": "python"}
    nbformat.write(notebook, path)


def table_on(page):
    page.locator(".pw.table[data-serial]").wait_for()
    return Table(page, page.locator(".pw.table"))


def expect_in_log(table, words):
    expect(table.root.locator(".log")).to_contain_text(words)


def strike(table):
    table.click(table.place_of("dock"))
    expect_in_log(table, STRIKE)


def ask_for_a_hint(table):
    """It is worked out on another thread, and sent unasked."""
    table.press("Hint")
    expect(table.root.locator(".hints")).to_contain_text("Finish assigning planes")


def roll_a_resolver(page):
    page.get_by_placeholder("your own faces").press_sequentially("32\n")
    expect(page.locator(".outcome")).to_have_text("Columns crossed off: 2")


def autosaved_targets(folder):
    [save] = folder.glob(".pacific_widgets/**/truk_raid-*.json")
    return {event.target for event in pw.load(save).log if event.side == "allies" and event.target}
