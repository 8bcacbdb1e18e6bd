"""What tables and served seats need from the Jupyter server that started this kernel."""

import os
from pathlib import Path

from comm import create_comm
from IPython import get_ipython

from ..model.autosave import Cell

_UUID_LENGTH = 36


def running_cell() -> Cell | None:
    """A front end that sends no id has its cells known by their code."""
    kernel = getattr(get_ipython(), "kernel", None)
    request = kernel.get_parent() if kernel else {}
    identifier = request.get("metadata", {}).get("cellId") or ""
    if not (name := identifier or request.get("content", {}).get("code")):
        return None
    # A UUID is unique anywhere, and so survives a notebook's being renamed. Other names recur among notebooks.
    notebook = "" if len(identifier) >= _UUID_LENGTH else Path(os.environ.get("JPY_SESSION_NAME", "")).name
    return Cell(f"{notebook} {name}", request.get("header", {}).get("msg_id", ""))


def is_voila() -> bool:
    return "VOILA_KERNEL_ID" in os.environ


def base_url() -> str:
    from jupyter_server.serverapp import list_running_servers

    for server in list_running_servers():
        if str(server.get("pid")) == os.environ.get("JPY_PARENT_PID"):
            return str(server["base_url"])
    return os.environ.get("JUPYTERHUB_SERVICE_PREFIX", "/")


def report_activity() -> None:
    """Jupyter culls a kernel that sends no messages, and seats bypass it. Outside a kernel this does nothing.

    The comm is never opened, so a notebook that is on show ignores the message.
    """
    create_comm(target_name="pacific_widgets.activity", primary=False).send()
