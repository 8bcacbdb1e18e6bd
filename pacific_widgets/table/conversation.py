"""A view's end of the talk with its pages, whatever carries the messages. frontend/link.js is the other end.

A page numbers its requests and repeats them until they are acknowledged, so none is lost or done twice.
"""

from collections.abc import Callable
from dataclasses import dataclass
from threading import RLock
from time import perf_counter
from typing import Any

import msgspec

from .shell_view import ShellView
from .updates import Sent

_FORESEEING_SECONDS = 0.015  # An order may be waiting behind it.


@dataclass
class _Page:
    done: int = 0
    serial: int = 0
    sent: Sent | None = None  # None until it has had a whole frame.


class Conversation:
    """`send` takes a message to every page. Each message begins with the name of the page that it is for."""

    def __init__(self, view: ShellView, send: Callable[[str], None]) -> None:
        self._view, self._send = view, send
        self._pages: dict[str, _Page] = {}
        self._turn = RLock()
        self._answering = self._behind = False

    def first_frame(self) -> str:
        """What a page shows until it is answered."""
        sent = Sent()
        return sent.text(sent.changes(self._view.draw_safely(False)))

    def forget_pages(self) -> None:
        self._pages.clear()

    def receive(self, text: str) -> None:
        message = msgspec.json.decode(text)
        name = message["page"]
        with self._turn:
            if message.get("leaving"):
                self._pages.pop(name, None)
            elif "foresee" in message:
                self._foresee(name, message["foresee"])
            else:
                self._answer(self._pages.setdefault(name, _Page()), message["requests"])
        if self._behind:
            self.refresh()

    def refresh(self) -> None:
        """It never waits, since its caller may hold the game's lock: whoever has the turn sends once more instead."""
        self._behind = True
        while self._behind and not self._answering and self._turn.acquire(blocking=False):
            try:
                self._send_changes(None)
            finally:
                self._turn.release()

    def _answer(self, page: _Page, requests: list[tuple[int, dict[str, Any]]]) -> None:
        self._answering = True
        try:
            for number, request in requests:
                if number > page.done:
                    page.done = number
                    if request["do"] == "hello":
                        page.sent = None
                    elif request["do"] != "ping":
                        self._view.handle(request)
        finally:
            self._answering = False
        self._send_changes(page)

    def _send_changes(self, asking: _Page | None) -> None:
        """Unasked, an empty message is not sent: it would tell of a secret order."""
        self._behind = False
        if not self._pages:
            return
        parts = self._view.draw_safely(True)
        for name, page in list(self._pages.items()):
            whole = page.sent is None or page.sent.is_full
            if whole or page.sent is None:
                page.sent = Sent()
            update = page.sent.changes(parts)
            if page is not asking:
                update["news"].pop("download", None)
            if page is asking or any(update.values()):
                self._tell(name, page, update, whole)

    def _foresee(self, name: str, pieces: list[str | None]) -> None:
        """Sends what each selection would offer, so that the page can pick a piece up by itself."""
        page = self._pages.get(name)
        if page is None or page.sent is None:
            return
        foreseen, deadline = [], perf_counter() + _FORESEEING_SECONDS
        for piece in pieces:
            foreseen.append([piece, self._view.foresee_safely(piece)])
            if perf_counter() > deadline:
                break
        self._tell(name, page, {"foreseen": foreseen})

    def _tell(self, name: str, page: _Page, message: dict[str, Any], whole: bool = False) -> None:
        assert page.sent is not None
        page.serial += 1
        self._send(f"{name} {page.serial} {page.done} {'whole' if whole else 'part'}\n{page.sent.text(message)}")
