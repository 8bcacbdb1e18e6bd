"""A classroom's addresses. The teacher's secret comes in a header, so it is in no address that could be logged."""

import asyncio
import sqlite3
from hmac import compare_digest
from io import BytesIO
from typing import Any

import msgspec
import segno
from msgspec.structs import asdict
from tornado.web import Finish, HTTPError, RequestHandler

from ...table.frontend import bundle, static
from .grid import Grid
from .limits import Refusal
from .room import Delivery, Room
from .syllabus import Item
from .wrong_answers import commonest, replay

_ONLY_OUR_OWN = "default-src 'self'; img-src 'self' data:; frame-ancestors 'none'"


class Guarded(RequestHandler):
    rate = "rate_of_files"

    def set_default_headers(self) -> None:
        self.set_header("Referrer-Policy", "no-referrer")
        self.set_header("X-Content-Type-Options", "nosniff")

    def prepare(self) -> None:
        if not self.settings[self.rate].allows(self.request.remote_ip):
            raise HTTPError(429)


class _Handler(Guarded):
    @property
    def room(self) -> Room:
        room: Room = self.settings["room"]
        return room

    def send(self, content: str | bytes, kind: str) -> None:
        self.set_header("Content-Type", f"{kind}; charset=utf-8")
        self.set_header("Content-Security-Policy", _ONLY_OUR_OWN)
        self.set_header("Cache-Control", "no-store")
        self.write(content)

    def send_data(self, data: object) -> None:
        self.send(msgspec.json.encode(data), "application/json")

    def refusal(self, status: int, reason: str) -> Finish:
        self.set_status(status)
        self.send_data({"refusal": reason})
        return Finish()


class _Welcome(_Handler):
    """All that anyone in the room may know."""

    def get(self) -> None:
        self.send_data({"classId": self.room.store.current_class, "title": self.room.title} | self.settings["joining"])


class _Answers(_Handler):
    rate = "rate_of_answers"

    async def post(self) -> None:
        try:
            delivery = msgspec.json.decode(self.request.body, type=Delivery)
        except (msgspec.DecodeError, UnicodeError, RecursionError):
            raise self.refusal(400, "The teacher's computer could not read that. Reload the page.") from None
        try:
            self.send_data(await self.room.receive(delivery, self.request.remote_ip or ""))
        except Refusal as refusal:
            raise self.refusal(403, str(refusal)) from None
        except sqlite3.Error:
            raise HTTPError(503) from None


class _Code(_Handler):
    def get(self) -> None:
        picture = BytesIO()
        segno.make_qr(self.settings["joining"]["link"]).save(picture, kind="svg", omitsize=True, light="#fff")
        self.send(picture.getvalue(), "image/svg+xml")


class _Page(_Handler):
    """The pages hold nothing of the class: their scripts ask for it."""

    def get(self, name: str, ending: str | None) -> None:
        if ending == ".js":
            self.send(bundle(f"classroom/{name}.js"), "text/javascript")
        elif ending == ".css":
            self.send(static("classroom/look.css", f"classroom/{name}.css"), "text/css")
        else:
            self.send(static(f"classroom/{name}.html"), "text/html")


class _Teachers(_Handler):
    def prepare(self) -> None:
        given = self.request.headers.get("Authorization", "").removeprefix("Bearer ")
        if not compare_digest(given.encode(), self.room.store.secret.encode()):
            super().prepare()
            raise self.refusal(403, "This page needs the teacher's whole link, from the window that runs the class.")

    @property
    def grid(self) -> Grid:
        return self.room.grid(self.get_query_argument("class", ""))


class _Overview(_Teachers):
    def get(self) -> None:
        self.send_data(self.room.overview(self.get_query_argument("class", "")) | self.settings["joining"])


class _Task(_Teachers):
    async def get(self) -> None:
        grid, key = self.grid, self.get_query_argument("key")
        item: Item | None = next((each for each in grid.items if each.key == key), None)
        if item is None:
            raise HTTPError(404)
        tries = {learner.label: grid.tries(item, learner) for learner in grid.learners}
        wrong = commonest(tries)
        drawn = next((n for n in range(len(wrong)) if str(n) == self.get_query_argument("drawn", "")), 0)
        shown = [label for label, reports in tries.items() if any(each.was_shown for each in reports)]
        # Judging a puzzle takes a while, and answers must not wait for it.
        replayed = await asyncio.get_running_loop().run_in_executor(
            self.settings["replayer"], replay, item, wrong[drawn] if wrong else None
        )
        about = {"goal": item.goal, "link": item.link, "wrong": wrong, "drawn": drawn, "shown": shown}
        self.send_data(about | asdict(replayed))


class _Spreadsheet(_Teachers):
    def get(self, by: str) -> None:
        self.send(self.grid.csv_by_task() if by == "tasks" else self.grid.csv_by_rule(), "text/csv")


class _Classes(_Teachers):
    def post(self) -> None:
        """Goes on with the class that is named, or else begins a new one."""
        if self.room.store.has_class(class_id := self.get_query_argument("class", "")):
            self.room.store.current_class = class_id
        else:
            self.room.begin_class()
        self.send_data({})


ROUTES: list[Any] = [
    (r"/(teacher|projector)(\.js|\.css)?", _Page),
    (r"/class/welcome", _Welcome),
    (r"/class/answers", _Answers),
    (r"/class/code\.svg", _Code),
    (r"/class/overview", _Overview),
    (r"/class/task", _Task),
    (r"/class/(tasks|rules)\.csv", _Spreadsheet),
    (r"/class/classes", _Classes),
]
