"""What a view needs from marimo, which is imported only when it is running the code."""

import secrets
import sys
from collections.abc import Callable
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import Any

import panel as pn

from ..model.autosave import Cell

_WAKING_SECONDS = 1.0
_ROOM_IN_EDITOR = "570px"  # It cuts a taller output off.


def is_running() -> bool:
    return "marimo" in sys.modules and bool(sys.modules["marimo"].running_in_notebook())


def running_cell() -> Cell | None:
    if not is_running():
        return None
    from marimo._runtime.context import get_context

    context = get_context()
    run = context.execution_context
    if run is None:
        return None
    return Cell(f"{context.filename} {run.cell_id}", vars(run).setdefault("pacific_widgets_run", secrets.token_hex(8)))


def as_element(view: Any) -> Any:
    import marimo

    if marimo.app_meta().mode == "edit":
        view.styles = {"--tallest": _ROOM_IN_EDITOR} | view.styles
    with pn.config.set(inline=True):
        return marimo.ui.panel(view)


def relay(send: Callable[[str], None], close: Callable[[], None]) -> Callable[[str], None]:
    """A `send` for any thread: marimo drops what comes from threads other than its own, such as a hint.

    `close` is called once the running cell has been run again or deleted.
    """
    import marimo

    waiting: SimpleQueue[str] = SimpleQueue()

    def pass_on() -> None:
        while not thread.should_exit:
            with suppress(Empty):
                send(waiting.get(timeout=_WAKING_SECONDS))
        close()

    thread = marimo.Thread(target=pass_on, daemon=True, name="pacific_widgets relay")
    thread.start()
    return waiting.put
