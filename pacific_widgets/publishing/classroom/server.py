"""A classroom's web server. It has a thread of its own, on which alone the records are used."""

import asyncio
import socket
import threading
from collections import Counter
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path
from typing import Any

from tornado.httpserver import HTTPServer
from tornado.iostream import IOStream
from tornado.netutil import bind_sockets
from tornado.web import Application

from ...engine.errors import Error, brief
from .addresses import EVERY_ADDRESS, is_loopback, link_to, local_addresses
from .handlers import ROUTES
from .limits import LARGEST_REQUEST, Limits
from .room import Room
from .site_files import SiteFiles

_USUAL_PORTS = range(8800, 8820)
_IDLE_SECONDS = 5  # Each phone opens six connections to load the site, and a process may have only so many.


class _FairServer(HTTPServer):
    """No address may hold more than its share of the connections."""

    def initialize(self, *arguments: Any, most_connections: int = 0, **keywords: Any) -> None:
        super().initialize(*arguments, **keywords)
        self._most = most_connections
        self._open: Counter[str] = Counter()

    def handle_stream(self, stream: IOStream, address: tuple[Any, ...]) -> None:
        if self._open[address[0]] >= self._most:
            stream.close()
        else:
            self._open[address[0]] += 1
            super().handle_stream(stream, address)

    def on_close(self, server_conn: Any) -> None:
        self._open[server_conn.context.address[0]] -= 1
        super().on_close(server_conn)


def _listening(host: str, port: int | None, kept: int) -> list[socket.socket]:
    """Phones keep their unsent answers under the address, port and all, so a class never moves by itself."""
    problem: Exception | None = None
    for wanted in [port] if port is not None else [kept] if kept else _USUAL_PORTS:
        try:
            return bind_sockets(wanted, host, backlog=1024)
        except (OSError, OverflowError, UnicodeError) as error:
            problem = error
    moving = " This class has always had that port. Close what is using it, or give another with --port."
    advice = moving if kept and port is None and "in use" in str(problem) else " Try another --port or --host."
    raise Error(f"Cannot listen on {brief(host)}, port {wanted}: {getattr(problem, 'strerror', problem)}.{advice}")


class ClassServer:
    """Serves `site` and the room until it is stopped. `other_addresses` are those that the link might have had."""

    def __init__(self, room: Room, site: Path, host: str, port: int | None, limits: Limits) -> None:
        is_everywhere = host in EVERY_ADDRESS
        addresses = local_addresses() if is_everywhere else [host]
        if not addresses:
            raise Error("This computer is on no network. Join the Wi-Fi that the phones are on, and try again.")
        sockets = _listening("0.0.0.0" if is_everywhere else host, port, room.store.port)
        self.port = room.store.port = sockets[0].getsockname()[1]
        self.link, self.other_addresses = link_to(addresses[0], self.port), addresses[1:]
        self.lets_phones_in = not is_loopback(host)
        # By loopback where it can be, so that the secret does not cross the network.
        own = link_to("127.0.0.1", self.port) if is_everywhere else self.link
        self.teachers_link, self.projectors_link = f"{own}teacher#{room.store.secret}", f"{own}projector"
        self._replayer = ThreadPoolExecutor(1)
        application = Application(
            [*ROUTES, (r"/(.*)", SiteFiles, {"path": str(site), "default_filename": "index.html"})],
            room=room,
            joining={"link": self.link, "letsPhonesIn": self.lets_phones_in},
            rate_of_answers=limits.rate_of_answers(),
            rate_of_files=limits.rate_of_files(),
            replayer=self._replayer,
            compress_response=True,
            log_function=lambda handler: None,
        )
        self._stopped: Future[None] = Future()
        serving = self._serve(application, sockets, limits)
        self._thread = threading.Thread(target=asyncio.run, args=(serving,), daemon=True, name="classroom")
        self._thread.start()

    async def _serve(self, application: Application, sockets: list[socket.socket], limits: Limits) -> None:
        server = _FairServer(
            application,
            most_connections=limits.connections,
            max_body_size=LARGEST_REQUEST,
            idle_connection_timeout=_IDLE_SECONDS,
            body_timeout=30,
        )
        server.add_sockets(sockets)
        await asyncio.wrap_future(self._stopped)
        server.stop()
        await server.close_all_connections()

    def stop(self) -> None:
        if not self._stopped.done():
            self._stopped.set_result(None)
        self._thread.join()
        self._replayer.shutdown(wait=False, cancel_futures=True)
