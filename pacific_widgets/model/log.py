"""The log: events that read well in a notebook, and as rows for a DataFrame."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from typing import Any

from msgspec import Struct

from ..engine.actions import Action
from ..engine.errors import Error
from ..engine.events import Event
from .history import History
from .lines import Point
from .listings import Listing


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
    definition, counts_all = history.setup.definition, side is None or not history.setup.has_secrets
    heard = 0
    for point, record in history.seen_by(side):
        if record is point.record:
            states = _states(history, point)
            heard += bool(point.index)
        else:
            states = [point.position.state if point.has_position else None] * len(record.events)
        for event, state in zip(record.events, states, strict=True):
            if event.visible_to(side):
                status = "" if state is None else definition.status(definition.view(state, side))
                yield When(point.index if counts_all else heard, status)


def _states(history: History, point: Point) -> Sequence[Any]:
    """The state at each of a record's events. One order may run through many phases, so it is played again."""
    count = len(point.record.events)
    if not point.has_position:
        return [None] * count
    if point.parent is None or point.parent.has_position:
        with suppress(Error):
            opening = None if point.parent else history.setup.open()[1]
            states = list(opening.states) if opening else []
            position = opening.position if opening else history.positions[point.index - 1]
            for _, order in point.record.orders:
                transition = history.referee.act(position, Action.parse(order))
                position = transition.position
                states += transition.states
            if position == point.position and len(states) == count:
                return states
    return [point.position.state] * count
