"""Our own board's geography, which tools/pacific_chart.py draws from Natural Earth."""

from functools import cache
from pathlib import Path

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from ....engine.geometry import Point
from ....files.toml_reader import read_toml
from ..rules.board import Space

_DATA = Path(__file__).parents[1] / "data"


class Region(Struct, frozen=True):
    borders: tuple[str, ...]
    at: Point
    outlines: tuple[tuple[Point, ...], ...]


@cache
def regions() -> dict[str, Region]:
    return msgspec.json.decode((_DATA / "pacific.json").read_bytes(), type=dict[str, Region])


class _OurBoard(Struct, frozen=True):
    land: tuple[Space, ...]
    convoys: tuple[int, ...]
    kamikaze: tuple[int, ...]


@cache
def our_spaces() -> dict[str, Space]:
    data, chart = read_toml(_DATA / "pacific.toml", _OurBoard), regions()
    zones = (
        Space(f"sz{n}", f"SZ {n}", sea=True, convoy=n in data.convoys, kamikaze=n in data.kamikaze)
        for n in range(1, len(chart) - len(data.land) + 1)
    )
    return {s.id: replace(s, borders=chart[s.id].borders, at=chart[s.id].at) for s in (*data.land, *zones)}
