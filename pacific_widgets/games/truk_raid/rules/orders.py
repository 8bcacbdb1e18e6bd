"""Reading the units and planes that orders name."""

from functools import lru_cache

from ....engine.actions import whole_number
from ....engine.errors import IllegalAction
from ....engine.rulebook import Rule
from ....engine.wording import capitalised
from ..rulebook import ASSIGNMENT, DATA_SHEETS
from ..state import Planes, State, describe, fighters_and_bombers, planes_of
from .units import ADJECTIVES, Unit

ALL, FLEET = "all", "fleet"
WHICH_PLANES = "Name the planes as 'all', 'fighter', 'bomber', or with numbers, such as '2 fighters 1 bomber'."


def unit_of(state: State, word: str, side: str, rule: Rule) -> Unit:
    """The unit that a word names, which `rule` needs to be one of `side`'s."""
    unit = state.unit(word)
    if unit.side != side:
        needs = f"this order needs a unit that is {ADJECTIVES[side]}"
        raise rule.refusal(f"{capitalised(unit.called)} is {ADJECTIVES[unit.side]}; {needs}.")
    if not unit.columns_left:
        raise DATA_SHEETS.refusal(f"{capitalised(unit.called)} is knocked out.")
    return unit


@lru_cache(maxsize=256)
def selections(ready: Planes) -> dict[str, Planes]:
    """The groups of ready planes that are offered, by their word in an order."""
    groups = {"all": ready} if len(ready) > 1 else {}
    return groups | {plane.name: (plane,) for plane in ready}


@lru_cache(maxsize=1024)
def named_planes(words: tuple[str, ...], ready: Planes) -> Planes:
    if words in ((), ("all",)):
        planes = ready
    else:
        counts = {"fighter": 0, "bomber": 0}
        count = None
        for word in words:
            if (name := word.removesuffix("s")) in counts:
                counts[name] += 1 if count is None else count
                count = None
            elif count is None and word.isdigit():
                count = whole_number(word)
            elif word != "and":
                raise IllegalAction(WHICH_PLANES)
        if count is not None or not any(counts.values()):
            raise IllegalAction(WHICH_PLANES)
        if any(asked > left for asked, left in zip(counts.values(), fighters_and_bombers(ready), strict=True)):
            raise ASSIGNMENT.refusal(f"You have {describe(ready)} left to assign.")
        planes = planes_of(counts["fighter"], counts["bomber"])
    if not planes:
        raise ASSIGNMENT.refusal("Every plane has its task.")
    return planes
