"""Finding and running the programs that these tests need."""

import os
import shutil
import signal
import socket
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path

import psutil
import pytest

ROOT = Path(__file__).parents[2]
_INSTALLED = Path(sys.executable).parent, ROOT / "node_modules/.bin", ROOT / ".programs/bin"
PATH = os.pathsep.join([*map(str, _INSTALLED), os.environ["PATH"]])
STARTING_SECONDS = 120


def missing(reason):
    (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


def program(name, remedy):
    return shutil.which(name, path=PATH) or missing(f"{name} was not found; {remedy}.")


def need_module(name):
    if not find_spec(name):
        missing(f"{name} was not found; run: pip install -e '.[hosts]'")


def needed_module(name):
    need_module(name.partition(".")[0])
    return import_module(name)


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def environment(home):
    """With none of the user's settings, and autosaves where they go by default."""
    kept = {name: value for name, value in os.environ.items() if not name.startswith(("XDG_", "JUPYTER"))}
    kept.pop("PACIFIC_WIDGETS_AUTOSAVE", None)
    return kept | {"HOME": str(home), "PATH": PATH}


@contextmanager
def running(command, folder, port, ready="", **variables):
    """From when it listens on `port` and has said `ready`. In the end it is killed, with all that it started."""
    log = folder / f"{port}.log"
    with log.open("w") as file:
        process = psutil.Popen(
            command, cwd=folder, env=environment(folder) | variables, stdin=subprocess.DEVNULL, stdout=file, stderr=file
        )
    try:
        _wait_for(process, port, lambda: ready in log.read_text())
        yield process
    finally:
        _kill_family(process)
        print(log.read_text()[-6000:])


def _wait_for(process, port, is_ready):
    deadline = time.monotonic() + STARTING_SECONDS
    while process.poll() is None and time.monotonic() < deadline:
        with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
            if is_ready():
                return
        time.sleep(0.1)
    raise RuntimeError(f"{process.args} did not start.")


def _kill_family(process):
    """Its children are given a moment, in which marimo's free their shared memory."""
    children = process.children(recursive=True) if process.poll() is None else []
    _signal([process], signal.SIGKILL)
    process.wait()
    _signal(children, signal.SIGTERM)
    _signal(psutil.wait_procs(children, timeout=2)[1], signal.SIGKILL)


def _signal(processes, number):
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            process.send_signal(number)
