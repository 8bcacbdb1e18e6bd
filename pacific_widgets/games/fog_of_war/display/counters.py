"""Counters and their silhouettes, drawn from -1 to 1 each way."""

from functools import lru_cache

from ....engine.geometry import Point, circle, placed, rectangle
from ....scene import art
from ....scene.panels import Button, Card
from ....scene.shapes import Polygon, Shape, Text, transformed
from ..rules.figures import Tables
from ..rules.units import (
    ALLIES,
    ANZAC,
    CHINA,
    CLOSED,
    DUTCH,
    FRANCE,
    JAPAN,
    NEUTRAL,
    PRO_ALLIES,
    PRO_JAPAN,
    UK,
    USA,
    title,
)

SIDE_COLOURS = {JAPAN: "#c2410c", ALLIES: "#1f4e8c"}
COLOURS = {JAPAN: "#c2410c", USA: "#2f6b35", CHINA: "#7b3f98", UK: "#8a6420", ANZAC: "#3d5670", FRANCE: "#2b59c3"}
GROUND = {JAPAN: "#f3c08e", USA: "#b4d19a", CHINA: "#d9c2e3", UK: "#e8d79c", ANZAC: "#c3ccd3", FRANCE: "#a9bdf0"}
GROUND |= {DUTCH: "#f0c9c9", NEUTRAL: "#efeade", CLOSED: "#a9a69c", PRO_JAPAN: "#f6e3cf", PRO_ALLIES: "#e0ead6"}
_UNALIGNED = "#66625a"

Outlines = tuple[tuple[Point, ...], ...]


def _hull(length: float, *upperworks: tuple[float, float, float]) -> Outlines:
    """In profile. Each of the upperworks is its left, right and height."""
    hull = ((-length, 0.05), (length, -0.02), (length - 0.16, 0.3), (0.08 - length, 0.3))
    return (hull, *(rectangle((left, -height, right, 0.08)) for left, right, height in upperworks))


_SOLDIER = (
    circle((0, -0.33), 0.13, 8),
    (
        (-0.16, -0.18),
        (0.16, -0.18),
        (0.13, 0.1),
        (0.22, 0.45),
        (0.08, 0.45),
        (0, 0.2),
        (-0.08, 0.45),
        (-0.22, 0.45),
        (-0.13, 0.1),
    ),
    ((0.1, -0.05), (0.42, -0.4), (0.47, -0.35), (0.14, 0.05)),
)
_WORKS = (
    (-0.6, 0.4),
    (-0.6, -0.05),
    (-0.25, -0.25),
    (-0.25, -0.05),
    (0.1, -0.25),
    (0.1, -0.05),
    (0.35, -0.05),
    (0.35, -0.45),
    (0.55, -0.45),
    (0.6, 0.4),
)
_SHAPES: dict[str, Outlines] = {
    "infantry": _SOLDIER,
    "artillery": (
        circle((-0.05, 0.2), 0.22, 10),
        ((-0.3, 0.05), (0.65, -0.35), (0.7, -0.22), (-0.2, 0.2), (-0.65, 0.42), (-0.7, 0.34)),
    ),
    "mechanized_infantry": (
        ((-0.65, -0.25), (0.2, -0.25), (0.32, -0.05), (0.65, 0), (0.65, 0.2), (-0.65, 0.2)),
        circle((0.4, 0.26), 0.15, 8),
        rectangle((-0.55, 0.2, 0.05, 0.4)),
    ),
    "aaa": (((-0.4, 0.42), (-0.15, 0.05), (0.25, -0.5), (0.36, -0.43), (0.08, 0.08), (0.4, 0.42)),),
    "tank": (
        ((-0.65, 0.05), (0.6, 0.05), (0.68, 0.2), (0.52, 0.38), (-0.55, 0.38), (-0.7, 0.2)),
        rectangle((-0.3, -0.25, 0.22, 0.06)),
        rectangle((0.2, -0.17, 0.75, -0.08)),
    ),
    "fighter": (placed(art.FIGHTER, (0, 0), 0, 1.05),),
    "tactical_bomber": (placed(art.FIGHTER, (0, 0), 45, 1.15), circle((-0.45, -0.25), 0.1, 6)),
    "strategic_bomber": (placed(art.TWIN_ENGINED, (0, 0), 0, 1.05),),
    "submarine": (
        ((-0.75, 0.18), (-0.5, 0.06), (0.55, 0.06), (0.75, 0.18), (0.55, 0.3), (-0.5, 0.3)),
        rectangle((-0.1, -0.16, 0.15, 0.08)),
    ),
    "transport": _hull(0.7, (-0.55, -0.3, 0.25), (0.05, 0.1, 0.35), (0.38, 0.43, 0.35)),
    "destroyer": _hull(0.62, (0, 0.22, 0.18), (-0.22, -0.12, 0.22)),
    "cruiser": _hull(0.75, (0.05, 0.25, 0.32), (-0.15, -0.04, 0.24), (-0.35, -0.24, 0.24), (0.35, 0.52, 0.08)),
    "carrier": _hull(0.8, (-0.85, 0.85, 0.06), (0.1, 0.32, 0.32)),
    "battleship": _hull(0.85, (-0.2, 0.22, 0.2), (0.02, 0.16, 0.48), (0.32, 0.62, 0.13), (-0.62, -0.32, 0.13)),
    "minor_factory": (placed(_WORKS, (0, 0.08), 0, 0.7),),
    "major_factory": (_WORKS,),
    "factory_upgrade": (_WORKS,),
    "air_base": tuple(placed(rectangle((-0.1, -0.55, 0.1, 0.55)), (0, 0), turn) for turn in (55, -55)),
    "naval_base": (
        rectangle((-0.06, -0.45, 0.06, 0.35)),
        rectangle((-0.22, -0.3, 0.22, -0.2)),
        ((-0.45, 0.05), (0, 0.3), (0.45, 0.05), (0.3, 0.35), (0, 0.48), (-0.3, 0.35)),
    ),
}


@lru_cache(maxsize=2048)
def counter(kind: str, power: str, caption: str, sure: bool = True) -> tuple[Shape, ...]:
    """One that is not `sure` is hollow: a memory, or a guess."""
    colour = COLOURS.get(power, _UNALIGNED)
    face, ink = (colour, art.PAPER) if sure else (art.PAPER, colour)
    return (
        Polygon(rectangle((-1, -1, 1, 1)), face, art.INK if sure else colour, 0.8, 1 if sure else 0.85),
        *(Polygon(placed(outline, (0, -0.45), 0, 0.95), ink) for outline in _SHAPES[kind]),
        Text((0, 0.52), caption, 1.05 if len(caption) < 4 else 0.52, ink, bold=True),
    )


@lru_cache(maxsize=2048)
def counter_at(kind: str, power: str, caption: str, sure: bool, at: Point, half: float) -> tuple[Shape, ...]:
    return transformed(counter(kind, power, caption, sure), at, half)


@lru_cache(maxsize=512)
def emblem(kind: str, at: Point, size: float, damaged: bool) -> tuple[Shape, ...]:
    return tuple(Polygon(placed(outline, at, 0, size), "#d00000" if damaged else art.INK) for outline in _SHAPES[kind])


def factors(tables: Tables, kind: str) -> str:
    figures = tables.unit[kind]
    if not figures.move:
        return f"Builds {figures.builds} units a turn." if figures.builds else ""
    return f"Attack {figures.attack}, defence {figures.defence}, move {figures.move}."


def card(
    tables: Tables,
    kind: str,
    power: str,
    caption: str,
    piece: str | None = None,
    chosen: bool = False,
    steps: tuple[Button, ...] = (),
) -> Card:
    figures = tables.unit[kind]
    name = title(kind).replace("mechanized", "mech.").replace("strategic", "strat.").replace("tactical", "tac.")
    label = f"{name} A{figures.attack} D{figures.defence}" if figures.move else name
    return Card(counter(kind, power, caption), label, piece, chosen, steps)
