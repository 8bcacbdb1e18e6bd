"""The lagoon: sea, islands and the dock."""

from functools import lru_cache

from ....engine.geometry import Point, placed, rectangle
from ....scene import islands, sea
from ....scene.scene import Spot
from ....scene.shapes import Polygon, Shape, Text
from ..rules.figures import Kind
from ..rules.units import FIXED
from ..state import Island, State

_Site = tuple[Kind, Point, float]
_AIRFIELD_CLEARING = tuple((x, y) for x in (-0.5, 0.5, 1.4) for y in (-2.5, -1.25, 0, 1.25, 2.5))
_CROSS_STRIP = ((-1.5, 1.4), (1.4, -0.9))
_DOCK_CLEARING = tuple((x, y) for x in (-3, 3) for y in (-1, 0, 1, 2))
_QUAY = ((-2.9, -1.9), (-1.35, -1.9), (-1.35, 2.8), (1.35, 2.8), (1.35, -1.9), (2.9, -1.9), (2.9, 3.7), (-2.9, 3.7))


def _dock(at: Point, heading: float) -> list[Shape]:
    """Quays on both sides of the carrier and astern of it, with sheds and cranes."""

    def part(outline: tuple[Point, ...], colour: str) -> Polygon:
        return Polygon(placed(outline, at, heading), colour, "#4a4a44", 0.5)

    shapes: list[Shape] = [part(_QUAY, "#cbc6b4")]
    for side in (-1, 1):
        for y in (-1.5, 0.1, 1.7):
            shapes.append(part(rectangle((side * 2.05, y, side * 2.35, y + 1.25)), "#b46d52"))
            shapes.append(part(rectangle((side * 2.35, y, side * 2.65, y + 1.25)), "#8f503c"))
        shapes += [part(rectangle((side * 0.95, y, side * 1.9, y + 0.16)), "#e3b23c") for y in (-0.9, 1.3)]
    return shapes


@lru_cache(maxsize=8)
def _painted(size: Point, land: tuple[Island, ...], sites: tuple[_Site, ...]) -> tuple[Shape, ...]:
    clearings = [
        point
        for kind, at, heading in sites
        for point in placed(_AIRFIELD_CLEARING + _CROSS_STRIP if kind is Kind.AIRFIELD else _DOCK_CLEARING, at, heading)
    ]
    width, height = size
    return (
        *sea.water(size),
        *(shape for island in land for shape in islands.shoals(island.coast)),
        *(shape for island in land for shape in islands.island(island.coast, clearings)),
        *(shape for kind, at, heading in sites if kind is Kind.DOCKED_CARRIER for shape in _dock(at, heading)),
        *sea.cloud_shadows(size),
        *sea.compass_rose((4.2, height - 4), 2.6),
        *sea.scale_bar((9, height - 2), 10, 1.1),
        sea.table_edge(size),
        Text((width / 2, 2.6), "Truk Lagoon", 1.7, sea.CHART_INK, italic=True, rank=-1),
    )


def ground(state: State) -> tuple[Shape, ...]:
    sites = tuple((unit.kind, unit.at, unit.heading) for unit in state.units if unit.kind in FIXED)
    return _painted(state.size, state.islands, sites)


@lru_cache(maxsize=8)
def island_spots(land: tuple[Island, ...]) -> tuple[Spot, ...]:
    return tuple(Spot(island.coast, "Island", ("Ships may not cross land. Planes and shells may.",)) for island in land)
