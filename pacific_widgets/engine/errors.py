"""Every error that a user can cause."""

import difflib
from collections.abc import Iterable
from numbers import Integral
from typing import Any

from .wording import folded


class Error(Exception):
    """The base of every error that this library raises for bad input."""


class IllegalAction(Error):
    """An order that the rules refuse. `rule` is the id of the rule that it breaks, if there is one."""

    def __init__(self, message: str, rule: str = "") -> None:
        super().__init__(message)
        self.rule = rule


class DiceError(IllegalAction):
    """Faces that do not fit the roll."""


class FileError(Error):
    """A file that cannot be read or written."""


class SimulationError(Error):
    """A simulation that could not go on. `finished` has the games that it had played, if there are any."""

    finished: Any = None


class UnknownName(Error, AttributeError):
    """A misspelt game, option, input or attribute."""


def brief(text: object, limit: int = 60) -> str:
    """Quote a user's value in a message, without letting it swamp the message."""
    quoted = repr(text)
    return quoted if len(quoted) <= limit else f"{quoted[: limit - 1]}…"


def no_such(kind: str, name: object, known: Iterable[str], likeness: float = 0.5) -> str:
    """Say that a name is unknown, and which known one is nearest."""
    names = list(known)
    message = f"There is no {kind} {brief(name)}."
    if nearest := difflib.get_close_matches(str(name)[:100].lower(), names, n=1, cutoff=likeness):
        return f"{message} Did you mean {nearest[0]!r}?"
    return f"{message} Choose from: {', '.join(names[:20])}." if names else message


def look_up(kind: str, name: object, known: Iterable[str]) -> str:
    """The known name that `name` spells, ignoring case and stray spaces."""
    names = list(known)
    wanted = folded(str(name))
    if wanted not in names:
        raise UnknownName(no_such(kind, name, names))
    return wanted


def whole(name: str, value: object) -> int:
    if isinstance(value, bool) or not isinstance(value, Integral) or abs(int(value)) >= 10**100:
        raise Error(f"{name} must be a whole number of at most 100 digits, not {brief(value)}.")
    return int(value)
