"""A lesson: played through the real rules, stepped back and forth, answered and edited."""

from os import PathLike
from pathlib import Path
from typing import Any

import msgspec
import param
from msgspec import Struct
from msgspec.structs import asdict, replace

from .. import games
from ..engine.errors import Error, FileError, UnknownName, look_up, no_such, whole
from ..engine.events import Event
from ..files.text import as_path, write_text
from ..files.toml_reader import to_record
from ..model.computer import begin, handed_over
from ..model.display import Displayable
from ..model.game import Game
from ..model.listings import Listing
from ..model.parameters import Strict
from ..model.starting import make_setup
from ..scene.scene import Scene
from . import lesson_file, step_scene
from .compiled_lesson import CompiledLesson
from .drafts import Draft, LeftDraft
from .fingerprints import keeping_id
from .gradebook import Gradebook
from .lesson_data import Exercise, LessonData, StepData
from .playthrough import as_orders
from .question import Mark, Question
from .recording import recorded
from .safe_saving import OwnFile, write_unless_changed


class LessonStep(Struct, frozen=True):
    """A step as it was written, and in `log` what the rules made of its orders and dice."""

    title: str
    text: str
    log: tuple[Event, ...]
    play: tuple[str, ...]
    highlight: tuple[str, ...]
    exercise: Exercise | None

    def __str__(self) -> str:
        return self.title

    def __repr__(self) -> str:
        return "\n".join([self.title, *(f"  {event}" for event in self.log)])


class Lesson(Displayable, Strict):
    """Make one with `example`, `new_lesson` or `load_lesson`. Setting `step` moves every open view."""

    step: Any = param.Integer(default=0, bounds=(0, None), doc="The step on show, counting from 0.")
    editing: Any = param.Boolean(default=False, doc="Whether it shows as the teacher's editor.")
    revision: Any = param.Integer(default=0, constant=True, doc="Goes up by one with every edit and every answer.")
    playing: Any = param.Parameter(constant=True, doc="The game that the learner has taken over, if any.")

    def __init__(self, compiled: CompiledLesson, file: OwnFile | None = None) -> None:
        super().__init__()
        self._file = file
        self._draft: Draft | None = None  # Kept once it has been shown.
        self._compiled = compiled
        self._saved: LessonData | None = compiled.data
        self._undone: list[tuple[LessonData, int]] = []
        self._redone: list[tuple[LessonData, int]] = []
        self._marks: dict[int, Mark] = {}
        self._teacher = False  # Whose answers, in a preview, are not kept.
        self._gradebook = Gradebook()
        self.param.step.bounds = (0, len(compiled.data.steps) - 1)

    @property
    def title(self) -> str:
        return self._compiled.data.title

    @property
    def steps(self) -> Listing[LessonStep]:
        played = self._compiled.played
        return Listing(
            LessonStep(step.title, step.text, played.log(index), as_orders(step.play), step.highlight, step.exercise)
            for index, step in enumerate(self._compiled.data.steps)
        )

    @property
    def game(self) -> Game:
        """The game as it stands at the end of the lesson."""
        return self._compiled.game

    @property
    def problems(self) -> Listing[str]:
        """Each step that cannot be played, has another result than when it was recorded, or has a broken exercise."""
        return Listing(filter(None, map(self._compiled.problem, range(len(self._compiled.data.steps)))))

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
        if not self._teacher:
            self._gradebook.note(self._compiled.entry(self.step).answered(question, mark), self._compiled.entries)
        self._marks[self.step] = mark
        self._publish(revision=self.revision + 1)
        return mark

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
        self._teacher = self.editing = True
        return self

    def change(self, *, title: str | None = None, author: str | None = None, view: str | None = None) -> None:
        """`view` is whose board is shown where there are secrets: "umpire", a side, or "all"."""
        changes: dict[str, Any] = {
            name: str(text).strip()[:200] for name, text in (("title", title), ("author", author)) if text is not None
        }
        if view is not None:
            changes["view"] = look_up("view", view, lesson_file.views(self._compiled.definition))
        self._revise(**changes)

    def add_step(self, title: str, text: str = "", *, at: int | None = None, **fields: Any) -> None:
        """Insert a step, at the end unless `at` is given. The other fields are those of `change_step`."""
        steps = self._compiled.data.steps
        index = len(steps) if at is None else self._index(at, len(steps) + 1)
        if len(steps) == lesson_file.MOST_STEPS:
            raise Error(f"A lesson has at most {lesson_file.MOST_STEPS} steps.")
        step = _changed(StepData(""), {"title": title, "text": text, **fields})
        self._revise(
            index, {"expect", "play"} & fields.keys() == {"play"}, steps=(*steps[:index], step, *steps[index:])
        )

    def change_step(self, index: int, **fields: Any) -> None:
        """Set any of `title`, `text`, `play`, `highlight`, `exercise`, `look_at`, `expect`, `predict`, `dice_note`."""
        steps = list(self._compiled.data.steps)
        index = self._index(index, len(steps))
        steps[index] = keeping_id(steps[index], _changed(steps[index], fields))
        self._revise(index, {"expect", "play"} & fields.keys() == {"play"}, steps=tuple(steps))

    def delete_step(self, index: int) -> None:
        """Its orders pass to the step that follows, so that the rest can still be played."""
        steps = list(self._compiled.data.steps)
        index = self._index(index, len(steps))
        if len(steps) == 1:
            raise Error("A lesson needs at least one step.")
        gone = steps.pop(index)
        for after in steps[index : index + 1]:
            merged = replace(after, play=gone.play + after.play, expect=gone.expect + after.expect)
            steps[index] = keeping_id(after, merged)
        self._revise(min(index, len(steps) - 1), steps=tuple(steps))

    def accept_results(self) -> None:
        """Have every step expect what the rules now give, as after a deliberate change of dice or house values."""
        self._revise(steps=self._compiled.accepting(range(len(self._compiled.data.steps))).data.steps)

    def save(self, path: str | PathLike[str], *, overwrite: bool = False) -> None:
        """Write it as TOML, with its scenario inside.

        It replaces the file that you name, except its own file if that has changed since, which needs `overwrite`.
        """
        file = as_path(path)
        if self._file and self._file.is_at(file) and not overwrite:
            self._save_safely(file)
        else:
            write_text(file, self._compiled.text())
            self._saved_in(OwnFile.as_it_is(file))

    def _save_safely(self, path: Path) -> None:
        self._saved_in(write_unless_changed(path, self._compiled.text(), self._file))

    def _saved_in(self, file: OwnFile) -> None:
        self._file, self._saved = file, self._compiled.data
        self._keep_draft(self._saved)

    def to_html(self, path: str | PathLike[str]) -> None:
        """Write one page that steps through the lesson and marks its exercises, with no kernel and no network."""
        write_text(as_path(path), self.page_html())

    def page_html(self) -> str:
        from ..publishing.lesson_page import lesson_page

        return lesson_page(self._compiled)

    @staticmethod
    def _index(index: int, count: int) -> int:
        if not -count <= whole("A step's index", index) < count:
            raise Error(f"There is no step {index}: they count from 0 to {count - 1}.")
        return index % count

    def _revise(self, step: int | None = None, accept: bool = False, **changes: Any) -> None:
        compiled = CompiledLesson(self._compiled.definition, replace(self._compiled.data, **changes), self._compiled)
        index = self.step if step is None else step
        self._undone.append((self._compiled.data, self.step))
        self._redone.clear()
        self._become(compiled.accepting([index]) if accept else compiled, index)

    def _undo(self, redo: bool = False) -> None:
        source, target = (self._redone, self._undone) if redo else (self._undone, self._redone)
        if not source:
            raise Error(f"There is nothing to {'redo' if redo else 'undo'}.")
        target.append((self._compiled.data, self.step))
        data, step = source.pop()
        self._become(CompiledLesson(self._compiled.definition, data, self._compiled), step)

    def _become(self, compiled: CompiledLesson, step: int) -> None:
        self._compiled, self._marks = compiled, {}
        self.param.step.bounds = (0, len(compiled.data.steps) - 1)
        self._keep_draft(compiled.data)
        self._publish(step=step, revision=self.revision + 1)

    def _start_drafting(self) -> Draft:
        if self._draft is None:
            self._draft = Draft(self._compiled.definition.name)
        return self._draft

    def _keep_draft(self, data: LessonData) -> None:
        if self._draft and data == self._saved:
            self._draft.drop()
        elif self._draft:
            self._draft.keep(self._compiled, data, self._file)

    def _draft_step(self, index: int, **fields: Any) -> None:
        """Put a change that is still being typed in the draft alone."""
        data = self._compiled.data
        steps = list(data.steps)
        steps[index] = keeping_id(steps[index], _changed(steps[index], fields))
        self._keep_draft(replace(data, steps=tuple(steps)))

    def _resume(self, left: LeftDraft) -> None:
        """Become the lesson in a draft, with its file. What was here stays in its own draft, and out of Undo."""
        compiled = CompiledLesson(*lesson_file.read(left.path))
        self._keep_draft(self._compiled.data)
        self._file, self._saved = left.file, None
        self._draft = draft = Draft(compiled.definition.name)
        self._undone.clear()
        self._redone.clear()
        self._become(compiled, len(compiled.data.steps) - 1)
        if not draft.failure:
            left.path.unlink(missing_ok=True)

    def _next_learner(self) -> None:
        self._gradebook.begin_sitting()
        self._marks = {}
        self._publish(step=0, revision=self.revision + 1)

    def _return(self) -> None:
        self._publish(playing=None)

    def still(self) -> Scene:
        return step_scene.scene(self._compiled.data, self._compiled.played, self.step)

    def __repr__(self) -> str:
        steps = self._compiled.data.steps
        return f"<{self.title}. Step {self.step + 1} of {len(steps)}: {steps[self.step].title}>"

    __str__ = __repr__


def _changed(step: StepData, fields: dict[str, Any]) -> StepData:
    """Checked as a file is, so that what can be set can also be saved and read again."""
    for name, value in fields.items():
        if name not in step.__struct_fields__:
            raise UnknownName(no_such("field of a step called", name, step.__struct_fields__))
        if name in ("play", "highlight") and isinstance(value, str):
            fields = fields | {name: [line for line in value.splitlines() if line.strip()]}
    try:
        return to_record(
            msgspec.json.decode(msgspec.json.encode(asdict(step) | fields, enc_hook=str)), StepData, "The step"
        )
    except FileError as error:
        raise Error(str(error)) from None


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
    return Lesson(compiled.accepting(range(len(compiled.data.steps)))).edit()


def load_lesson(path: str | PathLike[str]) -> Lesson:
    """Open a lesson's file. It opens even if a step no longer plays as it did: see `problems`."""
    file = as_path(path)
    own = OwnFile.as_it_is(file)  # Before reading, so that a change in between counts as a change.
    definition, stored = lesson_file.read(file)
    try:
        return Lesson(CompiledLesson(definition, stored), own)
    except Error as error:
        raise FileError(f"{file.name}: {error}") from None
