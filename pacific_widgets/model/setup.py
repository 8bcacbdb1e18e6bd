"""All that is fixed before a game's first order."""

from collections.abc import Mapping
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from ..engine.dice import seed_from
from ..engine.errors import FileError, look_up
from ..engine.position import Position, Transition
from ..engine.referee import Referee
from ..games.definition import GameDefinition
from .players import NORMAL, Player


class Setup(Struct, frozen=True):
    definition: GameDefinition
    scenario_name: str
    scenario: Any
    options: Mapping[str, Any]
    seed: int
    script: tuple[int, ...] | None = None  # Empty for real dice; None for seeded ones.
    opponent: str | None = None
    deal: int | None = None  # The seed of the cards, in a game taken over from a lesson.
    fixed: tuple[int, ...] = ()  # The opening's faces, once the umpire has overruled one.
    level: Player = NORMAL
    coach: bool = False

    @property
    def has_secrets(self) -> bool:
        return self.definition.has_secrets(self.options)

    def reseeded(self, opponent: str | None, seed: int | None = None) -> "Setup":
        """The same set-up, with other dice and the computer on a given side."""
        side = None if opponent is None else look_up("side", opponent, self.definition.sides)
        return replace(self, seed=seed_from(seed), opponent=side, deal=None, fixed=())

    def referee(self, narrate: bool = True) -> Referee:
        return Referee(self.definition, self.seed, narrate, self.deal)

    def position(self) -> Position:
        """Before anything has been rolled. With a script, even an empty one, the seed is used only on request."""
        try:
            state, frames = self.definition.set_up(self.scenario, self.options)
        except ValueError as error:
            raise FileError(f"{self.scenario_name}: {error}") from None
        return Position(state, tuple(frames), self.script is not None, self.script or self.fixed, len(self.fixed))

    def open(self, narrate: bool = True) -> tuple[Referee, Transition]:
        referee = self.referee(narrate)
        return referee, referee.open(self.position())
