"""A web server for pages with private addresses. It has its own thread, so it answers while a cell is running."""

import asyncio
import secrets
import threading
from collections.abc import Callable
from concurrent.futures import Future
from typing import Any

import panel as pn
from bokeh.core.validation import check, silence
from bokeh.core.validation.warnings import EMPTY_LAYOUT
from panel.io.server import get_server
from tornado.httputil import HTTPServerRequest
from tornado.ioloop import IOLoop, PeriodicCallback
from tornado.web import OutputTransform

TICK_SECONDS = 5.0


class _HideAddress(OutputTransform):
    """Tornado logs the `uri` of a request that fails. It routes by `path`, which stays."""

    def __init__(self, request: HTTPServerRequest) -> None:
        request.uri = "/(private)"


class PageServer:
    """Raises OSError if it cannot listen. `tick` is called on its thread every few seconds."""

    def __init__(
        self,
        pages: dict[str, Callable[[], Any]],
        title: str,
        host: str,
        port: int,
        tick: Callable[["PageServer"], None],
    ) -> None:
        self._id = secrets.token_hex(8)
        self._stopping = False
        listening: Future[Any] = Future()

        def run() -> None:
            asyncio.set_event_loop(asyncio.new_event_loop())
            loop = IOLoop.current()
            try:
                server = self._listen(pages, title, host, port)
            except BaseException as error:
                listening.set_exception(error)
            else:
                PeriodicCallback(lambda: tick(self), TICK_SECONDS * 1000).start()
                listening.set_result(server)
                loop.start()
            pn.state._servers.pop(self._id, None)  # noqa: SLF001 - Panel can forget only all its servers at once.
            loop.close(all_fds=True)

        self._thread = threading.Thread(target=run, daemon=True, name="pacific_widgets server")
        self._thread.start()
        self._server = listening.result()
        self.port = int(self._server.port)

    def _listen(self, pages: dict[str, Callable[[], Any]], title: str, host: str, port: int) -> Any:
        was_silent = EMPTY_LAYOUT in check.__silencers__
        try:
            server = get_server(
                pages,
                address=host,
                port=port,
                loop=IOLoop.current(),
                title=title,
                use_index=False,
                location=False,
                server_id=self._id,
                log_function=lambda handler: None,
            )
        finally:
            silence(EMPTY_LAYOUT, was_silent)  # Panel switches this warning off for the whole process.
        application = server._tornado  # noqa: SLF001 - Bokeh has no public name for its Tornado application.
        application.add_transform(_HideAddress)
        # The token in the path is the guard, and a proxy or a tunnel may bring any origin. Bokeh warns of "*" in
        # its arguments.
        application.websocket_origins.add("*")
        server.start()
        return server

    @property
    def has_visitors(self) -> bool:
        return any(session.connection_count for session in self._server.get_sessions())

    def stop(self) -> None:
        """Returns at once. `wait` returns when the port is free."""
        if not self._stopping:
            self._stopping = True
            self._server.io_loop.add_callback(self._server.unlisten)
            self._server.io_loop.add_callback(self._server.io_loop.stop)

    def wait(self) -> None:
        if threading.current_thread() is not self._thread:
            self._thread.join(30)
