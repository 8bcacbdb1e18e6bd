"""The immutable position: a state, and the work that is pending on it."""

from typing import Any

from msgspec import Struct

from .events import Event
from .frames import Decision, Frame
from .roller import DiceWanted


class Position(Struct, frozen=True):
    state: Any
    stack: tuple[Frame, ...]  # The first frame is the next to act.
    manual: bool = False  # Ask for dice when `given` runs out, rather than draw on the seed.
    given: tuple[int, ...] = ()  # Scripted or typed faces that no finished step has used.
    drawn: int = 0  # How many faces the seed has supplied.
    wanted: DiceWanted | None = None
    told: int = 0  # Events that the step now waiting for dice has already logged.
    paused: bool = False  # By the umpire, so that nothing is rolled while a position is being set up.
    resigned: str | None = None  # The side that gave the game up. No work is then pending.

    @property
    def decision(self) -> Decision | None:
        top = self.stack[0] if self.stack and not self.paused else None
        return top if isinstance(top, Decision) else None


class Transition(Struct, frozen=True):
    """All that followed from one order."""

    position: Position
    events: tuple[Event, ...]
    faces: tuple[int, ...]
    revealed: bool = False
    states: tuple[Any, ...] = ()  # For each event, the state just after it.
