"""A named value that a person may set."""

from collections.abc import Callable
from typing import Any

from msgspec import Struct

from .errors import brief, no_such
from .wording import folded, spoken


class Setting(Struct, frozen=True):
    """An option, a resolver's input or a trait. Its type is that of its default, unless it has `parse`."""

    name: str
    default: Any
    doc: str
    bounds: tuple[float, float] | None = None
    choices: tuple[int | str, ...] = ()
    label: str = ""
    from_file: bool = False  # Takes a TOML file, and holds its text. Forms leave it out.
    parse: Callable[[Any], Any] | None = None  # Checks a richer value, given as itself or as text.
    show: Callable[[Any], str] = str  # Such a value as text.
    usual: tuple[int, int] | None = None  # What comes up in play, where `bounds` leave room for house values.

    def read(self, text: str) -> Any:
        """The value that a form's text stands for."""
        if not isinstance(self.default, bool):
            try:
                return (self.parse or type(self.default))(text)
            except ValueError:
                raise ValueError(f"{self.name} must be a number, not {brief(text)}.") from None
        if (word := text.strip().lower()) not in ("true", "on", "yes", "false", "off", "no"):
            raise ValueError(f"{self.name} must be on or off, not {brief(text)}.")
        return word in ("true", "on", "yes")

    @property
    def title(self) -> str:
        return self.label or spoken(self.name).capitalize()

    def checked(self, text: str) -> Any:
        """As `read`, and within the bounds or among the choices."""
        value = self.read(folded(text) if self.choices and isinstance(self.default, str) else text)
        if self.choices and value not in self.choices:
            raise ValueError(no_such(f"{self.name} called", text, map(str, self.choices)))
        if self.bounds and not self.bounds[0] <= value <= self.bounds[1]:
            raise ValueError(f"{self.name} must be from {self.bounds[0]:g} to {self.bounds[1]:g}, not {brief(text)}.")
        return value
