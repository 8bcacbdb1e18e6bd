"""What stands on the board, as data for tables and bots."""

from collections.abc import Mapping
from typing import Any

from msgspec import Struct

from .geometry import Point

Location = str | Point
"""A place's word in orders, or a point on an open table."""


class Piece(Struct, frozen=True, kw_only=True):
    """`id` and `place` are the words that orders use. `at` is where it is drawn, in board units."""

    id: str
    side: str | None
    kind: str
    name: str
    at: Point
    place: str | None = None  # None on an open table.
    count: int = 1
    traits: Mapping[str, Any] = {}  # The game's own columns, as plain values.

    @property
    def location(self) -> Location:
        return self.at if self.place is None else self.place
