"""Draw Fog of War's board. Borders between spaces are measured from the drawing, so the two always agree.

pip install shapely; npm pack world-atlas@2; then: python -m tools.pacific_chart package/countries-50m.json
"""

import json
import sys
from itertools import combinations
from pathlib import Path

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry
from shapely.ops import polylabel

from .natural_earth import countries, rings

CHART = Path(__file__).parent.parent / "pacific_widgets/games/fog_of_war/data/pacific.json"
WIDTH, HEIGHT = 136, 100
Seeds = dict[str, list[tuple[float, float]]]

# Each group of countries is divided among its territories by nearness to these points.
LAND: dict[str, Seeds] = {
    "China, Hong Kong, Macao": {
        "manchuria": [(126, 46), (123, 42)],
        "peiping": [(116, 41), (119, 37)],
        "shanghai": [(119.5, 31)],
        "fukien": [(117.5, 26)],
        "hong_kong": [(114, 23)],
        "kwangsi": [(108.5, 23)],
        "hunan": [(112, 28)],
        "honan": [(113, 33.5)],
        "shensi": [(108, 38)],
        "szechwan": [(104.5, 30.5)],
        "yunnan": [(101, 25)],
        "kansu": [(99, 38)],
        "sinkiang": [(86, 42), (79, 42)],
        "himalayas": [(84, 33), (94, 31), (76, 36.5)],
    },
    "Nepal, Bhutan, Afghanistan, Siachen Glacier": {"himalayas": []},
    "Russia, Kazakhstan, Kyrgyzstan, Tajikistan, Uzbekistan": {"soviet_union": []},
    "Mongolia": {"western_mongolia": [(96, 47)], "eastern_mongolia": [(110, 46)]},
    "North Korea, South Korea": {"korea": []},
    "Japan": {"japan": []},
    "Taiwan": {"formosa": []},
    "Thailand": {"siam": []},
    "Vietnam, Laos, Cambodia": {"indochina": []},
    "Myanmar": {"burma": []},
    "India, Pakistan, Bangladesh": {"india": [(78, 21), (78, 12), (76, 32)], "bengal": [(90, 24)]},
    "Sri Lanka": {"ceylon": []},
    "Philippines": {"philippines": []},
    "Malaysia, Indonesia, Brunei, Singapore, Papua New Guinea": {
        "malaya": [(102, 4), (103.5, 2)],
        "sumatra": [(97, 4), (99, 2), (101, 0), (104, -3.5)],
        "java": [(107, -7), (112, -7.5), (118, -8.5)],
        "borneo": [(111, 0), (115, -2), (116, 4)],
        "celebes": [(120, -3), (123, 1)],
        "dutch_new_guinea": [(133, -2), (138, -5)],
        "new_guinea": [(144, -5), (147, -8)],
        "new_britain": [(151, -5)],
    },
    "Australia": {
        "western_australia": [(122, -21), (122, -30)],
        "northern_territory": [(135, -20)],
        "south_australia": [(135, -30)],
        "queensland": [(143, -21), (149, -24.5)],
        "new_south_wales": [(147, -33)],
    },
    "New Zealand": {"new_zealand": []},
    "United States of America": {"western_usa": [(240, 40)], "alaska": [(210, 62)]},
    "Canada": {"canada": []},
    "Mexico": {"mexico": []},
}
# Islands too small to click are drawn as discs, some moved a little so that each lies in one zone.
ISLETS = {
    **{"okinawa": (129, 26), "iwo_jima": (141, 25), "marianas": (149, 19), "guam": (143, 13), "palau": (133, 8)},
    **{"carolines": (152, 6), "marshalls": (169, 9), "gilberts": (176, -2), "wake": (166, 20), "midway": (183, 28)},
    **{"hawaii": (204, 22), "johnston": (188, 14), "line_islands": (203, 1), "samoa": (195, -17), "fiji": (181, -15)},
    **{"solomons": (160, -9), "new_caledonia": (165, -22), "aleutians": (183, 53), "new_britain": (151, -4.5)},
}
SEAS = [
    *([(228, 50)], [(208, 54)], [(183, 52)], [(157, 51), (148, 55)], [(161, 38)]),
    [(134, 39), (142, 38), (137, 32), (143, 45), (130, 33), (128, 36)],
    *([(184, 40)], [(208, 38)], [(235, 35)], [(238, 19)], [(222, 27)], [(203, 22)], [(183, 28)], [(166, 20)]),
    *([(155, 29)], [(141, 23)], [(130, 23)], [(123, 31), (121.5, 37)], [(119, 22)], [(109, 16)], [(142, 12)]),
    *([(151, 18)], [(133, 9)], [(122, 10), (123, 15)], [(153, 5)], [(169, 9)], [(189, 13)], [(203, 1)], [(177, -3)]),
    *([(162, -9)], [(149, -3)], [(136, 0)], [(124, -2)], [(112, 5)], [(103, 7)], [(111, -9)], [(97, -3)]),
    *([(91, 14)], [(76, 6), (70, 18)], [(84, -20)], [(110, -27)], [(131, -12)], [(150, -16)], [(155, -37)]),
    *([(130, -39)], [(166, -22)], [(186, -16)], [(178, -39)], [(218, -26)], [(231, -2)]),
]


def project(longitude: float, latitude: float) -> tuple[float, float]:
    """Crowded Asia is stretched, and the empty east and south squeezed."""
    x = np.interp(longitude, [0, 68, 92, 135, 160, 232, 254, 360], [-30, 0, 16, 71, 95, 125, WIDTH, 200])
    y = np.interp(-latitude, [-90, -66, -44, 10, 48, 90], [-20, 0, 14, 78, HEIGHT, 130])
    return float(x), float(y)


def cells(seeds: Seeds, frame: BaseGeometry) -> dict[str, BaseGeometry]:
    if len(seeds) == 1:
        return dict.fromkeys(seeds, frame)
    points = [(name, shapely.Point(project(*seed))) for name, own in seeds.items() for seed in own]
    regions = shapely.voronoi_polygons(
        shapely.MultiPoint([point for _, point in points]), extend_to=frame, ordered=True
    )
    owned = list(zip(points, regions.geoms, strict=True))
    return {
        name: shapely.union_all([cell.buffer(0.001) for (n, _), cell in owned if n == name]) & frame for name in seeds
    }


def territories(atlas: Path, frame: BaseGeometry) -> dict[str, BaseGeometry]:
    world, land = countries(atlas, project), {}
    for group, seeds in LAND.items():
        ground = shapely.union_all([world[name] for name in group.split(", ")])
        for name, cell in cells(seeds, frame).items():
            land[name] = shapely.union_all([land.get(name), (ground.buffer(0.01) & cell).buffer(0)])
    for name, shape in land.items():
        parts = sorted(shapely.get_parts(shape), key=lambda part: -part.area)
        least = 0.6 if name in ("japan", "philippines", "new_zealand", "kwangsi") else parts[0].area / 3
        land[name] = shapely.union_all([part for part in parts if part.area >= min(least, parts[0].area)])
    return land | {name: shapely.Point(project(*at)).buffer(1.5, quad_segs=4) for name, at in ISLETS.items()}


def label_point(shape: BaseGeometry) -> tuple[float, float]:
    point = polylabel(max(shapely.get_parts(shape), key=lambda part: part.area), 0.05)
    return round(point.x, 1), round(point.y, 1)


def main(atlas: Path) -> None:
    frame = shapely.box(0, 0, WIDTH, HEIGHT)
    land = territories(atlas, frame)
    ground = shapely.union_all([shape.buffer(0.03) for shape in land.values()])
    zones = cells({f"sz{number}": seeds for number, seeds in enumerate(SEAS, 1)}, frame)
    water = {
        name: shapely.union_all([part for part in shapely.get_parts(cell - ground) if part.area > 6])
        for name, cell in zones.items()
    }
    spaces = land | water
    borders: dict[str, list[str]] = {name: [] for name in spaces}
    for a, b in combinations(spaces, 2):
        # A touch shorter than this could not be seen on the board.
        least = 2.0 if (a in land) != (b in land) else 1.2
        if (spaces[a].buffer(0.08) & spaces[b].boundary).length > least:
            borders[a].append(b)
            borders[b].append(a)
    lines = (
        f'"{name}":'
        + json.dumps(
            {
                "borders": borders[name],
                "at": label_point(shape - ground.buffer(1.2) if name in water else shape),
                "outlines": rings(shape if name in land else zones[name], 0.1, 0.3),
            },
            separators=(",", ":"),
        )
        for name, shape in spaces.items()
    )
    CHART.write_text("{\n" + ",\n".join(lines) + "\n}\n")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
