"""Who rolls what, and which units a hit can fall on. Play, the resolver and the odds all read these."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from ....engine.dice import D6, Dice, Reading, at_most
from ....engine.events import Event
from ....engine.rulebook import Rule
from ....engine.wording import counted
from ..rulebook import AAA, COMBAT, COMBINED_ARMS
from .figures import Tables
from .units import AIR, DOMAIN, RANK, Unit, listed

Force = tuple[str, ...]
"""A side's hit points, in the order that it loses them. "battleship+" is the hit that only damages one."""
EXTRA = "+"
SUBMARINE, AIRCRAFT, OTHER = range(3)


class Hits(NamedTuple):
    by_submarines: int = 0  # These cannot fall on aircraft.
    by_aircraft: int = 0  # These cannot fall on submarines.
    free: int = 0


class Salvo(NamedTuple):
    count_: int
    needs: int
    source: int  # Its place in Hits.
    kind: str


def kind_in(slot: str) -> str:
    return slot.removesuffix(EXTRA)


def class_of(slot: str) -> int:
    return SUBMARINE if slot == "submarine" else AIRCRAFT if DOMAIN[kind_in(slot)] == AIR else OTHER


def force_of(
    tables: Tables, counts: Mapping[str, int], order: Sequence[str] = (), damaged: Mapping[str, int] | None = None
) -> Force:
    """Kinds named in `order` go before the rest, which go cheapest first. Damage comes first, and transports last."""

    def turn(kind: str) -> tuple[bool, int, int, int]:
        return (
            kind == "transport",
            order.index(kind) if kind in order else len(order),
            tables.unit[kind].cost,
            RANK[kind],
        )

    extras = [
        kind + EXTRA
        for kind in ("battleship", "carrier")
        if tables.unit[kind].hits > 1
        for _ in range(counts.get(kind, 0) - (damaged or {}).get(kind, 0))
    ]
    return (*extras, *(kind for kind in sorted(counts, key=turn) for _ in range(counts[kind])))


def force_from(tables: Tables, units: Iterable[Unit]) -> Force:
    units = list(units)
    return force_of(tables, Counter(u.kind for u in units), (), Counter(u.kind for u in units if u.damage))


def counts_of(force: Iterable[str]) -> Counter[str]:
    return Counter(slot for slot in force if not slot.endswith(EXTRA))


def cost_of(tables: Tables, force: Force) -> int:
    return sum(tables.unit[slot].cost for slot in force if not slot.endswith(EXTRA))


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


def assignable(slots: Sequence[int], hits: Hits) -> bool:
    """Whether hits can cover so many submarines, aircraft and others."""
    return (
        slots[SUBMARINE] <= hits.by_submarines + hits.free
        and slots[AIRCRAFT] <= hits.by_aircraft + hits.free
        and sum(slots) <= sum(hits)
    )


@lru_cache(maxsize=65536)
def absorb(force: Force, hits: Hits) -> tuple[Force, Force]:
    """What is left, and what is lost. Taking each hit point in turn if it can be also takes the most hits."""
    taken, left, lost = [0, 0, 0], [], []
    for slot in force:
        taken[kind := class_of(slot)] += 1
        if assignable(taken, hits):
            lost.append(slot)
        else:
            taken[kind] -= 1
            left.append(slot)
    return tuple(left), tuple(lost)


def losses_text(lost: Iterable[str]) -> str:
    lost = list(lost)
    damaged = Counter(kind_in(slot) for slot in lost if slot.endswith(EXTRA))
    sunk = counts_of(lost)
    parts = [f"{listed(sunk)} lost"] * bool(sunk) + [f"{listed(damaged - sunk)} damaged"] * bool(damaged - sunk)
    return "; ".join(parts) or "no loss"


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
        ids = tuple(rule.id for rule in (*rules, *(COMBINED_ARMS,) * raised))
        text = f"{who}: {counted(sum(hits), 'hit')}."
        return Event(text, ids, side, sum(hits), working=working, known_to=(known_to,) if known_to else None)

    if fire:
        dice.report(event)
    return Hits(*hits)


def flak_dice(tables: Tables, attacker: Force, defender: Force) -> int:
    return min(
        tables.chart.antiaircraft.shots * defender.count("aaa"), sum(class_of(slot) == AIRCRAFT for slot in attacker)
    )


def flak(dice: Dice, tables: Tables, attacker: Force, defender: Force, side: str | None) -> int:
    count = flak_dice(tables, attacker, defender)
    hits = dice.roll(at_most(D6, tables.chart.antiaircraft.hits_on), count, "AAA fire", side) if count else 0
    if count:
        dice.report(lambda: Event(f"AAA fire: {counted(hits, 'hit')}.", (AAA.id,), side, hits))
    return hits


def less_aircraft(force: Force, count: int) -> Force:
    doomed = [index for index, slot in enumerate(force) if class_of(slot) == AIRCRAFT][:count]
    return tuple(slot for index, slot in enumerate(force) if index not in doomed)


def bombardment(tables: Tables, ships: Iterable[str]) -> tuple[Salvo, ...]:
    return tuple(Salvo(count, tables.unit[kind].attack, OTHER, kind) for kind, count in Counter(ships).items())


def bombarding(ships: Iterable[str], landed: int) -> list[str]:
    return sorted(kind for kind in ships if kind in ("battleship", "cruiser"))[:landed]


def helpless(tables: Tables, defender: Force, attacker: Force) -> bool:
    """Only unarmed transports or only AAA, against something that can hit them."""
    unarmed = set(defender) <= {"transport", "aaa"} and not firing(tables, defender, attacker, False)
    return unarmed and bool(firing(tables, attacker, defender, True))


def deadlocked(tables: Tables, attacker: Force, defender: Force) -> bool:
    return not (firing(tables, attacker, defender, True) or firing(tables, defender, attacker, False))
