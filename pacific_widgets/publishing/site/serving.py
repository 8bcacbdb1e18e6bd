"""Serves a site's folder from this machine, to try it or to use it at a table."""

import asyncio
import socket
from collections.abc import Callable
from pathlib import Path
from typing import Any

from tornado.httpserver import HTTPServer
from tornado.netutil import bind_sockets
from tornado.web import Application, RedirectHandler, StaticFileHandler

from ...engine.errors import Error, brief


async def serve_folder(folder: Path, host: str, port: int, announce: Callable[[str], None]) -> None:
    """Runs until it is cancelled. A game's name alone leads to its tablet page, since that is quick to type."""
    try:
        sockets = bind_sockets(port, host)
    except (OSError, OverflowError) as error:
        raise Error(f"Cannot listen on {brief(host)}, port {port}: {getattr(error, 'strerror', error)}.") from None
    handlers: list[Any] = [
        (r"/(\w+)", RedirectHandler, {"url": "tablet/{0}.html", "permanent": False}),
        (r"/(.*)", StaticFileHandler, {"path": str(folder), "default_filename": "index.html"}),
    ]
    server = HTTPServer(Application(handlers, log_function=lambda handler: None), max_body_size=0)
    server.add_sockets(sockets)
    shown = socket.gethostname() if host in ("", "0.0.0.0", "::") else f"[{host}]" if ":" in host else host
    announce(f"http://{shown}:{sockets[0].getsockname()[1]}/")
    try:
        await asyncio.Event().wait()
    finally:
        server.stop()
