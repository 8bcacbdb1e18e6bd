"""Ships from the side, aircraft from above, and the map's signs. Each is some outlines, within -1 to 1 across."""

from ....engine.geometry import Point, ahead, circle, placed, rectangle
from ....scene.art import mirrored

Silhouette = tuple[tuple[Point, ...], ...]


def _hull(half_length: float, deck: float) -> tuple[Point, ...]:
    """The bow is to the right, and the waterline at 0.3."""
    bow, stern = half_length, -half_length
    return (stern, deck + 0.03), (bow * 0.4, deck), (bow, deck - 0.06), (bow - 0.14, 0.3), (stern + 0.06, 0.3)


def _turret(x: float, y: float, facing: int) -> tuple[Point, ...]:
    side = ((-0.1, 0.16), (-0.1, -0.1), (0.06, -0.1), (0.26, -0.17), (0.27, -0.12), (0.1, -0.04), (0.1, 0.16))
    return tuple((x + facing * across, y + down) for across, down in side)


def _mast(x: float, top: float, half_width: float) -> tuple[Point, ...]:
    """A bridge that steps in toward its mast."""
    shoulder, neck = 0.1 + (top - 0.1) * 0.45, 0.1 + (top - 0.1) * 0.72
    right = [(0.02, top), (0.02, neck), (half_width * 0.6, neck), (half_width * 0.6, shoulder), (half_width, shoulder)]
    return placed(mirrored([*right, (half_width, 0.15)]), (x, 0))


def _funnel(x: float, top: float) -> tuple[Point, ...]:
    return (x - 0.1, top + 0.03), (x + 0.03, top), (x + 0.08, 0.15), (x - 0.06, 0.15)


def _flat_top(half_length: float) -> Silhouette:
    bow, stern = half_length, -half_length
    hull = (
        (stern + 0.12, 0),
        (bow - 0.16, 0),
        (bow - 0.14, 0.1),
        (bow - 0.04, 0.1),
        (bow - 0.18, 0.3),
        (stern + 0.14, 0.3),
    )
    return rectangle((stern, -0.1, bow, 0.02)), hull


def star(at: Point, radius: float) -> tuple[Point, ...]:
    return tuple(ahead(at, 36 * point, radius * (0.4 if point % 2 else 1)) for point in range(10))


def burst(at: Point, radius: float) -> tuple[Point, ...]:
    reaches = (1, 0.6, 0.85, 0.55) * 5
    return tuple(ahead(at, 18 * point, radius * reach) for point, reach in enumerate(reaches))


CARRIER = (*_flat_top(0.92), _mast(0.26, -0.52, 0.11), rectangle((0, -0.3, 0.16, -0.08)))
LIGHT_CARRIER = (*_flat_top(0.72), _mast(0.3, -0.36, 0.07))
BATTLESHIP = (
    _hull(0.92, 0.08),
    _mast(0.12, -0.55, 0.13),
    _funnel(-0.13, -0.27),
    rectangle((-0.3, -0.07, 0.26, 0.12)),
    *(_turret(0.36, -0.04, 1), _turret(0.6, 0.08, 1), _turret(-0.38, -0.02, -1), _turret(-0.62, 0.1, -1)),
)
CRUISER = (
    _hull(0.88, 0.13),
    _mast(0.22, -0.42, 0.11),
    *(_funnel(-0.02, -0.17), _funnel(-0.24, -0.13), _turret(0.48, 0.1, 1), _turret(-0.52, 0.12, -1)),
)
LIGHT_CRUISER = (_hull(0.74, 0.15), _mast(0.33, -0.32, 0.09), *(_funnel(x, -0.1) for x in (0.08, -0.14, -0.36)))
TENDER = (
    _hull(0.82, 0.11),
    _mast(0.38, -0.38, 0.13),
    _funnel(0.1, -0.16),
    ((-0.2, 0.14), (-0.2, -0.06), (-0.62, -0.4), (-0.58, -0.44), (-0.11, -0.12), (-0.11, 0.14)),
    ((-0.76, -0.08), (-0.66, -0.02), (-0.34, -0.04), (-0.3, 0.03), (-0.46, 0.06), (-0.46, 0.14), (-0.72, 0.04)),
)
SUBMARINE = (
    ((-0.9, 0.2), (-0.55, 0.06), (0.6, 0.03), (0.9, 0.06), (0.8, 0.24), (0.5, 0.3), (-0.5, 0.3)),
    ((-0.16, 0.08), (-0.12, -0.2), (0.2, -0.22), (0.26, 0.08)),
    ((0.02, -0.2), (0.02, -0.48), (0.14, -0.48), (0.14, -0.42), (0.07, -0.42), (0.07, -0.2)),
)
SHIPS = {
    **dict.fromkeys(("cvl", "cve"), LIGHT_CARRIER),
    **dict.fromkeys(("bb", "bc"), BATTLESHIP),
    **dict.fromkeys(("cl", "dd", "apd"), LIGHT_CRUISER),
    "cv": CARRIER,
    "ca": CRUISER,
    "av": TENDER,
}

FIGHTER = (
    mirrored(
        [
            *((0.03, -0.55), (0.09, -0.46), (0.1, -0.3), (0.58, -0.22), (0.66, -0.15), (0.6, -0.06)),
            *((0.09, 0.03), (0.045, 0.27), (0.25, 0.33), (0.25, 0.41), (0.02, 0.44)),
        ]
    ),
)
BOMBER = (
    mirrored(
        [
            *((0.03, -0.56), (0.075, -0.47), (0.08, -0.25), (0.19, -0.24), (0.2, -0.4), (0.29, -0.4), (0.3, -0.22)),
            *((0.42, -0.21), (0.43, -0.36), (0.52, -0.36), (0.53, -0.19), (0.88, -0.14), (0.88, -0.05), (0.08, 0.04)),
            *((0.045, 0.27), (0.32, 0.33), (0.32, 0.41), (0.02, 0.44)),
        ]
    ),
)
FLAG = (
    rectangle((-0.5, -0.55, -0.41, 0.42)),
    ((-0.41, -0.52), (0.62, -0.52), (0.38, -0.21), (0.62, 0.1), (-0.41, 0.1)),
)

ANCHOR = (
    mirrored(
        [
            *((0.13, -0.6), (0.13, -0.48), (0.48, -0.48), (0.48, -0.26), (0.13, -0.26), (0.13, 0.6), (0.42, 0.5)),
            *((0.58, 0.3), (0.42, 0.22), (0.88, -0.04), (0.84, 0.42), (0.55, 0.76), (0, 0.98)),
        ]
    ),
    circle((0, -0.74), 0.25, 8),
)
AEROPLANE = (
    mirrored(
        [(0.1, -0.92), (0.17, -0.42), (0.95, -0.2), (0.95, 0.1), (0.15, 0.12), (0.1, 0.55), (0.45, 0.7), (0.45, 0.9)]
    ),
)
OIL_DROP = (mirrored([(0, -0.92), (0.28, -0.4), (0.58, 0.1), (0.62, 0.42), (0.46, 0.74), (0.18, 0.88)]),)
TOWN = (
    (
        *((-0.8, 0.75), (-0.8, -0.1), (-0.35, -0.1), (-0.35, -0.75), (0.2, -0.75), (0.2, 0.1)),
        *((0.4, 0.1), (0.4, -0.35), (0.8, -0.35), (0.8, 0.75)),
    ),
)
