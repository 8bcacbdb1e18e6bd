"""Reading the units and points that orders name."""

from ...engine.actions import number
from ...engine.geometry import Point
from ...engine.rulebook import Rule
from .rulebook import DATA_SHEETS
from .state import State
from .units import ADJECTIVES, Unit


def unit_of(state: State, word: str, side: str, rule: Rule) -> Unit:
    """The unit that a word names, which `rule` needs to be one of `side`'s."""
    unit = state.unit(word)
    if unit.side != side:
        raise rule.refusal(
            f"{unit.label} is {ADJECTIVES[unit.side]}; this order needs a unit that is {ADJECTIVES[side]}."
        )
    if not unit.columns_left:
        raise DATA_SHEETS.refusal(f"{unit.label} is knocked out.")
    return unit


def point_of(x: str, y: str) -> Point:
    return number(x), number(y)


def on_table(size: Point, point: Point) -> bool:
    return 0 <= point[0] <= size[0] and 0 <= point[1] <= size[1]
