"""Antiaircraft artillery: its one volley, before a battle."""

from ....engine.dice import D6, Dice, at_most
from ....engine.events import Event
from ....engine.wording import counted
from ..rulebook import AAA
from .figures import Tables
from .hits import AIRCRAFT, Force, class_of


def flak_dice(tables: Tables, attacker: Force, defender: Force) -> int:
    return min(
        tables.chart.antiaircraft.shots * defender.count("aaa"), sum(class_of(slot) == AIRCRAFT for slot in attacker)
    )


def flak(
    dice: Dice, tables: Tables, attacker: Force, defender: Force, side: str | None, secret: str | None = None
) -> int:
    if not (count := flak_dice(tables, attacker, defender)):
        return 0
    hits = dice.roll(at_most(D6, tables.chart.antiaircraft.hits_on), count, "AAA fire", secret or side)
    known_to = (secret,) if secret else None
    dice.report(lambda: Event(f"AAA fire: {counted(hits, 'hit')}.", (AAA.id,), side, hits, known_to=known_to))
    return hits


def less_aircraft(force: Force, count: int) -> Force:
    doomed = [index for index, slot in enumerate(force) if class_of(slot) == AIRCRAFT][:count]
    return tuple(slot for index, slot in enumerate(force) if index not in doomed)
