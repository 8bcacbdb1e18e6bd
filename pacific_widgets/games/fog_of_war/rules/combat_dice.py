"""Who rolls what, with combined arms and the surprise strike. Play, the resolver and the odds all read these."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from ....engine.dice import D6, Dice, Reading, at_most
from ....engine.events import Event
from ....engine.rulebook import Rule
from ....engine.wording import counted
from ..rulebook import COMBAT, COMBINED_ARMS
from .figures import Tables
from .hits import AIRCRAFT, OTHER, SUBMARINE, Force, Hits, class_of, counts_of
from .units import RANK, listed


class Salvo(NamedTuple):
    count_: int
    needs: int
    source: int  # Its place in Hits.
    kind: str


@lru_cache(maxsize=4096)
def salvos(tables: Tables, force: Force, attacking: bool) -> tuple[Salvo, ...]:
    counts, found = counts_of(force), []
    support = {"artillery": counts["artillery"], "tactical_bomber": counts["fighter"] + counts["tank"]}
    for kind in sorted(counts, key=RANK.__getitem__):
        needs, source = tables.unit[kind].attack if attacking else tables.unit[kind].defence, class_of(kind)
        source = OTHER if source == AIRCRAFT and counts["destroyer"] else source
        giver = "artillery" if kind in ("infantry", "mechanized_infantry") else kind
        raised = min(counts[kind], support[giver]) if attacking and giver in support and kind != "artillery" else 0
        if raised:
            support[giver] -= raised
            lift = tables.chart.support.infantry if giver == "artillery" else tables.chart.support.tactical_bomber
            if needs + lift:
                found.append(Salvo(raised, min(6, needs + lift), source, kind))
        if needs and counts[kind] > raised:
            found.append(Salvo(counts[kind] - raised, needs, source, kind))
    return tuple(found)


def strikes_first(force: Force, enemy: Force) -> bool:
    return "submarine" in force and "destroyer" not in enemy


@lru_cache(maxsize=4096)
def _classes(force: Force) -> frozenset[int]:
    return frozenset(map(class_of, force))


def firing(
    tables: Tables, force: Force, enemy: Force, attacking: bool, surprise: bool | None = None
) -> tuple[Salvo, ...]:
    """The salvos that have a target: all of them, or those of the surprise strike, or the rest."""
    first, targets = strikes_first(force, enemy), _classes(enemy)
    barred = {SUBMARINE: {AIRCRAFT}, AIRCRAFT: {SUBMARINE}, OTHER: set()}
    return tuple(
        salvo
        for salvo in salvos(tables, force, attacking)
        if targets - barred[salvo.source] and surprise in (None, first and salvo.source == SUBMARINE)
    )


@lru_cache(maxsize=8)
def _hits_taken(needs: int) -> Reading:
    """For a side that rolls a neutral's dice against its own attack."""
    return Reading(D6, lambda face: int(face <= needs), good=-1)


def roll(
    dice: Dice,
    tables: Tables,
    fire: Sequence[Salvo],
    who: str,
    side: str | None,
    *rules: Rule,
    known_to: str | None = None,
    at_itself: bool = False,
) -> Hits:
    """Dice that need the same number and can hit the same things are rolled together."""
    hits, groups = [0, 0, 0], dict[tuple[int, int], Counter[str]]()
    for salvo in sorted(fire, key=lambda salvo: salvo.needs):
        groups.setdefault((salvo.needs, salvo.source), Counter())[salvo.kind] += salvo.count_
    for (needs, source), kinds in groups.items():
        reading = _hits_taken(needs) if at_itself else at_most(D6, needs)
        hits[source] += dice.roll(reading, kinds.total(), f"{who}: {listed(kinds)} at {needs}", side)

    def event() -> Event:
        working = tuple(f"{listed(kinds)}, hitting on {needs} or less." for (needs, _), kinds in groups.items())
        raised = COMBAT in rules and any(
            s.needs > tables.unit[s.kind].attack and who.startswith("Attack") for s in fire
        )
        ids = tuple(rule.id for rule in ((*rules, COMBINED_ARMS) if raised else rules))
        text = f"{who}: {counted(sum(hits), 'hit')}."
        return Event(text, ids, side, sum(hits), working=working, known_to=(known_to,) if known_to else None)

    if fire:
        dice.report(event)
    return Hits(*hits)


def helpless(tables: Tables, defender: Force, attacker: Force) -> bool:
    """Only unarmed transports or only AAA, against something that can hit them."""
    unarmed = set(defender) <= {"transport", "aaa"} and not firing(tables, defender, attacker, False)
    return unarmed and bool(firing(tables, attacker, defender, True))


def deadlocked(tables: Tables, attacker: Force, defender: Force) -> bool:
    return not (firing(tables, attacker, defender, True) or firing(tables, defender, attacker, False))
