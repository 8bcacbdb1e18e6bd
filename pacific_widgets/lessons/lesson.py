"""A worked example, played through the real rules and stepped back and forth."""

from typing import Any

import param
from msgspec import Struct
from msgspec.structs import replace

from .. import games
from ..engine.actions import Action
from ..engine.definition import Example, ExampleStep, GameDefinition
from ..engine.errors import Error, look_up
from ..engine.events import Event
from ..engine.scene import Scene, side_by_side
from ..model.display import Displayable
from ..model.game import Game, make_setup
from ..model.history import History
from ..model.listings import Listing
from ..model.parameters import Strict


class LessonStep(Struct, frozen=True):
    """A step's commentary, in Markdown, and what the rules made of its orders and dice."""

    title: str
    text: str
    log: tuple[Event, ...]

    def __str__(self) -> str:
        return self.title

    def __repr__(self) -> str:
        return "\n".join([self.title, *(f"  {event}" for event in self.log)])


class Lesson(Displayable, Strict):
    """Make one with `example`. Setting `step` moves every open view."""

    step: Any = param.Integer(default=0, bounds=(0, None), doc="The step on show, counting from 0.")
    playing: Any = param.Parameter(constant=True, doc="The game that the learner has taken over, if any.")

    def __init__(self, definition: GameDefinition, example: Example) -> None:
        super().__init__()
        self._example = example
        self._setup = make_setup(definition.name, example.scenario, 0, "manual", None, dict(example.options))
        self._game = Game(History.begin(self._setup))
        self._stops: list[int] = []
        steps: list[LessonStep] = []
        for step in example.steps:
            logged = len(self._game.log) if steps else 0
            _play(self._game, step)
            steps.append(LessonStep(step.title, step.text, tuple(self._game.log[logged:])))
            _check(step, steps[-1].log)
            self._stops.append(self._game._history.cursor)
        self._steps = Listing(steps)
        self._records = list(self._game._history.records)
        self._positions = dict(self._game._history.positions)
        self.param.step.bounds = (0, len(steps) - 1)

    @property
    def title(self) -> str:
        return self._example.title

    @property
    def steps(self) -> Listing[LessonStep]:
        return self._steps

    @property
    def game(self) -> Game:
        """The game as it stands at the end of the lesson."""
        return self._game

    def next(self) -> None:
        self.step = min(self.step + 1, len(self._steps) - 1)

    def back(self) -> None:
        self.step = max(self.step - 1, 0)

    def take_over(self, opponent: str | None = None, *, seed: int | None = None) -> Game:
        """Play on from the current step with fresh dice. `opponent` is the side for the computer, if any."""
        game = Game(self._history_at(self.step).handed_over(self._setup.reseeded(opponent, seed)))
        self._publish(playing=game)
        return game

    def _return(self) -> None:
        self._publish(playing=None)

    def _history_at(self, step: int) -> History:
        stop = self._stops[step]
        return History(self._setup, self._records[: stop + 1], {n: self._positions[n] for n in range(stop + 1)}, stop)

    def _still(self, selected: str | None = None) -> Scene:
        game = Game(self._history_at(self.step))
        if not self._example.every_board:
            return replace(
                game._umpire._scene(selected, interactive=False), look=self._example.steps[self.step].look_at
            )
        names = self._setup.definition.side_names
        boards = {name: game.seat(side)._still() for side, name in names.items()}
        return side_by_side(boards | {"Facilitator": game._umpire._still()})

    def panel(self) -> Any:
        """A new live view, as a Panel object."""
        from .table import LessonTable

        return LessonTable(self).viewable

    def __repr__(self) -> str:
        return f"<{self.title}. Step {self.step + 1} of {len(self._steps)}: {self._steps[self.step].title}>"

    __str__ = __repr__


def _play(game: Game, step: ExampleStep) -> None:
    for order in step.play:
        try:
            game.act(order if isinstance(order, str) else Action.of("roll", *order))
        except Error as error:
            raise Error(f"The step {step.title!r} cannot play {order!r}: {error}") from None


def _check(step: ExampleStep, log: tuple[Event, ...]) -> None:
    events = iter(log)
    for rule, expected in step.expect:
        event = next((event for event in events if rule in event.rules), None)
        if event is None or event.outcome != expected:
            got = "nothing" if event is None else repr(event.outcome)
            raise Error(f"The step {step.title!r} expects {expected!r} from the rule {rule!r}, which gave {got}.")


def available_examples() -> Listing[str]:
    """The names that `example` takes."""
    return Listing(each.name for game in games.names() for each in games.definition(game).examples)


def example(name: str) -> Lesson:
    """A worked example as a lesson. Leave it last in a cell to step through it."""
    found = {each.name: (d, each) for d in map(games.definition, games.names()) for each in d.examples}
    return Lesson(*found[look_up("example", name, found)])
