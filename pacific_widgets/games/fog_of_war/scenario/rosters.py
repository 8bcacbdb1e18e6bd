"""The units in a space, as a scenario file lists them."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from ....engine.errors import IllegalAction
from ..rules.figures import Tables
from ..rules.units import DOMAIN, FACILITY, LAND, MOST_OF_A_KIND, RANK, SIDE_NAMES, Unit, read_force, title, unpacked

NOTHING = "nothing"


def _roster(counts: Counter[tuple[str, int]]) -> list[tuple[str, int, int]]:
    return sorted(((kind, damage, n) for (kind, damage), n in counts.items()), key=lambda e: (RANK[e[0]], e[1]))


def read_roster(tables: Tables, text: str, power: str) -> list[Unit]:
    """From "2 infantry, air base with 3 damage"."""
    counts: Counter[tuple[str, int]] = Counter()
    for phrase in [] if text.lower() == NOTHING else text.split(","):
        harmed = re.fullmatch(r"(.*\S)\s+with\s+([0-9]{1,3})\s+damage\s*", phrase, re.IGNORECASE)
        force, damage = read_force(harmed[1] if harmed else phrase), int(harmed[2]) if harmed else 0
        if harmed and len(force) > 1:
            raise IllegalAction("Put a comma before the units that have damage.")
        for kind, count in force.items():
            if damage > (most := tables.most_damage(kind)):
                raise IllegalAction(f"The most damage that the {title(kind)} can have is {most}, not {damage}.")
            counts[kind, damage] += count
    if max(counts.values(), default=0) > MOST_OF_A_KIND:
        raise IllegalAction(f"A force has at most {MOST_OF_A_KIND} units of a kind.")
    return [Unit(kind, power, damage) for kind, damage, count in _roster(counts) for _ in range(count)]


def roster(units: Iterable[Unit], power: str) -> str:
    own = [unit for unit in unpacked(units) if unit.power == power]
    phrases = []
    for kind, damage, count in _roster(Counter((unit.kind, unit.damage) for unit in own)):
        name = title(kind) if count == 1 and DOMAIN[kind] == FACILITY else f"{count} {title(kind, count)}"
        phrases.append(f"{name} with {damage} damage" if damage else name)
    return ", ".join(phrases) or NOTHING


def _boarded(units: Sequence[Unit], fleets: Iterable[Sequence[Unit]]) -> tuple[Unit, ...] | None:
    """Each fleet's troops take its own transports. None if any are left over."""
    afloat = [unit for unit in units if unit.domain != LAND]
    for fleet in fleets:
        troops = sorted((unit for unit in fleet if unit.domain == LAND), key=lambda unit: unit.kind == "infantry")
        for ship in fleet:
            if ship.kind == "transport" and troops:
                cargo = [troops.pop(0)]
                cargo += [troops.pop()] if troops and troops[-1].kind == "infantry" else []
                afloat[afloat.index(ship)] = replace(ship, cargo=tuple(cargo))
        if troops:
            return None
    return tuple(afloat)


def embarked(units: Sequence[Unit], zone: str) -> tuple[Unit, ...]:
    """Land units listed in a zone start aboard their own transports, or failing that their side's."""
    by_power = ([unit for unit in units if unit.power == power] for power in dict.fromkeys(u.power for u in units))
    by_side = ([unit for unit in units if unit.side == side] for side in (*SIDE_NAMES, ""))
    for fleets in (by_power, by_side):
        if (afloat := _boarded(units, fleets)) is not None:
            return afloat
    raise ValueError(f"The transports in {zone} have no room for all its land units.")
