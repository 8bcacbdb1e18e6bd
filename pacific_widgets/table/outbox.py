"""What a view has to tell its pages, beyond its parts: a notice, a file to download, or that it has changed."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from html import escape
from typing import Any

from ..engine.errors import Error, IllegalAction
from .markup import cite
from .updates import Once

_log = logging.getLogger("pacific_widgets")
_log.addHandler(logging.NullHandler())


def explain(error: Exception) -> str:
    """A short message for the page. Only our own errors are quoted, since any other might hold a secret."""
    if isinstance(error, Error):
        return str(error)
    _log.error("A view failed", exc_info=error)
    return f"Something went wrong ({type(error).__name__}). The game is as it was."


class Outbox:
    def __init__(self, redraw: Callable[[], None]) -> None:
        self._redraw, self._is_holding = redraw, False
        self.is_behind = False  # A redraw has been held back.
        self._notice = ""  # HTML.
        self._download: dict[str, str] | None = None

    def redraw(self) -> None:
        self.is_behind = self._is_holding
        if not self._is_holding:
            self._redraw()

    @contextmanager
    def holding_redraws(self) -> Iterator[None]:
        self._is_holding = True
        try:
            yield
        finally:
            self._is_holding = False

    def clear(self) -> None:
        self._notice = ""

    def warn(self, text: str) -> None:
        self._notice = escape(text)

    def confirm(self, text: str) -> None:
        self._notice = f'<span class="done">{escape(text)}</span>'

    def report(self, error: Exception) -> None:
        self.warn(explain(error))
        if isinstance(error, IllegalAction) and error.rule:
            self._notice += f" {cite(error.rule, 'Read the rule')}"

    def download(self, name: str, text: str) -> None:
        self._download = {"name": name, "text": text}

    def added_to(self, parts: dict[str, Any]) -> dict[str, Any]:
        """A download is handed over once."""
        download, self._download = self._download, None
        news = {"download": Once(download)} if download else {}
        return parts | news | {"notice": self._notice or parts.get("notice", "")}
