"""Battleships and cruisers that fire in support of a landing."""

from collections import Counter
from collections.abc import Iterable

from .combat_dice import Salvo
from .figures import Tables
from .hits import OTHER


def bombardment(tables: Tables, ships: Iterable[str]) -> tuple[Salvo, ...]:
    return tuple(Salvo(count, tables.unit[kind].attack, OTHER, kind) for kind, count in Counter(ships).items())


def bombarding(ships: Iterable[str], landed: int) -> list[str]:
    return sorted(kind for kind in ships if kind in ("battleship", "cruiser"))[:landed]
