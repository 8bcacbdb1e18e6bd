"""The file that a lesson is saved in, which another editor may have changed since."""

import os
from contextlib import ExitStack
from hashlib import file_digest
from pathlib import Path

from filelock import FileLock
from msgspec import Struct

from ..engine.errors import FileError
from ..files.text import write_text
from ..model.autosave import make_folder

_PATIENCE = 10  # Seconds to wait for another editor's save.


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


def write_unless_changed(path: Path, text: str, own: OwnFile | None) -> OwnFile:
    """Replace only what this lesson itself has read or written."""
    with ExitStack() as held:
        try:
            if path.parent.is_dir():
                make_folder(locks := Path(os.path.realpath(path)).parent / ".pacific_widgets")
                held.enter_context(FileLock(locks / "lessons.lock", timeout=_PATIENCE))
        except TimeoutError:
            raise FileError(f"Another editor is saving beside {path.name}. Try again.") from None
        except OSError:
            pass  # The write will say what is wrong.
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
