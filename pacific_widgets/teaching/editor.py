"""A teacher's changes to a lesson, with undo and redo, its file and its draft."""

from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

import msgspec
from msgspec import Struct
from msgspec.structs import asdict, replace

from ..engine.errors import Error, FileError, UnknownName, no_such, whole
from ..files.text import file_stem, write_text
from ..files.toml_reader import to_record
from . import lesson_file, pictures
from .compiled_lesson import CompiledLesson
from .drafts import Draft, LeftDraft
from .fingerprints import step_id, substance
from .lesson_data import LessonData, StepData
from .safe_saving import OwnFile, write_unless_changed
from .task import Task

if TYPE_CHECKING:
    from .lesson import Lesson

_ROOM_FOR_WORDS = 50_000  # Pictures never fill the file, so that it can still be written in.


class Version(Struct, frozen=True):
    data: LessonData
    step: int


class Editor:
    def __init__(self, lesson: "Lesson", file: OwnFile | None) -> None:
        self._lesson, self.file = lesson, file
        self.saved: LessonData | None = lesson.compiled.data
        self.earlier: list[Version] = []
        self.later: list[Version] = []
        self.draft = Draft(lesson.compiled.definition.name)
        self.keeps_draft = False  # Until the lesson has been shown.
        self.was_opened = False  # Then its answers are a teacher's preview, and are not kept.

    def revise(self, step: int, accept: bool = False, **changes: Any) -> None:
        """Change the lesson's data, and show a step. With `accept`, that step expects what the rules now give."""
        old = self._lesson.compiled
        new = CompiledLesson(old.definition, replace(old.data, **changes), old)
        self.earlier.append(Version(old.data, self._lesson.step))
        self.later.clear()
        self._show(new.accepting([step]) if accept else new, step)

    def add_picture(self, index: int, file: str, picture: bytes, description: str, in_brief: bool = False) -> None:
        """It goes at the end of a step's commentary, or of its task's brief."""
        compiled = self._lesson.compiled
        data, step = compiled.data, compiled.data.steps[index]
        if len(data.pictures) >= pictures.MOST_PICTURES:
            raise Error(f"A lesson has at most {pictures.MOST_PICTURES} pictures.")
        name = pictures.free_name(file, data.pictures, "picture")
        mention = pictures.mention(name, description)
        fields: dict[str, Any] = {"text": f"{step.text}\n\n{mention}"}
        if in_brief and step.task:
            fields = {"task": replace(step.task, brief=f"{step.task.brief}\n\n{mention}")}
        room = lesson_file.LARGEST_LESSON - _ROOM_FOR_WORDS - len(compiled.text().encode())
        kept = {**data.pictures, name: pictures.shrunk(picture, file, room)}
        self.revise(index, pictures=kept, steps=with_step_changed(data.steps, index, fields))

    def remove_picture(self, name: str) -> None:
        data = self._lesson.compiled.data

        def without(step: StepData) -> StepData:
            task = step.task and replace(step.task, brief=pictures.without_mentions(step.task.brief, name))
            return replace(step, text=pictures.without_mentions(step.text, name), task=task)

        kept = {each: encoded for each, encoded in data.pictures.items() if each != name}
        self.revise(self._lesson.step, pictures=kept, steps=tuple(map(without, data.steps)))

    def undo(self) -> None:
        self._move("undo", self.earlier, self.later)

    def redo(self) -> None:
        self._move("redo", self.later, self.earlier)

    def _move(self, verb: str, source: list[Version], target: list[Version]) -> None:
        if not source:
            raise Error(f"There is nothing to {verb}.")
        old, version = self._lesson.compiled, source.pop()
        target.append(Version(old.data, self._lesson.step))
        self._show(CompiledLesson(old.definition, version.data, old), version.step)

    def _show(self, compiled: CompiledLesson, step: int) -> None:
        self.keep_draft(compiled)
        self._lesson.become(compiled, step)

    def save(self, path: Path, overwrite: bool = False) -> None:
        compiled = self._lesson.compiled
        if overwrite:
            write_text(path, compiled.text())
            self.file = OwnFile.as_it_is(path)
        else:
            self.file = write_unless_changed(path, compiled.text(), self.file)
        self.saved = compiled.data
        self.keep_draft(compiled)

    @property
    def path(self) -> Path:
        """Where it is saved, unless it is given another name."""
        return self.file.path if self.file else Path(f"{file_stem(self._lesson.title).lower() or 'lesson'}.toml")

    def namesake(self) -> Path | None:
        """A saved lesson of this game, in the file that this new one would be saved to."""
        with suppress(Error, OSError):
            if self.file is None and lesson_file.read(self.path)[0].name == self._lesson.compiled.definition.name:
                return self.path
        return None

    def is_own(self, path: Path) -> bool:
        return self.file is not None and self.file.is_at(path)

    def keep_draft(self, compiled: CompiledLesson, **being_typed: Any) -> None:
        """Changes that are still being typed go in the draft alone."""
        data = replace(compiled.data, **being_typed)
        if data == self.saved:
            self.draft.drop()
        elif self.keeps_draft:
            self.draft.keep(compiled, data, self.file)

    def resume(self, left: LeftDraft) -> None:
        """Take up the lesson in a draft, with its file."""
        self._take_up(CompiledLesson(*lesson_file.read(left.path)), left.file, None)
        if not self.draft.failure:
            left.path.unlink(missing_ok=True)

    def open_namesake(self) -> None:
        if (path := self.namesake()) is None:
            raise FileError(f"There is no longer a lesson of this game in {self.path.name}.")
        file = OwnFile.as_it_is(path)  # Before reading, so that a change in between counts as a change.
        compiled = CompiledLesson(*lesson_file.read(path))
        self._take_up(compiled, file, compiled.data)

    def _take_up(self, compiled: CompiledLesson, file: OwnFile | None, saved: LessonData | None) -> None:
        """What was here stays in its own draft, and out of Undo."""
        self.keep_draft(self._lesson.compiled)
        self.file, self.saved, self.draft = file, saved, Draft(compiled.definition.name)
        self.earlier, self.later = [], []
        self._show(compiled, len(compiled.data.steps) - 1)


def step_index(index: int, count: int, noun: str = "step") -> int:
    if not -count <= whole(f"A {noun}'s index", index) < count:
        raise Error(f"There is no {noun} {index}: they count from 0 to {count - 1}.")
    return index % count


def changed(step: StepData, fields: dict[str, Any]) -> StepData:
    """Checked as a file is, so that what can be set can also be saved and read again."""
    for name, value in fields.items():
        if name not in step.__struct_fields__:
            raise UnknownName(no_such("field of a step called", name, step.__struct_fields__))
        if name in ("play", "prelude", "highlight") and isinstance(value, str):
            fields = fields | {name: [line for line in value.splitlines() if line.strip()]}
        if isinstance(value, Task):
            fields = fields | {name: value.data}
    try:
        return to_record(
            msgspec.json.decode(msgspec.json.encode(asdict(step) | fields, enc_hook=str)), StepData, "The step"
        )
    except FileError as error:
        raise Error(str(error)) from None


def keeping_id(old: StepData, new: StepData) -> StepData:
    """An edited step, which keeps its id for as long as it keeps its exercise."""
    if new.id != old.id:
        return new
    if old.exercise is None or substance(new.exercise) != substance(old.exercise):
        return replace(new, id="")
    return new if step_id(new) == step_id(old) else replace(new, id=step_id(old))


def with_step_changed(steps: tuple[StepData, ...], index: int, fields: dict[str, Any]) -> tuple[StepData, ...]:
    return (*steps[:index], keeping_id(steps[index], changed(steps[index], fields)), *steps[index + 1 :])
