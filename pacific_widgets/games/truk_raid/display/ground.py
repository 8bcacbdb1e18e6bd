"""The lagoon: sea, islands and the dock."""

from functools import lru_cache

from ....engine.geometry import Box, Point, contains, placed, rectangle
from ....scene import islands, sea
from ....scene.scene import Spot
from ....scene.shapes import Polygon, Shape, Text
from ..rules.figures import Kind
from ..rules.units import FIXED
from ..state import Island, State

_Site = tuple[Kind, Point, float]
_AIRFIELD_CLEARING = tuple((x, y) for x in (-0.5, 0.5, 1.4) for y in (-2.5, -1.25, 0, 1.25, 2.5))
_CROSS_STRIP = ((-1.5, 1.4), (1.4, -0.9))
_DOCK_CLEARING = (*((x, y) for x in (-3.4, 3.4) for y in range(-1, 5)), *((x, 4) for x in range(-2, 3)))


def _dock(at: Point, heading: float, land: tuple[Island, ...]) -> list[Shape]:
    """Quays on both sides of the carrier and astern of it, with sheds and cranes. None is drawn where ships may go."""

    def part(box: Box, colour: str) -> Polygon:
        return Polygon(placed(rectangle(box), at, heading), colour, "#4a4a44", 0.5)

    quays = [[part((-2.65, 3.45, 2.65, 4.4), "#cbc6b4")]]
    for side in (-1, 1):
        quay = [part((side * 2.65, -1.2, side * 4.1, 4.4), "#cbc6b4")]
        for y in (-0.8, 0.9, 2.6):
            quay.append(part((side * 3.3, y, side * 3.6, y + 1.25), "#b46d52"))
            quay.append(part((side * 3.6, y, side * 3.9, y + 1.25), "#8f503c"))
        quays.append(quay + [part((side * 2.65, y, side * 3.5, y + 0.16), "#e3b23c") for y in (0.6, 2.3)])
    ashore = (q for q in quays if any(all(contains(island.coast, p) for p in q[0].points) for island in land))
    return [shape for quay in ashore for shape in quay]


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
        *(shape for kind, at, heading in sites if kind is Kind.DOCKED_CARRIER for shape in _dock(at, heading, land)),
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
