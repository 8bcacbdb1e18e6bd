"""Make Empire of the Sun's hexes from Natural Earth's coasts, bent so that each place lies in its published hex.

pip install shapely; npm pack world-atlas@2; then: python -m tools.empire_chart package/countries-50m.json
"""

import json
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray

from pacific_widgets.engine.hexes import Grid, Hex

from .natural_earth import countries

BOARD = Path(__file__).parent.parent / "pacific_widgets/games/empire_of_the_sun/data/board.json"
GRID = Grid(1)
JAPANESE = ("Home Islands", "Japanese outer islands", "Carolines", "Marshalls", "Formosa", "Korea", "Manchuria")
JAPANESE += ("Occupied China", "Indochina")
# The atlas has no relief or vegetation, so terrain goes by region, and mountains by these boxes of degrees.
JUNGLE = ("Burma", "Borneo", "Sumatra", "New Guinea", "Celebes", "Northern India")
OPEN = ("Mainland India", "Occupied China", "Manchuria", "Australia", "Siam")
MOUNTAINS = [(136, -6.5, 146, -4), (146, -10, 148, -8.8), (97.5, 23.5, 104, 29), (93, 21.5, 94.6, 25.3)]
Points = NDArray[np.float64]


class Place(NamedTuple):
    degrees: tuple[float, float]
    marks: str
    name: str
    region: str


def read_places() -> dict[Hex, Place]:
    places, region = {}, ""
    for line in Path(__file__).with_name("empire_places.txt").read_text().splitlines()[1:]:
        if line.startswith("["):
            region = line.strip("[]")
        else:
            number, east, north, marks, name = line.split(maxsplit=4)
            places[Hex(*divmod(int(number), 100))] = Place((float(east), float(north)), marks, name, region)
    return places


def spline(sources: Points, targets: Points, stiffness: float) -> Callable[[Points], Points]:
    """A thin-plate spline through the points."""

    def terms(points: Points) -> Points:
        squares = ((points[:, None] - sources) ** 2).sum(axis=2)
        return np.hstack([squares * np.log(squares + 1e-9) / 2, np.ones((len(points), 1)), points])

    count, top = len(sources), terms(sources)
    system = np.vstack([top + stiffness * np.eye(count, count + 3), np.hstack([top[:, count:].T, np.zeros((3, 3))])])
    weights = np.linalg.solve(system, np.vstack([targets, np.zeros((3, 2))]))
    return lambda points: terms(points) @ weights


def terrain_of(degrees: Points, region: str, place: Place | None) -> str:
    if place and "T" in place.marks:
        return "atoll"
    if any(west <= degrees[0] <= east and south <= degrees[1] <= north for west, south, east, north in MOUNTAINS):
        return "mixed" if place and "P" in place.marks and place.name != "Port Moresby" else "mountain"
    return (
        "open" if region in OPEN else "jungle" if region in JUNGLE and not (place and "P" in place.marks) else "mixed"
    )


def describe(place: Place) -> dict[str, Any]:
    marks = {"port": "P", "airfield": "A", "resource": "R", "one_hex_island": "I"}
    city = {"Home Islands": "home_island", "Occupied China": "china_garrison"}.get(place.region, "plain")
    found: dict[str, Any] = {"name": place.name} | {key: True for key, mark in marks.items() if mark in place.marks}
    found |= {"city": city} if "C" in place.marks else {}
    return found | ({"supply_source": "japan"} if city == "home_island" else {})


def main(atlas: Path) -> None:
    places = read_places()
    degrees, centres = np.array([p.degrees for p in places.values()]), np.array([GRID.centre(h) for h in places])
    to_board, to_degrees = spline(degrees, centres, 12), spline(centres, degrees, 3)
    earth = shapely.union_all([shape.buffer(0.02) for shape in countries(atlas, lambda *point: point).values()])
    frame = shapely.box(*GRID.centre(Hex(9, -1)), *GRID.centre(Hex(61, 29)))
    ground = shapely.transform((earth & shapely.box(60, -34, 212, 64)).segmentize(0.5), to_board).buffer(0) & frame
    masses = [part for part in shapely.get_parts(ground) if part.area > 0.05]
    tree, hexes, mass_of = shapely.STRtree(masses), {}, {}
    for spot in (Hex(column, row) for column in range(10, 61) for row in range(29)):
        cell, place = shapely.Polygon(GRID.outline(spot)), places.get(spot)
        shares = {int(index): (masses[index] & cell).area / cell.area for index in tree.query(cell)}
        share, middle = sum(shares.values()), np.array([GRID.centre(spot)])
        nearest = min(places, key=lambda other: GRID.distance(spot, other))
        east, north = to_degrees(middle)[0]
        if share > 0.5 and (GRID.distance(spot, nearest) > 2 or (north > 29 and east < 112)) and not place:
            continue  # The deep interior is not in play.
        if not place and ((north > 28 and east < 110) or (north > 43 and 130 < east < 141 and share > 0.2)):
            continue
        hexes[spot] = {"terrain": "ocean"}
        if place or share > 0.2:
            mass_of[spot] = max(shares, key=shares.__getitem__) if share else int(tree.nearest(cell))
            if place and "I" in place.marks:
                del mass_of[spot]
            home = place or places[nearest]
            hexes[spot] = {"terrain": terrain_of(np.array([east, north]), home.region, place), "region": home.region}
            hexes[spot] |= {"control_1941": "japan" if home.region in JAPANESE else "allies"}
            hexes[spot] |= describe(place) if place else {}
        if spot.column in (10, 60) or spot.row == 28:
            hexes[spot]["supply_source"] = "allies"

    def side(spot: Hex, direction: int, other: Hex) -> str:
        if other not in hexes:
            return "-"
        edge = shapely.LineString((GRID.outline(spot) * 2)[direction : direction + 2])
        dry = (edge & ground).length
        joined = spot in mass_of and mass_of[spot] == mass_of.get(other) and (dry > 0.05 or {spot, other} <= {*places})
        wet = (
            dry < 0.9
            or not joined
            or any(port(a) and hexes[b]["terrain"] == "ocean" for a, b in ((spot, other), (other, spot)))
        )
        route = joined and all("city" in hexes[each] for each in (spot, other))
        return ("Q" if wet else "R") if route else ("B" if wet else "L") if joined else "W"

    def port(spot: Hex) -> bool:
        return "port" in hexes[spot]

    for spot, entry in hexes.items():
        entry["sides"] = "".join(side(spot, n, other) for n, other in enumerate(GRID.neighbours(spot)))
    lines = (f'"{h.column * 100 + h.row}":{json.dumps(entry, separators=(",", ":"))}' for h, entry in hexes.items())
    BOARD.write_text('{"hexes":{\n' + ",\n".join(lines) + "\n}}\n")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
