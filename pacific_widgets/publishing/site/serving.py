"""Serves a site's folder from this machine, to try it or to use it at a table."""

import asyncio
import socket
from collections.abc import Callable
from pathlib import Path
from typing import Any

from tornado.httpserver import HTTPServer
from tornado.netutil import bind_sockets
from tornado.web import Application, HTTPError, RedirectHandler, StaticFileHandler

from ...engine.errors import Error, brief
from .output import written_before


class _SiteFiles(StaticFileHandler):
    def parse_url_path(self, url_path: str) -> str:
        """Only what the build wrote, whatever has been put beside it since."""
        name = url_path or "index.html"
        if name not in self.settings["names"]:
            raise HTTPError(404)
        return name


async def serve_folder(folder: Path, host: str, port: int, announce: Callable[[str], None]) -> None:
    """Runs until it is cancelled. A game's name alone leads to its tablet page, since that is quick to type."""
    try:
        sockets = bind_sockets(port, host)
    except (OSError, OverflowError) as error:
        cause = getattr(error, "strerror", error)
        raise Error(f"Cannot listen on {brief(host)}, port {port}: {cause}. Try another --port or --host.") from None
    handlers: list[Any] = [
        (r"/(\w+)", RedirectHandler, {"url": "tablet/{0}.html", "permanent": False}),
        (r"/(.*)", _SiteFiles, {"path": str(folder)}),
    ]
    server = HTTPServer(
        Application(handlers, names=written_before(folder), log_function=lambda handler: None), max_body_size=0
    )
    server.add_sockets(sockets)
    shown = socket.gethostname() if host in ("", "0.0.0.0", "::") else f"[{host}]" if ":" in host else host
    announce(f"http://{shown}:{sockets[0].getsockname()[1]}/")
    try:
        await asyncio.Event().wait()
    finally:
        server.stop()
