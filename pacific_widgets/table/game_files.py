"""Which game is on the table: resuming, loading and starting one, and keeping it saved."""

from base64 import b64decode
from functools import partial

from msgspec.structs import replace

from ..engine.errors import FileError
from ..engine.work import Work
from ..model import saves
from ..model.autosave import Autosave, LeftGames, Owner, left_games
from ..model.computer import beginning
from ..model.players import NORMAL, levels_of
from ..model.scenarios import find_scenario, position_record
from ..model.setup import Setup
from . import controls
from .markup import button
from .outbox import Outbox
from .printing import printable
from .scenario_files import ScenarioFiles
from .setup_files import Upload, is_scenario_name, scenario_setup
from .thinker import Thinker
from .thinking import Caption, Thinking
from .viewpoint import Viewpoint

_OPENING = Caption(
    "The computer is thinking about its first move.", button("Keep the old game", {"do": "hurry", "take_back": True})
)


class GameFiles:
    def __init__(self, viewpoint: Viewpoint, owner: Owner, thinker: Thinker, outbox: Outbox) -> None:
        self._viewpoint, self._owner, self._thinker, self._outbox = viewpoint, owner, thinker, outbox
        self.scenarios = ScenarioFiles(lambda: viewpoint.hosted_game, outbox)
        self._upload = Upload()
        self._autosave = None if viewpoint.served else Autosave.of(viewpoint.game, owner)
        self.left = self._left_games()
        self._offer = controls.resume_offer(self.left.own)

    def _left_games(self) -> LeftGames:
        if self._autosave is None or self._viewpoint.own_seat:
            return LeftGames()
        return left_games(self._viewpoint.game.definition, self._owner, self._autosave)

    def put_away(self) -> None:
        if self._autosave:
            self._autosave.put_away()

    @property
    def offer(self) -> str:
        return "" if self._viewpoint.game.history.played else self._offer

    @property
    def failure(self) -> str:
        failure = self._viewpoint.game.failure or (self._autosave.failure if self._autosave else "")
        return "The server could not save the game." if failure and self._viewpoint.served else failure

    def do_print(self) -> None:
        setup = self._viewpoint.hosted_game.history.setup
        self._outbox.download(f"{setup.definition.name}_reference.html", printable(setup))

    def do_set_options(self, **fields: str) -> None:
        old = self._viewpoint.hosted_game.history.setup
        scenario = position_record(old.definition, self._viewpoint.game.position.state)
        name = old.scenario_name if is_scenario_name(old.scenario_name) else "my position"
        setup = replace(old.reseeded(old.opponent), scenario_name=name, scenario=scenario)
        self._start(replace(setup, options=controls.options_from(old, fields)))
        self.scenarios.started_again_from(old)

    def do_dismiss(self) -> None:
        self._offer = ""

    def do_resume(self, file: str) -> None:
        self.left = self._left_games()  # Another table may have taken it up since.
        earlier = next((each for each in (*self.left.unfinished, *self.left.finished) if each.path.name == file), None)
        if earlier is None or self._autosave is None:
            raise FileError("That game is no longer on offer.")
        self._autosave.resume(earlier)
        self._replaced()

    def do_load(self, name: str, data: str, start: int = 0, more: bool = False) -> None:
        game = self._viewpoint.hosted_game
        self._upload.add(name, start, b64decode(data))
        if more:
            self._outbox.confirm(f"Loading {name}…")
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
        old = self._viewpoint.game.history.setup
        setup = scenario_setup(text, name, old.definition)
        opponent = old.opponent if old.opponent in setup.definition.sides else None
        level = old.level if setup.definition is old.definition or old.level in levels_of(setup.definition) else NORMAL
        self._start(replace(setup, opponent=opponent, level=level))

    def do_new_game(self, opponent: str, scenario: str, **fields: str) -> None:
        setup = self._viewpoint.hosted_game.history.setup.reseeded(opponent or None)
        if scenario != setup.scenario_name and scenario in setup.definition.scenarios:
            setup = replace(setup, scenario_name=scenario, scenario=find_scenario(setup.definition, scenario).record)
        self._start(replace(setup, options=controls.options_from(setup, fields)))

    def _start(self, setup: Setup) -> None:
        """A bot may have the first move, and nothing says how long it will take."""
        has_bot = callable(setup.level) and setup.opponent
        self._thinker.think(partial(self._beginning, setup), 0 if has_bot else None, _OPENING)

    def _beginning(self, setup: Setup, thinking: Thinking) -> Work[None]:
        """The old game stays on show while the computer opens, and the start can be taken back."""
        game, old = self._viewpoint.game, self._viewpoint.game.history.setup
        history = yield from beginning(replace(setup, script=() if game.position.manual else None), thinking.hurry)
        game.become(history, game.undo_rolls if setup.has_secrets == old.has_secrets else not setup.has_secrets)
        self._replaced()

    def _replaced(self) -> None:
        """The game that was on the table keeps its autosave, and so joins those that were left."""
        self._offer = ""
        self.left = self._left_games()
