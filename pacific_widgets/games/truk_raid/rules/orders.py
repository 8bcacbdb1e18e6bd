"""Reading the units and points that orders name."""

from ....engine.actions import Action
from ....engine.geometry import TOLERANCE, Point, ahead, distance, rounded, step_toward
from ....engine.rulebook import Rule
from ..rulebook import DATA_SHEETS
from ..state import State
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


def order_to(verb: str, word: str, point: Point) -> Action:
    """`point` is already rounded."""
    return Action(f"{verb} {word} {point[0] + 0:g} {point[1] + 0:g}")


def full_step(start: Point, heading: float, reach: float) -> Point:
    """The farthest point on a heading that is within reach and can be written in an order."""
    end = ahead(start, heading, reach)
    return point if distance(start, point := rounded(end)) <= reach + TOLERANCE else step_toward(start, end, reach)
