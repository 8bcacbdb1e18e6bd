"""The battle board of a fight that is played back. Losses are read from its events, since the unseen is not lost."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from ....engine.events import Event
from ....engine.wording import capitalised, series
from ....scene.panels import Battle, Card, Force
from .. import rulebook as book
from ..rules.casualties import Group, fighting
from ..rules.units import (
    FACILITY,
    JAPAN,
    NAMES,
    OTHER_SIDE,
    RANK,
    SIDE_NAMES,
    SIDE_OF,
    USA,
    Unit,
    read_force,
    title,
    unpacked,
)
from ..state import State
from .counters import chip, factors
from .summary import casualties, powers_in

Fates = dict[str, Counter[tuple[str, str]]]
"""By what befell them, how many of each kind and power."""
Fight = Sequence[tuple[Event, State]]
_TITLES = {
    book.COMBAT.id: ("Battle in", "Attackers", "Defenders"),
    book.RAIDS.id: ("Raid on", "Raiders", "Targets"),
    book.INTERCEPTION.id: ("Interception over", "Raiders", "Interceptors"),
    book.KAMIKAZE.id: ("Kamikaze in", "Targets", ""),
    book.CONVOYS.id: ("Convoy raid in", "", "Raiders"),
}


def _named(known: State, place: str, words: str | None) -> list[Unit]:
    return [unit for unit in known.at(place) if f"{place}/{unit.power}/{unit.kind}" in (words or "").split()]


def _in_passing(opener: Event, known: State, place: str) -> tuple[list[Unit], list[Unit]]:
    """Each side is told the other's kinds, and not whose they are or where they are bound."""
    raiders, interceptors = map(read_force, re.findall(r"(?:of|by) (\d.*?)(?= by |\.$)", opener.text))
    seen = fighting(known, place, Group.INTERCEPTORS)
    foe = JAPAN if known.power != JAPAN else next(iter(known.politics.wars), USA)
    ours = [Unit(kind, known.power) for kind in raiders.elements()]
    return ours, seen or [Unit(kind, foe) for kind in interceptors.elements()]


def _met(opener: Event, known: State, place: str) -> tuple[list[Unit], list[Unit]]:
    """The acting power's units, and those against them, as the fight began."""
    rule = opener.rules[0]
    if rule == book.COMBAT.id:
        return fighting(known, place, Group.ATTACKERS), fighting(known, place, Group.DEFENDERS)
    if rule == book.RAIDS.id:
        return fighting(known, place, Group.RAIDERS), [u for u in known.enemies(place) if u.domain == FACILITY]
    if rule == book.KAMIKAZE.id:  # The ship may be gone by now.
        return [Unit(word.rpartition("/")[2], known.power) for word in (opener.target or "").split()], []
    if rule == book.CONVOYS.id:
        return [], _named(known, place, opener.actor)
    if place in known.board.seas:
        return _in_passing(opener, known, place)
    return fighting(known, place, Group.RAIDERS), fighting(known, place, Group.INTERCEPTORS)


def _befallen(event: Event, known: State) -> Iterator[tuple[bool, str, Counter[str]]]:
    """Whether it befell the acting power's units, what, and how many of each kind."""
    rule, acting = event.rules[0], event.side == known.side
    if rule == book.CASUALTIES.id:
        acting = not event.text.startswith((Group.DEFENDERS.title(), Group.INTERCEPTORS.title()))
    yield from ((acting or rule == book.RAIDS.id, fate, counts) for fate, counts in casualties(event).items())
    if rule == book.SUBMARINES.id and not event.dice:
        yield acting, "submerged", Counter(submarine=int(event.outcome or 0))
    if event.outcome == "retreat":
        yield True, "withdrew", read_force(event.text.rpartition(": ")[2].rstrip("."))
    if rule == book.RAIDS.id and event.text.startswith("Bombs on") and event.target:
        yield False, "damage", Counter({event.target.rpartition("/")[2]: int(event.outcome or 0)})


def _fates(fight: Fight, place: str, units: list[Unit], acting: bool) -> Fates:
    """Where allies have the same kind, it is the one with fewer left on the board that has suffered."""
    fates: Fates = {}
    left = Counter((unit.kind, unit.power) for unit in unpacked(units))
    for event, known in fight:
        there = Counter((unit.kind, unit.power) for unit in unpacked(known.at(place)))
        for fate, counts in ((fate, counts) for who, fate, counts in _befallen(event, known) if who == acting):
            for kind in counts.elements():
                named = powers_in(event.target)
                if alike := [key for key in left if key[0] == kind]:
                    key = max(alike, key=lambda key: (left[key] - there[key], key[1] in named))
                    fates.setdefault(fate, Counter())[key] += 1
                    left[key] -= fate == "lost"
    return fates


def _cards(known: State, units: list[Unit], fates: Fates) -> Iterator[Card]:
    counts = Counter((unit.kind, unit.power) for unit in unpacked(units))
    aboard = {(each.kind, each.power) for unit in units for each in unit.cargo} - {(u.kind, u.power) for u in units}
    for key in sorted(counts, key=lambda key: (key in aboard, RANK[key[0]], key[1])):
        (kind, power), suffered = key, {fate: each[key] for fate, each in fates.items() if each[key]}
        damaged = "damaged" in suffered or any(u.damage for u in units if (u.kind, u.power) == key)
        name = capitalised(title(kind, counts[key])) + (", aboard" if key in aboard else "")
        loss = ", ".join(f"{count} {fate}" for fate, count in suffered.items())
        symbol = chip(kind, power, str(counts[key]), damaged=damaged)
        yield Card(symbol, name, note=factors(known.tables, kind), loss=loss)


def battle_report(fight: Fight) -> Battle | None:
    """Each chip bears the number that began the fight."""
    opener, known = fight[0]
    place = opener.destination or ""
    if place not in known.board.by_id:
        return None
    name, *roles = _TITLES[opener.rules[0]]
    forces = []
    for acting, role, units in zip((True, False), roles, _met(opener, known, place), strict=True):
        if units:
            side, powers = known.side if acting else OTHER_SIDE[known.side], sorted({unit.power for unit in units})
            who = series(NAMES[power] for power in powers)
            if role == "Interceptors" and SIDE_OF[powers[0]] != JAPAN:
                who = SIDE_NAMES[side]
            cards = _cards(known, units, _fates(fight, place, units, acting))
            forces.append(Force(side, f"{role}: {who}", tuple(cards)))
    return Battle(f"{name} {known.name(place)}", tuple(forces))
