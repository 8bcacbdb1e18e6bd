"""Our own board's geography, which tools/pacific_chart.py draws from Natural Earth."""

from functools import cache
from pathlib import Path

import msgspec
from msgspec import Struct

from ....engine.geometry import Point


class Region(Struct, frozen=True):
    borders: tuple[str, ...]
    at: Point
    outlines: tuple[tuple[Point, ...], ...]


@cache
def regions() -> dict[str, Region]:
    return msgspec.json.decode(
        (Path(__file__).parents[1] / "data" / "pacific.json").read_bytes(), type=dict[str, Region]
    )
