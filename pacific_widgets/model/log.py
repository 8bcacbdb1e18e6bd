"""The log: events that read well in a notebook, and as rows for a DataFrame."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

from msgspec import Struct

from ..engine.events import Event
from .history import History
from .lines import Point
from .listings import Listing
from .replay import states_at_events


class When(Struct, frozen=True):
    index: int
    status: str


class Log(Listing[Event]):
    """`when` gives the time of each event. It is asked only for a table, since it may replay the game."""

    _when: Callable[[], Sequence[When]]

    @classmethod
    def of(cls, events: Iterable[Event], when: Callable[[], Sequence[When]]) -> "Log":
        log = cls(events)
        log._when = when
        return log

    def to_table(self) -> list[dict[str, Any]]:
        """A row for each event, which `pandas.DataFrame` takes as it is."""
        return [
            {
                "index": when.index,
                "status": when.status,
                "side": event.side,
                "rules": event.rules,
                "actor": event.actor,
                "target": event.target,
                "origin": event.origin,
                "destination": event.destination,
                "faces": event.faces,
                "outcome": event.outcome,
                "text": event.text,
            }
            for event, when in zip(self, self._when(), strict=True)
        ]

    def __getitem__(self, index: Any) -> Any:
        found = super().__getitem__(index)
        return Log.of(found, lambda: self._when()[index]) if isinstance(index, slice) else found

    def __reduce__(self) -> tuple[Any, ...]:
        return Log.of, (tuple(self), list(self._when()).copy)


def log_of(history: History, side: str | None) -> Log:
    """What a side may know, up to the cursor."""
    events = (event for record in history.records_seen_by(side) for event in record.events if event.visible_to(side))
    frozen = history.branched()
    return Log.of(events, lambda: list(_times(frozen, side)))


def _times(history: History, side: str | None) -> Iterator[When]:
    """Where there are secrets, a side's index counts only the orders that it heard of."""
    counts_all, heard = side is None or not history.setup.has_secrets, 0
    for point, record in history.seen_by(side):
        if record is point.record:
            heard += bool(point.index)
        statuses = _statuses(history, point, side)
        if record is not point.record:  # The note of a peek, which follows the point's own events.
            statuses = (statuses or [""])[-1:]
        yield from (When(point.index if counts_all else heard, status) for status in statuses)


def _statuses(history: History, point: Point, side: str | None) -> list[str]:
    """For each event that the side may know of. They are kept, since a watcher may ask after every order."""
    if side not in point.statuses:
        definition = history.setup.definition
        point.statuses[side] = [
            "" if state is None else definition.status(definition.view(state, side))
            for event, state in zip(point.record.events, _states(history, point), strict=True)
            if event.visible_to(side)
        ]
    return point.statuses[side]


def _states(history: History, point: Point) -> Sequence[Any]:
    if not point.has_position:
        return [None] * len(point.record.events)
    return states_at_events(history, point.parent, point.record, point.position)
