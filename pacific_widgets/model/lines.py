"""The tree of all that has been played in a game. Another order from an earlier point starts a line."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from msgspec import Struct

from ..engine.actions import ROLL_FOR_ME
from ..engine.events import Event
from ..engine.position import Position, Transition
from .listings import Listing

HANDOVER = "lesson", str(ROLL_FOR_ME)


class Record(Struct, frozen=True, omit_defaults=True):
    """A person's order and the computer's replies to it, as (side, order). A line's first record is the opening."""

    orders: tuple[tuple[str, str], ...] = ()
    faces: tuple[int, ...] = ()
    events: tuple[Event, ...] = ()
    revealed: bool = False
    fixed: tuple[int, ...] = ()  # An opening's first faces, once the umpire has overruled one.

    @property
    def is_handover(self) -> bool:
        """Whether the players took over from a lesson here."""
        return self.orders[:1] == (HANDOVER,)

    def followed_by(self, side: str, order: str, transition: Transition) -> "Record":
        orders, faces = (*self.orders, (side, str(order))), self.faces + transition.faces
        return Record(orders, faces, self.events + transition.events, self.revealed or transition.revealed, self.fixed)


class Stored(Struct, frozen=True):
    """A position as a save holds it, to be decoded when it is first wanted."""

    data: Any
    decode: Callable[[Any], Position]


class Point:
    """A record, and the position after it. `number` counts in the order of play, and `index` along its line.

    There is no position where a save of format 1 could not be replayed.
    """

    __slots__ = ("_position", "_told", "index", "number", "parent", "record", "saved_as", "statuses", "stored")

    def __init__(self, number: int, parent: "Point | None", record: Record, position: Position | Stored | None) -> None:
        self.number, self.parent, self.record = number, parent, record
        self.index: int = parent.index + 1 if parent else 0
        self.stored = position if isinstance(position, Stored) else None
        self.saved_as = ""  # Its text in a save, once it has been written.
        self.statuses: dict[str | None, list[str]] = {}  # Of its events, by side, once a table has needed them.
        self._position = position if isinstance(position, Position) else None
        self._told: dict[str | None, bool] = {}

    @property
    def has_position(self) -> bool:
        return self._position is not None or self.stored is not None

    @property
    def position(self) -> Position:
        if self._position is None:
            if self.stored is None:
                raise KeyError(self.index)
            self._position = self.stored.decode(self.stored.data)
        return self._position

    @position.setter
    def position(self, position: Position) -> None:
        self._position = position

    def tells(self, side: str | None) -> bool:
        """Whether a side may know of anything that happened here."""
        if side not in self._told:
            self._told[side] = any(event.visible_to(side) for event in self.record.events)
        return self._told[side]

    def path(self) -> tuple["Point", ...]:
        """From the opening to here."""
        points = [self]
        while parent := points[-1].parent:
            points.append(parent)
        return tuple(reversed(points))


class Positions:
    """A line's positions, by index."""

    def __init__(self, line: Sequence[Point]) -> None:
        self._line = line

    def __getitem__(self, index: int) -> Position:
        return self._line[index].position

    def __setitem__(self, index: int, position: Position) -> None:
        self._line[index].position = position


def ends(points: Iterable[Point]) -> list[Point]:
    """The last point of each line, in the order in which the lines began."""
    found: list[Point] = []
    line_ending_at: dict[Point | None, int] = {}
    for point in points:
        number = line_ending_at.pop(point.parent, len(found))
        found[number : number + 1] = [point]
        line_ending_at[point] = number
    return found


def end_after(point: Point, points: Sequence[Point]) -> Point:
    """Where play first went on to from a point."""
    for later in points[point.number + 1 :]:
        if later.parent is point:
            point = later
    return point


def timeline(line: Iterable[Point]) -> Listing[str]:
    return Listing(": ".join(point.record.orders[0]) if point.index else "start" for point in line)


class Line:
    """One way that a game has gone, from its opening. `game.follow` takes it."""

    def __init__(self, end: Point) -> None:
        self.end = end

    @property
    def timeline(self) -> Listing[str]:
        """The opening, and then each order that a person gave."""
        return timeline(self.end.path())

    def __eq__(self, other: Any) -> bool:
        return isinstance(other, Line) and other.end is self.end

    def __hash__(self) -> int:
        return id(self.end)

    def __repr__(self) -> str:
        return f"<Line to point {self.end.index}, {timeline([self.end])[0]}>"
