"""Answers the editor's forms: a lesson's words, steps, exercises, drafts and files."""

from base64 import b64decode
from contextlib import suppress
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from ..engine.errors import Error, FileError, look_up
from ..files.text import as_path, file_stem
from ..model.scenarios import find_scenario
from ..teaching import boards
from ..teaching.compiled_lesson import CompiledLesson
from ..teaching.drafts import LeftDraft
from ..teaching.editor import step_index, with_step_changed
from ..teaching.lesson import Lesson
from ..teaching.lesson_data import Exercise, ExerciseKind, OwnAnswer
from ..teaching.playthrough import as_orders
from ..teaching.suggested_exercises import Suggestion, suggestions
from . import controls, editor_forms
from .outbox import Outbox
from .scenario_files import file_name
from .setup_files import Upload
from .step_wording import worded


class Drafts:
    """Earlier work: the drafts that other editors have left unsaved, and a saved lesson of this one's name."""

    def __init__(self, lesson: Lesson) -> None:
        self._lesson, self._editor = lesson, lesson.editor
        self._editor.keeps_draft = True
        self._left_drafts = self._editor.draft.others()
        self._namesake = self._editor.namesake()
        self._opened_as: CompiledLesson | None = lesson.compiled  # A draft is offered until this is edited.

    @property
    def _saved(self) -> Path | None:
        return self._namesake if self._editor.file is None and self._namesake == self._editor.path else None

    def offer(self) -> str:
        if self._lesson.compiled is not self._opened_as:
            return ""
        own = self._editor.file
        draft = editor_forms.draft_offer(self._left_drafts, own.path if own else self._saved)
        return draft or editor_forms.saved_offer(self._saved)

    def listing(self) -> str:
        return editor_forms.saved_listing(self._saved) + editor_forms.draft_list(self._left_drafts)

    def do_open_saved(self) -> None:
        self._editor.open_namesake()
        self._left_drafts = self._editor.draft.others()

    def do_dismiss(self) -> None:
        self._opened_as = None

    def _left_draft(self, file: str) -> LeftDraft:
        self._left_drafts = self._editor.draft.others()
        for each in self._left_drafts:
            if each.path.name == file:
                return each
        raise FileError("That draft has since been saved, discarded or taken up by another editor.")

    def do_resume_draft(self, file: str) -> None:
        self._editor.resume(self._left_draft(file))
        self._left_drafts = self._editor.draft.others()

    def do_discard_draft(self, file: str) -> None:
        self._left_draft(file).set_aside()
        self._left_drafts = self._editor.draft.others()


class LessonForms:
    def __init__(self, lesson: Lesson, outbox: Outbox) -> None:
        self._lesson, self._editor, self._outbox = lesson, lesson.editor, outbox
        self.suggested: list[Suggestion] | None = None
        self._upload = Upload()

    def do_keep_view(self, box: list[float]) -> None:
        self._lesson.change_step(self._lesson.step, look_at=[round(edge, 2) for edge in box])
        self._outbox.confirm("This step will open as you see it now.")

    def _worded(self, name: str, value: str, index: int) -> dict[str, Any]:
        steps = self._lesson.compiled.data.steps
        return worded(steps[step_index(index, len(steps))], name, value)

    def do_word(self, name: str, value: str, about: str) -> None:
        lesson, index, showing = self._lesson, int(about), self._lesson.step
        lesson.change_step(index, **self._worded(name, value, index))
        lesson.step = showing

    def do_describe(self, name: str, value: str, about: str = "") -> None:
        self._lesson.change(**{name: value})

    def do_typing(self, request: str, name: str, value: str, about: str) -> None:
        compiled = self._lesson.compiled
        if request == "describe":
            self._editor.keep_draft(compiled, **{name: value.strip()[: 2000 if name == "summary" else 200]})
        else:
            with suppress(Error):  # Half of a number, or of some TOML.
                fields = self._worded(name, value, int(about))
                self._editor.keep_draft(compiled, steps=with_step_changed(compiled.data.steps, int(about), fields))

    def do_delete_step(self) -> None:
        self._lesson.delete_step(self._lesson.step)

    def do_start_here(self) -> None:
        compiled, index = self._lesson.compiled, self._lesson.step
        start, (first, *rest) = boards.start_of(compiled.played, index), compiled.data.steps[index:]
        if start.board:
            self._editor.revise(0, steps=(replace(first, board=start.board, prelude=start.prelude), *rest))
        else:
            self._editor.revise(0, prelude=start.prelude, steps=(replace(first, prelude=()), *rest))

    def do_board(self, value: str) -> None:
        """What was played in the step goes, since it belongs to the board that it was played on."""
        lesson, played, index = self._lesson, self._lesson.compiled.played, self._lesson.step
        kind, _, scenario = value.partition(" ")
        afresh: dict[str, Any] = {"play": (), "highlight": (), "arrows": (), "look_at": None}
        if kind == "here":
            if played.stops[index].refusal:
                raise Error("Mend the orders in the Lesson tab first.")
            start = boards.start_of(played, index)
            prelude = (*start.prelude, *as_orders(played.data.steps[index].play))
            lesson.change_step(index, board=start.board or boards.own_board(played), prelude=prelude, play=())
        elif kind == "same" and index:
            start = boards.start_of(played, index - 1)
            lesson.change_step(index, board=start.board or boards.own_board(played), prelude=start.prelude, **afresh)
        elif kind == "scenario":
            definition = played.definition
            board = find_scenario(definition, look_up("scenario", scenario, definition.scenarios))
            lesson.change_step(index, board=board, prelude=(), **afresh)
        elif kind == "own" and scenario in played.data.boards:
            lesson.change_step(index, board=scenario, prelude=(), **afresh)
        elif kind == "on":
            lesson.change_step(index, board="", prelude=(), **afresh)

    def do_own_question(self) -> None:
        blank = Exercise(ExerciseKind.CHOICE, answers=(OwnAnswer(right=True), OwnAnswer(), OwnAnswer()))
        self._lesson.change_step(self._lesson.step, exercise=blank)

    def do_add_answer(self) -> None:
        if exercise := self._lesson.compiled.data.steps[self._lesson.step].exercise:
            more = replace(exercise, answers=(*exercise.answers, OwnAnswer()))
            self._lesson.change_step(self._lesson.step, exercise=more)

    def do_picture(
        self, name: str, data: str, description: str, place: str, start: int = 0, more: bool = False
    ) -> None:
        self._upload.add(name, start, b64decode(data))
        if more:
            self._outbox.confirm(f"Loading {name}…")
            return
        self._editor.add_picture(self._lesson.step, name, self._upload.take(), description, place == "brief")
        self._outbox.confirm(f"{name} is in the lesson. Preview shows it.")

    def do_remove_picture(self, name: str) -> None:
        if name in self._lesson.compiled.data.pictures:
            self._editor.remove_picture(name)

    def do_accept(self) -> None:
        self._lesson.accept_results()

    def do_suggest(self) -> None:
        self.suggested = list(suggestions(self._lesson.compiled.played, self._lesson.step))

    def do_exercise(self, value: str) -> None:
        if value and not self.suggested:
            raise Error("The lesson has changed since that was offered. Press Add an exercise again.")
        exercise = self.suggested[int(value)].exercise if value and self.suggested else None
        self._lesson.change_step(self._lesson.step, exercise=exercise)

    def do_undo(self) -> None:
        self._editor.undo()

    def do_redo(self) -> None:
        self._editor.redo()

    def do_set_options(self, **fields: str) -> None:
        played, index = self._lesson.compiled.played, self._lesson.step
        options = controls.options_from(played.board(index).setup, fields)
        if name := played.data.steps[played.first_on_board(index)].board:
            board = replace(played.data.boards[name], options=options)
            self._editor.revise(index, boards={**played.data.boards, name: board})
        else:
            self._editor.revise(index, options=options)
        has_boards = any(step.board for step in played.data.steps)
        self._outbox.confirm(f"{'Every step on this board' if has_boards else 'The whole lesson'} now uses these.")

    def do_save_lesson(self, name: str) -> None:
        if not self._editor.is_own(path := as_path(name.strip())):
            path = as_path(file_name(name, ".toml"))
        if path == self._editor.namesake():
            raise FileError(
                f"There is already a file called {path.name}. Give another name, or open it from the Lesson tab."
            )
        self._editor.save(path)
        self._outbox.confirm(f"Saved as {path}.")

    def do_download_lesson(self) -> None:
        self._outbox.download(self._editor.path.name, self._lesson.compiled.text())

    def do_download_page(self) -> None:
        self._outbox.download(f"{file_stem(self._lesson.title).lower() or 'lesson'}.html", self._lesson.page_html())
