"""A view's frame in the page, as a Panel component that carries its messages."""

from functools import partial
from typing import Any, ClassVar

import param
from panel.custom import Child, JSComponent
from panel.models.esm import ESMEvent

from ..table.conversation import Conversation
from ..table.frontend import bundle, static
from ..table.shell_view import ShellView
from .board import Board
from .notebook import Live, load


class Shell(Live, JSComponent):
    first = param.String(doc="What to show until the kernel answers.")

    _esm = bundle("plain.js")
    _stylesheets: ClassVar[list[str]] = [static("common.css", "controls.css", "plain.css")]

    def __init__(self, subject: Any, view: ShellView) -> None:
        super().__init__(sizing_mode="stretch_width", margin=0)
        self.subject, self._view = subject, view
        self.conversation = Conversation(view, lambda text: self._send_msg(text))
        self._built_for: dict[str, Any] = {}

    def _get_model(self, doc: Any, *args: Any, **kwargs: Any) -> Any:
        with param.parameterized.discard_events(self):
            self.first = self.conversation.first_frame()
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
            self.conversation.forget_pages()

    def _handle_msg(self, data: str) -> None:
        self.conversation.receive(data)


class BoardShell(Shell):
    board = Child()

    _esm = bundle("table.js")
    _stylesheets: ClassVar[list[str]] = [
        static("common.css", "controls.css", "table.css", "panels.css", "board/board.css")
    ]

    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        self.board = Board()


def hosted(view: ShellView, subject: Any, document: Any = None) -> Shell:
    """A view as a Panel object. `document` is that of a page which has a link of its own."""
    if document is None:
        load()
    shell = (BoardShell if view.has_board else Shell)(subject, view)
    # A served document may be touched only on its own turn of the server's loop.
    refresh = shell.conversation.refresh
    view.redraw = refresh if document is None else partial(document.add_next_tick_callback, refresh)
    return shell
