"""A classroom's records on disk: its classes, their learners and every answer. One server has them at a time."""

import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, ExitStack
from hashlib import sha256
from pathlib import Path
from secrets import token_hex, token_urlsafe
from time import time

import msgspec
from filelock import FileLock
from msgspec import Struct

from ...engine.errors import FileError
from ...teaching.progress import Asked
from ...teaching.reports import Report
from .limits import Limits, Refusal
from .names import label_for, tidy_name

_FORMAT = 1
_TABLES = f"""
    PRAGMA journal_mode = WAL;
    PRAGMA synchronous = FULL;
    PRAGMA fullfsync = ON;
    CREATE TABLE IF NOT EXISTS settings (name TEXT PRIMARY KEY, value);
    CREATE TABLE IF NOT EXISTS classes (id TEXT PRIMARY KEY, began REAL);
    CREATE TABLE IF NOT EXISTS questions (game TEXT, fingerprint TEXT, asked BLOB, UNIQUE (game, fingerprint));
    CREATE TABLE IF NOT EXISTS learners (
        id INTEGER PRIMARY KEY, class TEXT, key_hash TEXT, name TEXT, label TEXT, address TEXT, bytes INTEGER DEFAULT 0,
        UNIQUE (class, key_hash)
    );
    CREATE TABLE IF NOT EXISTS reports (
        number INTEGER PRIMARY KEY, learner INTEGER, id TEXT, received REAL, report BLOB, UNIQUE (learner, id)
    );
    PRAGMA user_version = {_FORMAT};
"""


class Learner(Struct, frozen=True):
    """`label` is the name, with a number if someone in the class had it first."""

    id: int
    label: str


class SchoolClass(Struct, frozen=True):
    id: str
    began: float
    learners: int


class Store:
    """`learner` and `keep` are called within a `transaction`, at whose end all that they wrote is on disk."""

    def __init__(self, folder: Path, limits: Limits) -> None:
        self.folder, self._limits = folder, limits
        with ExitStack() as held:
            try:
                folder.mkdir(0o700, parents=True, exist_ok=True)
                held.enter_context(FileLock(folder / "lock", timeout=0, thread_local=False))
                if not (folder / ".gitignore").exists():
                    (folder / ".gitignore").write_text("*\n")
                (path := folder / "classes.sqlite").touch(0o600)
                self._db = sqlite3.connect(path, check_same_thread=False)
                held.callback(self._db.close)
                self._set_up()
            except TimeoutError:
                raise FileError(
                    "This class is already being served, perhaps in another window. "
                    "Use that one, or stop it there with Ctrl+C."
                ) from None
            except (OSError, sqlite3.Error) as error:
                raise FileError(
                    f"Cannot keep the class's records in {folder}: {getattr(error, 'strerror', error)}. "
                    "Name another folder for them with --records."
                ) from None
            self.close = held.pop_all().close

    def _set_up(self) -> None:
        if self._db.execute("PRAGMA user_version").fetchone()[0] > _FORMAT:
            raise FileError(f"The records in {self.folder} need a newer pacific_widgets.")
        self._db.executescript(_TABLES)
        if not self._setting("secret"):
            self._set("secret", token_urlsafe(18))
        if not self._setting("class"):
            self.begin_class()

    def _setting(self, name: str) -> str:
        found = self._db.execute("SELECT value FROM settings WHERE name = ?", (name,)).fetchone()
        return str(found[0]) if found else ""

    def _set(self, name: str, value: object) -> None:
        with self._db:
            self._db.execute("REPLACE INTO settings VALUES (?, ?)", (name, value))

    @property
    def secret(self) -> str:
        return self._setting("secret")

    @property
    def port(self) -> int:
        """0 until it has been served."""
        return int(self._setting("port") or 0)

    @port.setter
    def port(self, port: int) -> None:
        self._set("port", port)

    @property
    def current_class(self) -> str:
        return self._setting("class")

    @current_class.setter
    def current_class(self, class_id: str) -> None:
        self._set("class", class_id)

    def begin_class(self) -> None:
        self._db.execute("INSERT INTO classes VALUES (?, ?)", (class_id := token_hex(8), time()))
        self.current_class = class_id

    def has_class(self, class_id: str) -> bool:
        return bool(self._db.execute("SELECT 1 FROM classes WHERE id = ?", (class_id,)).fetchone())

    def classes(self) -> list[SchoolClass]:
        """The earliest first."""
        query = "SELECT id, began, (SELECT count(*) FROM learners WHERE class = classes.id) FROM classes ORDER BY rowid"
        return [SchoolClass(*row) for row in self._db.execute(query)]

    def note_questions(self, questions: Iterable[Asked]) -> None:
        """So that answers keep their column after a lesson has been edited."""
        rows = [(each.game, each.fingerprint, msgspec.json.encode(each)) for each in questions]
        with self._db:
            self._db.executemany("REPLACE INTO questions VALUES (?, ?, ?)", rows)

    def questions_ever_set(self) -> list[Asked]:
        rows = self._db.execute("SELECT asked FROM questions ORDER BY rowid")
        return [msgspec.json.decode(asked, type=Asked) for (asked,) in rows]

    def learners(self, class_id: str) -> list[Learner]:
        rows = self._db.execute("SELECT id, label FROM learners WHERE class = ?", (class_id,))
        return [Learner(*row) for row in rows]

    def transaction(self) -> AbstractContextManager[object]:
        return self._db

    def learner(self, class_id: str, key: str, typed: str, address: str) -> Learner:
        """The one whose key this is, who joins the class if they are new, and takes the name if it is another."""
        name, key_hash = tidy_name(typed), sha256(key.encode()).hexdigest()
        query = "SELECT id, name, label FROM learners WHERE class = ? AND key_hash = ?"
        number, known_name, label = self._db.execute(query, (class_id, key_hash)).fetchone() or (None, "", "")
        if number and name == known_name:
            return Learner(number, label)
        label = label_for(name, (each.label for each in self.learners(class_id) if each.id != number))
        if number is None:
            self._check_room(class_id, address)
            joining = "INSERT INTO learners (class, key_hash, address) VALUES (?, ?, ?)"
            number = self._db.execute(joining, (class_id, key_hash, address)).lastrowid
        self._db.execute("UPDATE learners SET name = ?, label = ? WHERE id = ?", (name, label, number))
        assert number is not None
        return Learner(number, label)

    def _check_room(self, class_id: str, address: str) -> None:
        query = "SELECT count(*), total(address = ?) FROM learners WHERE class = ?"
        in_class, at_address = self._db.execute(query, (address, class_id)).fetchone()
        if in_class >= self._limits.learners:
            raise Refusal(f"This class is full: it has {self._limits.learners} learners.")
        if at_address >= self._limits.learners_per_address:
            raise Refusal(
                f"{self._limits.learners_per_address} learners have already joined from this device or its network, "
                "which is the limit. Tell your teacher."
            )

    def keep(self, learner: Learner, reports: dict[str, Report]) -> list[str]:
        """Gives the ids of those that it now has: all, unless the learner's room is full. None is ever replaced."""
        kept = []
        (used,) = self._db.execute("SELECT bytes FROM learners WHERE id = ?", (learner.id,)).fetchone()
        for name, report in reports.items():
            known = "SELECT 1 FROM reports WHERE learner = ? AND id = ?"
            if not self._db.execute(known, (learner.id, name)).fetchone():
                data = msgspec.json.encode(report)
                if used + len(data) > self._limits.bytes_per_learner:
                    continue
                used += len(data)
                self._db.execute("INSERT INTO reports VALUES (NULL, ?, ?, ?, ?)", (learner.id, name, time(), data))
                self._db.execute("UPDATE learners SET bytes = ? WHERE id = ?", (used, learner.id))
            kept.append(name)
        return kept

    def reports(self, class_id: str, after: int = 0) -> Iterator[tuple[int, int, Report]]:
        """In the order in which they came, each with its number and its learner's id."""
        query = """SELECT number, learner, report FROM reports CROSS JOIN learners ON learner = learners.id
            WHERE number > ? AND class = ? ORDER BY number"""
        for number, learner, data in self._db.execute(query, (after, class_id)).fetchall():
            yield number, learner, msgspec.json.decode(data, type=Report)
