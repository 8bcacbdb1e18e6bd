"""Flat-topped hexes, one unit from centre to corner. Directions run clockwise from 0, which is north."""

import math
from functools import lru_cache
from typing import Literal, NamedTuple

from msgspec import Struct

from .geometry import Point

DIRECTIONS = ("north", "north-east", "south-east", "south", "south-west", "north-west")
_HALF_HEIGHT = math.sqrt(3) / 2
# On a lattice of columns and half rows, every test is on whole numbers and none hangs on rounding.
_STEPS = ((0, -2), (1, -1), (1, 1), (0, 2), (-1, 1), (-1, -1))
_CORNERS = ((-1, -1), (1, -1), (2, 0), (1, 1), (-1, 1), (-2, 0))  # In thirds of a column, and half rows.


class Hex(NamedTuple):
    column: int
    row: int


class Grid(Struct, frozen=True):
    low: Literal[0, 1] = 0  # Whether the even or the odd columns sit half a hex lower.

    def _half_rows(self, place: Hex) -> int:
        return 2 * place[1] + (place[0] % 2 == self.low)

    def _shifted(self, place: Hex, columns: int, half_rows: int) -> Hex:
        return Hex(place[0] + columns, (self._half_rows(place) + half_rows) // 2)

    def centre(self, place: Hex) -> Point:
        return 1.5 * place[0], _HALF_HEIGHT * self._half_rows(place)

    def outline(self, place: Hex, scale: float = 1) -> tuple[Point, ...]:
        """The side toward direction n runs from corner n to the next."""
        return _outline(self.centre(place), scale)

    def toward(self, place: Hex, direction: int, hexes: int = 1) -> Hex:
        columns, half_rows = _STEPS[direction]
        return self._shifted(place, columns * hexes, half_rows * hexes)

    def neighbours(self, place: Hex) -> tuple[Hex, ...]:
        column, half_rows = place[0], self._half_rows(place)
        return tuple([Hex(column + x, (half_rows + y) // 2) for x, y in _STEPS])

    def distance(self, a: Hex, b: Hex) -> int:
        (column, row), (other_column, other_row), low = a, b, self.low
        columns = abs(column - other_column)
        half_rows = abs(2 * (row - other_row) + (column % 2 == low) - (other_column % 2 == low))
        return columns if half_rows <= columns else (columns + half_rows) // 2

    def offsets_between(self, a: Hex, b: Hex) -> tuple[tuple[tuple[int, int], ...], ...]:
        """What a line from centre to centre meets, in order: one hex that it cuts, or the two whose side it follows.

        Each is given in columns and rows from `a`.
        """
        lowered = a[0] % 2 == self.low
        return _between(b[0] - a[0], 2 * (b[1] - a[1]) + (b[0] % 2 == self.low) - lowered, lowered)


@lru_cache(maxsize=4096)
def _outline(centre: Point, scale: float) -> tuple[Point, ...]:
    x, y = centre
    return tuple([(x + scale * dx / 2, y + scale * dy * _HALF_HEIGHT) for dx, dy in _CORNERS])


@lru_cache(maxsize=8192)
def _between(columns: int, half_rows: int, lowered: bool) -> tuple[tuple[tuple[int, int], ...], ...]:
    length = 3 * columns**2 + half_rows**2
    # Distances across the line, all to one scale: a hex is met if its centre is within its corners' reach.
    corners = [dx * half_rows - 3 * dy * columns for dx, dy in _CORNERS]
    reach = max(corners)
    follows_sides = corners.count(reach) == 2
    rows = range(min(0, half_rows) - 1, max(0, half_rows) + 2)
    met: dict[tuple[int, ...], list[tuple[int, int]]] = {}
    for x in range(min(0, columns) - 1, max(0, columns) + 2):
        for y in rows[(x + rows[0]) % 2 :: 2]:
            off = 3 * abs(x * half_rows - y * columns)
            if off <= reach and 0 < (along := 3 * x * columns + y * half_rows) < length:
                if off < reach:
                    met[along, x, y] = [(x, (y + lowered) // 2)]
                elif follows_sides:
                    met.setdefault((along,), []).append((x, (y + lowered) // 2))
    return tuple([tuple(met[key]) for key in sorted(met)])
