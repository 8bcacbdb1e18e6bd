"""What a game gives the umpire's mode, highlights and click exercises."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from .errors import IllegalAction
from .frames import Frame
from .geometry import Point
from .settings import Setting


class Landmark(Struct, frozen=True):
    """A piece or a place: its word in orders, and where it is drawn. A place in several parts is listed for each."""

    word: str
    label: str
    outline: tuple[Point, ...]


class Trait(Setting, frozen=True, kw_only=True):
    """Something that the umpire can set. `default` is its present value, and `set` gives the state with another."""

    set: Callable[[Any], Any]


def field_trait(
    holder: Any, name: str, doc: str, put: Callable[[Any], Any] = lambda state: state, **form: Any
) -> Trait:
    """A trait that is just one field of a record. `put` gives the state with the changed record in it."""
    return Trait(name, getattr(holder, name), doc, set=lambda value: put(replace(holder, **{name: value})), **form)


class Umpire(ABC):
    """Changes a position by decree. A piece is one word; a place is one word, or two for inches across and down.

    Pieces, kinds, brushes, phases and traits have been checked before a method is given them. A method refuses by
    raising IllegalAction or ValueError, and the game's own `check` is run on what it returns.
    """

    quiet: tuple[type[Frame], ...] = ()
    """Frames that hold nothing which a change could make untrue. Pieces can be changed while only these wait."""

    @abstractmethod
    def pieces(self, known: Any) -> Iterable[Landmark]:
        """Those on the board, from the whole state or from a side's view."""

    def places(self, known: Any) -> Iterable[Landmark]:
        """Hexes or territories. An open table has none."""
        return ()

    @abstractmethod
    def place_at(self, state: Any, point: Point) -> str:
        """The place that a click means."""

    @abstractmethod
    def kinds(self, state: Any) -> Mapping[str, str]:
        """What can be added: a word for each, and its label."""

    @abstractmethod
    def add(self, state: Any, kind: str, place: str) -> Any: ...

    @abstractmethod
    def move(self, state: Any, piece: str, place: str) -> Any: ...

    @abstractmethod
    def remove(self, state: Any, piece: str) -> Any: ...

    @abstractmethod
    def traits(self, state: Any, piece: str | None) -> Iterable[Trait]:
        """What can be set on a piece, or with None on the game."""

    def brushes(self, state: Any) -> Mapping[str, str]:
        """Terrain, or owners, that can be painted: a word for each, and its label."""
        return {}

    def paint(self, state: Any, brush: str, place: str) -> Any:
        raise IllegalAction("This game has nothing to paint.")

    @abstractmethod
    def phases(self, state: Any) -> Mapping[str, str]:
        """Where play can be started: a word for each, and its label."""

    @abstractmethod
    def phase(self, state: Any) -> str:
        """The one of `phases` at which this position's scenario starts."""

    @abstractmethod
    def restart(self, state: Any, phase: str) -> tuple[Any, tuple[Frame, ...]]:
        """Abandon whatever is under way, even a finished game, and give the frames that play on from this phase."""

    @abstractmethod
    def scenario(self, state: Any) -> Any:
        """The game's scenario record for this position, as `restart` at its `phase` leaves it."""
