"""The blank cardboard counter that games print on, from -1 to 1 each way."""

from functools import lru_cache

from ..engine.geometry import Point, ahead, placed
from .art import INK
from .shapes import Polygon


def rounded_box(half_width: float = 1, half_height: float = 1, radius: float = 0.2) -> tuple[Point, ...]:
    x, y = half_width - radius, half_height - radius
    corners = ((x, -y), (x, y), (-x, y), (-x, -y))
    return tuple(ahead(at, 90 * n + turn, radius) for n, at in enumerate(corners) for turn in (0, 45, 90))


@lru_cache(maxsize=64)
def cardboard(face: str, edge: str = INK) -> tuple[Polygon, ...]:
    """A shadow, the face, and a lit and a shaded bevel."""
    lit = ((-0.97, 0.85), (-0.97, -0.86), (-0.86, -0.97), (0.85, -0.97), (0.78, -0.88), (-0.88, -0.88), (-0.88, 0.78))
    return (
        Polygon(placed(rounded_box(), (0.09, 0.12)), "#000000", opacity=0.35),
        Polygon(rounded_box(), face, edge, 0.7),
        Polygon(lit, "#ffffff", opacity=0.35),
        Polygon(placed(lit, (0, 0), 180), "#000000", opacity=0.22),
    )
