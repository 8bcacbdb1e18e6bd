"""A view's frame in the page, and the messages between the two.

The page numbers its requests and repeats them until they are acknowledged, so none is lost or done twice. Each answer
is one message that holds only what changed.
"""

from functools import partial
from threading import RLock
from typing import Any, ClassVar

import msgspec
import param
from panel.custom import Child, JSComponent
from panel.models.esm import ESMEvent

from ..table.markup import static
from ..table.shell_view import ShellView
from ..table.updates import changes
from .board import Board
from .notebook import Live, load

_SCRIPTS = "link.js", "helpers.js", "rules.js", "regions.js", "lesson.js"


class Shell(Live, JSComponent):
    first = param.String(doc="What to show until the kernel answers.")

    _esm = static(*_SCRIPTS, "plain.js")
    _stylesheets: ClassVar[list[str]] = [static("common.css", "controls.css", "plain.css")]

    def __init__(self, subject: Any, view: ShellView) -> None:
        super().__init__(sizing_mode="stretch_width", margin=0)
        self.subject, self._view = subject, view
        self._turn = RLock()
        self._done: dict[str, int] = {}
        self._sent: dict[str, Any] = {}
        self._built_for: dict[str, Any] = {}
        self._serial = 0
        self._answering = self._behind = False

    def _get_model(self, doc: Any, *args: Any, **kwargs: Any) -> Any:
        with param.parameterized.discard_events(self):
            self.first = msgspec.json.encode(changes({}, self._view.draw_safely(False))).decode()
        model = super()._get_model(doc, *args, **kwargs)
        self._built_for[model.id] = doc
        return model

    def _send_msg(self, data: str) -> None:
        super()._send_msg(data)
        # jupyter_bokeh moves a model into a document of its own, which Panel's messages do not follow.
        for model, _ in list(self._models.values()):
            if model.document not in (None, self._built_for[model.id]):
                model.document.callbacks.send_event(ESMEvent(model=model, data=data))

    def _cleanup(self, root: Any = None) -> None:
        super()._cleanup(root)
        if not self._models:
            self._done.clear()

    def _handle_msg(self, data: str) -> None:
        message = msgspec.json.decode(data)
        page = message["page"]
        with self._turn:
            self._answering = True
            try:
                for number, request in message["requests"]:
                    if number > self._done.get(page, 0):
                        self._done[page] = number
                        if request["do"] == "hello":
                            self._sent = {}
                        elif request["do"] != "ping":
                            self._view.handle(request)
            finally:
                self._answering = False
            self._send_changes(answering=True)
        if self._behind:
            self.refresh()

    def refresh(self) -> None:
        """It never waits, since its caller may hold the game's lock: whoever has the turn sends once more instead."""
        self._behind = True
        while self._behind and not self._answering and self._turn.acquire(blocking=False):
            try:
                self._send_changes(answering=False)
            finally:
                self._turn.release()

    def _send_changes(self, answering: bool) -> None:
        """Unasked, an empty message is not sent: it would tell of a secret order."""
        self._behind = False
        if not self._done:  # No page is listening.
            return
        whole = not self._sent
        update = changes(self._sent, self._view.draw_safely(True))
        if answering or any(update.values()):
            self._serial += 1
            update |= {"serial": self._serial, "whole": whole, "done": self._done}
            self._send_msg(msgspec.json.encode(update).decode())


class BoardShell(Shell):
    board = Child()

    _esm = static(*_SCRIPTS, "board.js", "rulers.js", "pointer.js", "table.js")
    _stylesheets: ClassVar[list[str]] = [static("common.css", "controls.css", "table.css")]

    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        self.board = Board()


def hosted(view: ShellView, subject: Any, document: Any = None) -> Shell:
    """A view as a Panel object. `document` is that of a page which has a link of its own."""
    if document is None:
        load()
    shell = (BoardShell if view.has_board else Shell)(subject, view)
    # A served document may be touched only on its own turn of the server's loop.
    view.redraw = shell.refresh if document is None else partial(document.add_next_tick_callback, shell.refresh)
    return shell
