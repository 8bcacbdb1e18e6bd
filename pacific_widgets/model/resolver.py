"""One rule by itself: set its inputs, see its odds, roll it."""

from collections.abc import Hashable, Iterable
from functools import cache, partial
from typing import Any

import param
from msgspec import Struct

from .. import games
from ..engine.dice import seed_from
from ..engine.enumeration import odds_of
from ..engine.errors import DiceError, look_up
from ..engine.events import Event
from ..engine.odds import Odds
from ..engine.procedures import Procedure
from ..engine.roller import OutOfDice, Roller, read_faces
from ..engine.wording import counted
from ..games.definition import GameDefinition
from ..scene.charts import bar_chart
from ..scene.scene import Scene
from .display import Displayable
from .listings import Listing
from .parameters import Strict, call_text, parameters_for, values_of


class Resolution(Struct, frozen=True):
    """How a procedure came out. `log` holds the working."""

    outcome: Hashable
    faces: tuple[int, ...]
    log: tuple[Event, ...]

    def __repr__(self) -> str:
        return "\n".join([*map(str, self.log), f"Outcome: {self.outcome}"])


class TooFewDice(DiceError):
    """Carries the working so far, so that a panel can ask for the dice a roll at a time."""

    def __init__(self, message: str, log: tuple[Event, ...]) -> None:
        super().__init__(message)
        self.log = log


class Resolver(Displayable, Strict):
    """Make one with `resolver`. Its inputs are parameters."""

    last: Any = param.Parameter(constant=True, precedence=-1, doc="The latest result of `resolve`.")

    _noun = "input"
    definition: GameDefinition
    procedure: Procedure

    @property
    def inputs(self) -> dict[str, Any]:
        return values_of(self, self.procedure.inputs)

    def odds(self) -> Odds:
        procedure = self.procedure
        if procedure.odds:
            return procedure.odds(**self.inputs)
        return odds_of(
            partial(procedure.rule, **self.inputs), procedure.measures, procedure.assumes, procedure.outcomes
        )

    def resolve(self, dice: Iterable[int] | str | None = None, *, seed: int | None = None) -> Resolution:
        """Work it through with exactly these faces, in order. Without them it rolls, from `seed` if given."""
        roller = Roller((), seed_from(seed)) if dice is None else Roller(read_faces(dice), None)
        try:
            outcome = self.procedure.rule(roller, **self.inputs)
        except OutOfDice as short:
            raise TooFewDice(f"More faces are needed. {short.wanted}.", tuple(roller.events)) from None
        if spare := len(roller.given) - roller.used:
            raise DiceError(f"This takes {counted(roller.used, 'face')}, which leaves {spare} over.")
        resolution = Resolution(outcome, tuple(roller.faces), tuple(roller.events))
        self._publish(last=resolution)
        return resolution

    def still(self) -> Scene:
        return bar_chart(self.odds(), self.procedure.title)

    def __repr__(self) -> str:
        inputs = {name: value for name, value in self.inputs.items() if value not in ("", (), {})}
        return f"{call_text(f'{self.definition.name}.{self.procedure.name}', inputs)}\n{self.odds()!r}"

    __str__ = __repr__


@cache
def _resolver_type(definition: GameDefinition, name: str) -> type[Resolver]:
    procedure = next(procedure for procedure in definition.procedures if procedure.name == name)
    members = {"definition": definition, "procedure": procedure, **parameters_for(procedure.inputs)}
    return type("Resolver", (Resolver,), members)


def available_resolvers(game: str | None = None) -> Listing[str]:
    """The names that `resolver` takes, for one game or for all."""
    definitions = map(games.definition, [game] if game else games.names())
    return Listing(f"{each.name}.{procedure.name}" for each in definitions for procedure in each.procedures)


def resolver(name: str, /, **inputs: Any) -> Resolver:
    """A resolver such as "truk_raid.damage". Leave it last in a cell to get its panel."""
    game = str(name).partition(".")[0]
    candidates = available_resolvers(game if game in games.names() else None)
    game, _, procedure = look_up("resolver", name, candidates).partition(".")
    return _resolver_type(games.definition(game), procedure)(**inputs)
