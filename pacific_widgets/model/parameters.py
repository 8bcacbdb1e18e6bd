"""param, made strict about spelling, and parameters made from a game's settings."""

import warnings
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from typing import Any

import param
from msgspec import Struct

from ..engine.errors import Error, UnknownName, no_such
from ..engine.settings import Setting
from ..files.toml_reader import toml_text

_READ_ONLY = "{!r} can be read but not set."


class Follower(Struct, frozen=True, eq=False):
    """One of the library's own watchers: a table, an autosave or a server."""

    names: Collection[str]
    callback: Callable[[], None]
    saves: bool


class Strict(param.Parameterized):
    """Refuses a misspelt attribute, which param by itself would accept in silence."""

    _noun = "attribute"

    def __init__(self, **values: Any) -> None:
        for name in values:
            if name not in self._public_parameters():
                raise UnknownName(no_such(self._noun, name, self._public_parameters()))
        super().__init__(**values)
        self._failure = ""
        self._followers: tuple[Follower, ...] = ()
        # Before any watcher of the user's, so that none of those can keep a game from being saved or drawn.
        self.param.watch(self._tell_followers, self._public_parameters())

    @classmethod
    def _public_parameters(cls) -> list[str]:
        return [name for name in cls.param if name != "name"]

    def _unknown(self, name: str) -> UnknownName:
        known = [*self._public_parameters(), *(other for other in dir(type(self)) if not other.startswith("_"))]
        return UnknownName(no_such(self._noun, name, dict.fromkeys(known)))

    def __setattr__(self, name: str, value: Any) -> None:
        if not name.startswith("_") and not hasattr(type(self), name):
            raise self._unknown(name)
        member = getattr(type(self), name, None)
        if isinstance(member, property) and member.fset is None:
            raise Error(_READ_ONLY.format(name))
        try:
            super().__setattr__(name, value)
        except TypeError:
            if name in self._public_parameters() and self.param[name].constant:
                raise Error(_READ_ONLY.format(name)) from None
            raise

    def __getattr__(self, name: str) -> Any:
        raise AttributeError(name) if name.startswith("_") else self._unknown(name)

    @property
    def failure(self) -> str:
        """What went wrong in a watcher of the latest change, if anything did."""
        return self._failure

    def add_follower(self, names: Collection[str], callback: Callable[[], None], saves: bool = False) -> Follower:
        """Those that save go first, so that the views can report a failure."""
        follower = Follower(names, callback, saves)
        self._followers = tuple(sorted((*self._followers, follower), key=lambda each: not each.saves))
        return follower

    def remove_follower(self, follower: Follower) -> None:
        self._followers = tuple(each for each in self._followers if each is not follower)

    def _tell_followers(self, *events: Any) -> None:
        self._failure = ""
        for follower in self._followers:
            if any(event.name in follower.names for event in events):
                with self._warning_of_failure():
                    follower.callback()

    def _publish(self, **values: Any) -> None:
        with self._one_change():
            self._set_constants(**values)

    def _set_constants(self, **values: Any) -> None:
        changed = {name: new for name, new in values.items() if (old := getattr(self, name)) is not new and old != new}
        with param.edit_constant(self):
            self.param.update(**changed)

    @contextmanager
    def _one_change(self) -> Iterator[None]:
        """Watchers hear of it all at once, at the end. By then it has been made, so their errors are only warnings."""
        with self._warning_of_failure(), param.parameterized.batch_call_watchers(self):
            yield

    @contextmanager
    def _warning_of_failure(self) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            self._failure = f"A function watching this raised {type(error).__name__}: {error}"[:200]
            with suppress(RuntimeWarning):  # Even under -W error, the change itself must stand.
                warnings.warn(self._failure, RuntimeWarning, stacklevel=6)


def parameters_for(settings: Iterable[Setting]) -> dict[str, Any]:
    return {setting.name: _parameter(setting) for setting in settings}


class _TomlText(param.String[str]):
    def __set__(self, holder: Any, value: Any) -> None:
        super().__set__(holder, toml_text(value))


class _Parsed(param.Parameter[Any]):
    __slots__ = ("parse",)

    def __init__(self, parse: Any, **common: Any) -> None:
        self.parse = parse
        super().__init__(instantiate=True, **common)

    def __set__(self, holder: Any, value: Any) -> None:
        super().__set__(holder, self.parse(value))


def _parameter(setting: Setting) -> Any:
    common: dict[str, Any] = {"default": setting.default, "doc": setting.doc}
    if setting.label:
        common["label"] = setting.label
    if setting.parse:
        return _Parsed(setting.parse, **common)
    if setting.from_file:
        return _TomlText(**common)
    if setting.choices:
        return param.Selector(objects=list(setting.choices), **common)
    if isinstance(setting.default, bool):
        return param.Boolean(**common)
    if isinstance(setting.default, str):
        return param.String(**common)
    number: Any = param.Integer if isinstance(setting.default, int) else param.Number
    return number(bounds=setting.bounds, **common)


def values_of(holder: Any, settings: Iterable[Setting]) -> dict[str, Any]:
    """As plain Python values, whatever kind of number they were given as."""
    return {
        setting.name: (setting.parse or type(setting.default))(getattr(holder, setting.name)) for setting in settings
    }


def call_text(name: str, values: Mapping[str, Any]) -> str:
    return f"{name}({', '.join(f'{key}={value!r}' for key, value in values.items())})"
