"""Dice, what a rule reads on them, and the interface through which a rule asks for them."""

import secrets
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable
from functools import lru_cache
from hashlib import blake2b

from msgspec import Struct

from .errors import DiceError, brief, whole
from .events import Event

_from_bytes = int.from_bytes


class Die(Struct, frozen=True):
    name: str
    lowest: int
    highest: int
    zero_is_highest: bool = False

    @property
    def faces(self) -> range:
        return range(self.lowest, self.highest + 1)

    @property
    def span(self) -> str:
        zero = f"; {'0' * (len(str(self.highest)) - 1)} means {self.highest}" if self.zero_is_highest else ""
        return f"{self.lowest} to {self.highest}{zero}"

    def face(self, typed: int, purpose: str) -> int:
        """The face that a player means by a number."""
        if typed == 0 and self.zero_is_highest:
            return self.highest
        if not self.lowest <= typed <= self.highest:
            raise DiceError(f"{purpose}: a {self.name} cannot show {brief(typed)}. It reads {self.span}.")
        return typed


D6 = Die("d6", 1, 6)
D10 = Die("d10", 1, 10, zero_is_highest=True)
D100 = Die("d100", 1, 100, zero_is_highest=True)


class Reading:
    """The number that a rule reads on each face of a die. A roll gives the total over its dice.

    `good` is 1 if a high total is good for the side that rolls, -1 if a low one is, and 0 if neither is.
    """

    def __init__(self, die: Die, read: Callable[[int], int] = int, good: int = 1) -> None:
        self.die, self.good = die, good
        self.values = {face: read(face) for face in die.faces}
        self._totals: list[dict[int, float]] = [{0: 1.0}]

    def totals(self, count: int) -> dict[int, float]:
        """The chance of each total on `count` dice."""
        known = self._totals
        if len(known) <= count:
            known = known.copy()  # Another thread may be reading the shared list.
            one = [(value, ways / len(self.values)) for value, ways in Counter(self.values.values()).items()]
            while len(known) <= count:
                following: dict[int, float] = {}
                for total, chance in known[-1].items():
                    for value, share in one:
                        following[total + value] = following.get(total + value, 0.0) + chance * share
                known.append(following)
            self._totals = known
        return known[count]


@lru_cache(maxsize=1024)
def at_most(die: Die, target: int) -> Reading:
    """Counts the dice that show `target` or less."""
    return Reading(die, lambda face: int(face <= target))


class Dice(ABC):
    """What a rule is given. The same rule then serves play, scripts, real dice and exact odds."""

    @abstractmethod
    def roll(self, reading: Reading, count: int, purpose: str, side: str | None = None) -> int:
        """Roll `count` dice for `side`, and give the total of what is read on them."""

    def report(self, event: Callable[[], Event]) -> None:  # noqa: B027
        """Log a result with the dice rolled since the last one. `event` is called only if someone is reading."""

    def about(  # noqa: B027
        self,
        actor: str | None = None,
        target: str | None = None,
        origin: str | None = None,
        destination: str | None = None,
    ) -> None:
        """Say who and where the next results concern, until this is called again or the frame ends."""


def seed_from(seed: int | None) -> int:
    """A short seed could be worked out from a few rolls, so the default is 128 random bits."""
    return secrets.randbits(128) if seed is None else whole("seed", seed)


def seeded_number(seed: int, stream: str, counter: int) -> int:
    """A 128-bit number that depends on nothing else, so that undo never rerolls."""
    return int.from_bytes(blake2b(f"{seed}/{stream}/{counter}".encode(), digest_size=16).digest())


@lru_cache(maxsize=8)
def _dice_stream(seed: int) -> blake2b:
    return blake2b(f"{seed}/dice/".encode(), digest_size=16)


def seeded_faces(die: Die, seed: int, start: int, count: int) -> list[int]:
    """From `seeded_number(seed, "dice", counter)` for `count` counters, without hashing the seed again for each."""
    seeded, lowest, sides, faces = _dice_stream(seed), die.lowest, die.highest - die.lowest + 1, []
    for counter in range(start, start + count):
        stream = seeded.copy()
        stream.update(b"%d" % counter)
        faces.append(lowest + _from_bytes(stream.digest()) % sides)
    return faces


def seeded_face(die: Die, seed: int, counter: int) -> int:
    return seeded_faces(die, seed, counter, 1)[0]
