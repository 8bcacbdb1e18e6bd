"""A lesson: played through the real rules, stepped back and forth, answered and edited."""

from collections.abc import Callable, Iterable, Mapping
from os import PathLike
from typing import Any

import param
from msgspec import Struct

from .. import games
from ..engine.errors import Error, FileError, look_up
from ..engine.events import Event
from ..files.text import as_path, write_text
from ..model.computer import begin, handed_over
from ..model.display import Displayable
from ..model.game import Game
from ..model.listings import Listing
from ..model.parameters import Strict
from ..model.starting import make_setup
from ..scene.scene import Scene
from . import boards, lesson_file, pictures, step_scene
from .attempt import Attempt, Status
from .compiled_lesson import CompiledLesson
from .editor import Editor, changed, keeping_id, step_index, with_step_changed
from .gradebook import Gradebook
from .lesson_data import Exercise, StepData
from .playthrough import as_orders
from .progress import Asked
from .question import Mark, Question
from .recording import recorded
from .reports import Report, tell
from .safe_saving import OwnFile
from .task import Task
from .task_record import TaskRecord


class LessonStep(Struct, frozen=True):
    """A step as it was written, and in `log` what the rules made of its orders and dice."""

    title: str
    text: str
    log: tuple[Event, ...]
    play: tuple[str, ...]
    highlight: tuple[str, ...]
    exercise: Exercise | None
    task: Task | None

    def _substance(self) -> tuple[object, ...]:
        """Each copy of a lesson has tasks of its own, which are alike if they are written alike."""
        return self.title, self.text, self.log, self.play, self.highlight, self.exercise, self.task and self.task.data

    def __eq__(self, other: object) -> bool:
        return isinstance(other, LessonStep) and self._substance() == other._substance()

    def __hash__(self) -> int:
        return hash((self.title, self.play))

    def __str__(self) -> str:
        return self.title

    def __repr__(self) -> str:
        return "\n".join([self.title, *(f"  {event}" for event in self.log)])


class Lesson(Displayable, Strict):
    """Make one with `example`, `new_lesson` or `load_lesson`. Setting `step` moves every open view."""

    step: Any = param.Integer(default=0, bounds=(0, None), doc="The step on show, counting from 0.")
    editing: Any = param.Boolean(default=False, doc="Whether it shows as the teacher's editor.")
    watching: Any = param.Boolean(default=False, doc="Whether tasks play themselves, as other steps do.")
    revision: Any = param.Integer(default=0, constant=True, doc="Goes up by one with every edit and every answer.")
    playing: Any = param.Parameter(constant=True, doc="The game that the learner has taken over, if any.")

    def __init__(self, compiled: CompiledLesson, file: OwnFile | None = None) -> None:
        super().__init__()
        self._compiled = compiled
        self._editor = Editor(self, file)
        self._gradebook, self._record = Gradebook(), TaskRecord()
        self._questions_set: Callable[[], Iterable[Asked]] = lambda: self._compiled.entries
        self._marks: dict[int, Mark] = {}
        self.param.step.bounds = (0, len(compiled.data.steps) - 1)

    @property
    def compiled(self) -> CompiledLesson:
        return self._compiled

    @property
    def editor(self) -> Editor:
        return self._editor

    @property
    def gradebook(self) -> Gradebook:
        return self._gradebook

    @property
    def marks(self) -> dict[int, Mark]:
        """How the latest answer at each step fared."""
        return self._marks

    @property
    def solved(self) -> Listing[int]:
        """The steps whose tasks or exercises the learner at this machine has solved, today or before."""
        solved = self._record.standing.solved
        return Listing(index for index, key in self._compiled.goals.items() if key in solved)

    def join_course(self, gradebook: Gradebook, questions_set: Callable[[], Iterable[Asked]]) -> None:
        """A course's answers are handed in together."""
        self._gradebook, self._questions_set = gradebook, questions_set

    def note_reading(self) -> None:
        """A stage that asks nothing counts as done once its last step has been shown."""
        if not self._compiled.entries and (key := self._compiled.goals.get(self.step)) and not self.solved:
            self._record.change(lambda standing: standing.after_solving(key, unaided=True))

    @property
    def title(self) -> str:
        return self._compiled.data.title

    @property
    def steps(self) -> Listing[LessonStep]:
        log, task = self._compiled.played.log, self._compiled.task
        return Listing(
            LessonStep(
                step.title, step.text, log(index), as_orders(step.play), step.highlight, step.exercise, task(index)
            )
            for index, step in enumerate(self._compiled.data.steps)
        )

    @property
    def game(self) -> Game:
        """The game as it stands at the end of the lesson."""
        return self._compiled.game

    @property
    def problems(self) -> Listing[str]:
        """Each step that cannot be played, has another result than it was recorded with, or cannot set what it asks."""
        return Listing(self._compiled.problems)

    @property
    def question(self) -> Question | None:
        """This step's exercise, as the learner is asked it."""
        return self._compiled.question(self.step)

    def next(self) -> None:
        self.step = min(self.step + 1, len(self._compiled.data.steps) - 1)

    def back(self) -> None:
        self.step = max(self.step - 1, 0)

    def answer(self, *answers: object) -> Mark:
        """Mark an answer to this step's exercise: one of its choices, or every piece or place that qualifies."""
        if (question := self.question) is None:
            raise Error("This step has no exercise.")
        mark = question.mark(answers)
        if not self._editor.was_opened:
            self._note(Report.of_mark(self._compiled.entry(self.step), question, mark))
            if not self._compiled.task(self.step):
                self._note_answer(self._compiled.goals[self.step], mark.correct)
        self._marks[self.step] = mark
        self._publish(revision=self.revision + 1)
        return mark

    def _note(self, report: Report) -> None:
        tell(report)
        self._gradebook.note(report.answer, self._questions_set())

    def _note_answer(self, key: str, correct: bool) -> None:
        self._record.change(lambda old: old.after_solving(key, unaided=True) if correct else old.after_missing(key))

    def attempt(self, index: int | None = None) -> Attempt:
        """A fresh try at a step's task; at that of the step on show, unless told."""
        compiled = self._compiled
        at = self.step if index is None else step_index(index, len(compiled.data.steps))
        if (task := compiled.task(at)) is None:
            raise Error(compiled.problem(at) or f"Step {at} has no task. They count from 0.")

        def note(attempt: Attempt) -> None:
            if self._editor.was_opened:
                return
            self._note(Report.of_attempt(compiled.task_entry(at), attempt))
            key, game = compiled.goals[at], compiled.definition.name
            if attempt.status == Status.SOLVED and not attempt.was_shown:
                self._record.change(
                    lambda old: old.after_solving(key, unaided=not attempt.was_hinted).after_practising(
                        game, task.rules
                    )
                )
            else:
                self._record.change(lambda standing: standing.after_missing(key))

        return Attempt(task, note)

    def take_over(self, opponent: str | None = None, *, seed: int | None = None) -> Game:
        """Play on from the current step with fresh dice. `opponent` is the side for the computer, if any."""
        history = self._compiled.played.history(self.step)
        if history.position.paused:
            raise Error("The umpire has stopped play in this step. Take over from another.")
        game = Game(handed_over(history, history.setup.reseeded(opponent, seed)))
        self._publish(playing=game)
        return game

    def edit(self) -> "Lesson":
        """Leave this last in a cell to get the editor."""
        self._editor.was_opened = self.editing = True
        return self

    def change(
        self,
        *,
        title: str | None = None,
        author: str | None = None,
        view: str | None = None,
        summary: str | None = None,
    ) -> None:
        """`view` is whose board is shown where there are secrets: "umpire", a side, or "all"."""
        changes: dict[str, Any] = {
            name: str(text).strip()[:200] for name, text in (("title", title), ("author", author)) if text is not None
        }
        if summary is not None:
            changes["summary"] = str(summary).strip()[:2000]
        if view is not None:
            changes["view"] = look_up("view", view, lesson_file.views(self._compiled.definition))
        self._editor.revise(self.step, **changes)

    def add_step(self, title: str, text: str = "", *, at: int | None = None, **fields: Any) -> None:
        """Insert a step, at the end unless `at` is given. The other fields are those of `change_step`."""
        steps = self._compiled.data.steps
        index = len(steps) if at is None else step_index(at, len(steps) + 1)
        if len(steps) == lesson_file.MOST_STEPS:
            raise Error(f"A lesson has at most {lesson_file.MOST_STEPS} steps.")
        if index == 0 and steps[0].board and "board" not in fields:  # The lesson still opens where it did.
            fields = {"board": steps[0].board, "prelude": steps[0].prelude} | fields
        known = self._take_board(fields)
        step = changed(StepData(""), {"title": title, "text": text, **fields})
        self._editor.revise(index, _expects_anew(fields), steps=(*steps[:index], step, *steps[index:]), boards=known)

    def change_step(self, index: int, **fields: Any) -> None:
        """Set any of `title`, `text`, `play`, `highlight`, `exercise`, `task`, or any other key of a step in a file.

        `board` is one of the lesson's own, one of the game's scenarios, or a scenario's file.
        """
        steps = self._compiled.data.steps
        index = step_index(index, len(steps))
        known = self._take_board(fields)
        self._editor.revise(index, _expects_anew(fields), steps=with_step_changed(steps, index, fields), boards=known)

    def _take_board(self, fields: dict[str, Any]) -> Mapping[str, Any]:
        """Puts its name in place of any board among these fields, and gives the lesson's boards with that one."""
        name, known = boards.with_board(self._compiled.definition, self._compiled.data, fields.get("board"))
        if "board" in fields:
            fields["board"] = name
        return known

    def add_picture(self, index: int, path: str | PathLike[str], description: str) -> None:
        """Keep a PNG or JPEG in the lesson, shrunk to fit, and show it at the end of a step's text."""
        index, file = step_index(index, len(self._compiled.data.steps)), as_path(path)
        self._editor.add_picture(index, file.name, pictures.read(file), str(description))

    def delete_step(self, index: int) -> None:
        """Its board and orders pass to the step that follows, so that the rest can still be played."""
        steps = list(self._compiled.data.steps)
        index = step_index(index, len(steps))
        if len(steps) == 1:
            raise Error("A lesson needs at least one step.")
        gone = steps.pop(index)
        if index < len(steps):
            steps[index] = keeping_id(steps[index], boards.following_on(gone, steps[index]))
        self._editor.revise(min(index, len(steps) - 1), steps=tuple(steps))

    def accept_results(self) -> None:
        """Have every step expect what the rules now give, as after a deliberate change of dice or house values."""
        self._editor.revise(self.step, steps=self._compiled.accepting().data.steps)

    def save(self, path: str | PathLike[str], *, overwrite: bool = False) -> None:
        """Write it as TOML, with its scenario inside.

        It replaces the file that you name, except its own file if that has changed since, which needs `overwrite`.
        """
        file = as_path(path)
        self._editor.save(file, overwrite or not self._editor.is_own(file))

    def to_html(self, path: str | PathLike[str]) -> None:
        """Write one page that steps through the lesson and marks its exercises, with no kernel and no network."""
        write_text(as_path(path), self.page_html())

    def page_html(self) -> str:
        from ..publishing.lesson_page import lesson_page

        return lesson_page(self._compiled)

    def become(self, compiled: CompiledLesson, step: int) -> None:
        self._compiled, self._marks = compiled, {}
        self.param.step.bounds = (0, len(compiled.data.steps) - 1)
        self._publish(step=step, revision=self.revision + 1)

    def next_learner(self) -> None:
        self._gradebook.begin_sitting()
        if self.solved:
            self._record.change_learner()
        self.become(self._compiled, 0)

    def hand_back(self) -> None:
        """Leave the game that was taken over."""
        self._publish(playing=None)

    def still(self) -> Scene:
        return step_scene.scene(self._compiled.played, self.step)

    def __repr__(self) -> str:
        steps = self._compiled.data.steps
        return f"<{self.title}. Step {self.step + 1} of {len(steps)}: {steps[self.step].title}>"

    __str__ = __repr__


def _expects_anew(fields: dict[str, Any]) -> bool:
    return "play" in fields and "expect" not in fields


def available_examples() -> Listing[str]:
    """The names that `example` takes."""
    return Listing(name for game in games.names() for name in games.definition(game).examples)


def example(name: str) -> Lesson:
    """A worked example as a lesson. Leave it last in a cell to step through it."""
    files = {name: file for game in games.names() for name, file in games.definition(game).examples.items()}
    return Lesson(CompiledLesson(*lesson_file.read(files[look_up("example", name, files)])))


def new_lesson(
    source: Game | str, /, title: str = "", *, scenario: str | PathLike[str] | None = None, **options: Any
) -> Lesson:
    """A lesson to edit: all that has been played in a game, or a fresh start from a game's name."""
    if not isinstance(source, Game):
        setup = make_setup(source, scenario, 0, "manual", None, options)
        source = Game(begin(setup))
    elif scenario is not None or options:
        raise Error("A game brings its own scenario and options.")
    with source.lock:
        history = source.history.branched()
    definition = history.setup.definition
    compiled = CompiledLesson(
        definition, recorded(history, str(title).strip()[:200] or f"A lesson in {definition.title}")
    )
    return Lesson(compiled.accepting()).edit()


def load_lesson(path: str | PathLike[str]) -> Lesson:
    """Open a lesson's file. It opens even if a step no longer plays as it did: see `problems`."""
    file = as_path(path)
    own = OwnFile.as_it_is(file)  # Before reading, so that a change in between counts as a change.
    definition, stored = lesson_file.read(file)
    try:
        return Lesson(CompiledLesson(definition, stored), own)
    except Error as error:
        raise FileError(f"{file.name}: {error}") from None
