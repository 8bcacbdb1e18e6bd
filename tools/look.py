"""Open a live table in Chromium with no Jupyter, to look at it or to click it. It starts in a few seconds.

with looking(pw.new_game("heroes", opponent="japan"), width=390, height=800, dark=True) as table:
    table.click(table.place_of(":a b"))
    table.page.screenshot(path="heroes.png")
"""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from tempfile import TemporaryDirectory
from typing import Any

from tests.browser.jupyter import Table, chromium
from tests.browser.served import opened


@contextmanager
def looking(subject: Any, width: int = 1040, height: int = 768, **settings: Any) -> Iterator[Table]:
    """`subject` is a game, a seat or a lesson. The default size is a notebook's cell on a small laptop."""
    with TemporaryDirectory() as autosaves, chromium() as browser:
        os.environ["PACIFIC_WIDGETS_AUTOSAVE"] = autosaves
        with opened(browser, subject, width, height, **settings) as table:
            yield table
