"""Keeps every game that is on a table saved on disk, and finds the ones that can be resumed."""

import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from hashlib import sha256
from pathlib import Path
from secrets import token_hex
from threading import get_ident
from weakref import WeakKeyDictionary, proxy

from msgspec import Struct

from ..engine.errors import FileError
from ..files.text import as_path, read_text, write_text
from ..games.definition import GameDefinition
from . import saves
from .game import SAVED, Game
from .visits import current_visit

FOLDER_VARIABLE = "PACIFIC_WIDGETS_AUTOSAVE"
_FINISHED = "-finished"
_MOST_LISTED = 8
_autosaves: "WeakKeyDictionary[Game, Autosave]" = WeakKeyDictionary()
_put_off: "dict[int, set[Autosave]]" = {}  # By the thread that will write them.


class SavedGame(Struct, frozen=True):
    path: Path
    saved_at: float
    summary: saves.Summary


class LeftGames(Struct, frozen=True):
    own: SavedGame | None = None  # The latest that this table left unfinished.
    unfinished: tuple[SavedGame, ...] = ()
    finished: tuple[SavedGame, ...] = ()


class Cell(Struct, frozen=True):
    """A notebook's cell. Its `name` outlasts the kernel, and `run` is another each time that it is run."""

    name: str
    run: str


class Owner(Struct, frozen=True):
    """A table, known from one kernel to the next by its cell, if it has one, and by what it first showed."""

    cell: Cell | None
    subject: str

    @property
    def tag(self) -> str:
        return sha256(ascii((self.cell and self.cell.name, self.subject)).encode()).hexdigest()[:8]


def autosave_folder() -> Path:
    """Each visit to an app has its own, so that nobody is offered a stranger's game or progress."""
    folder = as_path(os.environ.get(FOLDER_VARIABLE) or ".pacific_widgets").absolute()
    return folder / f"visit-{visit}" if (visit := current_visit()) else folder


def make_folder(folder: Path) -> None:
    if not folder.is_dir():
        folder.mkdir(parents=True, exist_ok=True)
        (folder / ".gitignore").write_text("*\n")


def _latest(paths: Iterable[Path], most: int) -> list[SavedGame]:
    dated, found = [], []
    for path in paths:
        with suppress(OSError):
            dated.append((path.stat().st_mtime, path))
    for saved_at, path in sorted(dated, reverse=True)[:most]:
        with suppress(FileError):
            found.append(SavedGame(path, saved_at, saves.summary(read_text(path), path.name)))
    return found


def left_games(definition: GameDefinition, owner: Owner, playing: "Autosave | None" = None) -> LeftGames:
    """The games of this kind that are on no table in this process, the latest first."""
    live = {each.stem for each in list(_autosaves.values()) if each is playing or each.is_live_beside(owner)}
    paths: list[Path] = []
    with suppress(OSError):
        paths = list((playing.folder if playing else autosave_folder()).glob(f"{definition.name}-*.json"))
    paths = [path for path in paths if path.stem.removesuffix(_FINISHED) not in live]
    unfinished = [path for path in paths if not path.stem.endswith(_FINISHED)]
    own = _latest((path for path in unfinished if path.name.startswith(f"{definition.name}-{owner.tag}-")), 1)
    others = _latest((path for path in unfinished if not (own and path == own[0].path)), _MOST_LISTED - len(own))
    finished = _latest((path for path in paths if path.stem.endswith(_FINISHED)), _MOST_LISTED)
    return LeftGames(own[0] if own else None, (*own, *others), tuple(finished))


@contextmanager
def saving_afterwards(report: Callable[[], None]) -> Iterator[None]:
    """Orders given within this are saved as it ends, however it ends. `report` is called if a `failure` changes."""
    if get_ident() in _put_off:
        yield
        return
    waiting = _put_off[get_ident()] = set()
    try:
        yield
    finally:
        del _put_off[get_ident()]
        failures = [autosave.failure for autosave in waiting]
        for autosave in waiting:
            autosave.write()
        if failures != [autosave.failure for autosave in waiting]:
            report()


class Autosave:
    """Each game has a file of its own, so a new game never overwrites an old one."""

    def __init__(self, game: Game, owner: Owner) -> None:
        self._game, self._owner = proxy(game), owner
        self.folder = autosave_folder()
        self._lineage: object = None
        self._is_put_away = False
        self.stem = self.failure = ""
        game.add_follower(SAVED, self._save, saves=True)
        self._save()

    @staticmethod
    def of(game: Game, owner: Owner) -> "Autosave":
        """A game belongs to the first table that shows it."""
        if game not in _autosaves:
            _autosaves[game] = Autosave(game, owner)
        return _autosaves[game]

    @staticmethod
    def file_of(game: Game) -> str:
        """The name by which it can be resumed. Empty until there is something to keep."""
        if game not in _autosaves or not game.history.played:
            return ""
        return f"{_autosaves[game].stem}{_FINISHED if game.result else ''}.json"

    def put_away(self) -> None:
        """The game has left its table, though a variable may still hold it."""
        self._is_put_away = True

    def is_live_beside(self, other: Owner) -> bool:
        """Running a cell again takes its last table off the page."""
        ours, theirs = self._owner.cell, other.cell
        return not (self._is_put_away or (ours and theirs and ours.name == theirs.name and ours.run != theirs.run))

    def _save(self) -> None:
        waiting = _put_off.get(get_ident())
        if waiting is not None and self._game.identity is self._lineage:
            waiting.add(self)
        else:
            self.write()

    def write(self) -> None:
        with self._game.lock:
            self._write(self._game)

    def _write(self, game: Game) -> None:
        if game.identity is not self._lineage:
            self._lineage, self.stem = game.identity, f"{game.definition.name}-{self._owner.tag}-{token_hex(6)}"
        if not game.history.played:
            return
        playing, finished = (self.folder / f"{self.stem}{ending}.json" for ending in ("", _FINISHED))
        try:
            make_folder(self.folder)
            write_text(finished if game.result else playing, game.save_text(), private=True)
            (playing if game.result else finished).unlink(missing_ok=True)
            self.failure = ""
        except (OSError, FileError):
            self.failure = f"Autosave cannot write to {self.folder.name}. Use Save to download your game."

    def resume(self, earlier: SavedGame) -> None:
        text = read_text(earlier.path)
        self._game.become(*saves.from_text(text, earlier.path.name))
        # It now has a new file. If its old table is still open, that writes the old one again, or just has.
        with suppress(OSError, FileError):
            if not self.failure and read_text(earlier.path) == text:
                earlier.path.unlink()
