"""Which game is on the table: resuming, loading and starting one, and keeping it in files."""

from base64 import b64decode
from typing import Any

from msgspec.structs import replace

from ..engine.errors import Error, FileError
from ..files.text import as_path
from ..model import saves
from ..model.autosave import Autosave
from ..model.computer import Pace, begin
from ..model.game import SAVED, Game
from ..model.lines import Record
from ..model.parameters import Follower
from ..model.players import NORMAL, levels_of
from ..model.scenarios import find_scenario, position_record
from ..model.seat import Seat
from ..model.setup import Setup
from . import controls
from .printing import printable
from .setup_files import Upload, holds_scenario_of, is_scenario_name, scenario_setup
from .shell_view import ShellView, file_name, watch


class OpeningAndSaving(ShellView):
    def __init__(self, seat: Seat | None, served: bool) -> None:
        super().__init__(served)
        self._fixed_seat = seat
        self._follower: Follower | None = None
        self._upload = Upload()
        self._earlier_setups: list[Setup] = []  # Those that the umpire has started again from.

    def show(self, game: Any, autosaved: bool = True) -> None:
        self.close()
        self.game: Game = game
        self._autosave = Autosave.of(game) if autosaved and not self._served else None
        self._unfinished = self._autosave.unfinished() if self._autosave and not self._fixed_seat else []
        self._offer = controls.resume_offer(self._unfinished)
        self._unveiled: str | None = None  # The side that has lifted the curtain.
        self._follower = watch(game, SAVED, self.changed)

    def close(self) -> None:
        if self._follower:
            self.game.remove_follower(self._follower)

    @property
    def _own_game(self) -> Game:
        if self._fixed_seat:
            raise Error("A seat can give only its own orders.")
        return self.game

    def do_save_scenario(self, name: str) -> None:
        text, path = self._own_game.scenario_text(), as_path(file_name(name, ".toml")).absolute()
        setups = self.game.history.setup, *self._earlier_setups
        self.keep(name, ".toml", text, is_own=any(holds_scenario_of(path, setup) for setup in setups))

    def do_print(self) -> None:
        setup = self._own_game.history.setup
        self.download(f"{setup.definition.name}_reference.html", printable(setup))

    def do_download_scenario(self, name: str) -> None:
        self.download(file_name(name, ".toml"), self._own_game.scenario_text())

    def do_set_options(self, **fields: str) -> None:
        old = self._own_game.history.setup
        scenario = position_record(old.definition, self.game.position.state)
        name = old.scenario_name if is_scenario_name(old.scenario_name) else "my position"
        setup = replace(old.reseeded(old.opponent), scenario_name=name, scenario=scenario)
        self._start(replace(setup, options=controls.options_from(old, fields)))
        self._earlier_setups.append(old)

    def do_dismiss(self) -> None:
        self._offer = ""

    def do_resume(self, file: str) -> None:
        earlier = next((each for each in self._unfinished if each.path.name == file), None)
        if earlier is None or self._autosave is None:
            raise FileError("That game is no longer on offer.")
        self._autosave.resume(earlier)
        self._replaced()

    def do_load(self, name: str, data: str, start: int = 0, more: bool = False) -> None:
        game = self._own_game
        self._upload.add(name, start, b64decode(data))
        if more:
            self.confirm(f"Loading {name}…")
            return
        text = self._upload.text()
        if is_scenario_name(name):
            self._load_scenario(name, text)
        elif text.lstrip().startswith("{"):
            game.become(*saves.from_text(text, name))
            self._replaced()
        else:
            raise FileError(f"{name} is not a saved game (.json) or a scenario (.toml).")

    def _load_scenario(self, name: str, text: str) -> None:
        """The players and the computer's level stay as they are, where the scenario's game allows."""
        old = self.game.history.setup
        setup = scenario_setup(text, name, old.definition)
        opponent = old.opponent if old.opponent in setup.definition.sides else None
        level = old.level if setup.definition is old.definition or old.level in levels_of(setup.definition) else NORMAL
        self._start(replace(setup, opponent=opponent, level=level))

    def do_new_game(self, opponent: str, scenario: str, **fields: str) -> None:
        setup = self._own_game.history.setup.reseeded(opponent or None)
        if scenario != setup.scenario_name and scenario in setup.definition.scenarios:
            setup = replace(setup, scenario_name=scenario, scenario=find_scenario(setup.definition, scenario).record)
        self._start(replace(setup, options=controls.options_from(setup, fields)))

    def _start(self, setup: Setup, pace: Pace | None = None) -> None:
        """With a `pace`, the old game stays on show while the computer opens, and the start can be taken back."""
        game, old = self.game, self.game.history.setup
        if pace:
            pace.show(Record(), game.position)
        history = begin(replace(setup, script=() if game.position.manual else None))
        if pace:
            pace.show(Record(), game.position)
        game.become(history, game.undo_rolls if setup.has_secrets == old.has_secrets else not setup.has_secrets)
        self._replaced()

    def _replaced(self) -> None:
        """The game that was on the table keeps its autosave, and so joins the unfinished ones."""
        self._offer, self._unveiled = "", None
        self._unfinished = self._autosave.unfinished() if self._autosave else []
