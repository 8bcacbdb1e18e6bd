"""Countries from Natural Earth (public domain), as npm's world-atlas packs them. The chart tools use this."""

import json
from collections.abc import Callable
from itertools import accumulate
from pathlib import Path

import shapely
from shapely.geometry.base import BaseGeometry

Projection = Callable[[float, float], tuple[float, float]]


def countries(atlas: Path, project: Projection) -> dict[str, BaseGeometry]:
    """`atlas` is countries-50m.json, or -10m. Longitudes reach `project` as degrees east, from 0 to 360."""
    topology = json.loads(atlas.read_text())
    (scale_x, scale_y), (left, bottom) = topology["transform"]["scale"], topology["transform"]["translate"]
    arcs = [
        [
            ((x * scale_x + left) % 360, y * scale_y + bottom)
            for x, y in accumulate(arc, lambda a, b: (a[0] + b[0], a[1] + b[1]))
        ]
        for arc in topology["arcs"]
    ]
    found = {}
    for country in topology["objects"]["countries"]["geometries"]:
        pieces = []
        for rings in country["arcs"] if country["type"] == "MultiPolygon" else [country["arcs"]]:
            points = [point for index in rings[0] for point in (arcs[index] if index >= 0 else arcs[~index][::-1])]
            longitudes = [longitude for longitude, _ in points]
            # A wider one crosses Greenwich, far off these charts.
            if len(points) > 3 and max(longitudes) - min(longitudes) < 300:
                pieces.append(shapely.Polygon([project(*point) for point in points]).buffer(0))
        found[country["properties"]["name"]] = shapely.union_all(pieces)
    return found


def rings(shape: BaseGeometry, tolerance: float, smallest: float) -> list[list[tuple[float, float]]]:
    """The outer edges of a shape's larger parts, largest first."""
    parts = sorted((part for part in shapely.get_parts(shape) if part.area >= smallest), key=lambda part: -part.area)
    return [[(round(x, 2), round(y, 2)) for x, y in part.simplify(tolerance).exterior.coords[:-1]] for part in parts]
