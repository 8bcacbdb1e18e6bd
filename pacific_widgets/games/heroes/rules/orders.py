"""Reading and writing orders, which run `VERB UNITS at TARGET` or `VERB UNITS to HEXES`."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from ....engine.actions import Action
from ....engine.errors import IllegalAction, brief, no_such
from ....engine.hexes import Hex
from ..rulebook import IMPULSES
from ..state import State
from .board import hex_named, name_of, word_for
from .units import FACINGS, Unit, enemy_of

LINKS = ("at", "to")
Words = tuple[str, ...]


class Clauses(NamedTuple):
    """An order's words before and after "at" or "to"."""

    who: Words
    where: Words


class Target(NamedTuple):
    place: Hex
    tank: Unit | None  # If that is what is meant.


def order(verb: str, units: Iterable[Unit], link: str = "", target: Hex | str = "") -> Action:
    words = [verb, *[unit.id for unit in units]]
    if link:
        words.append(link)
    if target:
        words.append(target if isinstance(target, str) else word_for(target))
    return Action(" ".join(words))


@lru_cache(maxsize=4096)
def clauses(action: Action) -> Clauses:
    words = tuple(action.words)
    link = next((place for place, word in enumerate(words) if word in LINKS), len(words))
    if link == len(words) - 1:
        raise IllegalAction(f"Say where, after {words[link]!r}.")
    return Clauses(words[:link], words[link + 1 :])


def hex_of(state: State, word: str) -> Hex:
    place = hex_named(word)
    if place is None:
        raise IllegalAction(f"{brief(word)} is not a hex, such as H6.")
    if place not in state.field.terrain:
        raise IllegalAction(f"{name_of(place)} is off the map.")
    return place


def unit_of(state: State, word: str) -> Unit:
    if word not in state.by_id:
        raise IllegalAction(no_such("unit", word, state.by_id))
    return state.by_id[word]


def one(words: Sequence[str], what: str) -> str:
    if len(words) != 1:
        raise IllegalAction(f"This order takes one {what}.")
    return words[0]


def facing_of(word: str) -> int:
    if word not in FACINGS:
        raise IllegalAction(no_such("facing", word, FACINGS, likeness=0.9))
    return FACINGS[word]


def own_units(state: State, side: str, words: Sequence[str], fit: Callable[[Unit], object] = bool) -> list[Unit]:
    """Units by id, all in one hex. A hex's name stands for those in it that are `fit`, or failing that for all."""
    if not words:
        raise IllegalAction("Name the units, or their hex, as in 'move h5 to h6' or 'fire a at h6'.")
    units: list[Unit] = []
    for word in words:
        if (unit := state.by_id.get(word)) and unit.side == side:
            units.append(unit)
        elif hex_named(word):
            stack = state.at(hex_of(state, word), side)
            if not stack:
                raise IllegalAction(f"You have no unit in {word.upper()}.")
            units += [unit for unit in stack if fit(unit)] or stack
        else:
            raise IllegalAction(f"{unit_of(state, word).label} is not your unit.")
    if len(units) == 1:
        return units
    if any(unit.at != units[0].at for unit in units):
        raise IMPULSES.refusal("Units that act together must be in one hex.")
    return list({unit.id: unit for unit in units}.values())


def target_of(state: State, side: str, word: str) -> Target:
    enemy = enemy_of(side)
    if not hex_named(word):
        unit = unit_of(state, word)
        if unit.side != enemy:
            raise IllegalAction(f"{unit.label} is your own unit.")
        return Target(unit.at, unit if unit.is_vehicle else None)
    place = hex_of(state, word)
    if not (stack := state.at(place, enemy)):
        raise IllegalAction(f"There is no enemy in {name_of(place)}.")
    return Target(place, None if state.infantry_at(place, enemy) else stack[0])
