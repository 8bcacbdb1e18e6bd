"""A modified roll, and its place in the log."""

from collections.abc import Callable, Iterable, Sequence
from operator import attrgetter
from typing import Any

from ....engine.dice import D6, Dice, Die, Reading
from ....engine.enumeration import Outcome, outcomes
from ....engine.events import Event, Modifier
from ....engine.frames import Play
from ....engine.hexes import Hex
from ....engine.rulebook import Rule
from .board import word_for
from .units import Unit, ids

# Named for what the side that rolls is hoping for.
HIGH, LOW, ANY = Reading(D6), Reading(D6, good=-1), Reading(D6, good=0)
EVEN = Reading(D6, lambda face: 1 - face % 2)
LEAD = Reading(Die("pair of d6", 0, 35), lambda pair: pair // 6 - pair % 6)  # Of one die over another.
_VALUE = attrgetter("value")
Modifiers = tuple[Modifier, ...]
Cited = Rule | str  # A rule, or the name of an entry in the figures.


def total(modifiers: Iterable[Modifier]) -> int:
    return int(sum(map(_VALUE, modifiers)))


def needed(target: int, modifiers: Modifiers, least: int, most: int) -> str:
    """What the dice themselves must show, and why. They always succeed up to `least`, and never above `most`."""
    why = f" ({target}, with {', '.join(map(str, modifiers))} on the roll)" if modifiers else ""
    return f"{min(max(target - total(modifiers), least), most)} or less{why}"


def _rule_ids(rules: Iterable[Cited]) -> tuple[str, ...]:
    return tuple(rule if isinstance(rule, str) else rule.id for rule in rules if rule)


def tell(play: Dice, side: str | None, text: str, *rules: Cited, outcome: int | str | None = None) -> None:
    play.report(lambda: Event(text, _rule_ids(rules), side, outcome))


class Roll:
    """Rolls as it is made."""

    def __init__(
        self, dice: Dice, reading: Reading, count: int, purpose: str, side: str | None, modifiers: Modifiers = ()
    ) -> None:
        self._dice, self._purpose, self._side, self._modifiers = dice, purpose, side, modifiers
        self.natural = dice.roll(reading, count, purpose, side)
        self.total = self.natural + total(modifiers) if modifiers else self.natural

    def event(self, text: str, outcome: int | str, *rules: Cited, working: tuple[str, ...] = ()) -> Event:
        terms = (Modifier(self.natural, "rolled"), *self._modifiers)
        return Event(f"{self._purpose}: {text}.", _rule_ids(rules), self._side, outcome, terms, working)

    def report(self, text: str, outcome: int | str, *rules: Cited, working: tuple[str, ...] = ()) -> None:
        self._dice.report(lambda: self.event(text, outcome, *rules, working=working))


class _Opposed(Dice):
    """Shows the first die's lead over the second on the first, and nothing on the second."""

    def __init__(self, dice: Dice) -> None:
        self._lead = dice.roll(LEAD, 1, "")

    def roll(self, reading: Reading, count: int, purpose: str, side: str | None = None) -> int:
        lead, self._lead = self._lead, 0
        return lead


def opposed_outcomes(rule: Callable[..., Outcome], *arguments: Any) -> dict[Outcome, float]:
    """`outcomes` for a rule that sets one die against another: 11 branches in place of 36."""
    return outcomes(lambda dice: rule(_Opposed(dice), *arguments))


def about(play: Play, actors: Sequence[Unit], targets: Sequence[Unit] = (), to: Hex | None = None) -> None:
    """Say whom the next results concern. Their destination is where the targets stand, or else `to`."""
    if play.narrate:
        origin, end = word_for(actors[0].at) if actors else None, targets[0].at if targets else to
        play.about(" ".join(ids(actors)) or None, " ".join(ids(targets)) or None, origin, end and word_for(end))
