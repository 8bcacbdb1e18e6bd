"""What Panel keeps for each output of a notebook. None of it is public, so it is all reached from here."""

from html import escape
from typing import Any

from bokeh.document.events import MessageSentEvent
from bokeh.protocol import Protocol
from comm import get_comm_manager
from panel.io.notebook import send
from panel.io.state import state
from pyviz_comms import CommManager, extension


def forget_earlier_extension() -> None:
    """A cell's second `pn.extension()` leaves Bokeh out, though the first may have asked a CDN that is out of reach."""
    extension._last_execution_count = None


def show_printed(output: str, text: str) -> None:
    """Above the output, as Panel does with what its own callbacks print."""
    if text and (shown := state._views.get(output)):
        shown[0]._on_stdout(output, escape(text).splitlines())


def send_through_marimo(output: str, event: Any) -> None:
    """marimo's page discards whatever in a patch names no model, and Bokeh's own patch for an event names none."""
    if shown := state._views.get(output):
        *_, document, comm = shown
        patch = Protocol().create("PATCH-DOC", [MessageSentEvent(document, "bokeh_event", event)])
        patch.content["events"][0]["model"] = event.model.ref
        send(comm, patch)


def free_output(output: str) -> None:
    """Panel would do this itself, but its JupyterLab extension never tells it that an output has gone."""
    if (shown := state._views.pop(output, None)) is None:
        return
    viewable, root, *_ = shown
    targets, manager = {each.id for each in viewable._comms.get(output, ())}, get_comm_manager()
    viewable._cleanup(root)
    for target in targets:
        CommManager._comms.pop(target, None)
        manager.targets.pop(target, None)
    # Each page that has shown the output opened a comm, and Panel closes only the last.
    for comm in list(manager.comms.values()):
        if comm.target_name in targets:
            comm.close()
