"""The order notation: a verb and its words, such as `move bb1 20 14.5`."""

import math
from collections.abc import Collection, Iterator
from functools import lru_cache

from .errors import IllegalAction, brief, no_such

LONGEST_ORDER = 2000


@lru_cache(maxsize=1 << 14)
def _written(value: float) -> str:
    return f"{round(value, 2) + 0:g}"


class Action(str):
    """An order. It is its own notation, so `game.act(action)` and `game.act(str(action))` are the same."""

    __slots__ = ()

    @classmethod
    def of(cls, *words: str | float) -> "Action":
        return cls(" ".join([word if isinstance(word, str) else _written(word) for word in words]))

    @classmethod
    def parse(cls, text: object) -> "Action":
        """Read an order as a person types it: any letter case, commas and stray spaces."""
        if not isinstance(text, str):
            raise IllegalAction(f"An order is text, or one of legal_actions(), not {brief(text)}.")
        if len(text) > LONGEST_ORDER:
            raise IllegalAction(f"An order is at most {LONGEST_ORDER} characters long.")
        words = text.lower().replace(",", " ").split()
        if not words:
            raise IllegalAction("The order is empty.")
        return cls(" ".join(words))

    @property
    def verb(self) -> str:
        return self.partition(" ")[0]

    @property
    def words(self) -> list[str]:
        """What follows the verb."""
        return self.split(" ")[1:]

    def check_verb(self, verbs: Collection[str]) -> str:
        if (verb := self.partition(" ")[0]) not in verbs:
            # Only a near miss is a misspelling; any other word is more likely an order from another phase.
            raise IllegalAction(no_such("order at this point called", verb, verbs, likeness=0.75))
        return verb

    def unpack(self, usage: str) -> list[str]:
        """The words, which must be as many as in `usage`, such as "move SHIP X Y"."""
        words = self.split(" ")[1:]
        if len(words) != usage.count(" "):
            raise IllegalAction(f"Write this order as: {usage}")
        return words


def in_turn(action: Action) -> Iterator[Action]:
    """Several orders may be given as one, with semicolons between."""
    return (Action.parse(part) for part in action.split(";") if part.strip() or not action.strip("; "))


def number(word: str) -> float:
    try:
        value = float(word)
    except ValueError:
        value = math.nan
    if not math.isfinite(value):
        raise IllegalAction(f"{brief(word)} is not a number.")
    return value


def whole_number(word: str) -> int:
    if not (word.isascii() and word.isdigit() and len(word) < 10):
        raise IllegalAction(f"{brief(word)} is not a whole number.")
    return int(word)


DONE = Action("done")
ROLL = Action("roll")
# These two are taken at any prompt, and change who rolls from then on.
ROLL_FOR_ME = Action("dice seeded")
ASK_FOR_DICE = Action("dice manual")
