"""A lesson is kept on disk while it is being edited, so that re-running its cell loses nothing."""

import json
from contextlib import suppress
from pathlib import Path
from secrets import token_hex

from ..engine.errors import Error
from ..engine.files import read_text, write_text
from ..model.autosave import autosave_folder, make_folder
from .edition import Edition

_OF = "# A draft of "


def file_of(draft: Path) -> Path | None:
    """The lesson's own file, if it had one beside the notebook."""
    with suppress(Error, ValueError, TypeError):
        file = Path(Path(json.loads(read_text(draft).partition("\n")[0].removeprefix(_OF))).name)
        return file.absolute() if file.suffix == ".toml" else None
    return None


class Draft:
    def __init__(self, game: str) -> None:
        self._path = autosave_folder() / f"lesson-{game}-{token_hex(6)}.toml"
        self._pattern = f"lesson-{game}-*.toml"
        self.failure = ""

    def keep(self, edition: Edition, file: Path | None) -> None:
        try:
            make_folder(self._path.parent)
            write_text(
                self._path,
                f"{_OF}{json.dumps(file.name if file and file.parent == Path.cwd() else None)}\n{edition.text()}",
            )
            self.failure = ""
        except (OSError, Error) as error:
            self.failure = f"No draft is being kept. {error}"

    def drop(self, path: Path | None = None) -> None:
        with suppress(OSError):
            (path or self._path).unlink()

    def latest_other(self) -> tuple[float, Path] | None:
        """When it was written, and where it is."""
        with suppress(OSError):
            others = (path for path in self._path.parent.glob(self._pattern) if path != self._path)
            return max(((path.stat().st_mtime, path) for path in others), default=None)
        return None
