"""What the article asks players to make, drawn true to size: swivel rulers, a carrier, paper planes and markers."""

from collections.abc import Sequence

from ....engine.geometry import Point, circle, placed, rectangle
from ....scene.art import INK
from ....scene.play_aid import Cutout
from ....scene.shapes import Line, Polygon, Shape, Text
from ..rules.board import CARRIER_BEAM, CARRIER_LENGTH
from ..rules.figures import Kind, Tables
from ..rules.units import ADJECTIVES
from ..state import Plane
from .counters import OUTLINES, SIDE_COLOURS

_WHITE = "#ffffff"
_WIDTH, _PITCH, _TAB = 0.36, 0.4, 0.2  # An arm's width, from one arm to the next, and the paper beyond each end.
_COUNTER, _ACROSS = 0.5, 4


def _arm(
    row: int, first: int, last: int, title: str, pins: Sequence[int], damaged_ends: Sequence[int] = ()
) -> list[Shape]:
    """It is marked with the inches of the whole move, from `first` to `last`."""
    top = row * _PITCH
    middle = top + _WIDTH / 2
    shapes: list[Shape] = [Polygon(rectangle((0, top, last - first + 2 * _TAB, top + _WIDTH)), _WHITE, INK)]
    for inch in range(first, last + 1):
        x = _TAB + inch - first
        shapes.append(Line(((x, top), (x, top + _WIDTH)), INK, 0.7))
        shapes.append(Text((x - 0.04, top + 0.07), str(inch), 0.1, INK, bold=True, align="right"))
        if inch in pins:
            shapes.append(Polygon(circle((x, middle), 0.045, 16), _WHITE, INK))
        if inch in damaged_ends:
            shapes.append(Text((x - 0.04, top + 0.28), "damaged", 0.09, INK, align="right"))
    return [*shapes, Text((_TAB + 0.08, top + 0.28), title, 0.1, INK, align="left")]


def _markers(at: Point, signs: str) -> list[Shape]:
    shapes: list[Shape] = []
    for place, sign in enumerate(signs):
        middle = at[0] + place * _PITCH, at[1] * _PITCH + _WIDTH / 2
        shapes += [Polygon(circle(middle, _WIDTH / 2, 24), _WHITE, INK), Text(middle, sign, 0.18, INK)]
    return shapes


def rulers(tables: Tables) -> Cutout:
    fighter, bomber = tables.plane[Kind.WILDCAT], tables.plane[Kind.DAUNTLESS]
    dive = fighter.speed + fighter.dive_or_climb
    shapes = (
        *_arm(0, 0, fighter.straight, "Fighter: straight", [fighter.straight]),
        *_arm(
            1,
            fighter.straight,
            fighter.speed,
            "Fighter: turn",
            [fighter.straight],
            [fighter.speed - fighter.damage_drag],
        ),
        *_arm(2, fighter.speed, dive, "Fighter: dive", []),
        *_arm(3, bomber.straight, bomber.speed, "Bomber: turn", [bomber.straight], [bomber.speed - bomber.damage_drag]),
        *_arm(4, 0, bomber.straight, "Bomber: straight", [bomber.straight]),
        *(shape for row in range(3) for shape in _markers((6.7, row), "▲▼")),
        *_markers((5.9, 3), "▲▼▲▼"),
        *_markers((3.9, 4), "✱" * 8 + "○"),
    )
    title = (
        "Swivel rulers: pin each pair of arms at the ring, and lay the dive arm on the end. "
        "Markers: ▲ above, ▼ below, ✱ damaged, ○ the end of a move."
    )
    return Cutout(title, (0, 0, 7.3, 4 * _PITCH + _WIDTH), shapes)


def carrier(tables: Tables) -> Cutout:
    """In halves, since the whole is longer than the page is wide."""
    half, gap = CARRIER_LENGTH / 2, 0.04
    shapes: list[Shape] = []
    for top, name in ((0.0, "Carrier: bow half"), (CARRIER_BEAM + gap, "Carrier: stern half")):
        middle = top + CARRIER_BEAM / 2
        shapes += [
            Polygon(rectangle((0, top, half, top + CARRIER_BEAM)), "#eef1f4", INK),
            Line(((0, middle), (half, middle)), INK, dashed=True),
            Text((half / 2, top + 0.5), name, 0.2, INK, bold=True),
        ]
    for row, (side, adjective) in enumerate(ADJECTIVES.items()):
        y = 1.3 + row * 0.38
        shapes.append(Text((2.4, y), f"Hits on the {adjective} carrier", 0.13, INK, align="right"))
        for hit in range(2 * tables.carrier[side].hits_to_sink):  # Hits go on counting after it has sunk.
            left = 2.55 + hit * 0.36
            shapes.append(Polygon(rectangle((left, y - 0.14, left + 0.28, y + 0.14)), _WHITE, INK))
    title = "Join the halves end to end. Only one carrier is on the table at a time, so this serves for both."
    return Cutout(title, (0, 0, half, 2 * CARRIER_BEAM + gap), tuple(shapes))


def planes(roster: Sequence[Plane]) -> Cutout:
    shapes: list[Shape] = []
    for place, plane in enumerate(roster):
        left, top = place % _ACROSS * _COUNTER, place // _ACROSS * _COUNTER
        shapes += [
            Polygon(rectangle((left, top, left + _COUNTER, top + _COUNTER)), _WHITE, INK, 0.7),
            Polygon(placed(OUTLINES[plane.kind], (left + _COUNTER / 2, top + 0.2), 0, 0.14), SIDE_COLOURS[plane.side]),
            Text((left + _COUNTER / 2, top + 0.43), plane.label, 0.09, INK, bold=True),
        ]
    rows = -(-len(roster) // _ACROSS)
    return Cutout("Paper planes, by their initials.", (0, 0, _ACROSS * _COUNTER, rows * _COUNTER), tuple(shapes))
