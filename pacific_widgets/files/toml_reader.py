"""Reads TOML that a person wrote: forgiving of form, strict about meaning."""

import re
import tomllib
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Annotated, Any, TypeVar

import msgspec
from msgspec import inspect

from ..engine.errors import FileError, no_such
from ..engine.wording import folded
from .messages import plain
from .text import as_path, read_text

Record = TypeVar("Record")
_shape: Callable[[Any], inspect.Type] = cache(inspect.type_info)
LARGEST_TOML = 500_000
DEEPEST = 32
_LONG_KEY = re.compile(
    r"""(?:^|[\[{,])[ \t]*+(?:(?:[\w-]++|"[^"\n]{0,200}+"|'[^'\n]{0,200}+')[ \t]*+\.[ \t]*+){200}""", re.M
)
_ODD_SPACES = re.compile("[\u00a0\u2007\u202f\u3000]")  # As pasted from a web page.

Name = Annotated[str, msgspec.Meta(min_length=1, max_length=80, pattern=r"^[^\x00-\x1f]*\Z")]
Key = Annotated[str, msgspec.Meta(pattern=r"^[a-z][a-z0-9_]{0,23}\Z", extra={"any_case": True})]
"""A word that is used in orders."""


def read_toml(path: Path, record: type[Record]) -> Record:
    """Read a hand-written file into a typed record."""
    return to_record(parse_toml(read_text(path, LARGEST_TOML), path.name), record, path.name)


def parse_toml(text: str, name: str) -> dict[str, Any]:
    too_deep = FileError(f"{name} is nested too deeply: the limit is {DEEPEST} levels.")
    if _LONG_KEY.search(text):  # tomllib would take minutes over it.
        raise too_deep
    try:
        try:
            data = tomllib.loads(text)
        except tomllib.TOMLDecodeError:
            if not _ODD_SPACES.search(text):
                raise
            data = tomllib.loads(_ODD_SPACES.sub(" ", text))
    except RecursionError:
        raise too_deep from None
    except ValueError as error:
        curly = " Use straight quotes round a value, not curly ones." if re.search("[=,[] *[“‘]", text) else ""
        raise FileError(f"{name}: {plain(error)}{curly}") from None
    level: list[Any] = [data]
    for _ in range(DEEPEST):
        inner = (item for each in level for item in (each.values() if isinstance(each, dict) else each))
        level = [item for item in inner if isinstance(item, dict | list)]
    if level:
        raise too_deep
    return data


def to_record(data: dict[str, Any], record: type[Record], name: str, also: tuple[str, ...] = ()) -> Record:
    """`also` are keys that the caller has taken out, which a misspelt one may have meant."""
    try:
        return msgspec.convert(_tidy(data, _shape(record), "", also), record, strict=False, str_keys=True)
    except ValueError as error:
        raise FileError(f"{name}: {plain(error)}") from None


def is_toml_text(value: object) -> bool:
    """Whether this is TOML itself, rather than the name of a file."""
    return isinstance(value, str) and (not value or "\n" in value or ("=" in value and not value.endswith(".toml")))


def toml_text(value: object) -> str:
    """TOML given as text or as a file. It is kept as text, so that a save does not need the file."""
    if not is_toml_text(value):
        path = as_path(value)
        text = read_text(path, LARGEST_TOML) + "\n"
        parse_toml(text, path.name)
        return text
    if len(str(value)) > LARGEST_TOML + 1:
        raise FileError(f"That text is larger than the limit of {LARGEST_TOML / 1e6:g} MB.")
    return str(value)


def _tidy(value: Any, shape: inspect.Type, where: str, also: tuple[str, ...] = ()) -> Any:
    """Fold the case and spacing of keys and keywords, and name the nearest to any that is unknown."""
    at = f" (at {where.lstrip('.')})" if where else ""
    if isinstance(shape, inspect.Metadata):
        word = folded(value) if isinstance(value, str) and (shape.extra or {}).get("any_case") else value
        return _tidy(word, shape.type, where)
    if isinstance(shape, inspect.UnionType):
        return _tidy(value, shape.types[0], where)
    if isinstance(shape, inspect.StructType) and isinstance(value, dict):
        fields = {field.encode_name: field.type for field in shape.fields}
        tidied = {}
        for key, item in value.items():
            if (name := folded(key)) not in fields:
                raise ValueError(no_such("key", key, (*fields, *also)) + at)
            if name in tidied:
                raise ValueError(f"The key {name!r} is given twice.{at}")
            tidied[name] = _tidy(item, fields[name], f"{where}.{name}")
        return tidied
    if isinstance(shape, inspect.VarTupleType) and isinstance(value, list):
        return [_tidy(item, shape.item_type, f"{where}[{index}]") for index, item in enumerate(value)]
    if isinstance(shape, inspect.TupleType) and isinstance(value, list) and len(value) == len(shape.item_types):
        return [_tidy(item, kind, where) for item, kind in zip(value, shape.item_types, strict=True)]
    if isinstance(shape, inspect.DictType) and isinstance(value, dict):
        return {key: _tidy(item, shape.value_type, f"{where}.{key}") for key, item in value.items()}
    if isinstance(shape, inspect.EnumType) and isinstance(value, str):
        members = {folded(member.value): member.value for member in shape.cls}
        if folded(value) not in members:
            raise ValueError(no_such("value", value, members.values()) + at)
        return members[folded(value)]
    return value.strip() if isinstance(value, str) else value
