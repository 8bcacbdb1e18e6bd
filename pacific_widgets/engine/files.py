"""Reading and writing users' files: forgiving of form, strict about meaning."""

import codecs
import os
import re
import shutil
import tomllib
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import cache
from pathlib import Path
from secrets import token_hex
from typing import Annotated, Any, TypeVar

import msgspec
from msgspec import inspect

from .errors import FileError, brief, no_such
from .wording import folded

Record = TypeVar("Record")
_shape: Callable[[Any], inspect.Type] = cache(inspect.type_info)
LARGEST_FILE = 100_000_000
LARGEST_TOML = 500_000
DEEPEST = 32
_PLAIN_WORDS = {
    r"`str` matching regex '\^\[a-z\]\[a-z0-9_\].*?'": "one word of up to 24 letters, digits and underscores",
    r"Expected `array`, got `(str|int)`": "A list is expected, so put square brackets round it",
    r"Object missing required field `(\w+)`": r"The key '\1' is missing",
    r"Object contains unknown field `(\w+)`": r"There is no key '\1'",
    r"Expected `(?:array|object)` of length <= (\d+)": r"There are too many entries: the limit is \1",
    r"Expected `(?:array|object)` of length >= 1\b": "There must be at least one entry",
    r"Expected `(?:array|object)` of length >= (\d+)": r"There must be at least \1 entries",
    r"Expected `array` of length (\d+)(?:, got \d+)?": r"There must be exactly \1 entries",
    r"Expected `str` of length <= (\d+)": r"The text is too long: the limit is \1 characters",
    r"Expected `str` of length >= \d+": "The text is empty",
    r"Expected `str` matching regex '\^\[\^\\+x00.*?'": "The text must be on one line",
    r"`(int|float)` <= (-?[\d.]*\d)": r"`\1` of at most \2",
    r"`(int|float)` >= (-?[\d.]*\d)": r"`\1` of at least \2",
    r"`(int|float)` < (-?[\d.]*\d)": r"`\1` below \2",
    r"`(int|float)` > (-?[\d.]*\d)": r"`\1` above \2",
    r"(?<=\d)\.0\b": "",
    r"`int(?: \| null)?`": "a whole number",
    r"`float(?: \| null)?`": "a number",
    r"`str(?: \| null)?`": "text",
    r"`bool(?: \| null)?`": "true or false",
    r"`array(?: \| null)?`": "a list",
    r"`object(?: \| null)?`": "a table",
    r"`null`": "nothing",
}
_LONG_KEY = re.compile(
    r"""(?:^|[\[{,])[ \t]*+(?:(?:[\w-]++|"[^"\n]{0,200}+"|'[^'\n]{0,200}+')[ \t]*+\.[ \t]*+){200}""", re.M
)
_ODD_SPACES = re.compile("[\u00a0\u2007\u202f\u3000]")  # As pasted from a web page.

Name = Annotated[str, msgspec.Meta(min_length=1, max_length=80, pattern=r"^[^\x00-\x1f]*\Z")]
Key = Annotated[str, msgspec.Meta(pattern=r"^[a-z][a-z0-9_]{0,23}\Z", extra={"any_case": True})]
"""A word that is used in orders."""


def as_path(path: object) -> Path:
    if not isinstance(path, str | os.PathLike) or "\0" in str(path):
        raise FileError(f"{brief(path)} is not a file name.")
    return Path(os.path.expanduser(path))  # noqa: PTH111 - Path.expanduser raises for an unknown user.


def read_text(path: Path, limit: int = LARGEST_FILE) -> str:
    try:
        with path.open("rb") as file:
            return decode(file.read(limit + 1), path.name, limit)
    except OSError as error:
        raise FileError(f"Cannot read {path}: {error.strerror}.") from None


def decode(data: bytes, name: str, limit: int = LARGEST_FILE) -> str:
    """Text as editors save it: UTF-8 with or without a BOM, UTF-16, or Windows' own code page."""
    if len(data) > limit:
        raise FileError(f"{name} is larger than the limit of {limit / 1e6:g} MB.")
    wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    for encoding in ("utf-16",) if wide else ("utf-8-sig", "cp1252"):
        with suppress(UnicodeDecodeError):
            text = data.decode(encoding)
            if not text.strip():
                raise FileError(f"{name} is empty.")
            return text.replace("\r\n", "\n").replace("\r", "\n")
    raise FileError(f"{name} is not a text file.")


def write_text(path: Path, text: str, private: bool = False) -> None:
    write_bytes(path, [text.encode(errors="replace")], private)


def write_bytes(path: Path, pieces: Iterable[bytes | bytearray], private: bool = False) -> None:
    """Replace a file all at once, so that a crash leaves the old one whole. A link is followed, and a mode kept."""
    target = Path(os.path.realpath(path))
    if os.path.exists(target) and not target.is_file():  # noqa: PTH110 - Path.exists raises for a long name.
        raise FileError(f"Cannot write {path}: it is not an ordinary file.")
    draft = target.parent / f".{token_hex(6)}.tmp"
    try:
        draft.touch(0o600 if private else 0o666)
        with draft.open("wb") as file:
            if target.is_file() and not private:
                shutil.copymode(target, draft)
            file.writelines(pieces)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    except OSError as error:
        raise FileError(f"Cannot write {path}: {error.strerror}.") from None
    finally:
        with suppress(OSError):
            draft.unlink()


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
        curly = " Use straight quotes round a value, not curly ones." * bool(re.search("[=,[] *[“‘]", text))
        raise FileError(f"{name}: {plain(error)}{curly}") from None
    level: list[Any] = [data]
    for _ in range(DEEPEST):
        inner = (item for each in level for item in (each.values() if isinstance(each, dict) else each))
        level = [item for item in inner if isinstance(item, dict | list)]
    if level:
        raise too_deep
    return data


def file_stem(title: str) -> str:
    return re.sub(r"\W+", "_", title).strip("_")[:60]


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


def plain(error: Exception) -> str:
    """A validation message in a player's words."""
    text = re.sub(r" - at `\$\.?(.*)`$", r" (at \1)", str(error))
    if isinstance(error, msgspec.ValidationError) and "`" in text:
        for jargon, words in _PLAIN_WORDS.items():
            text = re.sub(jargon, words, text)
    return text[:400]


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
