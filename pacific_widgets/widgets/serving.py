"""A private link for each side, and one for a facilitator or spectator."""

import asyncio
import ipaddress
import json
import logging
import os
import re
import secrets
import socket
import threading
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from html import escape
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import panel as pn
from panel.io.server import get_server
from tornado.ioloop import IOLoop

from ..engine.errors import Error, FileError, whole
from ..engine.files import as_path, read_text, write_text
from ..model.game import Game, load
from .coached_table import CoachedTable

FACILITATOR = "facilitator"
_TOKEN = re.compile(r"[A-Za-z0-9_-]{22,64}")


def _links_file(save: Path) -> Path:
    return save.with_name(f"{save.stem}.links.json")


def _remembered(save: Path, seats: list[str]) -> tuple[dict[str, str], int]:
    """The tokens and port that this save was last served with, so that old links work again."""
    with suppress(FileError, ValueError, KeyError, TypeError):
        stored = json.loads(read_text(_links_file(save), 10_000))
        tokens = {seat: stored["tokens"][seat] for seat in seats}
        if all(map(_TOKEN.fullmatch, tokens.values())) and len(set(tokens.values())) == len(seats):
            return tokens, int(stored["port"]) % 65536
    return {seat: secrets.token_urlsafe(16) for seat in seats}, 0


def _is_loopback(host: str) -> bool:
    with suppress(ValueError):
        return ipaddress.ip_address(host).is_loopback
    return host == "localhost"


def _check_free(save: Path, game: Game) -> None:
    """Serving rewrites the file, so it must not hold anything else."""
    if save.exists():
        stored, ours = load(save)._history, game._history
        if stored.setup.seed != ours.setup.seed or stored.records != ours.records[: len(stored.records)]:
            raise FileError(
                f"{save} holds another game, or a later point of this one. Load it, or choose another path."
            )


class Server(Mapping[str, str]):
    """Maps each seat to its link. Make one with `game.serve()`."""

    def __init__(self, game: Game, path: object, host: str, port: int | None) -> None:
        definition = game._history.setup.definition
        self._game, self._host = game, host
        self._path = as_path(path or f"{definition.name}-{secrets.token_hex(3)}.json").absolute()
        _check_free(self._path, game)
        seats = [*(side for side in game.sides if side != game.opponent), FACILITATOR]
        self._tokens, last_port = _remembered(self._path, seats)
        if port is not None and not 0 <= whole("port", port) < 65536:
            raise Error("A port is a number from 0 to 65535.")
        game.save(self._path)
        self._server = self._listen([last_port, 0] if port is None else [port])
        write_text(_links_file(self._path), json.dumps({"port": self.port, "tokens": self._tokens}), private=True)
        self._watcher = game.param.watch(lambda *_: game.save(self._path), "revision", precedence=0)

    def _page(self, seat: str) -> Callable[[], Any]:
        def build() -> Any:
            table = CoachedTable(
                self._game._umpire if seat == FACILITATOR else self._game.seat(seat), served=pn.state.curdoc
            )
            pn.state.on_session_destroyed(lambda _: table.close())
            return table.viewable

        return build

    def _listen(self, ports: list[int]) -> Any:
        """In a thread of its own, so that the seats answer while a cell is running."""
        started, outcome = threading.Event(), list[Any]()
        pages = {token: self._page(seat) for seat, token in self._tokens.items()}
        # Tornado would log each request, and with it the private link.
        logging.getLogger("tornado.access").disabled = True
        logging.getLogger("bokeh.server.util").setLevel(logging.ERROR)  # It warns of the open origin below.

        def run() -> None:
            asyncio.set_event_loop(asyncio.new_event_loop())
            loop = IOLoop.current()
            for port in ports:
                try:
                    server = get_server(
                        pages,
                        address=self._host,
                        port=port,
                        loop=loop,
                        title=self._game._history.setup.definition.title,
                        use_index=False,
                        verbose=False,
                        # The token in the path is the guard. A proxy or a tunnel may bring any origin.
                        websocket_origin=["*"],
                    )
                except (OSError, SystemExit) as error:
                    outcome.append(error)
                    continue
                server.start()
                outcome.append(server)
                started.set()
                loop.start()
                loop.close(all_fds=True)
                return

        def guarded() -> None:
            try:
                run()
            finally:
                started.set()

        self._thread = threading.Thread(target=guarded, daemon=True, name="pacific_widgets server")
        self._thread.start()
        started.wait()
        if not outcome or isinstance(outcome[-1], BaseException):
            reason = getattr(outcome[-1], "strerror", None) if outcome else None
            raise Error(
                f"Cannot listen on {self._host}, port {ports[-1]}: {reason or 'it is in use, or not this machine'}."
            )
        return outcome[-1]

    @property
    def port(self) -> int:
        return int(self._server.port)

    @property
    def path(self) -> Path:
        """The save, which is rewritten after every order."""
        return self._path

    def __getitem__(self, seat: str) -> str:
        host = socket.gethostname() if self._host in ("", "0.0.0.0", "::") else self._host
        return f"http://{f'[{host}]' if ':' in host else host}:{self.port}/{self._tokens[seat]}"

    def __iter__(self) -> Iterator[str]:
        return iter(self._tokens)

    def __len__(self) -> int:
        return len(self._tokens)

    def proxied(self, seat: str) -> str:
        """The seat's address within a Jupyter server that has jupyter-server-proxy."""
        return f"{_jupyter_base()}proxy/{self.port}/{self._tokens[seat]}"

    def stop(self) -> None:
        if self._thread.is_alive():
            self._game.param.unwatch(self._watcher)
            loop = self._server.io_loop
            loop.add_callback(self._server.unlisten)
            loop.add_callback(loop.stop)
            self._thread.join(5)

    @property
    def _advice(self) -> str:
        reach = "These links work on this machine only." if _is_loopback(self._host) else "The links are not encrypted."
        return f"Give each player only their own link. {reach} The game is saved in {self._path.name}."

    def __repr__(self) -> str:
        return "\n".join([*(f"{seat}: {link}" for seat, link in self.items()), self._advice])

    def _repr_html_(self) -> str:
        def anchor(address: str, text: str) -> str:
            return f'<td style="text-align:left"><a target="_blank" href="{escape(address)}">{escape(text)}</a></td>'

        proxy = find_spec("jupyter_server_proxy") is not None
        rows = (
            f"<tr><th>{escape(seat)}</th>{anchor(link, link)}"
            f"{anchor(self.proxied(seat), 'through Jupyter') * proxy}</tr>"
            for seat, link in self.items()
        )
        return f"<table>{''.join(rows)}</table><small>{escape(self._advice)}</small>"


def _jupyter_base() -> str:
    """The path under which the Jupyter server that started this kernel lives."""
    from jupyter_server.serverapp import list_running_servers

    for server in list_running_servers():
        if str(server.get("pid")) == os.environ.get("JPY_PARENT_PID"):
            return str(server["base_url"])
    return os.environ.get("JUPYTERHUB_SERVICE_PREFIX", "/")
