"""Keeping a position as a scenario, beside the notebook or as a download."""

from collections.abc import Callable
from pathlib import Path

from ..engine.errors import FileError
from ..files.text import as_path, read_text, write_text
from ..model.game import Game
from ..model.setup import Setup
from .outbox import Outbox
from .setup_files import holds_scenario_of


def file_name(typed: str, suffix: str) -> str:
    if not (name := typed.strip()):
        raise FileError("Give the file a name.")
    return name if name.lower().endswith(suffix) else name + suffix


class ScenarioFiles:
    """`game` gives the game, or refuses if its secrets are not this table's to keep."""

    def __init__(self, game: Callable[[], Game], outbox: Outbox) -> None:
        self._game, self._outbox = game, outbox
        self._written: dict[Path, str] = {}
        self._earlier_setups: list[Setup] = []

    def started_again_from(self, setup: Setup) -> None:
        self._earlier_setups.append(setup)

    def _may_replace(self, path: Path) -> bool:
        """Only the file that the game began from, or one that is as this table last wrote it."""
        if any(holds_scenario_of(path, setup) for setup in (self._game().history.setup, *self._earlier_setups)):
            return True
        return path in self._written and read_text(path) == self._written[path]

    def do_save_scenario(self, name: str) -> None:
        text, name = self._game().scenario_text(), file_name(name, ".toml")
        path = as_path(name).absolute()
        if path.exists() and not self._may_replace(path):
            raise FileError(f"There is already a file called {path.name}. Give another name.")
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise FileError(f"Cannot write {path}: {error.strerror}.") from None
        write_text(path, text)
        self._written[path] = text
        self._outbox.confirm(f"Saved as {name}.")

    def do_download_scenario(self, name: str) -> None:
        self._outbox.download(file_name(name, ".toml"), self._game().scenario_text())
