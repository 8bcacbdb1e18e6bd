"""What the phones and the teacher's page can ask of a classroom, apart from how it reaches them."""

import asyncio
import sqlite3
from collections.abc import Sequence
from contextlib import suppress
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Raw, Struct

from ...teaching.reports import Report
from .grid import Grid
from .limits import LARGEST_REPORT, MOST_REPORTS_AT_ONCE, Refusal
from .store import Store
from .syllabus import Item

_Id = Annotated[str, Meta(pattern=r"\A[\w-]{1,64}\Z")]


class Delivery(Struct, frozen=True, rename="camel"):
    """From a phone, which makes up the learner's secret `key` and each report's id. So it is safe to send twice."""

    class_id: _Id
    key: Annotated[str, Meta(pattern=r"\A[0-9a-f]{32}\Z")]
    name: Annotated[str, Meta(max_length=400)]
    reports: Annotated[dict[_Id, Raw], Meta(max_length=MOST_REPORTS_AT_ONCE)] = {}


class Receipt(Struct, frozen=True):
    """`kept` are on disk. The rest are `refused`: they cannot be read, or the learner's room is full."""

    label: str
    kept: list[str]
    refused: list[str]


class _Arrival(Struct, frozen=True):
    delivery: Delivery
    address: str
    outcome: asyncio.Future[Receipt | Exception]


class Room:
    def __init__(self, title: str, items: Sequence[Item], store: Store) -> None:
        self.store, self._items = store, items
        self.title = title
        self._grids: dict[str, Grid] = {}
        self._arrivals: list[_Arrival] = []
        self._failure = ""
        store.note_questions(item.asked for item in self._items)

    async def receive(self, delivery: Delivery, address: str) -> Receipt:
        """Returns once it is on disk. Those that come together are written together, since a disk is slow."""
        loop = asyncio.get_running_loop()
        if not self._arrivals:
            loop.call_soon(self._write_arrivals)
        self._arrivals.append(arrival := _Arrival(delivery, address, loop.create_future()))
        if isinstance(outcome := await arrival.outcome, Exception):
            raise outcome
        return outcome

    def _write_arrivals(self) -> None:
        arrivals, self._arrivals = self._arrivals, []
        try:
            with self.store.transaction():
                outcomes = [self._take(each.delivery, each.address) for each in arrivals]
        except sqlite3.Error as error:
            self._failure = f"Answers cannot be saved in {self.store.folder}: {error}. The phones will keep trying."
            outcomes = [error] * len(arrivals)
        if any(isinstance(each, Receipt) and each.kept for each in outcomes):
            self._failure = ""
        for arrival, outcome in zip(arrivals, outcomes, strict=True):
            if not arrival.outcome.cancelled():
                arrival.outcome.set_result(outcome)

    def _take(self, delivery: Delivery, address: str) -> Receipt | Exception:
        """An answer that comes late still goes to the class in which it was given."""
        if not self.store.has_class(delivery.class_id):
            return Refusal("Another class is being held at this address now. Reload the page to join it.")
        try:
            learner = self.store.learner(delivery.class_id, delivery.key, delivery.name, address)
        except Refusal as refusal:
            return refusal
        reports = {name: report for name, raw in delivery.reports.items() if (report := _read(raw))}
        kept = self.store.keep(learner, reports)
        return Receipt(learner.label, kept, [name for name in delivery.reports if name not in kept])

    def grid(self, class_id: str = "") -> Grid:
        """Of that class, or else of the one that is being held."""
        class_id = class_id if self.store.has_class(class_id) else self.store.current_class
        if class_id not in self._grids:
            self._grids[class_id] = Grid(self.store, class_id, self._items)
        self._grids[class_id].catch_up()
        return self._grids[class_id]

    def overview(self, class_id: str = "") -> dict[str, Any]:
        grid = self.grid(class_id)
        return grid.to_page() | {
            "title": self.title,
            "classId": grid.class_id,
            "currentClass": self.store.current_class,
            "classes": self.store.classes(),
            "failure": self._failure,
        }

    def begin_class(self) -> None:
        """A class that nobody has joined is as good as new."""
        if self.store.learners(self.store.current_class):
            self.store.begin_class()


def _read(raw: Raw) -> Report | None:
    if len(raw) <= LARGEST_REPORT:
        with suppress(msgspec.DecodeError, UnicodeError, RecursionError):
            return msgspec.json.decode(raw, type=Report)
    return None
