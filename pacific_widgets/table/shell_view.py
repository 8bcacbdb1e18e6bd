"""What every view does, whatever its host: watch the model, carry out requests, and survive failures."""

import logging
from collections.abc import Callable, Collection
from html import escape
from pathlib import Path
from typing import Any
from weakref import WeakMethod

from ..engine.errors import Error, FileError, IllegalAction
from ..files.text import as_path, read_text, write_text
from ..model.parameters import Follower, Strict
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


def notice_of(error: Exception) -> str:
    if isinstance(error, IllegalAction) and error.rule:
        return f"{escape(str(error))} {cite(error.rule, 'Read the rule')}"
    return escape(explain(error))


def watch(model: Strict, names: Collection[str], method: Callable[[], None]) -> Follower:
    """Follow the model without keeping the view alive."""
    reference = WeakMethod(method)

    def changed() -> None:
        if target := reference():
            target()
        else:
            model.remove_follower(follower)

    follower = model.add_follower(names, changed)
    return follower


def file_name(typed: str, suffix: str) -> str:
    if not (name := typed.strip()):
        raise FileError("Give the file a name.")
    return name if name.lower().endswith(suffix) else name + suffix


class ShellView:
    """A request {"do": "undo"} calls `do_undo`, with the request's other keys as arguments."""

    has_board = True

    def __init__(self, served: bool = False) -> None:
        """`served` is for a page that has a link of its own."""
        self._served = served
        self.redraw: Callable[[], None] = lambda: None  # The host puts its own here.
        self.notice = ""  # HTML.
        self._download: dict[str, str] | None = None
        self._written: dict[Path, str] = {}

    def draw(self, live: bool) -> dict[str, Any]:
        raise NotImplementedError

    def foresee(self, piece: str | None) -> dict[str, Any] | None:
        """The parts that selecting this would change, if they can be known without doing it."""
        return None

    def foresee_safely(self, piece: str | None) -> dict[str, Any] | None:
        try:
            return self.foresee(piece)
        except Exception as error:
            _log.error("A view failed", exc_info=error)
            return None

    def is_stale(self, request: str, stage: object) -> bool:
        """Whether a request was aimed at a page that has since changed its meaning."""
        return False

    def changed(self) -> None:
        if not self._served:
            self.notice = ""
        self.redraw()

    def handle(self, request: dict[str, Any]) -> None:
        arguments = dict(request)
        name, stage = arguments.pop("do"), arguments.pop("stage", None)
        self.notice = ""
        try:
            if stage is not None and self.is_stale(name, stage):
                self.notice = "Play had moved on, so that extra click was ignored."
            else:
                getattr(self, f"do_{name}")(**arguments)
        except Exception as error:
            self.notice = notice_of(error)

    def confirm(self, text: str) -> None:
        self.notice = f'<span class="done">{escape(text)}</span>'

    def download(self, name: str, text: str) -> None:
        self._download = {"name": name, "text": text}

    def keep(self, name: str, suffix: str, text: str, is_own: bool = False) -> Path:
        """Write a file beside the notebook. It replaces only its own, or one that is as this view last wrote it."""
        path = as_path(file_name(name, suffix)).absolute()
        if path.exists() and not (is_own or (path in self._written and read_text(path) == self._written[path])):
            raise FileError(f"There is already a file called {path.name}. Give another name.")
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise FileError(f"Cannot write {path}: {error.strerror}.") from None
        write_text(path, text)
        self._written[path] = text
        self.confirm(f"Saved as {file_name(name, suffix)}.")
        return path

    def draw_safely(self, live: bool) -> dict[str, Any]:
        download, self._download = self._download, None
        try:
            parts = self.draw(live)
            news = {"download": Once(download)} if download else {}
            return parts | news | {"notice": self.notice or parts.get("notice", "")}
        except Exception as error:
            return {"notice": escape(f"The table could not be drawn. {explain(error)}")}
