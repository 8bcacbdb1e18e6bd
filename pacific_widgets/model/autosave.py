"""Keeps every game that is on a table saved on disk, and finds the ones that can be resumed."""

import os
from contextlib import suppress
from pathlib import Path
from secrets import token_hex
from weakref import WeakKeyDictionary, proxy

from msgspec import Struct

from ..engine.errors import FileError
from ..files.text import as_path, read_text, write_text
from ..games.definition import GameDefinition
from . import saves
from .game import SAVED, Game

FOLDER_VARIABLE = "PACIFIC_WIDGETS_AUTOSAVE"
_FINISHED = "-finished"
_MOST_RESUMABLE = 8
_autosaves: "WeakKeyDictionary[Game, Autosave]" = WeakKeyDictionary()


class Unfinished(Struct, frozen=True):
    path: Path
    saved_at: float
    summary: saves.Summary


def autosave_folder() -> Path:
    return as_path(os.environ.get(FOLDER_VARIABLE) or ".pacific_widgets").absolute()


def make_folder(folder: Path) -> None:
    if not folder.is_dir():
        folder.mkdir(parents=True, exist_ok=True)
        (folder / ".gitignore").write_text("*\n")


def unfinished(definition: GameDefinition, other_than: str = "") -> list[Unfinished]:
    dated, found = [], []
    with suppress(OSError):
        for path in autosave_folder().glob(f"{definition.name}-*.json"):
            if path.stem != other_than and not path.stem.endswith(_FINISHED):
                with suppress(OSError):
                    dated.append((path.stat().st_mtime, path))
    for saved_at, path in sorted(dated, reverse=True)[:_MOST_RESUMABLE]:
        with suppress(FileError):
            found.append(Unfinished(path, saved_at, saves.summary(read_text(path), path.name)))
    return found


class Autosave:
    """Each game has a file of its own, so a new game never overwrites an old one."""

    def __init__(self, game: Game) -> None:
        self._game = proxy(game)
        self._folder = autosave_folder()
        self._lineage: object = None
        self._stem = ""
        self.failure = ""
        game.add_follower(SAVED, self._save, saves=True)
        self._save()

    @staticmethod
    def of(game: Game) -> "Autosave":
        if game not in _autosaves:
            _autosaves[game] = Autosave(game)
        return _autosaves[game]

    def _save(self) -> None:
        game = self._game
        if game.identity is not self._lineage:
            self._lineage, self._stem = game.identity, f"{game.definition.name}-{token_hex(6)}"
        if not game.history.played:
            return
        playing, finished = (self._folder / f"{self._stem}{ending}.json" for ending in ("", _FINISHED))
        try:
            make_folder(self._folder)
            write_text(finished if game.result else playing, game.save_text(), private=True)
            (playing if game.result else finished).unlink(missing_ok=True)
            self.failure = ""
        except (OSError, FileError):
            self.failure = f"Autosave cannot write to {self._folder.name}. Use Save to download your game."

    def unfinished(self) -> list[Unfinished]:
        """Other games of this kind that were left unfinished, the latest first."""
        return unfinished(self._game.definition, self._stem)

    def resume(self, earlier: Unfinished) -> None:
        text = read_text(earlier.path)
        self._game.become(*saves.from_text(text, earlier.path.name))
        # It now has a new file. If its old table is still open, that writes the old one again, or just has.
        with suppress(OSError, FileError):
            if not self.failure and read_text(earlier.path) == text:
                earlier.path.unlink()
