"""param, made strict about spelling and safe from watchers that fail."""

import inspect
import warnings
from collections.abc import Iterable, Mapping
from functools import partial
from typing import Any

import param

from ..engine.errors import Error, UnknownName, no_such
from ..engine.files import toml_text
from ..engine.settings import Setting

_READ_ONLY = "{!r} can be read but not set."


class Strict(param.Parameterized):
    """Refuses a misspelt attribute, which param by itself would accept in silence."""

    _noun = "attribute"

    def __init__(self, **values: Any) -> None:
        for name in values:
            if name not in self._public_parameters():
                raise UnknownName(no_such(self._noun, name, self._public_parameters()))
        super().__init__(**values)
        self._watcher_failure = ""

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

    def _publish(self, **values: Any) -> None:
        """Set constant parameters together, then call every watcher, even if some of them raise."""
        events = {
            name: param.parameterized.Event("value", name, self, type(self), old, new, "changed")
            for name, new in values.items()
            if (old := getattr(self, name)) is not new and old != new
        }
        with param.parameterized.edit_constant(self), param.parameterized.discard_events(self):
            for name, value in values.items():
                setattr(self, name, value)
        self._watcher_failure = ""
        watchers = {id(w): w for name in events for w in self.param.watchers.get(name, {}).get("value", ())}
        for watcher in sorted(watchers.values(), key=lambda watcher: watcher.precedence):
            try:
                _call(watcher, [events[name] for name in watcher.parameter_names if name in events])
            except Exception as error:
                self._watcher_failure = f"A function watching this raised {type(error).__name__}: {error}"[:200]
                with warnings.catch_warnings():
                    warnings.simplefilter("always")  # Even under -W error, the change itself must stand.
                    warnings.warn(self._watcher_failure, RuntimeWarning, stacklevel=4)


def _call(watcher: Any, events: list[Any]) -> None:
    call = (
        partial(watcher.fn, *events)
        if watcher.mode == "args"
        else partial(watcher.fn, **{e.name: e.new for e in events})
    )
    if inspect.iscoroutinefunction(watcher.fn):
        param.parameterized.async_executor(call)
    else:
        call()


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
