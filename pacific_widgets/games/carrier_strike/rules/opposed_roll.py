"""The opposed roll, and the damage that it does to a plane."""

from functools import lru_cache

from msgspec.structs import replace

from ....engine.dice import D6, Dice, Reading
from ....engine.enumeration import odds_of
from ....engine.events import Event, Modifier
from ....engine.odds import Odds
from ....engine.rulebook import Rule
from ..rulebook import AIR_RESULT, DOUBLED, GUNS
from ..state import Fate, Plane
from .figures import Tables
from .units import ENEMY

PIPS = Reading(D6)


HARMS = MISS, DAMAGED, DESTROYED = "miss", "damaged", "destroyed"


class Contest:
    """One die each, the attacker's first. `margin` is 0 for no effect, 1 for a higher total, 2 for a doubled one."""

    __slots__ = ("_defense", "_multiple", "_offense", "_purpose", "_rolled", "_side", "attack", "defence", "margin")

    def __init__(
        self, dice: Dice, tables: Tables, purpose: str, side: str | None, offense: tuple[Modifier, ...], defense: int
    ) -> None:
        self._purpose, self._side, self._offense, self._defense = purpose, side, offense, defense
        attack = self._rolled = dice.roll(PIPS, 1, f"{purpose}, the attacker's die", side)
        for modifier in offense:
            attack += int(modifier.value)
        defence = dice.roll(PIPS, 1, f"{purpose}, the defender's die", side and ENEMY[side]) + defense
        self.attack, self.defence, self._multiple = attack, defence, tables.chart.results.multiple
        self.margin = 0 if attack <= defence else 2 if attack >= self._multiple * defence else 1

    def event(self, text: str, outcome: int | str, *rules: Rule) -> Event:
        times = "twice" if self._multiple == 2 else f"{self._multiple} times"
        verdict = {0: "is not more than", 1: f"is more than, but not {times},", 2: f"is at least {times}"}[self.margin]
        if self.margin == 2:
            rules += (DOUBLED,)
        return Event(
            f"{self._purpose}: {self.attack} against {self.defence}, {text}.",
            tuple(rule.id for rule in rules),
            self._side,
            outcome,
            (Modifier(self._rolled, "rolled"), *self._offense),
            (
                f"{self.defence - self._defense} rolled, +{self._defense} defense = {self.defence}",
                f"{self.attack} {verdict} {self.defence}.",
            ),
        )


def attack_plane(
    dice: Dice,
    tables: Tables,
    offense: tuple[Modifier, ...],
    defense: int,
    damaged: bool,
    purpose: str = "Air attack",
    side: str | None = None,
    rules: tuple[Rule, ...] = (GUNS,),
) -> str:
    contest = Contest(dice, tables, purpose, side, offense, defense)
    if not contest.margin:
        harm, text = MISS, "no damage"
    elif contest.margin == 2:
        harm, text = DESTROYED, "doubled, and shot down"
    else:
        harm, text = (DESTROYED, "hit again, and shot down") if damaged else (DAMAGED, "engine damaged")
    dice.report(lambda: contest.event(text, harm, *rules, AIR_RESULT))
    return harm


@lru_cache(maxsize=64)
def shot_odds(tables: Tables, offense: int, defense: int, damaged: bool) -> Odds:
    modifiers = (Modifier(offense, "offense"),)
    return odds_of(lambda dice: attack_plane(dice, tables, modifiers, defense, damaged), "the shot", order=HARMS)


def harmed(plane: Plane, harm: str) -> Plane:
    if harm == DESTROYED:
        return replace(plane, fate=Fate.DESTROYED)
    return replace(plane, damaged=True) if harm == DAMAGED else plane


def worse(harm: str, other: str) -> str:
    return max(harm, other, key=HARMS.index)
