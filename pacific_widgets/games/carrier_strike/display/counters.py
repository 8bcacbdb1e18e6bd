"""Our own models of the six aircraft and the two carriers."""

from functools import cache

from ....engine.geometry import Point, placed
from ....scene import models
from ....scene.art import INK, mirrored
from ....scene.models import Airframe, Model
from ....scene.shapes import Polygon
from ..rules.board import CARRIER_BEAM, CARRIER_LENGTH
from ..rules.figures import TYPES, Kind
from ..rules.units import JAPAN, USA

SIDE_COLOURS = {USA: "#1f4e8c", JAPAN: "#b3261e"}
SPAN = 2.5  # Inches.
_TO_SYMBOL = 1.75
PLANE_SIZE = SPAN / _TO_SYMBOL
_LIVERIES = {USA: models.AMERICAN, JAPAN: models.JAPANESE}
_PAINT = {
    Kind.WILDCAT: "#1f4e8c",
    Kind.DAUNTLESS: "#4c79b3",
    Kind.AVENGER: "#2c3e54",
    Kind.ZERO: "#f4efdc",
    Kind.VAL: "#8f9484",
    Kind.KATE: "#47683c",
}
_CANOPIES = dict.fromkeys(Kind, 0.45) | {Kind.WILDCAT: 0.26, Kind.ZERO: 0.3, Kind.AVENGER: 0.6, Kind.KATE: 0.62}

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
# A load is under the plane, but is drawn where it shows: a torpedo past the nose, and bombs on the wings.
_TORPEDO = mirrored([(0.02, -1.08), (0.075, -0.98), (0.075, -0.6)])
_BOMB = mirrored([(0.02, -0.26), (0.09, -0.15), (0.09, 0.08), (0.03, 0.2), (0.09, 0.28)])
_LOADS = {"torpedo": (_TORPEDO,), "bomb": tuple(placed(_BOMB, (x, -0.36)) for x in (-0.3, 0.3))}
_BLAST_PLACES = (0, -0.44, 0.44, -0.74, 0.74, 0.22)  # Along the deck, in the order of the hits.


@cache
def plane_model(kind: Kind, loaded: bool = False, damaged: bool = False) -> Model:
    outline = placed(OUTLINES[kind], (0, 0), 0, 1 / PLANE_SIZE)
    frame = Airframe(outline, _CANOPIES[kind], (max(x for x, _ in outline) * 0.68, -0.16))
    parts = list(models.aircraft(_LIVERIES[TYPES[kind].side], frame, _PAINT[kind]))
    if loaded:
        parts += [Polygon(load, "#ffd23f", INK, 0.6) for load in _LOADS.get(TYPES[kind].load, ())]
    if damaged:
        parts += models.engine_smoke()
    return models.finished(*parts)


@cache
def wreck(kind: Kind) -> Model:
    return models.slick(placed(OUTLINES[kind], (0, 0), 0, 0.8 / PLANE_SIZE))


@cache
def carrier_model(side: str, hits: int = 0) -> Model:
    beam = CARRIER_BEAM / CARRIER_LENGTH
    fires = (part for y in _BLAST_PLACES[:hits] for part in models.blaze((0, y), 0.22))
    return (*models.wake(beam), *models.carrier(_LIVERIES[side], beam), *fires)
