"""Counters, drawn from -1 to 1 each way and then placed."""

from functools import lru_cache

from ....engine.geometry import Point, ahead, circle, placed, rectangle
from ....scene import art
from ....scene.shapes import Polygon, Shape, Text
from ..rules.figures import Kind, WeaponKind
from ..rules.units import JAPAN, USA, Unit

SIDE_COLOURS = {JAPAN: "#c0392b", USA: "#3d6b35"}
_FACE = {JAPAN: "#f6dfa0", USA: "#3f5f3a"}
_INK = {JAPAN: "#5c1810", USA: "#ffffff"}
_SHAKEN_FACE = "#c9ccc4"
_SOLDIER = (
    *((-0.1, -0.5), (0.1, -0.5), (0.16, -0.34), (0.08, -0.26), (0.16, -0.16), (0.44, -0.36), (0.47, -0.3), (0.16, 0)),
    *((0.14, 0.14), (0.28, 0.5), (0.14, 0.5), (0, 0.22), (-0.16, 0.5), (-0.3, 0.5), (-0.15, 0.1), (-0.18, -0.2)),
    *((-0.08, -0.27), (-0.16, -0.34)),
)
_STAR = tuple(ahead((0, 0), 36 * n, 0.2 if n % 2 else 0.5) for n in range(10))
_CHEVRON = ((0, -0.2), (0.45, 0.05), (0.45, 0.22), (0, -0.03), (-0.45, 0.22), (-0.45, 0.05))
HULL = art.mirrored([(0.2, -0.44), (0.2, -0.5), (0.34, -0.5), (0.34, 0.5), (0.2, 0.5), (0.2, 0.44)])
_TURRET = art.mirrored([(0.04, -0.72), (0.04, -0.2), (0.18, -0.12), (0.18, 0.14), (0.08, 0.22)])
_GUN = art.mirrored(
    [(0.04, -0.65), (0.05, -0.1), (0.36, -0.06), (0.36, 0.12), (0.12, 0.06), (0.3, 0.5), (0.2, 0.52), (0.01, 0.12)]
)
_MEN = {Kind.SQUAD: (-0.5, -0.05, 0.4), Kind.HALF_SQUAD: (-0.28, 0.2), Kind.CREW: (-0.28, 0.2), Kind.REMNANT: (0,)}
_WEAPON_TAGS = {WeaponKind.MACHINE_GUN: "MG", WeaponKind.LAUNCHER: "AT", WeaponKind.CHARGE: "Ch"}
_MIDDLE = (0.0, 0.02)


def factors(unit: Unit) -> str:
    counter = unit.counter
    if unit.kind is Kind.LEADER:
        return f"+{max(0, counter.leadership - unit.wounded)} / {counter.movement}"
    if unit.is_vehicle:
        return "/".join(map(str, counter.hull))
    if counter.ranges:
        return f"hit {counter.to_hit[0]}"
    return f"{counter.firepower}-{counter.range}-{counter.movement}"


def short_label(unit: Unit) -> str:
    label = unit.label
    return label if len(label) <= 4 else label[:3] + (label[-1] if label[-1].isdigit() else "")


def _figure(unit: Unit, ink: str, face: str) -> list[Shape]:
    match unit.kind:
        case Kind.VEHICLE:
            turret = Polygon(placed(_TURRET, _MIDDLE, unit.turret, 0.95), face, ink, 1)
            hatch = [] if unit.buttoned else [Polygon(circle(_MIDDLE, 0.08, 8), ink)]
            return [Polygon(placed(HULL, _MIDDLE, unit.facing, 0.85), ink), turret, *hatch]
        case Kind.GUN:
            return [Polygon(placed(_GUN, _MIDDLE, unit.facing, 0.85), ink)]
        case Kind.HERO:
            return [Polygon(placed(_STAR, _MIDDLE, 0, 0.9), ink)]
        case Kind.LEADER:
            return [Polygon(placed(_CHEVRON, (0, y)), ink) for y in (-0.12, 0.16)]
    return [Polygon(placed(_SOLDIER, (x, 0.04), 0, 0.72), ink) for x in _MEN[unit.kind]]


def blank(side: str, at: Point, half: float, outline: str = art.INK) -> Polygon:
    return Polygon(placed(rectangle((-1, -1, 1, 1)), at, 0, half), _FACE[side], outline, 0.8)


@lru_cache(maxsize=1024)
def counter(unit: Unit) -> tuple[Shape, ...]:
    """Marines are light on dark and Japanese dark on light; a Shaken counter is grey."""
    face, ink = (_SHAKEN_FACE, art.INK) if unit.shaken else (_FACE[unit.side], _INK[unit.side])
    label = short_label(unit)
    shapes: list[Shape] = [
        Polygon(
            rectangle((-1, -1, 1, 1)),
            face,
            SIDE_COLOURS[unit.side] if unit.shaken else art.INK,
            2 if unit.shaken else 1,
        ),
        *_figure(unit, ink, face),
        Polygon(circle((0.66, -0.66), 0.3, 12), "#b3261e" if unit.wounded else ink),
        Text((0.66, -0.63), str(unit.morale), 0.52, art.PAPER if unit.wounded else face, bold=True),
        Text((-0.9, -0.66), label, 0.52 if len(label) < 4 else 0.42, ink, bold=True, align="left"),
        Text((0, 0.72), "Shaken" if unit.shaken else factors(unit), 0.54, "#a3140e" if unit.shaken else ink, bold=True),
    ]
    for place, weapon in enumerate(unit.weapons):
        shapes.append(Text((0.66, 0.28 - 0.42 * place), _WEAPON_TAGS[weapon.kind], 0.34, face, ink, bold=True))
    return tuple(shapes)
