"""A classroom's server, asked as a phone and the teacher's page ask it. Each phone has its own loopback address."""

import csv
import io
import json
import logging
import re
import select
import socket
import sqlite3
import subprocess
import sys
from contextlib import closing, contextmanager, suppress
from http.client import HTTPConnection
from secrets import token_hex
from types import SimpleNamespace
from urllib.parse import quote

import msgspec
import psutil
import pytest
from tornado.netutil import bind_sockets

import pacific_widgets as pw
from benchmarks.classroom import stormy_class
from pacific_widgets.publishing.classroom.holding import announcement, holding, usual_records
from pacific_widgets.publishing.classroom.limits import LARGEST_REQUEST, Limits
from pacific_widgets.publishing.classroom.syllabus import course_items
from pacific_widgets.publishing.classroom.wrong_answers import commonest, replay
from pacific_widgets.scene.art import TARGET
from pacific_widgets.teaching.reports import tell_reports_to

from ..teaching.tasks import moving_to, tried, written

WRONG_ORDER = re.compile(f'stroke="{TARGET}"[^>]*dasharray')
pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="Only Linux has all of 127.0.0.0/8.")


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """The site is one page here. The browser's test has the real one."""
    monkeypatch.setattr(
        "pacific_widgets.publishing.classroom.holding.write_site",
        lambda out, *_, **__: (out / "index.html").write_text("The site"),
    )
    (lessons := tmp_path / "lessons").mkdir()
    written(lessons / "moves.toml", moving_to("c2"), moving_to("b1"))
    return lessons


def reports_of(play):
    tell_reports_to((heard := []).append)
    try:
        play()
    finally:
        tell_reports_to(None)
    return heard


def moved(folder, place, index=0):
    (report,) = reports_of(lambda: tried(pw.load_lesson(folder / "moves.toml"), f"move a to {place}", index=index))
    return report


class Held:
    def __init__(self, server):
        self.server, self.secret = server, server.teachers_link.partition("#")[2]

    def ask(self, path, body=None, secret="", address="127.0.0.1"):
        with closing(HTTPConnection("127.0.0.1", self.server.port, 20, (address, 0))) as line:
            line.request("GET" if body is None else "POST", path, body, {"Authorization": f"Bearer {secret}"})
            reply = line.getresponse()
            text = reply.read().decode()
        is_json = "json" in reply.headers.get("Content-Type", "")
        return SimpleNamespace(status=reply.status, headers=reply.headers, said=json.loads(text) if is_json else text)

    def teacher(self, path, body=None):
        return self.ask(f"/class/{path}", body, self.secret).said

    def learner(self, name, address="127.0.0.1"):
        return {
            "classId": self.ask("/class/welcome").said["classId"],
            "key": token_hex(16),
            "name": name,
            "at": address,
        }

    def send(self, learner, **reports):
        return self.ask("/class/answers", msgspec.json.encode(learner | {"reports": reports}), address=learner["at"])

    def grid(self, class_id=""):
        return {row["label"]: row["results"] for row in self.teacher(f"overview?class={class_id}")["rows"]}

    def task(self, column):
        return self.teacher(f"task?key={quote(self.teacher('overview')['columns'][column]['key'])}")

    def sheet(self, by):
        return list(csv.DictReader(io.StringIO(self.teacher(f"{by}.csv").removeprefix("\ufeff"))))


@contextmanager
def held(folder, port=0, **limits):
    with holding(str(folder), usual_records(str(folder)), "127.0.0.1", port, Limits(**limits), print) as server:
        yield Held(server)


def test_the_grid_and_the_sheets_tell_namesakes_and_first_tries_apart(folder):
    right, wrong, other = moved(folder, "c2"), moved(folder, "b2"), moved(folder, "a3")
    with held(folder) as room:
        names = "Sam", " sam\x1b\u202e ", "Sam (2)", "=1+1"
        first, second, third, formula = map(room.learner, names)
        room.send(first, a=right)
        assert room.send(second, a=wrong, b=right).said == {"label": "sam (2)", "kept": ["a", "b"], "refused": []}
        room.send(third, a=other, b=other, c=other, d=wrong)
        room.send(formula)
        assert room.send(second, a=right).said["kept"] == ["a"]  # Sent twice, it stays as it first came.
        assert room.grid() == {"=1+1": "--", "Sam": "1-", "sam (2)": "s-", "Sam (2) (2)": "x-"}

        task = room.task(0)
        assert [each["learners"] for each in task["wrong"]] == [["sam (2)", "Sam (2) (2)"], ["Sam (2) (2)"]]
        assert (task["words"], task["solution"]) == (["Move squad A to B2"], ["Move squad A to C2"])
        assert WRONG_ORDER.search(task["board"]) and task["link"] == "course/main/moves/1"
        assert [
            (row["learner"], row["result"], row["tries"]) for row in room.sheet("tasks") if row["task"] == "c2"
        ] == [
            ("'=1+1", "not tried", "0"),
            ("Sam", "solved at the first try", "1"),
            ("sam (2)", "solved later", "2"),
            ("Sam (2) (2)", "failed", "4"),
        ]
        assert [(row["right"], row["missed"]) for row in room.sheet("rules")] == [*map(tuple, ("00", "10", "01", "01"))]
        assert room.send(third | {"name": "Tui"}).said["label"] == "Tui"
        assert room.grid()["Tui"] == "x-"


def test_a_restart_an_edit_and_a_new_class_lose_nothing(folder):
    wrong, late = moved(folder, "b2"), moved(folder, "b1", index=1)
    with held(folder) as room:
        room.send(ann := room.learner("Ann"), a=wrong)
        link = room.server.teachers_link
        with pytest.raises(pw.Error, match="already being served"), held(folder):
            pass
    with socket.create_server(("127.0.0.1", room.server.port)):  # noqa: SIM117
        with pytest.raises(pw.Error, match="always had that port"), held(folder, port=None):
            pass
    written(folder / "moves.toml", moving_to("b1"))
    with held(folder, port=None) as room:
        assert (room.server.teachers_link, room.grid()) == (link, {"Ann": "-x"})
        assert room.teacher("overview")["columns"][1]["course"] == "Changed or removed since"
        assert room.task(1)["wrong"][0]["words"] == ["Move squad A to B2"]
        room.teacher("classes", b"")
        room.send(room.learner("Ann"))
        room.send(ann, b=late)
        assert (room.grid(), room.grid(ann["classId"])) == ({"Ann": "-"}, {"Ann": "1x"})
        room.teacher(f"classes?class={ann['classId']}", b"")
        assert room.grid() == {"Ann": "1x"}


def test_only_the_teacher_reads_and_nothing_of_it_is_served_logged_or_committed(folder, caplog):
    caplog.set_level(logging.DEBUG)
    with held(folder) as room:
        room.send(ann := room.learner("Ann"), a=moved(folder, "b2"))
        room.send(room.learner("Ann"), a=moved(folder, "c2"))
        assert room.grid() == {"Ann": "x-", "Ann (2)": "1-"}
        for path in ("overview", "task?key=x", "tasks.csv", "rules.csv"):
            assert {room.ask(f"/class/{path}", secret=each).status for each in ("", ann["key"], "é")} == {403}
        assert room.ask("/class/classes", b"").status == 403
        for path in ("/", "/teacher", "/teacher.js", "/projector", "/class/welcome", "/class/code.svg"):
            reply = room.ask(path)
            assert (reply.status, reply.headers["Referrer-Policy"]) == (200, "no-referrer")
            assert room.secret not in str(reply.said) and "Ann" not in str(reply.said)
        store = usual_records(str(folder)) / "classes.sqlite"
        for path in ("/moves.toml", f"/{store.relative_to(folder)}", f"/../../../..{store}"):
            assert room.ask(path).status in (403, 404)
        assert room.ask("/class/task", secret=room.secret).status == 400
        assert "PHONES CANNOT JOIN YET" in announcement(room.server, store.parent)
    assert room.secret not in caplog.text and ann["key"].encode() not in store.read_bytes()
    subprocess.run(["git", "init", "-q"], cwd=folder, check=True)
    assert subprocess.check_output(["git", "status", "-suall"], cwd=folder, text=True) == "?? moves.toml\n"


def test_one_unruly_phone_uses_up_only_its_own_share(folder):
    right = moved(folder, "c2")
    with held(folder, learners=3, learners_per_address=2, bytes_per_learner=1000) as room:
        one, two, three = (room.learner(name, "127.0.0.2") for name in "ABC")
        assert [room.send(each).status for each in (one, two, three)] == [200, 200, 403]
        receipt = room.send(one, bad={"answer": 1}, a=right, b=right, c=right, d=right).said
        assert (receipt["kept"], receipt["refused"]) == (["a", "b"], ["bad", "c", "d"])
        never_set = msgspec.structs.replace(right, answer=msgspec.structs.replace(right.answer, fingerprint="new"))
        unplayable = msgspec.structs.replace(moved(folder, "b2"), orders=("fly to the moon",))
        room.send(two, a=never_set, b=unplayable)
        assert room.task(0)["wrong"][0]["learners"] == ["B"]
        for change in ({"name": "\u200b"}, {"name": "x" * 41}, {"key": "short"}, {"classId": "another"}):
            assert room.send(two | change).said["refusal"]
        for body in (b"", b"\xff", b"[" * 100_000):
            assert room.ask("/class/answers", body, address="127.0.0.2").status == 400
        with suppress(ConnectionError):
            assert room.send(two | {"name": "B2", "more": "x" * LARGEST_REQUEST}).status == 400
        assert any(room.send(one).status == 429 for _ in range(5000))
        lines = [socket.create_connection(("127.0.0.1", room.server.port), 4, ("127.0.0.2", 0)) for _ in range(41)]
        closed, _, _ = select.select(lines, [], [], 10)  # Not always the last: an earlier request may still be leaving.
        assert closed[0].recv(1) == b""

        assert room.send(room.learner("D", "127.0.0.3"), a=right).said["kept"] == ["a"]
        assert "full" in room.send(room.learner("E", "127.0.0.4")).said["refusal"]
        assert room.grid() == {"A": "1-", "B": "x-", "D": "1-"}
        for line in lines:
            line.close()


def test_an_answer_that_cannot_be_written_is_not_acknowledged(folder):
    right = moved(folder, "c2")
    with held(folder) as room, closing(sqlite3.connect(usual_records(str(folder)) / "classes.sqlite")) as other:
        other.execute("CREATE TRIGGER fault BEFORE INSERT ON reports BEGIN SELECT RAISE(FAIL, 'disk is full'); END")
        ann = room.learner("Ann")
        assert room.send(ann, a=right).status == 503
        assert "disk is full" in room.teacher("overview")["failure"]
        other.execute("DROP TRIGGER fault")
        room.send(ann, a=right)
        assert (room.grid(), room.teacher("overview")["failure"]) == ({"Ann": "1-"}, "")


def test_200_learners_lose_no_answer_to_dropped_lines_and_a_killed_server(folder, tmp_path):
    outcome = stormy_class(str(folder), tmp_path / "records", answers=3)
    assert (outcome.given, outcome.lost, outcome.doubled, outcome.out_of_order, outcome.labels) == (600, 0, 0, 0, 200)
    assert outcome.failures > 100 and 0 < outcome.acknowledged_before_the_kill < 600


def test_touches_near_each_other_on_an_open_table_are_one_wrong_order():
    course = pw.course("truk_raid")
    item = next(each for each in course_items(course, "") if "move bb1 11 10.5" in each.lesson.task(each.step).written)
    lesson = next(each for each in course.lessons if each.compiled is item.lesson)

    def sail(to):
        attempt = tried(lesson, f"move bb1 {to}", index=item.step)
        while attempt.status == "open":
            attempt.act("done")

    tries = {to: reports_of(lambda to=to: sail(to)) for to in ("4 16", "2.1 10.4", "1.8 10.6")}
    first, second = commonest(tries)
    assert (first.learners, first.varies, second.learners) == (("2.1 10.4", "1.8 10.6"), True, ("4 16",))
    assert WRONG_ORDER.search(replay(item, first).board) and not WRONG_ORDER.search(replay(item, None).board)


def test_a_wrong_answer_to_an_exercise_is_replayed_with_its_reason(tmp_path):
    answers = '[{ text = "Two", right = true }, { text = "Three", reason = "Count again." }]'
    asking = f'[[steps]]\ntitle = "Sums"\nexercise = {{ kind = "choice", question = "1 + 1?", answers = {answers} }}\n'
    written(tmp_path / "sums.toml", asking, moving_to("c2"))
    course = pw.course(tmp_path)
    (wrong,) = commonest({"Ann": reports_of(lambda: course.lessons[0].answer("Three"))})
    shown = replay(next(course_items(course, "")), wrong)
    assert (shown.words, shown.solution) == (("Three",), ("Two",)) and "Count again." in shown.told


def test_phones_are_sent_to_the_rooms_network_and_not_a_virtual_one(folder, monkeypatch):
    cards = {"lo": "127.0.0.1", "docker0": "172.17.0.1", "vboxnet0": "192.168.56.1", "eth0": "192.168.0.9"}
    cards |= {"eth1": "169.254.3.3", "wlan0": "10.0.0.5"}
    addresses = {name: [SimpleNamespace(family=socket.AF_INET, address=each)] for name, each in cards.items()}
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: addresses)
    monkeypatch.setattr(psutil, "net_if_stats", lambda: {name: SimpleNamespace(isup=name != "eth0") for name in cards})
    monkeypatch.setattr(  # The test listens on loopback all the same.
        "pacific_widgets.publishing.classroom.server.bind_sockets",
        lambda port, *_, **__: bind_sockets(port, "127.0.0.1"),
    )
    with holding(str(folder), records := folder / ".records", "0.0.0.0", 0, Limits()) as server:
        said, link = announcement(server, records), f"http://10.0.0.5:{server.port}/"
        assert Held(server).ask("/class/welcome").said["link"] == link
    assert link in said and "--host 192.168.56.1 or --host 172.17.0.1." in said and "CANNOT" not in said
    assert server.teachers_link.startswith("http://127.0.0.1:")
