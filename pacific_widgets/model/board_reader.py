"""The board as data: its pieces, and how far apart and in whose sight they are."""

import re
from math import dist, isfinite
from numbers import Real
from typing import Any

from ..engine.errors import Error, UnknownName, brief, no_such
from ..engine.pieces import Location, Piece
from ..engine.wording import folded
from ..games.definition import GameDefinition

_POINT = re.compile(r" *(\d{1,9}(?:\.\d+)?)[ ,]+(\d{1,9}(?:\.\d+)?) *")  # As orders and the log give one.


class BoardReader:
    """Answers from `_known` alone, and so tells a side nothing that it may not know."""

    @property
    def definition(self) -> GameDefinition:
        raise NotImplementedError

    @property
    def _known(self) -> Any:
        raise NotImplementedError

    def pieces(self) -> list[dict[str, Any]]:
        """A row for each piece, with the same keys in all, which `pandas.DataFrame` takes as it is."""
        pieces = list(self.definition.pieces(self._known))
        blank = dict.fromkeys(trait for piece in pieces for trait in piece.traits)
        return [_row(piece) | blank | dict(piece.traits) for piece in pieces]

    def distance(self, start: object, end: object) -> float:
        """In the game's own measure. Each end is a piece's id, a place's word, or a point on an open table."""
        known = self._known
        one, other = self._locations(known, start, end)
        if self.definition.distance:
            return self.definition.distance(known, one, other)
        if isinstance(one, str) or isinstance(other, str):
            raise Error(f"{self.definition.title} does not say how far apart its places are.")
        return dist(one, other)

    def line_of_sight(self, start: object, end: object) -> bool:
        """Whether one end can be seen from the other. Where the rules have nothing that blocks sight, it can."""
        known, sees = self._known, self.definition.line_of_sight
        one, other = self._locations(known, start, end)
        return sees is None or sees(known, one, other)

    def _locations(self, known: Any, *given: object) -> list[Location]:
        places = list(self.definition.places(known))
        named: dict[str, Location] = {piece.id: piece.location for piece in self.definition.pieces(known)}
        named |= {place: place for place in places}
        return [_location(each, named, open_table=not places) for each in given]


def _row(piece: Piece) -> dict[str, Any]:
    x, y = piece.at
    return {
        "id": piece.id,
        "side": piece.side,
        "kind": piece.kind,
        "name": piece.name,
        "place": piece.place,
        "x": x,
        "y": y,
        "count": piece.count,
    }


def _location(given: object, named: dict[str, Location], open_table: bool) -> Location:
    if isinstance(given, str):
        if open_table and (point := _POINT.fullmatch(given)):
            return float(point[1]), float(point[2])
        if given not in named:
            given = next((name for name in named if folded(name) == folded(str(given))), given)
        if given not in named:
            raise UnknownName(no_such("piece or place called", given, named))
        return named[given]
    if not open_table:
        raise Error(f"Give a piece's id or a place's word, not {brief(given)}.")
    if isinstance(given, tuple | list) and len(given) == 2 and all(isinstance(n, Real) and isfinite(n) for n in given):
        return float(given[0]), float(given[1])
    raise Error(f"Give a piece's id or a point (x, y), not {brief(given)}.")
