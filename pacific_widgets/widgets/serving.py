"""A private link for each side, and one for a facilitator or spectator."""

import atexit
import ipaddress
import secrets
import socket
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from html import escape
from importlib.util import find_spec
from os.path import realpath
from pathlib import Path
from typing import Any

import panel as pn
from msgspec.structs import replace

from ..engine.errors import Error, FileError, whole
from ..files.text import as_path
from ..model.game import SAVED, Game
from ..table.table import Table
from . import jupyter_host
from .page_server import PageServer
from .seat_links import new_links, store_links, stored_links
from .served_save import ServedSave, check_replaceable, continues
from .shell import hosted

FACILITATOR = "facilitator"
_servers: dict[Path, "Server"] = {}  # Those of this process that hold a save's lock.


def serve(game: Game, path: object, host: str, port: int | None) -> "Server":
    """Running a cell again gives the same links, whether it serves the same Game or loads it afresh."""
    if port is not None and not 0 <= whole("port", port) < 65536:
        raise Error("A port is a number from 0 to 65535.")
    file = Path(realpath(as_path(path))) if path else None
    for server in _servers.values():
        same_address = host == server.host and port in (None, server.port)
        if server.is_open and server.game is game and same_address and file in (None, server.path):
            return server
    file = file or Path.cwd() / f"{game.definition.name}-{secrets.token_hex(3)}.json"
    if earlier := _servers.get(file):
        check_replaceable(file, earlier.save.history, game.history)
        earlier.stop()
    return Server(game, file, host, port)


def _is_loopback(host: str) -> bool:
    with suppress(ValueError):
        return ipaddress.ip_address(host).is_loopback
    return host == "localhost"


class Server(Mapping[str, str]):
    """Maps each seat to its link. Make one with `game.serve()`. `path` is the save, rewritten after every order."""

    def __init__(self, game: Game, path: Path, host: str, port: int | None) -> None:
        self.game, self.path, self.host = game, path, host
        self._lineage = game.identity
        self._tables: set[Table] = set()
        self.is_open = False
        self.save = ServedSave(game, path)
        try:
            self._start(port)
        except BaseException:
            self._close_seats()
            self.save.release()
            raise
        _servers[path] = self
        atexit.register(self.stop)

    def _start(self, port: int | None) -> None:
        """Nothing is written until the port is ours."""
        game, setup = self.game, self.game.history.setup
        seats = [*(side for side in game.sides if side != game.opponent), FACILITATOR]
        stored = stored_links(self.path, setup, seats) if self.save.resumed else None
        links = stored or new_links(setup, seats)
        pages = {token: self._page(seat) for seat, token in links.tokens.items()}
        wanted = links.port if port is None else port
        try:
            self._pages = PageServer(pages, setup.definition.title, self.host, wanted, self._tick)
        except OSError as error:
            problem = f"Cannot listen on {self.host}, port {wanted}: {error.strerror}."
            if stored and port is None:
                problem += " This game's links use that port. Free it, or give another port and send the links again."
            raise Error(problem) from None
        self._follower = game.add_follower(SAVED, self._changed, saves=True)
        self.is_open = True
        self.port, self._tokens = self._pages.port, links.tokens
        # The links go first, so that a new save never stands beside an old game's.
        store_links(self.path, replace(links, port=self.port))
        self.save.update()

    def _page(self, seat: str) -> Callable[[], Any]:
        def build() -> Any:
            own = self.game.umpire if seat == FACILITATOR else self.game.seat(seat)
            table = Table(self.game, own, served=True)
            self._tables.add(table)
            pn.state.on_session_destroyed(lambda _: self._close_table(table))
            return hosted(table, own, pn.state.curdoc)

        return build

    def _close_table(self, table: Table) -> None:
        with suppress(KeyError):
            self._tables.remove(table)
            table.close()

    def _changed(self) -> None:
        game = self.game
        if game.identity is not self._lineage and not continues(game.history, self.save.history):
            # The host has pressed New game or Load. The links and the file belong to the game that was there.
            self._close_seats()
            self._finish_saving()
            raise Error(
                f"This is another game, so serving has stopped. The one that was served is in {self.path.name}."
            )
        self._lineage = game.identity
        jupyter_host.report_activity()
        self.save.update()

    def _tick(self, pages: PageServer) -> None:
        if pages.has_visitors:
            jupyter_host.report_activity()
        if self.is_open:
            with suppress(FileError):  # The seats were told when it first failed.
                self.save.catch_up()

    def __getitem__(self, seat: str) -> str:
        host = socket.gethostname() if self.host in ("", "0.0.0.0", "::") else self.host
        return f"http://{f'[{host}]' if ':' in host else host}:{self.port}/{self._tokens[seat]}"

    def __iter__(self) -> Iterator[str]:
        return iter(self._tokens)

    def __len__(self) -> int:
        return len(self._tokens)

    def proxied(self, seat: str) -> str:
        """The seat's address within a Jupyter server that has jupyter-server-proxy."""
        return f"{jupyter_host.base_url()}proxy/{self.port}/{self._tokens[seat]}"

    def stop(self) -> None:
        """Close the seats, and save any orders that a full disk held up. After a FileError, it can be tried again."""
        self._pages.stop()
        self._pages.wait()  # An order that is under way is finished, and saved.
        self._close_seats()
        self._finish_saving()

    def _close_seats(self) -> None:
        with self.game.lock:
            if self.is_open:
                self.is_open = False
                self._pages.stop()
                self.game.remove_follower(self._follower)
                for table in list(self._tables):
                    self._close_table(table)

    def _finish_saving(self) -> None:
        if _servers.get(self.path) is not self:
            return
        try:
            self.save.catch_up()
        except FileError as error:
            raise FileError(
                f"{error} The seats are closed, and the latest orders are only in memory. Make room, and stop it again."
            ) from None
        self.save.release()
        del _servers[self.path]
        atexit.unregister(self.stop)

    @property
    def _advice(self) -> str:
        reach = "These links work on this machine only." if _is_loopback(self.host) else "The links are not encrypted."
        return f"Give each player only their own link. {reach} The game is saved in {self.path.name}."

    def __repr__(self) -> str:
        return "\n".join([*(f"{seat}: {link}" for seat, link in self.items()), self._advice])

    def _repr_html_(self) -> str:
        def anchor(address: str, text: str) -> str:
            return f'<td style="text-align:left"><a target="_blank" href="{escape(address)}">{escape(text)}</a></td>'

        rows = []
        for seat, link in self.items():
            cells = anchor(link, link)
            if find_spec("jupyter_server_proxy"):
                cells += anchor(self.proxied(seat), "through Jupyter")
            rows.append(f"<tr><th>{escape(seat)}</th>{cells}</tr>")
        return f"<table>{''.join(rows)}</table><small>{escape(self._advice)}</small>"
