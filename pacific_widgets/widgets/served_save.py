"""The file of a served game: locked against other servers, private, and never written over other play."""

import warnings
from contextlib import suppress
from pathlib import Path
from secrets import token_hex

from filelock import FileLock, Timeout

from ..engine.errors import FileError
from ..files.text import write_text
from ..model import saves
from ..model.game import Game
from ..model.history import History
from ..model.starting import load


def same_game(one: History, other: History) -> bool:
    """Two games can share a seed that was typed in, so the rest of the set-up counts too."""
    return one.setup.definition.name == other.setup.definition.name and all(
        getattr(one.setup, field) == getattr(other.setup, field)
        for field in ("seed", "scenario_name", "options", "opponent")
    )


def continues(later: History, earlier: History) -> bool:
    """Whether saving one over the other would lose nothing."""
    return same_game(later, earlier) and later.contains(earlier)


def check_replaceable(path: Path, stored: History, ours: History) -> None:
    if not same_game(ours, stored):
        raise FileError(f"{path} holds another game. Load it, or choose another path.")
    if not continues(ours, stored):
        raise FileError(f"{path} holds play that this copy of the game lacks. Load it, or choose another path.")


class ServedSave:
    """Holds the lock from when it is made until `release`. The system frees the lock of a process that dies."""

    def __init__(self, game: Game, path: Path) -> None:
        self.path = path
        self.history = game.history
        self.behind = True  # Whether the game has changes that the file lacks.
        self._game = game
        self._undo_rolls = game.undo_rolls
        if not path.parent.is_dir():
            raise FileError(f"Cannot write {path}: there is no such folder.")
        self._lock = FileLock(path.parent / f".{path.name}.lock", mode=0o600, thread_local=False)
        try:
            self._lock.acquire(blocking=False)
        except Timeout:
            raise FileError(
                f"{path} is already being served by another program or notebook. Use its links, or stop it first."
            ) from None
        except OSError as error:
            raise FileError(f"Cannot write {path}: {error.strerror}.") from None
        try:
            self._stamp = self._stamp_now()
            self.resumed = self._stamp is not None
            if self.resumed:
                check_replaceable(path, load(path).history, self.history)
        except BaseException:
            self.release()
            raise

    def update(self) -> None:
        """Save the game as it stands now."""
        with self._game.lock:
            self.history, self._undo_rolls, self.behind = self._game.history, self._game.undo_rolls, True
            self.catch_up()

    def catch_up(self) -> None:
        """Write what the last `update` could not."""
        with self._game.lock:
            if not self.behind:
                return
            aside = self._move_other_play_aside()
            write_text(self.path, saves.to_text(self.history, self._undo_rolls), private=True)
            self._stamp, self.behind = self._stamp_now(), False
        if aside:
            warnings.warn(f"Something else was saved as {self.path.name}. It is now {aside.name}.", stacklevel=1)

    def release(self) -> None:
        self._lock.release()

    def _stamp_now(self) -> tuple[int, ...] | None:
        try:
            status = self.path.stat()
        except OSError:
            return None
        return status.st_ino, status.st_size, status.st_mtime_ns

    def _move_other_play_aside(self) -> Path | None:
        """The lock stops other servers, but not `save` or a file manager."""
        if self._stamp_now() in (None, self._stamp):
            return None
        with suppress(FileError):
            if continues(self.history, load(self.path).history):
                return None
        try:
            return self.path.rename(self.path.with_stem(f"{self.path.stem}-other-{token_hex(3)}"))
        except OSError as error:
            raise FileError(f"Cannot write {self.path}: {error.strerror}.") from None
