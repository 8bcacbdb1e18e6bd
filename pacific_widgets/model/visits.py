"""Tells apart the visitors to an app, who all run the one notebook in the one folder."""

import os
import sys
from secrets import token_hex
from threading import local

_thread = local()


def current_visit() -> str:
    """Empty where whoever is playing owns the notebook."""
    if kernel := os.environ.get("VOILA_KERNEL_ID"):
        return kernel
    if (marimo := sys.modules.get("marimo")) and marimo.app_meta().mode == "run":
        return str(vars(_thread).setdefault("visit", token_hex(8)))  # Each visit has a thread of its own there.
    return ""
