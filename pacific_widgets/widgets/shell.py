"""A view's frame in the page, as a Panel component that carries its messages."""

from functools import partial
from typing import Any, ClassVar

import param
from panel.custom import Child, JSComponent
from panel.models.esm import ESMEvent

from ..table.conversation import Conversation
from ..table.frontend import TABLE_STYLES, bundle, static
from ..table.shell_view import ShellView
from . import marimo_host
from .board import Board
from .direct_lines import DirectLines
from .notebook import Live, listening_clock, load, outputs_cleared, running_request
from .outputs import free_output, send_through_marimo


class Shell(Live, JSComponent):
    first = param.String(doc="What to show until the kernel answers.")
    address = param.String(doc="Where a page in a notebook can open a line of its own.")

    _esm = bundle("plain.js")
    _stylesheets: ClassVar[list[str]] = [static("common.css", "controls.css", "plain.css")]

    def __init__(self, subject: Any, view: ShellView, served: bool = False, **layout: Any) -> None:
        super().__init__(**{"sizing_mode": "stretch_width", "margin": 0} | layout)
        self.subject, self._view = subject, view
        self.conversation = Conversation(view, lambda text: self._send_msg(text), None if served else listening_clock())
        self._shown_by: dict[str, str | None] = {}  # For each output, the run of a cell that made it.
        self._lines = DirectLines(self.conversation, lambda output: outputs_cleared(self._shown_by.get(output)))
        self.address = self._lines.address
        self._built_for: dict[str, Any] = {}
        self._relay = marimo_host.relay(self._send_through_marimo, self._free) if marimo_host.is_running() else None

    def _get_model(self, doc: Any, root: Any = None, *args: Any, **kwargs: Any) -> Any:
        with param.parameterized.discard_events(self):
            self.first = self.conversation.first_frame()
        model = super()._get_model(doc, root, *args, **kwargs)
        self._built_for[(root or model).id] = doc
        self._shown_by[(root or model).id] = running_request()
        return model

    def _send_msg(self, data: str) -> None:
        if self._relay:
            return self._relay(data)
        if self._lines.send(data):
            return
        super()._send_msg(data)
        # jupyter_bokeh moves a model into a document of its own, which Panel's messages do not follow.
        for output, (model, _) in list(self._models.items()):
            if model.document not in (None, self._built_for.get(output)):
                model.document.callbacks.send_event(ESMEvent(model=model, data=data))

    def _send_through_marimo(self, data: str) -> None:
        for output, (model, _) in list(self._models.items()):
            send_through_marimo(output, ESMEvent(model=model, data=data))

    def _free(self) -> None:
        for output in list(self._models):
            free_output(output)

    def _cleanup(self, root: Any = None) -> None:
        super()._cleanup(root)
        if root:
            self._lines.close(root.id)
            self._built_for.pop(root.id, None)
            self._shown_by.pop(root.id, None)
        if not self._models:
            self.conversation.forget_pages()

    def _handle_msg(self, data: str) -> None:
        self.conversation.receive(data)


class BoardShell(Shell):
    board = Child()

    _esm = bundle("table.js")
    _stylesheets: ClassVar[list[str]] = [static(*TABLE_STYLES)]

    def __init__(self, *arguments: Any, **layout: Any) -> None:
        super().__init__(*arguments, **layout)
        self.board = Board()


def hosted(view: ShellView, subject: Any, document: Any = None) -> Shell:
    """A view as a Panel object. `document` is that of a page which has a link of its own."""
    if document is None:
        load()
    shell = (BoardShell if view.has_board else Shell)(subject, view, document is not None)
    # A served document may be touched only on its own turn of the server's loop.
    refresh = shell.conversation.refresh
    view.redraw = refresh if document is None else partial(document.add_next_tick_callback, refresh)
    return shell
