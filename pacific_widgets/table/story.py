"""A side's events as the entries of its log: one for each action, with passes and repeats folded."""

from collections.abc import Sequence
from dataclasses import dataclass
from threading import Lock
from typing import NamedTuple, Protocol

from ..engine.events import Event
from ..scene.narrator import Narrator, Role


class Record(Protocol):
    @property
    def events(self) -> Sequence[Event]: ...


@dataclass(frozen=True, eq=False)
class Entry:
    """It stays the same object until it grows, so that a page is sent it only once."""

    role: Role
    events: tuple[Event, ...]
    heading: str
    record: int  # Of those that the side has seen, the last that added to it.


class _Ending(NamedTuple):
    """All that a later event can change, and so all that must be put back when it is undone."""

    settled: int  # How many entries come before `last`.
    last: tuple[Entry, ...]
    opener: Event | None
    heading: str


def _is_heading(event: Event) -> bool:
    """A sentence that cites no rule is still news."""
    return not event.rules and not event.text.endswith(".")


def repeats(event: Event, earlier: Event) -> bool:
    same = (event.text, event.side, event.known_to) == (earlier.text, earlier.side, earlier.known_to)
    return same and not event.dice


class Story:
    """It is made only of what the side may know. Each record is read once."""

    def __init__(self, narrator: Narrator, side: str | None) -> None:
        self._narrator, self._side = narrator, side
        self._entries: list[Entry] = []
        self._opener: Event | None = None
        self._heading = ""  # It waits for something to head.
        self._read: list[tuple[Record, _Ending]] = []
        self._lock = Lock()

    def entries(self, records: Sequence[Record]) -> list[Entry]:
        with self._lock:
            kept = min(len(records), len(self._read))
            kept = next((index for index in range(kept) if records[index] is not self._read[index][0]), kept)
            if kept < len(self._read):
                settled, last, self._opener, self._heading = self._read[kept][1]
                self._entries[settled:] = last
                del self._read[kept:]
            for record in records[kept:]:
                settled = max(0, len(self._entries) - 2)
                ending = _Ending(settled, tuple(self._entries[settled:]), self._opener, self._heading)
                self._read.append((record, ending))
                for event in record.events:
                    if event.visible_to(self._side):
                        self._add(event)
            return list(self._entries)

    def latest_fight(self, records: Sequence[Record]) -> tuple[Event, ...]:
        """The attack that the log ends with, passes aside, and all that has followed from it. A heading ends it."""
        entries = self.entries(records)
        for entry in () if self._heading else reversed(entries):
            if entry.role is not Role.ASIDE or entry.heading:
                return entry.events if entry.role is Role.ATTACK else ()
        return ()

    def _add(self, event: Event) -> None:
        if _is_heading(event):
            self._heading = event.text
            return
        role = self._narrator.role(event, self._opener) if event.rules else Role.ACTION
        if role in (Role.ACTION, Role.ATTACK) and event.rules:
            self._opener = event
        entries, record = self._entries, len(self._read)
        if joined := self._joined_by(event, role):
            first, events = entries[-joined], (each for entry in entries[-joined:] for each in entry.events)
            entries[-joined:] = [Entry(first.role, (*events, event), first.heading, record)]
        else:
            entries.append(Entry(Role.ACTION if role is Role.SEQUEL else role, (event,), self._heading, record))
            self._heading = ""

    def _joined_by(self, event: Event, role: Role) -> int:
        """How many of the last entries become one with an event. A sequel takes in the passes since its action."""
        if self._heading or not self._entries:
            return 0
        last = self._entries[-1]
        if last.role is Role.ASIDE:
            if role is Role.SEQUEL and len(self._entries) > 1 and not last.heading:
                return 2
            return 1 if role is Role.ASIDE else 0
        again = role is Role.ACTION and all(repeats(event, earlier) for earlier in last.events)
        return 1 if role is Role.SEQUEL or again else 0
