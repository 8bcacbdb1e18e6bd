"""What Panel keeps for each output of a notebook. None of it is public, so it is all reached from here."""

from html import escape

from comm import get_comm_manager
from panel.io.state import state
from pyviz_comms import CommManager


def show_printed(output: str, text: str) -> None:
    """Above the output, as Panel does with what its own callbacks print."""
    if text and (shown := state._views.get(output)):
        shown[0]._on_stdout(output, escape(text).splitlines())


def free_output(output: str) -> None:
    """Panel would do this itself, but its JupyterLab extension never tells it that an output has gone."""
    if (shown := state._views.pop(output, None)) is None:
        return
    viewable, root, *_ = shown
    comms = viewable._comms.get(output, ())
    viewable._cleanup(root)
    for each in comms:
        CommManager._comms.pop(each.id, None)
        get_comm_manager().targets.pop(each.id, None)
