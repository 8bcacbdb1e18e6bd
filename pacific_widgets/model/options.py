"""A game's options, as a Parameterized."""

from collections.abc import Callable
from functools import cache
from typing import Any

from ..engine.settings import Setting
from ..games.definition import GameDefinition
from .parameters import Strict, call_text, parameters_for, values_of


class Options(Strict):
    """They can be changed until the first order is given; the game is then set up afresh."""

    _noun = "option"
    _settings: tuple[Setting, ...] = ()
    _before_change: Callable[[dict[str, Any]], None] | None = None

    def before_change(self, set_up_again: Callable[[dict[str, Any]], None] | None) -> None:
        """The game's own hook, which may refuse a change."""
        self._before_change = set_up_again

    def to_dict(self) -> dict[str, Any]:
        return values_of(self, self._settings)

    def __setattr__(self, name: str, value: Any) -> None:
        if self._before_change and name in self._public_parameters() and value != getattr(self, name):
            # The game goes first, so that a change which it refuses never shows here.
            self._before_change(type(self)(**self.to_dict() | {name: value}).to_dict())
        super().__setattr__(name, value)

    def __repr__(self) -> str:
        return call_text("Options", self.to_dict())


@cache
def options_type(definition: GameDefinition) -> type[Options]:
    return type("Options", (Options,), {"_settings": definition.options, **parameters_for(definition.options)})
