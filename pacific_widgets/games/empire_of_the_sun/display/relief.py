"""The lie of the land: ours as `tools/empire_relief.py` drew it, or a transcription's made up from its hexes."""

from functools import lru_cache
from pathlib import Path

import msgspec
from msgspec import Struct

from ....engine.geometry import Point, ahead, contains
from ....scene.curves import area, borders, jittered, smoothed, with_holes
from ..rules.board import Board, board_of
from .layout import centre, outline

RELIEF = Path(__file__).parents[1] / "data" / "relief.json"
Outlines = tuple[tuple[Point, ...], ...]


class Relief(Struct, frozen=True):
    """From the bottom up. The last three are where a small picture is drawn."""

    shelf: Outlines
    shallows: Outlines
    lagoons: Outlines
    land: Outlines  # Mixed, where no other terrain lies over it.
    terrain: dict[str, Outlines]
    trees: tuple[Point, ...]
    hills: tuple[Point, ...]
    peaks: tuple[Point, ...]


def filled(loops: Outlines | list[tuple[Point, ...]]) -> Outlines:
    """A polygon for each outer loop, without the holes that lie in it."""
    holes = [loop for loop in loops if area(loop) < 0]
    outer = (loop for loop in loops if area(loop) > 0)
    return tuple(
        with_holes(loop, [hole for hole in holes if -area(hole) < area(loop) and contains(loop, hole[0])])
        for loop in outer
    )


def _patches(places: list[int]) -> Outlines:
    """A corner is moved alike in every terrain, so that each stays inside the coast."""
    return filled([smoothed(jittered(loop, 0.22)) for loop in borders(map(outline, places))])


def _from_hexes(board: Board) -> Relief:
    dry = {place: site for place, site in board.sites.items() if site.terrain != "ocean"}
    islands = [place for place, site in dry.items() if site.one_hex_island or site.terrain == "atoll"]

    def mainland(*kinds: str) -> list[int]:
        return [place for place, site in dry.items() if site.terrain in kinds and place not in islands]

    def rounds(places: list[int], scale: float) -> Outlines:
        return tuple(smoothed(jittered(outline(place, scale), scale * 0.4)) for place in places)

    def covered(*kinds: str) -> Outlines:
        return *_patches(mainland(*kinds)), *rounds([place for place in islands if dry[place].terrain in kinds], 0.5)

    def dotted(kind: str) -> tuple[Point, ...]:
        return jittered((ahead(centre(place), turn, 0.42) for place in mainland(kind) for turn in (0, 120, 240)), 0.12)

    every_kind = ("open", "mixed", "jungle", "mountain", "atoll")
    return Relief(
        shelf=(),
        shallows=(*rounds(mainland(*every_kind), 1.3), *rounds(islands, 0.75)),
        lagoons=(),
        land=covered(*every_kind),
        terrain={"open": covered("open", "atoll"), "jungle": covered("jungle"), "mountain": covered("mountain")},
        trees=dotted("jungle"),
        hills=dotted("mixed"),
        peaks=dotted("mountain"),
    )


@lru_cache(maxsize=4)
def relief_of(chart: str) -> Relief:
    return _from_hexes(board_of(chart)) if chart else msgspec.json.decode(RELIEF.read_bytes(), type=Relief)
