"""Drawings and colours that games share. Outlines face north, and span about one unit."""

from collections.abc import Sequence

from ..engine.geometry import Point

INK = "#14202b"
PAPER = "#fffdf5"
SEA = "#a9cfe0"
SHALLOWS = "#c9e7ea"
SAND = "#eadfb4"
LAND = "#9db87a"
SELECTED = "#ffd23f"
PICKED = "#19d3f5"
TARGET = "#d9480f"
FRIENDLY = "#14713d"
BAR = "#3f83b5"
TRAY = "#2b3a47"


def mirrored(right_half: Sequence[Point]) -> tuple[Point, ...]:
    """A symmetrical outline from its right half, drawn from nose to tail."""
    return (*right_half, *((-x, y) for x, y in reversed(right_half)))


FIGHTER = mirrored(
    [(0.05, -0.45), (0.08, -0.24), (0.48, -0.14), (0.48, -0.02), (0.07, 0.06), (0.04, 0.3), (0.2, 0.37), (0.2, 0.45)]
)
TWIN_ENGINED = mirrored(
    [
        *((0.04, -0.52), (0.09, -0.4), (0.09, -0.2), (0.18, -0.19), (0.19, -0.38), (0.3, -0.38), (0.31, -0.17)),
        *((0.62, -0.11), (0.62, 0.02), (0.09, 0.12), (0.06, 0.36), (0.27, 0.4), (0.27, 0.52)),
    ]
)
