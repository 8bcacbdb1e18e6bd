"""A lesson is kept on disk while it is being edited, so that re-running its cell loses nothing."""

import tomllib
from contextlib import suppress
from pathlib import Path
from secrets import token_hex

import msgspec
from msgspec import Struct

from ..engine.errors import Error, FileError
from ..files.text import read_text, write_text
from ..model.autosave import autosave_folder, make_folder
from .compiled_lesson import CompiledLesson
from .lesson_data import LessonData
from .safe_saving import OwnFile, relative

_OF = "# A draft of "


class _Origin(Struct, frozen=True):
    """`path` is from the draft's folder, so that the two can be moved or copied together."""

    path: str
    digest: str


class LeftDraft(Struct, frozen=True):
    """One that another editor has kept. `file` is the lesson's own, if it had one."""

    path: Path
    saved_at: float
    title: str
    file: OwnFile | None

    def set_aside(self) -> None:
        try:
            (folder := self.path.parent / "discarded").mkdir(exist_ok=True)
            self.path.replace(folder / self.path.name)
        except OSError as error:
            raise FileError(f"Cannot discard that draft: {error.strerror}.") from None


def _read_draft(path: Path) -> LeftDraft:
    first_line, _, text = read_text(path).partition("\n")
    title, file, saved_at = path.name, None, path.stat().st_mtime
    with suppress(ValueError, KeyError):
        title = str(tomllib.loads(text.partition("\n[[steps]]")[0])["title"])
    with suppress(ValueError, OSError):
        origin = msgspec.json.decode(first_line.removeprefix(_OF), type=_Origin | str | None)
        if isinstance(origin, _Origin):
            file = OwnFile((path.parent / origin.path).resolve(), origin.digest)
        elif origin:  # Drafts once named only a file beside the notebook. If that is newer, it has been changed.
            file = OwnFile.as_it_is(Path(Path(origin).name))
            if file.path.stat().st_mtime > saved_at:
                file = OwnFile(file.path, "")
    return LeftDraft(path, saved_at, title, file)


class Draft:
    def __init__(self, game: str) -> None:
        self._path = autosave_folder() / f"lesson-{game}-{token_hex(6)}.toml"
        self._pattern = f"lesson-{game}-*.toml"
        self.failure = ""

    def keep(self, compiled: CompiledLesson, data: LessonData, file: OwnFile | None) -> None:
        """`data` is the compiled lesson's, with anything that is still being typed."""
        folder = self._path.parent
        try:
            make_folder(folder)
            origin = file and _Origin(relative(file.path.resolve(), folder.resolve()), file.digest)
            write_text(self._path, f"{_OF}{msgspec.json.encode(origin).decode()}\n{compiled.text(data)}")
            self.failure = ""
        except (OSError, Error) as error:
            self.failure = f"No draft is being kept. {error}"

    def drop(self) -> None:
        self.failure = ""
        with suppress(OSError):
            self._path.unlink()

    def others(self) -> list[LeftDraft]:
        """The latest first."""
        found = []
        with suppress(OSError):
            for path in self._path.parent.glob(self._pattern):
                if path != self._path:
                    with suppress(OSError, FileError):
                        found.append(_read_draft(path))
        return sorted(found, key=lambda each: each.saved_at, reverse=True)
