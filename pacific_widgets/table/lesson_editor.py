"""The teacher's view of a lesson: whatever is played on the board goes into the step on show."""

from html import escape
from random import SystemRandom
from typing import Any

from msgspec.structs import replace

from ..engine.actions import ROLL, Action
from ..engine.errors import Error, FileError
from ..engine.geometry import contains
from ..engine.position import Position
from ..engine.umpire_orders import RESUME
from ..files.text import as_path, file_stem
from ..model.game import Game
from ..model.seat import Seat
from ..scene.scene import Scene
from ..teaching import step_scene
from ..teaching.compiled_lesson import CompiledLesson
from ..teaching.drafts import LeftDraft
from ..teaching.editor import step_index, with_step_changed
from ..teaching.exercises import landmarks
from ..teaching.lesson import Lesson
from ..teaching.lesson_data import Among
from ..teaching.playthrough import as_orders
from ..teaching.suggested_exercises import Suggestion, suggestions
from . import controls, editor_forms
from .coached_table import CoachedTable
from .lesson_table import LessonTable
from .shell_view import file_name

_RESHAPING = ("new_step", "delete_step", "start_here")


class LessonEditor(LessonTable):
    """While the lesson is not being edited, this is the learner's table."""

    def __init__(self, lesson: Lesson) -> None:
        self._recording = Game(lesson.compiled.played.history(lesson.step))
        self._offered: list[Suggestion] | None = None
        self._highlighting = self._auto_roll = False
        self._tab = "Lesson"
        self._editor = lesson.editor
        self._editor.keeps_draft = True
        self._left_drafts = self._editor.draft.others()
        self._opened_as: CompiledLesson | None = lesson.compiled  # A draft is offered until this is edited.
        super().__init__(lesson)

    @property
    def _editing(self) -> bool:
        return bool(self._lesson.editing and not self._lesson.playing)

    def _follow(self) -> None:
        lesson = self._lesson
        self._offered = None
        if self._editing:
            self._editor.was_opened = True
            self._recording.become(lesson.compiled.played.history(lesson.step), True)
            if getattr(self, "game", None) is not self._recording:
                self.show(self._recording, autosaved=False)
        super()._follow()

    @property
    def seat(self) -> Seat | None:
        game = self.game
        if self._editing and game.to_act and not self._umpiring and game.history.setup.has_secrets:
            return game.seat(game.to_act)
        return super().seat

    @property
    def scene(self) -> Scene:
        if not self._editing:
            return super().scene
        played, scene = self._lesson.compiled.played, super().scene
        if self._highlighting:
            hint = "Click pieces or places to highlight them, and again to clear them."
            scene = replace(self.game.umpire.still(), hint=hint)
        return step_scene.highlighted(scene, played, self.game.position.state, self._lesson.step)

    @property
    def _place(self) -> str:
        return f"step {self._lesson.step} of {len(self._lesson.compiled.data.steps)}"

    @property
    def stage(self) -> str:
        return f"{super().stage}, {self._place}" if self._editing else super().stage

    def is_stale(self, request: str, stage: object) -> bool:
        if not self._editing:
            return super().is_stale(request, stage)
        if request in _RESHAPING:
            return not str(stage).endswith(self._place)
        return CoachedTable.is_stale(self, request, stage)

    def draw(self, live: bool) -> dict[str, Any]:
        return (self._editor_parts(live) if self._editing else super().draw(live)) | {"teaching": True}

    def _editor_parts(self, live: bool) -> dict[str, Any]:
        lesson, compiled = self._lesson, self._lesson.compiled
        parts, tray = CoachedTable.draw(self, live), self.scene.tray
        if not self._highlighting:
            usual = "Play" if parts["quiz"] or (tray and tray.buttons) else "Lesson"
            self._tab = "Umpire" if self._umpiring else usual
        return parts | {
            "mode": "editor",
            "tab": self._tab,
            "notice": escape(self._editor.draft.failure),
            "highlighting": self._highlighting,
            "epoch": "",
            "offer": editor_forms.draft_offer(self._left_drafts, lesson) if compiled is self._opened_as else "",
            "look": compiled.data.steps[lesson.step].look_at or parts["look"],
            "latest": len(compiled.played.stops[lesson.step].records),
            "story": editor_forms.wording(compiled, lesson.step),
            "editor": editor_forms.tab(lesson, self._offered, self._highlighting, self._auto_roll)
            + editor_forms.draft_list(self._left_drafts),
            "timeline": editor_forms.footer(lesson),
        }

    def _umpire_parts(self, live: bool) -> dict[str, Any]:
        return {"umpire": self._desk.tab(with_dice=False)} if self._editing else super()._umpire_parts(live)

    def do_dismiss(self) -> None:
        super().do_dismiss()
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

    def do_order(self, text: str) -> None:
        if not self._editing:
            return super().do_order(text)
        lesson, played = self._lesson, self._lesson.compiled.played
        if played.stops[lesson.step].refusal:
            raise Error("Mend the orders in the Lesson tab first.")
        position, order = self.game.position, Action.parse(text)
        given = _thrown(position) if order == ROLL and position.wanted else order
        position, rolls = played.referee.act(position, given).position, list[Action]()
        while self._auto_roll and position.wanted:
            rolls.append(_thrown(position))
            position = played.referee.act(position, rolls[-1]).position
        data = lesson.compiled.data
        so_far = as_orders(data.steps[lesson.step].play)
        if order == RESUME and lesson.step == 0:  # The learner is shown the position, and not how it was set up.
            first = replace(data.steps[0], play=tuple(map(str, rolls)))
            prelude = (*data.prelude, *so_far, str(given))
            return self._editor.revise(0, True, prelude=prelude, steps=(first, *data.steps[1:]))
        return lesson.change_step(lesson.step, play=(*so_far, given, *rolls))

    def give_decree(self, order: str) -> None:
        if self._editing:
            self.do_order(order)
        else:
            super().give_decree(order)

    def do_select(self, piece: str | None) -> None:
        if self._editing:
            CoachedTable.do_select(self, piece)
        else:
            super().do_select(piece)

    def do_click(self, x: float, y: float) -> None:
        if not self._editing:
            return super().do_click(x, y)
        if not self._highlighting:
            return CoachedTable.do_click(self, x, y)
        lesson = self._lesson
        words = list(lesson.compiled.data.steps[lesson.step].highlight)
        definition, state = lesson.compiled.definition, self.game.position.state
        bottom_up = landmarks(definition, state, Among.PLACES) + landmarks(definition, state, Among.PIECES)
        under = [each for each in bottom_up if contains(each.outline, (x, y))]
        # A piece that is drawn as its whole territory is highlighted as the territory, which outlasts it.
        here = [each.word for each in under if each.outline == under[-1].outline] if under else []
        kept = [word for word in words if word not in here]
        return lesson.change_step(lesson.step, highlight=words + here[:1] if kept == words else kept)

    def do_highlight(self) -> None:
        self._highlighting = not self._highlighting

    def do_auto_roll(self, value: bool) -> None:
        self._auto_roll = value
        if value and self.game.position.wanted:
            self.do_order(ROLL)

    def do_keep_view(self, box: list[float]) -> None:
        self._lesson.change_step(self._lesson.step, look_at=[round(edge, 2) for edge in box])
        self.confirm("This step will open as you see it now.")

    def _worded(self, name: str, value: str, index: int) -> dict[str, Any]:
        """The change to a step that a field's text stands for."""
        steps = self._lesson.compiled.data.steps
        exercise = steps[step_index(index, len(steps))].exercise
        if name != "question":
            return {name: value}
        return {"exercise": exercise and replace(exercise, question=value)}

    def do_word(self, name: str, value: str, about: str) -> None:
        lesson, index, showing = self._lesson, int(about), self._lesson.step
        lesson.change_step(index, **self._worded(name, value, index))
        lesson.step = showing

    def do_describe(self, name: str, value: str, about: str = "") -> None:
        self._lesson.change(**{name: value})

    def do_typing(self, request: str, name: str, value: str, about: str) -> None:
        compiled = self._lesson.compiled
        if request == "describe":
            self._editor.keep_draft(compiled, **{name: value.strip()[:200]})
        else:
            fields = self._worded(name, value, int(about))
            self._editor.keep_draft(compiled, steps=with_step_changed(compiled.data.steps, int(about), fields))

    def do_new_step(self) -> None:
        self._highlighting = False
        self._lesson.add_step(f"Step {self._lesson.step + 2}", at=self._lesson.step + 1)

    def do_delete_step(self) -> None:
        self._lesson.delete_step(self._lesson.step)

    def do_start_here(self) -> None:
        data, index = self._lesson.compiled.data, self._lesson.step
        unseen = (order for step in data.steps[:index] for order in as_orders(step.play))
        self._editor.revise(0, prelude=(*data.prelude, *unseen), steps=data.steps[index:])

    def do_accept(self) -> None:
        self._lesson.accept_results()

    def do_suggest(self) -> None:
        self._offered = list(suggestions(self._lesson.compiled.played, self._lesson.step))

    def do_exercise(self, value: str) -> None:
        if value and not self._offered:
            raise Error("The lesson has changed since that was offered. Press Add an exercise again.")
        exercise = self._offered[int(value)].exercise if value and self._offered else None
        self._lesson.change_step(self._lesson.step, exercise=exercise)

    def do_edit(self, value: bool) -> None:
        self._lesson.editing = value

    def do_undo(self) -> None:
        return self._editor.undo() if self._editing else super().do_undo()

    def do_redo(self) -> None:
        return self._editor.redo() if self._editing else super().do_redo()

    def do_set_options(self, **fields: str) -> None:
        if not self._editing:
            return super().do_set_options(**fields)
        self._editor.revise(self._lesson.step, options=controls.options_from(self._lesson.compiled.setup, fields))
        return self.confirm("The whole lesson now uses these.")

    def do_save_lesson(self, name: str) -> None:
        if not self._editor.is_own(path := as_path(name.strip())):
            path = as_path(file_name(name, ".toml"))
        self._editor.save(path)
        self.confirm(f"Saved as {path}.")

    def do_download_lesson(self, name: str) -> None:
        self.download(as_path(file_name(name, ".toml")).name, self._lesson.compiled.text())

    def do_download_page(self) -> None:
        self.download(f"{file_stem(self._lesson.title).lower() or 'lesson'}.html", self._lesson.page_html())


def _thrown(position: Position) -> Action:
    assert position.wanted is not None
    return Action.of(ROLL, *SystemRandom().choices(position.wanted.die.faces, k=position.wanted.count))
