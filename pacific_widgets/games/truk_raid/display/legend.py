"""What each thing on the table is."""

from random import Random

from ....engine.geometry import circle, rectangle
from ....scene import art, islands, sea
from ....scene.panels import LegendEntry
from ....scene.shapes import Line, Polygon, Shape, Text, arrow
from ..rules.figures import Kind
from ..rules.units import ALLIES, JAPAN
from .counters import SIDE_COLOURS, SMOKE, model, plane_model, wreck
from .map import DANGER, FRIEND_PLATE, TARGET_PLATE
from .offer import TARGET_TINT

_WATER = Polygon(rectangle((-1, -1, 1, 1)), sea.OPEN_SEA)
_ROUND, _BLUE = circle((0, 0), 0.8, 20), SIDE_COLOURS[ALLIES]
_LAND = (Polygon(_ROUND, islands.JUNGLE, islands.BEACH, 2), *islands.hill((0, 0), 0.55, Random(1)))


def _group(group: str, *entries: tuple[tuple[Shape, ...], str, str]) -> tuple[LegendEntry, ...]:
    return tuple(LegendEntry((_WATER, *symbol), name, meaning, group) for symbol, name, meaning in entries)


LEGEND = (
    *_group(
        "Ships and airfields",
        (model(Kind.CARRIER, ALLIES), "Carrier (CV)", "Launches planes. Allied decks are blue, with a white star."),
        (model(Kind.DOCKED_CARRIER, JAPAN), "Docked carrier", "The Allies' objective. Japan's mark is a red sun."),
        (model(Kind.BATTLESHIP, ALLIES), "Battleship (BB)", "Broad, with four turrets. Its guns reach furthest."),
        (model(Kind.CRUISER, ALLIES), "Cruiser (CA)", "Slim, with three turrets and two funnels."),
        (model(Kind.DESTROYER, ALLIES), "Destroyer (DD)", "The smallest, with two guns of short range."),
        (model(Kind.AIRFIELD, JAPAN), "Airfield (AF)", "Launches planes and fires A/A. Craters mean that it is out."),
        (wreck(Kind.CRUISER, JAPAN), "Wreck", "A ship that has been knocked out. Others may sail over it."),
        (
            (Text((0, 0), "7/10", 0.7, art.PAPER, _BLUE, bold=True),),
            "Name tag",
            "Once a unit is damaged, its tag shows the columns that it has left. Zoom in for its A/A dice.",
        ),
        (SMOKE, "Damage markers", "This turn's hits. At the end of the turn they cross off one to three columns."),
    ),
    *_group(
        "Planes",
        (plane_model(ALLIES, False), "Fighter", "One engine. Small planes on a deck or a runway are parked."),
        (plane_model(JAPAN, True), "Bomber", "Two engines. It bombs with more dice than a fighter."),
        (
            plane_model(JAPAN, False, hit=True),
            "Smoke",
            "It has been hit, and so is likelier to go home. Zoom in for the number of hits.",
        ),
        (
            tuple(arrow((-0.8, 0), (0.8, 0), _BLUE, 0.6, 2)),
            "Strike",
            "The arrow points from the planes to their target.",
        ),
        ((Polygon(_ROUND, None, _BLUE),), "Guard", "Planes that circle a friend fight any strike on it."),
    ),
    *_group(
        "The table",
        (
            _LAND,
            "Island",
            "A ship's middle may not cross land. The pale shallows and reefs around it are open water.",
        ),
        ((Line(((0, -1), (0, 1)), sea.CHART_INK, 1.2),), "Table's edge", "No ship or strike may go beyond it."),
        ((Polygon(_ROUND, sea.FOAM, sea.FOAM, 1.5, 0.3),), "Sea room", "Where the ships in hand can steam."),
        ((Polygon(((-1, 0), (1, -0.3), (1, 0.3)), sea.FOAM, opacity=0.6),), "Wake", "A ship's latest move."),
        ((Line(((-1, 0), (1, 0)), _BLUE, dashed=True),), "Gunfire", "Joins a ship to what it fired at this turn."),
        (
            (
                Polygon(_ROUND, TARGET_TINT, art.TARGET, 2, 0.4),
                Text((0, 0), "1.5", 0.7, art.INK, TARGET_PLATE, bold=True),
            ),
            "Target",
            "Click it to attack. The figure that ends its yellow tag is the columns that it can expect to lose.",
        ),
        (
            (Polygon(_ROUND, None, art.FRIENDLY, 1.5, dashed=True), Text((0, 0), "0.4", 0.7, _BLUE, FRIEND_PLATE)),
            "Friend to guard",
            "Click it to send guards. A pale tag ends with the columns that it can expect to lose even so.",
        ),
        (
            (Polygon(_ROUND, DANGER, DANGER, 2, 0.2),),
            "Red circle",
            "While ships move, the reach of an enemy's guns from where it is now. While a strike moves, of its A/A.",
        ),
        (
            (Polygon(_ROUND, art.TARGET, art.TARGET, 1.3, 0.1, True),),
            "Dashed circle",
            "The reach of a unit's A/A or, while ships move, the room that another ship needs.",
        ),
    ),
)
