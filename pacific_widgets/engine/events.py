"""What happened, and why: the log is drawn from these."""

from msgspec import Struct


class Face(Struct, frozen=True, array_like=True):
    """A die as it fell, and what the rule read on it."""

    die: str
    shows: int
    reads: int


class Modifier(Struct, frozen=True, array_like=True):
    value: float
    reason: str

    def __str__(self) -> str:
        return f"{self.value:+g} {self.reason}"


def applying(*candidates: tuple[object, int, str]) -> tuple[Modifier, ...]:
    """From (condition, value, reason), the modifiers that count."""
    return tuple([Modifier(value, reason) for applies, value, reason in candidates if applies and value])


class Event(Struct, frozen=True, omit_defaults=True):
    """One result. An event with no rules is a heading. `known_to` is None when every side may know.

    `actor` and `target` are pieces' ids, with spaces between several. `origin` and `destination` are places as orders
    give them: where the actor stood or set out from, and where it went or its target stood.
    """

    text: str
    rules: tuple[str, ...] = ()
    side: str | None = None
    outcome: int | str | None = None
    modifiers: tuple[Modifier, ...] = ()
    working: tuple[str, ...] = ()
    dice: tuple[Face, ...] = ()
    known_to: tuple[str, ...] | None = None
    actor: str | None = None
    target: str | None = None
    origin: str | None = None
    destination: str | None = None

    @property
    def faces(self) -> tuple[int, ...]:
        return tuple(face.shows for face in self.dice)

    def visible_to(self, side: str | None) -> bool:
        """Whether a side may know of this; None is the umpire."""
        return side is None or self.known_to is None or side in self.known_to

    def __str__(self) -> str:
        return f"{self.text} [{' '.join(map(str, self.faces))}]" if self.dice else self.text
