"""What one side is asked, and all that it knows."""

from typing import Any, Literal

import msgspec
from msgspec import Struct

from ..engine.events import Event
from ..engine.roller import DiceWanted
from ..engine.ruleset import Result


class Prompt(Struct, frozen=True):
    """Who must act, and how. Once the game is over, `side` is None and `text` is the result."""

    side: str | None
    text: str
    kind: Literal["choice", "dice"] = "choice"
    dice: DiceWanted | None = None

    def __str__(self) -> str:
        return self.text

    __repr__ = __str__


class View(Struct, frozen=True):
    """All that one side knows. `state` is the game's own immutable record of it."""

    game: str
    side: str | None
    status: str
    state: Any
    prompt: Prompt
    result: Result | None
    log: tuple[Event, ...]

    def to_dict(self) -> dict[str, Any]:
        """As plain JSON values."""
        return msgspec.json.decode(msgspec.json.encode(self), type=dict[str, Any])

    def __repr__(self) -> str:
        return f"<{self.side or 'umpire'}'s view of {self.game}: {self.status}>"
