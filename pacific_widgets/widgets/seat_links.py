"""The private part of each seat's link, kept beside the save so that links already sent go on working."""

import secrets
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from ..engine.errors import FileError
from ..files.text import read_text, write_text
from ..model.setup import Setup

_Token = Annotated[str, Meta(pattern=r"^[A-Za-z0-9_-]{22,64}\Z")]


class Links(Struct, frozen=True):
    port: Annotated[int, Meta(ge=0, le=65535)]  # 0 until they have been served.
    tokens: dict[str, _Token]
    game: str | None = None  # The game that they were made for. A file without it belongs to the save beside it.


def _identity(setup: Setup) -> str:
    return f"{setup.definition.name} {setup.seed}"


def links_file(save: Path) -> Path:
    """Saves whose names differ only in their endings have a file each."""
    return save.with_suffix(".links.json") if save.suffix == ".json" else save.with_name(f"{save.name}.links")


def new_links(setup: Setup, seats: list[str]) -> Links:
    return Links(0, {seat: secrets.token_urlsafe(16) for seat in seats}, _identity(setup))


def _read(file: Path) -> Links | None:
    with suppress(FileError, msgspec.DecodeError):
        return msgspec.json.decode(read_text(file, 10_000), type=Links)
    return None


def stored_links(save: Path, setup: Setup, seats: list[str]) -> Links | None:
    """Those that this very game was last served with."""
    stored = _read(links_file(save))
    if stored is None:
        stored = _read(save.with_suffix(".links.json"))
        if stored is None or stored.game is not None:
            return None
    if stored.game not in (None, _identity(setup)) or set(stored.tokens) != set(seats):
        return None
    if len(set(stored.tokens.values())) < len(seats):
        return None
    return Links(stored.port, {seat: stored.tokens[seat] for seat in seats}, _identity(setup))


def store_links(save: Path, links: Links) -> None:
    write_text(links_file(save), msgspec.json.encode(links).decode(), private=True)
