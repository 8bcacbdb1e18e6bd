"""Chips, and the cards that show them close up, drawn from -1 to 1 each way."""

from enum import StrEnum
from functools import lru_cache

from ....engine.geometry import Point, circle, placed, rounded
from ....engine.wording import capitalised
from ....scene import art
from ....scene.counters import cardboard, rounded_box
from ....scene.panels import Button, Card
from ....scene.shapes import Polygon, Shape, Text
from ..rules.figures import Tables
from ..rules.units import ALLIES, ANZAC, CHINA, DOMAIN, FACILITY, FRANCE, JAPAN, UK, USA, title
from .silhouettes import SILHOUETTES

SIDE_COLOURS = {JAPAN: "#c2410c", ALLIES: "#1f4e8c"}
COLOURS = {JAPAN: "#b93a16", USA: "#2f6b35", CHINA: "#74408f", UK: "#7d5a1a", ANZAC: "#34506e", FRANCE: "#2b59c3"}
UNALIGNED = "#66625a"
FIGURE = 0.84  # The size of a chip's number.
DAMAGE = "#d11f1f"
_FLAME = ((0.4, 0.74), (0.44, 0.4), (0.56, 0.52), (0.68, 0.14), (0.9, 0.52), (0.9, 0.76), (0.76, 0.92), (0.54, 0.92))
_BOAT = ((-1.04, 0.2), (1.04, 0.2), (0.74, 1), (-0.74, 1))


class Certainty(StrEnum):
    PRESENT = ""
    REMEMBERED = "last seen"
    GUESSED = "your guess"


def drawn(kind: str, colour: str, at: Point = (0, 0), scale: float = 1) -> tuple[Polygon, ...]:
    return tuple(Polygon(tuple(map(rounded, placed(outline, at, 0, scale))), colour) for outline in SILHOUETTES[kind])


@lru_cache(maxsize=2048)
def chip(
    kind: str,
    power: str,
    figure: str = "",
    certainty: Certainty = Certainty.PRESENT,
    damaged: bool = False,
    aboard: bool = False,
) -> tuple[Shape, ...]:
    """A memory or a guess is a paper outline, where what is there for certain is cardboard."""
    colour = COLOURS.get(power, UNALIGNED)
    if DOMAIN[kind] == FACILITY:
        return _plaque(kind, figure, certainty, damaged)
    if certainty:
        ink = colour
        shapes: list[Shape] = [Polygon(rounded_box(0.97, 0.97), art.PAPER, colour, 1, 0.92, dashed=True)]
    else:
        ink, shapes = art.PAPER, [*cardboard(colour)]
    shapes += drawn(kind, ink, (0, -0.33), 0.96) if figure else drawn(kind, ink)
    if aboard:
        shapes.append(Polygon(_BOAT, "#a9d6ec" if certainty else "#17486b", art.INK, 0.6))
    if damaged:
        shapes.append(Polygon(_FLAME, "#ffc933", art.INK, 0.7))
    if figure:
        shapes.append(Text((0, 0.58), figure, FIGURE if len(figure) < 4 else 3 / len(figure), ink, bold=True))
    return tuple(shapes)


def _plaque(kind: str, figure: str, certainty: Certainty, damaged: bool) -> tuple[Shape, ...]:
    """A facility is round. A damaged one bears its points of damage."""
    ink = DAMAGE if damaged else "#5b6670" if certainty else art.INK
    face = Polygon(tuple(map(rounded, circle((0, 0), 1, 20))), art.PAPER, ink, 1, 0.95, dashed=bool(certainty))
    if not figure:
        return face, *drawn(kind, ink, (0, 0), 0.95)
    return face, *drawn(kind, ink, (0, -0.48), 0.6), Text((0, 0.44), figure, 1.1, ink, bold=True)


def factors(tables: Tables, kind: str) -> str:
    figures = tables.unit[kind]
    if not figures.move:
        return f"Builds {figures.builds} units a turn." if figures.builds else ""
    return f"Attack {figures.attack}, defence {figures.defence}, move {figures.move}, cost {figures.cost}."


def card(
    tables: Tables, kind: str, power: str, count: int, most: int, piece: str, steps: tuple[Button, ...] = ()
) -> Card:
    """For choosing `count` of the `most` that there are."""
    figure = "" if DOMAIN[kind] == FACILITY else f"{count}/{most}"
    label = capitalised(title(kind, most))
    return Card(chip(kind, power, figure), label, piece, count > 0, steps, factors(tables, kind))
