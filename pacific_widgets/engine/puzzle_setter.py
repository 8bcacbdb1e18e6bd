"""What a game tells the finder of puzzles: which decisions make fair ones, and how to put them."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from random import Random
from typing import Any

from msgspec import Struct

from .actions import Action
from .frames import Decision
from .geometry import Box


class Wording(Struct, frozen=True):
    """Only the `hint` may owe anything to the solution."""

    title: str
    goal: str
    hint: str = ""
    brief: str = ""
    highlight: tuple[str, ...] = ()
    look_at: Box | None = None


class PuzzleSetter:
    """All that it is given is what the deciding side knows. These defaults serve any game that has a coach."""

    margin = 0.05
    """In chances. An order that gives up less than this against the solution is as good."""
    doubt = 1
    """By how many standard errors an order must stand out in a quick look. Raise it where deep looks are dear."""
    games: Sequence[tuple[str | None, Mapping[str, Any]]] = ((None, {}),)
    """The scenarios that are played in turn, each with its options."""
    shortcuts = ""
    """A pattern of the orders that hand the choice to the computer."""

    def variation(self, known: Any, decision: Decision, random: Random) -> Action | None:
        """An order for self-play that leads to more puzzles than the plain opponent's would; or None, for that."""
        return None

    def is_fair(self, known: Any, decision: Decision) -> bool:
        """Whether a person could work it out, and trials can compare all of its answers."""
        return True

    def settles(self, known: Any, decision: Decision, order: Action) -> bool:
        """False for an order that is only a part of an answer."""
        return True

    def is_aside(self, known: Any, decision: Decision, order: Action, solution: Action) -> bool:
        """Whether an order only puts the choice off, by waiting or with other pieces. It is refused at no cost."""
        return False

    def answers(self, known: Any, decision: Decision) -> Iterable[Action]:
        """All that are worth a look, beside the coach's own. Any that are not legal are passed over."""
        return decision.choices(known)

    def idea(self, known: Any, decision: Decision, order: Action) -> Hashable:
        """The same for orders that do the same thing."""
        return order

    def can_wait(self, decision: Decision, order: Action) -> bool:
        """Whether a player who gives another order first may still give this one when next asked."""
        return False

    def wording(self, known: Any, decision: Decision, solution: Action) -> Wording:
        return Wording("The best order", f"Find the best order: {decision.ask(known)}")
