"""A Jupyter comm for each page that shows a view. frontend/notebook.js opens it, where the front end allows."""

import secrets
from collections.abc import Callable
from contextlib import redirect_stdout
from functools import cache, partial
from io import StringIO
from typing import Any, NamedTuple
from weakref import WeakValueDictionary

import msgspec
from comm import get_comm_manager
from IPython import get_ipython

from ..table.conversation import Conversation
from .outputs import free_output, show_printed

# JupyterLab serves each target from a thread of the kernel, so a new kernel must not be taken for the old.
_TARGET = f"pacific_widgets.{secrets.token_hex(8)}"
_views: "WeakValueDictionary[str, DirectLines]" = WeakValueDictionary()


class _Line(NamedTuple):
    comm: Any
    output: str  # The id of the Bokeh model at its root.


class DirectLines:
    """All the lines of one view. `on_cleared` is told of each of its outputs that has gone for good."""

    def __init__(self, conversation: Conversation, on_cleared: Callable[[str], None]) -> None:
        self._conversation, self._on_cleared = conversation, on_cleared
        self._lines: dict[str, _Line] = {}
        self._cleared: set[str] = set()
        name = secrets.token_hex(8)
        _views[name] = self
        self.address = f"{_TARGET} {name}"
        _listen()

    def send(self, text: str) -> bool:
        """Whether the page that it is for has a line."""
        line = self._lines.get(text[: text.index(" ")])
        if line:
            line.comm.send({"text": text})
        return line is not None

    def add(self, page: str, output: str, comm: Any) -> None:
        self._lines[page] = _Line(comm, output)
        comm.on_msg(partial(self._receive, page, output))

    def close(self, output: str) -> None:
        for page, line in list(self._lines.items()):
            if line.output == output:
                self._hang_up(page)

    def _hang_up(self, page: str) -> None:
        self._conversation.forget_page(page)
        if line := self._lines.pop(page, None):
            line.comm.on_msg(None)
            line.comm.close()

    def _receive(self, page: str, output: str, message: dict[str, Any]) -> None:
        text = message["content"]["data"]["text"]
        said = msgspec.json.decode(text)
        if said.get("leaving"):
            self._leave(page, output, said.get("cleared", False))
        elif "requests" in said and any(request["do"] != "hello" for _, request in said["requests"]):
            with redirect_stdout(StringIO()) as printed:  # By the user's watchers.
                self._conversation.receive(text)
            show_printed(output, printed.getvalue())
        else:
            self._conversation.receive(text)

    def _leave(self, page: str, output: str, cleared: bool) -> None:
        self._hang_up(page)
        if cleared:
            self._cleared.add(output)
            self._on_cleared(output)
            self._conversation.call_roll()
        self.free_cleared()

    def free_cleared(self) -> None:
        """A copy of the cell, or another tab, may still show an output that has been cleared here."""
        for output in list(self._cleared):
            pages = [page for page, line in list(self._lines.items()) if line.output == output]
            if not any(map(self._conversation.is_listening, pages)):
                self._cleared.discard(output)
                free_output(output)


@cache
def _listen() -> None:
    get_comm_manager().register_target(_TARGET, _connect)
    if shell := get_ipython():
        shell.events.register("pre_run_cell", _free_cleared)


def _free_cleared(_: object) -> None:
    """A closed tab is known only by its silence, which takes time."""
    for lines in list(_views.values()):
        lines.free_cleared()


def _connect(comm: Any, message: dict[str, Any]) -> None:
    asked = message["content"]["data"]
    if lines := _views.get(asked["view"]):
        lines.add(asked["page"], asked["output"], comm)
    else:
        comm.close()
