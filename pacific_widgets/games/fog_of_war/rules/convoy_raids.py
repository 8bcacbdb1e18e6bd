"""Warships that cut a power's income."""

from functools import cache

from ....engine.dice import D6, Dice, Reading
from ....engine.events import Event
from ....engine.wording import counted
from ..rulebook import CONVOYS
from .figures import Tables


@cache
def _sinkings(highest: int) -> Reading:
    return Reading(D6, lambda face: face if face <= highest else 0, good=-1)  # The victim rolls.


def raid_convoy(dice: Dice, tables: Tables, count: int, most: int, who: str, side: str | None, secret: bool) -> int:
    highest = tables.chart.convoy.counts_up_to
    rolled = dice.roll(_sinkings(highest), count, who, side)
    lost = min(most, rolled)
    working = (f"The dice of {highest} or less come to {rolled}, and the land there can lose {most}.",)
    known_to = (side,) if side and secret else None
    text = f"{who}: {counted(lost, 'IPC')} lost."
    dice.report(lambda: Event(text, (CONVOYS.id,), side, lost, working=working, known_to=known_to))
    return lost
