"""What served seats need from the Jupyter server that started this kernel."""

import os

from comm import create_comm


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
