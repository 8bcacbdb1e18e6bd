"""A view's end of the talk with its pages, whatever carries the messages. frontend/link.js is the other end.

A page numbers its requests and repeats them until they are acknowledged, so none is lost or done twice.
"""

import zlib
from base64 import b64encode
from collections.abc import Callable
from contextlib import nullcontext
from dataclasses import dataclass
from threading import RLock
from time import perf_counter
from typing import Any

import msgspec

from ..model.autosave import saving_afterwards
from .order_board import ORDERS
from .shell_view import ShellView
from .updates import Sent

_FORESEEING_SECONDS = 0.015  # An order may be waiting behind it.
_LONGEST_PLAIN = 8000
ROLL_CALL_SECONDS = 1.0
PATIENCE_SECONDS = 3.0


@dataclass
class _Page:
    done: int = 0
    serial: int = 0
    sent: Sent | None = None  # None until it has had a whole frame.
    checked: float = 0  # When it was last heard, or asked whether it is there.
    called: float | None = None  # When it was sent the first roll call that it has not answered.


class Conversation:
    """`send` takes a message to every page. Each message begins with the name of the page that it is for.

    A closed tab may never say that it has left. So where there is a `clock`, a page that is sent news is asked whether
    it is there, and nothing more is drawn for it if it does not say. The clock must stop while no answer can be heard.
    """

    def __init__(self, view: ShellView, send: Callable[[str], None], clock: Callable[[], float] | None = None) -> None:
        self._view, self._send, self._clock = view, send, clock
        self._pages: dict[str, _Page] = {}
        self._turn = RLock()
        self._answering = self._behind = False

    def first_frame(self) -> str:
        """What a page shows until it is answered."""
        sent = Sent()
        return sent.text(sent.changes(self._view.draw_safely(False)))

    def forget_pages(self) -> None:
        self._pages.clear()

    def forget_page(self, name: str) -> None:
        self._pages.pop(name, None)

    def is_listening(self, name: str) -> bool:
        page = self._pages.get(name)
        return page is not None and (page.called is None or self._now() - page.called < PATIENCE_SECONDS)

    def call_roll(self) -> None:
        for name, page in list(self._pages.items()):
            self._call_roll(name, page)

    def _now(self) -> float:
        return self._clock() if self._clock else 0

    def receive(self, text: str) -> None:
        message = msgspec.json.decode(text)
        name = message["page"]
        with self._turn:
            if page := self._pages.get(name):
                self._behind |= not self.is_listening(name)
                page.checked, page.called = self._now(), None
            if message.get("leaving"):
                self.forget_page(name)
            elif "foresee" in message:
                self._foresee(name, message["foresee"])
            elif "requests" in message:
                # Any other request may read the autosaves, or put another game in this one's place.
                only_orders = all(request["do"] in ORDERS for _, request in message["requests"])
                with saving_afterwards(self.refresh) if only_orders else nullcontext():
                    self._answer(self._pages.setdefault(name, _Page(checked=self._now())), message["requests"])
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
        listening = {}
        for name, page in list(self._pages.items()):
            if self.is_listening(name):
                listening[name] = page
            else:
                self._call_roll(name, page)  # The last may have been lost.
        if not listening:
            return
        parts = self._view.draw_safely(True)
        for name, page in listening.items():
            whole = page.sent is None or page.sent.is_full
            if whole or page.sent is None:
                page.sent = Sent()
            update = page.sent.changes(parts)
            if page is not asking:
                update["news"].pop("download", None)
            if page is asking or any(update.values()):
                self._tell(name, page, update, whole)
                if page is not asking:
                    self._call_roll(name, page)

    def _call_roll(self, name: str, page: _Page) -> None:
        if (now := self._now()) - page.checked > ROLL_CALL_SECONDS:
            page.checked = now
            page.called = now if page.called is None else page.called
            self._send(f"{name} there?\n")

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
        text = page.sent.text(message)
        if len(text) > _LONGEST_PLAIN:  # Jupyter compresses nothing, and a computer's turn or a map may be 1 MB.
            text = f"deflated {b64encode(zlib.compress(text.encode(), 3)).decode()}"
        self._send(f"{name} {page.serial} {page.done} {'whole' if whole else 'part'}\n{text}")
