"""Users' files as text: read as editors save them, and written whole or not at all."""

import os
import re
import shutil
from contextlib import suppress
from pathlib import Path
from secrets import token_hex

from ..engine.errors import FileError, brief

LARGEST_FILE = 100_000_000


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
    try:
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError:
        from bs4 import UnicodeDammit  # It is slow to import, and few files need it.

        text = UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"]).unicode_markup or ""
    if not (data and text.strip()):
        raise FileError(f"{name} is empty.")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def write_text(path: Path, text: str, private: bool = False) -> None:
    write_bytes(path, text.encode(errors="replace"), private)


def write_bytes(path: Path, data: bytes, private: bool = False) -> None:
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
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    except OSError as error:
        raise FileError(f"Cannot write {path}: {error.strerror}.") from None
    finally:
        with suppress(OSError):
            draft.unlink()


def file_stem(title: str) -> str:
    return re.sub(r"\W+", "_", title).strip("_")[:60]
