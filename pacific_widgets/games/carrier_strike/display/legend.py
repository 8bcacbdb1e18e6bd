"""What each thing on the table is."""

from ....engine.geometry import circle, rectangle
from ....scene import art, sea
from ....scene.panels import LegendEntry
from ....scene.shapes import Line, Polygon, Shape, Text
from ..rules.figures import Kind
from ..rules.units import JAPAN, USA
from .counters import SIDE_COLOURS, carrier_model, plane_model, wreck
from .map import TAIL_PINK
from .swivel_ruler import PALE_YELLOW

_WATER = Polygon(rectangle((-1, -1, 1, 1)), sea.OPEN_SEA)
_ROUND = circle((0, 0), 0.8, 20)


def _group(group: str, *entries: tuple[tuple[Shape, ...], str, str]) -> tuple[LegendEntry, ...]:
    return tuple(LegendEntry((_WATER, *symbol), name, meaning, group) for symbol, name, meaning in entries)


def _tag(words: str) -> tuple[Text]:
    return (Text((0, 0), words, 0.7, art.PAPER, SIDE_COLOURS[USA], bold=True),)


LEGEND = (
    *_group(
        "American: blue, with white stars",
        (plane_model(Kind.WILDCAT), "Wildcat (W)", "A fighter: stubby, with square wing tips."),
        (plane_model(Kind.DAUNTLESS, True), "Dauntless (D)", "A dive bomber. It must pass over the carrier."),
        (plane_model(Kind.AVENGER, True), "Avenger (A)", "A torpedo bomber. It can release from a distance."),
        (carrier_model(USA), "American carrier", "It lies at the east edge during the Japanese strike."),
    ),
    *_group(
        "Japanese: red suns",
        (plane_model(Kind.ZERO), "Zero (Z)", "A fighter: pale and slim."),
        (plane_model(Kind.VAL, True), "Val (V)", "A dive bomber, with rounded wings. It must pass over the carrier."),
        (plane_model(Kind.KATE, True), "Kate (K)", "A torpedo bomber, long and green. It can release from a distance."),
        (carrier_model(JAPAN, 1), "Japanese carrier", "At the west edge. Each fire on a carrier's deck is a hit."),
    ),
    *_group(
        "Planes' signs",
        (plane_model(Kind.AVENGER), "No yellow load", "A bomber that has released its bomb or torpedo."),
        (plane_model(Kind.ZERO, damaged=True), "Smoke, and ✱", "Its engine is damaged. Any further hit destroys it."),
        (_tag("▲▼"), "Altitude", "Above or below the bombers: a longer or a shorter first move."),
        (_tag("auto"), "Autopilot", "It flies and attacks by the solo rules."),
        ((Polygon(_ROUND, art.PAPER, art.INK, 3),), "White disc", "The plane or formation in hand."),
        (wreck(Kind.VAL), "Wreck", "Where a plane was shot down. It is in nobody's way."),
    ),
    *_group(
        "The table",
        (
            (Polygon(_ROUND, PALE_YELLOW, "#8a6d00", 1, 0.5),),
            "Yellow area",
            "Where the leading plane in hand can end.",
        ),
        (
            (Polygon(((0, -0.9), (0.4, 0.9), (-0.4, 0.9)), TAIL_PINK, opacity=0.7),),
            "Tail wedge",
            "A shot from inside it, flying the same way, is from behind and hits harder.",
        ),
        (
            (Text((0, 0), "72%", 0.7, art.PAPER, art.TARGET, True),),
            "Target",
            "Click to attack, with this chance to hit.",
        ),
        ((Line(((-0.8, 0.8), (0, 0), (0.9, 0)), sea.FOAM, 2),), "Trail", "A plane's latest move."),
        ((Line(((-1, 0), (1, 0)), art.TARGET, 1.5),), "Shot", "From where it was fired. A dashed one missed."),
        ((Polygon(_ROUND, None, "#8a3b1c", dashed=True),), "Ranges", "How far flak and torpedoes reach."),
        (
            (Line(((0, -1), (0, 1)), sea.CHART_INK, 1.2),),
            "Table's edge",
            "A plane that crosses it is out of the strike.",
        ),
    ),
)
