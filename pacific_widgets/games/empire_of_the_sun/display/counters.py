"""Counters and cards, drawn from -1 to 1 each way."""

from functools import lru_cache

from ....engine.geometry import Point, circle, placed, rectangle
from ....scene import art
from ....scene.shapes import Line, Polygon, Shape, Text, transformed
from ..rules.units import AIR, ALLIES, GROUND, HQ, JAPAN, NAVAL, SUB_BASE, Card, Unit

SIDE_COLOURS = {JAPAN: "#b3261e", ALLIES: "#1f4e8c"}
_FACES = {"japanese": "#b3261e", "us": "#1f4e8c", "joint": "#3d5670", "dutch": "#b85c00", "chinese": "#7b3f98"}
_COMMONWEALTH = "#7a5c1e"
HULL = ((-0.75, 0), (0.75, -0.05), (0.58, 0.22), (-0.66, 0.22))


def factors(unit: Unit) -> str:
    counter = unit.counter
    if unit.kind == HQ:
        return f"{counter.range}/{counter.efficiency}"
    return f"*{counter.range}" if unit.kind == SUB_BASE else f"{unit.attack}-{counter.defense}"


def _figure(unit: Unit) -> list[Shape]:
    at, ink = (0, -0.42), art.PAPER
    if unit.kind == GROUND:
        box = placed(rectangle((-0.55, -0.35, 0.55, 0.35)), at)
        return [Polygon(box, None, ink), Line((box[0], box[2]), ink), Line((box[1], box[3]), ink)]
    if unit.kind == AIR:
        return [Polygon(placed(art.TWIN_ENGINED if unit.counter.type == "lrb" else art.FIGHTER, at), ink)]
    if unit.kind == HQ:
        return [Polygon(placed(((-0.4, 0.45), (-0.4, -0.45), (0.5, -0.2), (-0.28, 0.05), (-0.28, 0.45)), at), ink)]
    tower = (-0.15, -0.35, 0.2, 0) if unit.kind == NAVAL else (-0.1, -0.2, 0.1, 0)
    top = (-0.8, -0.14, 0.8, 0) if unit.is_carrier else tower
    return [Polygon(placed(outline, at), ink) for outline in (HULL, rectangle(top))]


@lru_cache(maxsize=1024)
def counter(unit: Unit) -> tuple[Shape, ...]:
    """A white stripe marks the reduced side."""
    face = _FACES.get(unit.counter.nation, _COMMONWEALTH)
    stripe = [Polygon(rectangle((-1, 0.12, 1, 0.92)), art.PAPER)] if unit.reduced else []
    text = Text((0, 0.54), factors(unit), 0.66, face if unit.reduced else art.PAPER, bold=True)
    return Polygon(rectangle((-1, -1, 1, 1)), face, art.INK, 0.7), *stripe, *_figure(unit), text


@lru_cache(maxsize=1024)
def counter_at(unit: Unit, at: Point, half: float) -> tuple[Shape, ...]:
    return transformed(counter(unit), at, half)


def card_face(card: Card, side: str) -> tuple[Shape, ...]:
    colour = SIDE_COLOURS[side]
    return (
        Polygon(rectangle((-0.8, -1, 0.8, 1)), art.PAPER, colour, 1.5),
        Polygon(circle((0, -0.3), 0.52, 16), colour),
        Text((0, -0.27), str(card.ops), 0.8, art.PAPER, bold=True),
        Text((0, 0.62), "sub" if card.submarine else f"#{card.number}", 0.45, art.INK),
    )
