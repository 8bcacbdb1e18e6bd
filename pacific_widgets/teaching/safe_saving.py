"""Saves a lesson without replacing what another editor has written."""

import os
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from hashlib import file_digest
from pathlib import Path

from msgspec import Struct

from ..engine.errors import FileError
from ..files.text import write_text
from ..model.autosave import make_folder

_PATIENCE = 10  # Seconds to wait for another notebook.


class OwnFile(Struct, frozen=True):
    """`digest` is of what it held when this lesson last read or wrote it."""

    path: Path
    digest: str

    @staticmethod
    def as_it_is(path: Path) -> "OwnFile":
        return OwnFile(path.absolute(), _digest(path))

    def is_at(self, path: Path) -> bool:
        return os.path.realpath(path) == os.path.realpath(self.path)


def _digest(path: Path) -> str:
    """Empty if there is no such file."""
    try:
        with path.open("rb") as file:
            return file_digest(file, "sha256").hexdigest()
    except OSError:
        return ""


def relative(path: Path, start: Path) -> str:
    try:
        return os.path.relpath(path, start)
    except ValueError:  # On another drive.
        return str(path)


@contextmanager
def locked(folder: Path, name: str, busy: str) -> Iterator[None]:
    """Shuts out other notebooks. If the folder cannot be written, the write that follows will say so."""
    with ExitStack() as held:
        try:
            make_folder(folder)
            (folder / name).parent.mkdir(exist_ok=True)
            if sys.platform != "emscripten":  # In a browser, each page has a file system of its own.
                from filelock import FileLock  # Only writers pay for the import.

                held.enter_context(FileLock(folder / name, timeout=_PATIENCE))
        except TimeoutError:
            raise FileError(f"{busy} Try again.") from None
        except OSError:
            pass
        yield


def write_unless_changed(path: Path, text: str, own: OwnFile | None) -> OwnFile:
    """Replace only what this lesson itself has read or written."""
    locks = Path(os.path.realpath(path)).parent / ".pacific_widgets"
    with locked(locks, "lessons.lock", f"Another editor is saving beside {path.name}."):
        if path.exists():
            if own is None or not own.is_at(path):
                raise FileError(f"There is already a file called {path.name}. Give another name.")
            if _digest(path) != own.digest:
                raise FileError(
                    f"{path.name} has been changed since this copy was opened or saved. "
                    "Save under another name, so that both are kept."
                )
        write_text(path, text)
        return OwnFile.as_it_is(path)
