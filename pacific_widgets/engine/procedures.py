"""A rule that can be run by itself, as a resolver runs it."""

from collections.abc import Callable, Hashable, Mapping
from typing import Any

from msgspec import Struct

from .odds import Odds
from .settings import Setting


class Procedure(Struct, frozen=True):
    """A rule that can be run by itself: `rule(dice, **inputs)` gives the outcome."""

    name: str
    title: str
    measures: str
    inputs: tuple[Setting, ...]
    rule: Callable[..., Hashable]
    outcomes: tuple[str, ...] = ()
    assumes: str = ""
    odds: Callable[..., Odds] | None = None  # For a long procedure: the same rules, merged stage by stage.
    option_names: Mapping[str, str] = {}  # By input, where a game's option for the same thing has another name.
    as_in_play: Callable[[dict[str, Any]], dict[str, Any]] = dict  # Mends drawn inputs that could not go together.

    def defaults_under(self, options: Mapping[str, Any]) -> dict[str, Any]:
        """The inputs that a game's options settle, its house values among them."""
        names = {setting.name: self.option_names.get(setting.name, setting.name) for setting in self.inputs}
        return {name: options[option] for name, option in names.items() if option in options}
