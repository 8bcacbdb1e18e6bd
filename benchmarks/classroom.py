"""A class of 200 on loopback, with connections cut and the server killed half way. `python -m benchmarks.classroom`.

Each learner has an address of their own in 127.0.0.0/8, as Linux allows, so the usual limits are in force.
"""

import asyncio
import json
import multiprocessing
import os
import threading
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import closing, suppress
from multiprocessing.connection import Connection
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter
from typing import Any, NamedTuple

import msgspec
import psutil
from tornado.httpserver import HTTPServer
from tornado.netutil import bind_sockets
from tornado.web import Application, RequestHandler

import pacific_widgets as pw
from pacific_widgets.publishing.classroom.limits import Limits
from pacific_widgets.publishing.classroom.room import Room
from pacific_widgets.publishing.classroom.server import ClassServer
from pacific_widgets.publishing.classroom.store import Store
from pacific_widgets.publishing.classroom.syllabus import course_items
from pacific_widgets.teaching.progress import Answer, Asked
from pacific_widgets.teaching.reports import Report

from .table import Row, show

LEARNERS = 200
_NAMES = ("Sam", "Aiko", "Tui", "Priya", "Zoë", "Mateo", "Noor")
Serve = Callable[[str, Path, int | None, Connection], None]


def serve_class(course: str, records: Path, port: int | None, ready: Connection) -> None:
    room = Room("A class", list(course_items(pw.course(course), "")), Store(records, Limits()))
    server = ClassServer(room, records / "no site", "127.0.0.1", port, Limits())
    ready.send((server.port, room.store.current_class, room.store.secret))
    threading.Event().wait()


def serve_bare(course: str, records: Path, port: int | None, ready: Connection) -> None:
    """The peer: Tornado, writing each request to the disk before it answers, and checking nothing."""

    class Append(RequestHandler):
        def post(self) -> None:
            os.write(file, self.request.body)
            os.fsync(file)
            self.write({"kept": list(json.loads(self.request.body)["reports"]), "label": ""})

    async def serve() -> None:
        HTTPServer(Application([(".*", Append)], log_function=lambda handler: None)).add_sockets(sockets)
        ready.send((sockets[0].getsockname()[1], "bare", ""))
        await asyncio.Event().wait()

    records.mkdir()
    file, sockets = os.open(records / "log", os.O_CREAT | os.O_WRONLY), bind_sockets(0, "127.0.0.1", backlog=1024)
    asyncio.run(serve())


class Served:
    """In a process of its own, so that it can be killed with no chance to tidy up."""

    def __init__(self, serve: Serve, course: str, records: Path) -> None:
        self._arguments = serve, course, records
        self.start(port=0)

    def start(self, port: int | None = None) -> None:
        serve, *arguments = self._arguments
        ours, theirs = multiprocessing.Pipe()
        self._process = multiprocessing.get_context("spawn").Process(target=serve, args=(*arguments, port, theirs))
        self._process.start()
        theirs.close()
        self.port, self.class_id, self.secret = ours.recv()

    @property
    def seconds_used(self) -> float:
        return float(sum(psutil.Process(self._process.pid).cpu_times()[:2]))

    def close(self) -> None:
        self._process.kill()
        self._process.join()


async def _ask(port: int, address: str, head: str, body: bytes = b"", cut_at: int | None = None) -> Any:
    """With `cut_at`, the line goes dead after so many bytes of the body, which may be all of them."""
    reader, writer = await asyncio.open_connection("127.0.0.1", port, local_addr=(address, 0))
    with closing(writer):
        lines = f"{head}\r\nHost: 127.0.0.1\r\nConnection: close\r\nContent-Length: {len(body)}\r\n\r\n"
        writer.write(lines.encode() + body[:cut_at])
        await writer.drain()
        if cut_at is not None:
            raise ConnectionResetError
        return json.loads((await reader.read()).partition(b"\r\n\r\n")[2])


class Phone:
    """Sends as class_post.js does. Each answer's order is its own id, so that one lost or doubled can be told."""

    def __init__(self, number: int, questions: list[Asked], answers: int, dropping: float) -> None:
        self._random, self._dropping = Random(number), dropping
        self.address, self.name = f"127.0.1.{number + 1}", self._random.choice(_NAMES)
        self.key, self.label = self._random.randbytes(16).hex(), ""
        self.given = {f"{number}-{n}": self._report(f"{number}-{n}", questions) for n in range(answers)}
        self.acknowledged = self.failures = 0

    def _report(self, name: str, questions: list[Asked]) -> Report:
        asked = msgspec.structs.asdict(self._random.choice(questions))
        return Report(answer=Answer(**asked, correct=self._random.random() < 0.7, given=(name,)), orders=(name,))

    async def play(self, port: int, class_id: str) -> None:
        waiting: dict[str, Report] = {}
        to_come = list(self.given.items())
        while to_come or waiting:
            if to_come and len(waiting) < 20:
                waiting.update([to_come.pop(0)])
            body = msgspec.json.encode({"classId": class_id, "key": self.key, "name": self.name, "reports": waiting})
            is_cut = self._random.random() < self._dropping
            cut_at = self._random.choice([len(body) // 2, len(body)]) if is_cut else None
            with suppress(OSError, ValueError):
                receipt = await _ask(port, self.address, "POST /class/answers HTTP/1.1", body, cut_at)
                self.label = receipt["label"]
                self.acknowledged += len([waiting.pop(name) for name in receipt["kept"]])
                continue
            self.failures += 1
            await asyncio.sleep(self._random.uniform(0.1, 0.3) if is_cut or not to_come else 0.5)


class Outcome(NamedTuple):
    given: int
    lost: int
    doubled: int
    out_of_order: int
    failures: int
    labels: int
    acknowledged_before_the_kill: int


def stormy_class(course: str, records: Path, answers: int) -> Outcome:
    """A fifth of the requests are cut off, before or after the server has had them."""
    questions = pw.course(course).entries
    phones = [Phone(number, questions, answers, dropping=0.2) for number in range(LEARNERS)]

    async def hold(served: Served) -> int:
        playing = asyncio.gather(*(phone.play(served.port, served.class_id) for phone in phones))
        while (so_far := sum(phone.acknowledged for phone in phones)) < LEARNERS * answers / 3:
            await asyncio.wait([playing], timeout=0.005)
        served.close()
        await asyncio.to_thread(served.start)
        await playing
        return so_far

    with closing(Served(serve_class, course, records)) as served:
        before = asyncio.run(asyncio.wait_for(hold(served), 300))
    with closing(Store(records, Limits())) as store:
        labels = {learner.id: learner.label for learner in store.learners(served.class_id)}
        kept = [(labels[learner], report) for _, learner, report in store.reports(served.class_id)]
    given = [(phone.label, report) for phone in phones for report in phone.given.values()]
    lost, doubled = (Counter(given) - Counter(kept)).total(), (Counter(kept) - Counter(given)).total()
    muddled = sum([each for who, each in kept if who == phone.label] != [*phone.given.values()] for phone in phones)
    failures = sum(phone.failures for phone in phones)
    return Outcome(len(given), lost, doubled, muddled, failures, len(set(labels.values())), before)


def _rush(served: Served, answers: int) -> tuple[float, float]:
    """Answers a second, and the server's processor time for each, with all the phones sending flat out."""
    questions = pw.course("heroes").entries
    phones = [Phone(number, questions, answers, dropping=0) for number in range(LEARNERS)]

    async def hold() -> None:
        await asyncio.gather(*(phone.play(served.port, served.class_id) for phone in phones))

    began, used = perf_counter(), served.seconds_used
    asyncio.run(hold())
    return LEARNERS * answers / (perf_counter() - began), (served.seconds_used - used) / (LEARNERS * answers)


def _seconds_for_the_grid(served: Served) -> float:
    began = perf_counter()
    head = f"GET /class/overview HTTP/1.1\r\nAuthorization: Bearer {served.secret}"
    assert len(asyncio.run(_ask(served.port, "127.0.0.1", head))["rows"]) == LEARNERS
    return perf_counter() - began


def rows() -> Iterator[Row]:
    with TemporaryDirectory() as scratch:
        storm = stormy_class("heroes", Path(scratch) / "storm", answers=55)
        yield Row(
            f"{LEARNERS} learners give {storm.given:,} answers; {storm.failures:,} requests fail; the server is killed",
            "None lost or doubled",
            f"{storm.lost} lost, {storm.doubled} doubled",
            not (storm.lost or storm.doubled or storm.out_of_order),
        )
        with closing(Served(serve_bare, "heroes", Path(scratch) / "bare")) as served:
            bare_rate, bare_cost = _rush(served, 10)
        with closing(Served(serve_class, "heroes", Path(scratch) / "rush")) as served:
            rate, cost = _rush(served, 55)
            grid = median(_seconds_for_the_grid(served) for _ in range(9))
    yield Row(
        "An answer, in the server's processor time",
        "Within 3 times a bare Tornado handler that writes to disk",
        f"{cost / bare_cost:.1f} times: {cost * 1000:.2f} ms; {rate:.0f} answers a second against {bare_rate:.0f}",
        cost < 3 * bare_cost,
    )
    yield Row(f"The grid of {LEARNERS} learners and 55 tasks", "Under 100 ms", f"{grid * 1000:.0f} ms", grid < 0.1)


if __name__ == "__main__":
    show(rows())
