"""A lesson between two edits, with all that follows from it."""

from collections.abc import Iterable
from functools import cached_property
from hashlib import blake2b

import msgspec
from msgspec.structs import replace

from ..engine.definition import GameDefinition
from ..engine.errors import Error, brief
from ..engine.examples import Example, ExerciseKind
from ..model.game import Game, make_setup
from ..model.history import Setup
from . import lesson_file, picture
from .exercises import question_for
from .playthrough import Playthrough, as_orders
from .question import Question


class Edition:
    def __init__(self, definition: GameDefinition, example: Example, earlier: "Edition | None" = None) -> None:
        self.definition, self.example = definition, example
        same = earlier and (earlier.example.options, earlier.example.scenario) == (example.options, example.scenario)
        self.setup: Setup = (
            earlier.setup
            if earlier and same
            else make_setup(definition.name, example.scenario, example.seed, "manual", None, dict(example.options))
        )
        self._setup_text: list[str] = earlier._setup_text if earlier and same else []
        self.played: Playthrough = Playthrough(self.setup, example, earlier.played if earlier else None)
        self._questions: dict[int, Question | str] = {}

    @cached_property
    def game(self) -> Game:
        return Game(self.played.history(len(self.example.steps) - 1))

    def _asked(self, index: int) -> Question | str:
        exercise = self.example.steps[index].exercise
        needed = self.played.stops[index : index + 1 + bool(exercise and exercise.kind == ExerciseKind.PREDICT)]
        if exercise and index not in self._questions and not any(stop.refusal for stop in needed):
            try:
                self._questions[index] = question_for(exercise, self.played, index)
            except Error as error:
                self._questions[index] = f"has an exercise that cannot be set. {error}"
        return self._questions.get(index, "")

    def question(self, index: int) -> Question | None:
        return asked if isinstance(asked := self._asked(index), Question) else None

    def question_key(self, index: int) -> str:
        """Stays the same when other steps are added or reworded."""
        step = self.example.steps[index]
        return blake2b(
            msgspec.json.encode((step.exercise, step.title, as_orders(step.play))), digest_size=8
        ).hexdigest()

    def problem(self, index: int) -> str:
        asked = self._asked(index)
        fault = (
            self.played.fault(index)
            or (asked if isinstance(asked, str) else "")
            or picture.fault(self.example, self.played, index)
        )
        return fault and f"Step {index + 1}, {brief(self.example.steps[index].title)}, {fault}"

    def text(self) -> str:
        self._setup_text[:] = self._setup_text or [lesson_file.setup_text(self.setup)]
        return lesson_file.to_text(self.definition, self.example, self._setup_text[0])

    def accepting(self, indices: Iterable[int]) -> "Edition":
        """With these steps expecting what the rules now give."""
        steps = list(self.example.steps)
        for index in indices:
            if not (stop := self.played.stops[index]).refusal:
                steps[index] = replace(steps[index], expect=stop.results)
        return Edition(self.definition, replace(self.example, steps=tuple(steps)), self)
