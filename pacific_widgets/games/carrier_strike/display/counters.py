"""Our own drawings of the six aircraft and the two carriers, from above. Each faces north, in inches."""

from ....engine.geometry import Point, ahead, circle, placed, rectangle
from ....scene.art import INK, PAPER, mirrored
from ....scene.shapes import Line, Polygon, Shape, Text
from ..rules.figures import Kind
from ..rules.units import JAPAN, USA
from ..state import Plane

SIDE_COLOURS = {USA: "#1f4e8c", JAPAN: "#b3261e"}
_BOMBER_PAINT = {USA: "#6f9bd1", JAPAN: "#5d7f4a"}
SPAN = 2.5

_HALVES: dict[Kind, list[Point]] = {
    # A barrel with square wing tips.
    Kind.WILDCAT: [
        *((0.07, -0.36), (0.1, -0.22), (0.44, -0.17), (0.44, -0.03), (0.09, 0.04), (0.04, 0.26), (0.19, 0.3)),
        *((0.19, 0.38), (0.02, 0.4)),
    ],
    # Slim, with round tips and a pointed tail.
    Kind.ZERO: [
        *((0.05, -0.37), (0.06, -0.23), (0.41, -0.17), (0.46, -0.13), (0.42, -0.07), (0.06, 0.03), (0.03, 0.24)),
        *((0.18, 0.31), (0.17, 0.36), (0.03, 0.37), (0, 0.44)),
    ],
    # A swept leading edge, and dive brakes along a straight trailing one.
    Kind.DAUNTLESS: [
        *((0.06, -0.42), (0.07, -0.26), (0.16, -0.26), (0.46, -0.12), (0.5, -0.05), (0.45, 0.01), (0.3, 0.01)),
        *((0.3, 0.07), (0.06, 0.07), (0.03, 0.3), (0.21, 0.38), (0.19, 0.44), (0.02, 0.45)),
    ],
    # Elliptical wings, and fixed wheels.
    Kind.VAL: [
        *((0.06, -0.42), (0.06, -0.24), (0.14, -0.24), (0.16, -0.36), (0.19, -0.23), (0.36, -0.2), (0.48, -0.14)),
        *((0.52, -0.08), (0.47, -0.01), (0.33, 0.05), (0.06, 0.09), (0.03, 0.31), (0.2, 0.37), (0.2, 0.43), (0, 0.47)),
    ],
    # The largest: a deep body, and wings that taper to square tips.
    Kind.AVENGER: [
        *((0.08, -0.44), (0.1, -0.28), (0.2, -0.28), (0.55, -0.15), (0.55, -0.05), (0.2, 0.06), (0.09, 0.06)),
        *((0.05, 0.31), (0.24, 0.37), (0.24, 0.46), (0.02, 0.48)),
    ],
    # Long and narrow.
    Kind.KATE: [
        *((0.045, -0.44), (0.05, -0.25), (0.52, -0.15), (0.57, -0.1), (0.52, -0.05), (0.05, 0.06), (0.025, 0.34)),
        *((0.2, 0.41), (0.18, 0.47), (0, 0.49)),
    ],
}
OUTLINES = {kind: placed(mirrored(half), (0, 0), 0, SPAN) for kind, half in _HALVES.items()}
_LOADS = {
    "bomb": mirrored([(0.03, -0.5), (0.17, -0.3), (0.17, 0.05), (0.05, 0.3)]),
    "torpedo": mirrored([(0.03, -0.95), (0.11, -0.8), (0.11, 0.55), (0.03, 0.75)]),
}
_BLAST = tuple(ahead((0, 0), n * 22.5, 0.9 if n % 2 else 0.45) for n in range(16))
_BLAST_PLACES = (0, -2.2, 2.2, -3.8, 3.8, 1.1)  # Along the deck, in the order of the hits.
_SMOKE = ((0.35, 0.9, 0.25), (0.45, 1.3, 0.33), (0.5, 1.8, 0.42))


def silhouette(plane: Plane, at: Point, heading: float, scale: float = 1) -> list[Shape]:
    def put(outline: tuple[Point, ...]) -> tuple[Point, ...]:
        return placed(outline, at, heading, scale)

    paint = (SIDE_COLOURS if plane.fighter else _BOMBER_PAINT)[plane.side]
    shapes: list[Shape] = []
    if plane.damaged:
        shapes += [Polygon(put(circle((x, y), r, 8)), "#222", opacity=0.6) for x, y, r in _SMOKE]
    shapes.append(Polygon(put(OUTLINES[plane.kind]), paint, INK, 0.7))
    if not plane.fighter:
        mark = PAPER if plane.side == USA else "#e8402f"
        shapes += [Polygon(put(circle((x, -0.22), 0.16, 6)), mark) for x in (-0.8, 0.8)]
    if plane.loaded:
        shapes.append(Polygon(put(_LOADS[plane.type.load]), "#ffd23f", INK, 0.5))
    return shapes


def carrier(side: str, at: Point, hits: int) -> list[Shape]:
    """A square-ended blue deck with a long island, or a tapered wooden one with a small island and a red disc."""

    def put(outline: tuple[Point, ...]) -> tuple[Point, ...]:
        return placed(outline, at)

    if side == USA:
        deck = Polygon(put(mirrored([(0.8, -5), (1, -4.4), (1, 4.6), (0.9, 5)])), "#41566e", INK)
        details = [Polygon(put(rectangle((0.55, -1.6, 1.1, 0.9))), "#c5ccd3", INK, 0.6)]
    else:
        deck = Polygon(put(mirrored([(0.55, -5), (1, -2.8), (1, 3.6), (0.7, 5)])), "#d9b877", INK)
        details = [
            Polygon(put(rectangle((-1.1, -0.6, -0.65, 0.4))), "#7d858c", INK, 0.6),
            Polygon(put(circle((0, -3.6), 0.5, 14)), SIDE_COLOURS[JAPAN]),
        ]
    shapes: list[Shape] = [deck, *details, Line(put(((0, -2.8), (0, 4.6))), PAPER, 1, dashed=True)]
    return shapes + [Polygon(put(placed(_BLAST, (0, y))), "#ff8a1f", INK, 0.6) for y in _BLAST_PLACES[:hits]]


def caption(plane: Plane) -> str:
    marks = {"▲": plane.altitude > 0, "▼": plane.altitude < 0, "✱": plane.damaged, "ᴬ": plane.autopilot}
    return plane.label + "".join(mark for mark, applies in marks.items() if applies)


def name_plate(plane: Plane, at: Point, size: float, waiting: bool) -> Text:
    colour, plate = (INK, "#ffd23f") if waiting else (SIDE_COLOURS[plane.side], None)
    return Text(at, caption(plane), size, colour, plate, bold=True)
