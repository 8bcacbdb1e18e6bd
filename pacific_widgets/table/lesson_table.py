"""A lesson on the live board. Taking over turns the same view into a playable table."""

from html import escape
from typing import Any

from msgspec.structs import replace

from ..engine.geometry import contains
from ..model.autosave import unfinished
from ..model.game import Game
from ..scene.art import PICKED
from ..scene.scene import Scene, Spot, ringed
from ..teaching import step_scene
from ..teaching.lesson import Lesson
from ..teaching.progress import Asked
from ..teaching.question import Question
from . import controls, page_parts, quiz
from .coached_table import CoachedTable
from .handing_in import SIGNATURE, HandingIn
from .markup import button
from .playback import Playback
from .shell_view import watch

_STEPPING = ("next", "back", "step", "take_over", "resume", "dismiss", "select", "edit")
_HANDING_IN = ("hand_in", "claim", "cancel_claim", "same_learner", "other_learner", "next_learner")
_ANSWERING = ("pick", "check", "click")


class LessonTable(HandingIn, CoachedTable):
    def __init__(self, lesson: Lesson) -> None:
        super().__init__()
        self._lesson = lesson
        self._overlay: str | None = None  # It stays on from step to step.
        self._steps_shown = Playback()
        self._picks: set[str] = set()
        self._picks_are_for: Question | None = None
        self._gradebook = lesson.gradebook
        self._look_for_unfinished()
        self._follow()
        watch(lesson, ["step", "playing", "revision", "editing"], self._follow)

    def _look_for_unfinished(self) -> None:
        setup = self._lesson.compiled.setup
        games = unfinished(setup.definition)
        self._unfinished = [each for each in games if each.summary.scenario == setup.scenario_name]
        self._offer = controls.resume_offer(self._unfinished)

    def _follow(self) -> None:
        self.do_cancel_claim()
        if self._lesson.playing and self._lesson.playing is not getattr(self, "game", None):
            self.show(self._lesson.playing)
        self.changed()

    @property
    def _picked(self) -> set[str]:
        if self._picks_are_for is not self._lesson.question:
            mark = self._lesson.marks.get(self._lesson.step)
            self._picks_are_for, self._picks = self._lesson.question, set(mark.picked if mark else ())
        return self._picks

    def is_stale(self, request: str, stage: object) -> bool:
        if self._lesson.playing:
            return request == "take_over" or super().is_stale(request, stage)
        if request in _ANSWERING:
            return stage != f"step {self._lesson.step}"
        return request not in (*_STEPPING, *_HANDING_IN)

    def _lesson_scene(self) -> Scene:
        lesson, question = self._lesson, self._lesson.question
        clicking = bool(question and question.several)
        scene = step_scene.scene(lesson.compiled.played, lesson.step, self._overlay, clicking)
        if not (question and clicking):
            return scene
        outlines = (outline for each in question.choices if each.word in self._picked for outline in each.outlines)
        if len(question.choices) > quiz.MOST_LISTED:
            return ringed(scene, outlines, PICKED)
        handles = (Spot(outline, each.label) for each in question.choices for outline in each.outlines)
        return ringed(replace(scene, spots=(*handles, *scene.spots)), outlines, PICKED)

    def draw(self, live: bool) -> dict[str, Any]:
        lesson = self._lesson
        if lesson.playing:
            parts = super().draw(live)
            return parts | {"timeline": button("Back to the lesson", {"do": "return"}) + parts["timeline"]}
        compiled, index, question = lesson.compiled, lesson.step, lesson.question
        game, step = Game(compiled.played.history(index)), compiled.data.steps[index]
        viewer, mark, scene = compiled.played.viewer, lesson.marks.get(index), self._lesson_scene()
        if not (problem := compiled.problem(index)) and compiled.played.stops[index].refusal:
            problem = "An earlier step cannot be played."
        return {
            **page_parts.BLANK,
            **page_parts.scene_parts(scene, compiled.definition),
            "mode": "lesson",
            "stage": f"step {index}",
            "tab": "Play",
            "look": scene.look,
            "offer": self._offer,
            "latest": len(compiled.played.stops[index].records),
            "notice": escape(problem or lesson.gradebook.failure),
            "status": f"Step {index + 1} of {len(compiled.data.steps)}",
            "prompt": escape(step.title),
            "story": quiz.story(step),
            "quiz": self._doubt or self._quiz(),
            "timeline": self._footer(game, waiting=bool(question and not mark), live=live),
            "log": page_parts.log_part(game, viewer, live),
            **(self._steps_shown.parts(game.history, viewer, False) if live and scene.tokens else {}),
        }

    def _quiz(self) -> str:
        lesson = self._lesson
        if (question := lesson.question) is None:
            return ""
        mark = lesson.marks.get(lesson.step)
        verdict = quiz.verdict(question, mark, lesson.compiled.definition) if mark else ""
        return quiz.asked(question, self._picked) + verdict

    def _footer(self, game: Game, waiting: bool, live: bool) -> str:
        lesson = self._lesson
        steps = lesson.compiled.data.steps
        if lesson.editor.was_opened:
            last = button("Back to editing", {"do": "edit", "value": True})
        else:
            last = SIGNATURE if live and any(step.exercise for step in steps) else ""
        return (
            button("Back", {"do": "back"}, enabled=lesson.step > 0)
            + button("Next", {"do": "next"}, "" if waiting else "primary", enabled=lesson.step < len(steps) - 1)
            + controls.slider("Lesson step", "step", 0, lesson.step, len(steps) - 1)
            + f'<form data-do="take_over">{controls.choice("opponent", "", controls.opponents(game), None)}'
            + "<button>Take over from here</button></form>"
            + last
        )

    def do_select(self, piece: str | None) -> None:
        if self._lesson.playing:
            super().do_select(piece)
        else:
            self._overlay = piece

    def do_click(self, x: float, y: float) -> None:
        if self._lesson.playing:
            super().do_click(x, y)
        elif (question := self._lesson.question) and question.several:
            under = [each.word for each in question.choices if any(contains(part, (x, y)) for part in each.outlines)]
            if under:
                self.do_pick(under[-1])

    def do_pick(self, word: str) -> None:
        question, picked = self._lesson.question, self._picked
        if question and question.several:
            picked ^= {word}
            self._lesson.marks.pop(self._lesson.step, None)
        else:
            self._picks = {word}
            self.do_check()

    def do_check(self) -> None:
        self._lesson.answer(*sorted(self._picked))

    def _questions_set(self) -> tuple[Asked, ...]:
        return self._lesson.compiled.entries

    def do_next_learner(self) -> None:
        self._picks_are_for = None
        self._lesson.next_learner()

    def do_next(self) -> None:
        self._lesson.next()

    def do_back(self) -> None:
        self._lesson.back()

    def do_step(self, value: int | str) -> None:
        self._lesson.step = int(value)

    def do_take_over(self, opponent: str) -> None:
        self._lesson.take_over(opponent or None)

    def do_return(self) -> None:
        self._lesson.hand_back()
        self._look_for_unfinished()

    def do_resume(self, file: str) -> None:
        if not self._lesson.playing:
            self._lesson.take_over()
            self._look_for_unfinished()
        super().do_resume(file)
