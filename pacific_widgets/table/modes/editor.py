"""A lesson as the teacher sees it: whatever is played on the board goes into the step on show."""

from collections.abc import Sequence
from html import escape
from random import SystemRandom
from typing import Any

from msgspec.structs import replace

from ...engine.actions import ROLL, Action
from ...engine.errors import Error
from ...engine.position import Position
from ...engine.umpire_orders import PAUSE, RESUME
from ...model.game import Game
from ...model.seat import Seat
from ...teaching.lesson import Lesson
from ...teaching.playthrough import as_orders
from .. import editor_forms, page_parts, task_tab
from ..highlighter import Highlighter, Tool
from ..hints import Hints
from ..layers import Overlays
from ..lesson_forms import Drafts, LessonForms
from ..order_board import ORDERS, OrderBoard
from ..outbox import Outbox
from ..scenario_files import ScenarioFiles
from ..shell_view import Parts
from ..task_forms import TaskForms, WrongTry
from ..thinker import Thinker
from ..umpire_desk import UmpireDesk
from .lesson import Stepping

_RESHAPING = ("new_step", "delete_step", "start_here", "board", "goal", "drop", "keep_wrong", "remove_task", "picture")


class EditorMode:
    def __init__(self, lesson: Lesson, overlays: Overlays, outbox: Outbox) -> None:
        self._lesson, self._overlays = lesson, overlays
        game = self._game = Game(lesson.compiled.played.history(lesson.step))  # It follows the step on show.
        self._forms, self._drafts = LessonForms(lesson, outbox), Drafts(lesson)
        self._scenarios = ScenarioFiles(lambda: game, outbox)
        self._thinker = Thinker(game, outbox)
        self._hints = Hints(game, self._seat, self._thinker)
        self._highlighter = Highlighter(lesson, game, overlays)
        self._orders = OrderBoard(game, self._seat, self._record, (overlays, self._hints, self._highlighter))
        self._desk = UmpireDesk(game, self._record, (overlays, self._highlighter))
        self._tasks = TaskForms(lesson)
        self._wrong: tuple[WrongTry, OrderBoard] | None = None
        self._auto_roll = False
        self._home = ""  # The tab that a tool was taken up from, until play goes on.

    def follow(self) -> None:
        """The lesson has changed."""
        lesson = self._lesson
        self._forms.suggested, self._tasks.offered, self._wrong = None, [], None
        self._highlighter.follow()
        if lesson.editing and not lesson.playing:
            lesson.editor.was_opened = True
            orders = 0 if self._is_setting_up else None
            self._game.become(lesson.compiled.played.history(lesson.step, orders), True)

    @property
    def _is_setting_up(self) -> bool:
        """The umpire has stopped play in the step's prelude, so that is where orders go."""
        lesson, played = self._lesson, self._lesson.compiled.played
        return bool(played.data.steps[lesson.step].prelude and played.preludes[lesson.step].position.paused)

    def _seat(self) -> Seat:
        """The teacher plays both sides, with no curtain."""
        game = self._game
        return game.seat(game.to_act) if game.to_act and game.history.setup.has_secrets else game.umpire

    @property
    def _board(self) -> OrderBoard | UmpireDesk:
        if self._wrong:
            return self._wrong[1]
        return self._desk if self._game.position.paused and self._game.definition.umpire else self._orders

    @property
    def _place(self) -> str:
        return f"step {self._lesson.step} of {len(self._lesson.compiled.data.steps)}"

    @property
    def _stage(self) -> str:
        return f"{'wrong ' if self._wrong else ''}{self._board.stage}, {self._place}"

    def answerers(self) -> Sequence[object]:
        boards = (self._highlighter, self._board) if self._highlighter.tool else (self._board,)
        return (
            self,
            *boards,
            self._desk,
            self._hints,
            self._forms,
            self._tasks,
            self._drafts,
            self._scenarios,
            Stepping(self._lesson),
        )

    def admits(self, request: dict[str, Any]) -> bool:
        return self._thinker.admits(request)

    def is_stale(self, request: str, stage: object) -> bool:
        if request in _RESHAPING:
            return not str(stage).endswith(self._place)
        return request in ORDERS and stage != self._stage

    def foresee(self, piece: str | None) -> Parts | None:
        return None if self._highlighter.tool else self._board.foresee(piece)

    def _tab(self, hints: str) -> str:
        board = self._board
        if self._wrong or hints:
            return "Play"
        if isinstance(board, UmpireDesk):
            return "Umpire"
        return self._home or ("Play" if (tray := board.scene.tray) and tray.buttons else "Lesson")

    def _problems(self) -> list[str]:
        """With what the tasks' trials found, but with no new trial, which would hold up every keystroke."""
        compiled = self._lesson.compiled
        if self._is_setting_up:
            return []
        # A question that is being written says beside its boxes what it still lacks.
        writing = self._lesson.step if editor_forms.has_own_question(compiled, self._lesson.step) else None
        found = (
            compiled.problem(index, with_exercise=index != writing) or self._tasks.checks.found(index)
            for index in range(len(compiled.data.steps))
        )
        return [problem for problem in found if problem]

    def draw(self, live: bool) -> Parts:
        lesson, compiled, board = self._lesson, self._lesson.compiled, self._board
        index, tool, tasks = lesson.step, self._highlighter.tool, self._tasks
        self._thinker.report_failure()
        parts, hints = page_parts.BLANK | board.parts(live), self._hints.listing()
        if live:
            # The umpire's own changes are not played back, now or later.
            news = self._orders.news(summarised=False)
            parts |= news if board is self._orders else {}
        if tool:
            parts |= self._highlighter.parts()
        checks = [tasks.checks.found(nth) for nth, step in enumerate(compiled.data.steps) if step.task]
        return parts | {
            "mode": "editor",
            "stage": self._stage,
            "tab": self._tab(hints),
            "notice": escape(lesson.editor.draft.failure),
            "highlighting": tool is not None,
            "quiz": task_tab.wrong_order_form(self._wrong[0].label) if self._wrong else hints,
            "overlays": self._overlays.buttons(compiled.definition),
            "umpire": "" if self._wrong else self._desk.tab(with_dice=False),
            "offer": self._drafts.offer(),
            "look": compiled.data.steps[index].look_at or self._orders.look,
            "latest": len(compiled.played.stops[index].records),
            "story": "" if self._wrong else editor_forms.wording(compiled, index),
            "editor": editor_forms.tab(lesson, self._problems(), checks, self._forms.suggested, tool, self._auto_roll)
            + self._drafts.listing(),
            "tasking": task_tab.tab(compiled, index, tasks.offered, tasks.adding, tasks.checks.found(index), tool),
            "timeline": editor_forms.footer(lesson),
        }

    def _record(self, text: str) -> None:
        lesson, played, index = self._lesson, self._lesson.compiled.played, self._lesson.step
        position, order, step = self._game.position, Action.parse(text), played.data.steps[index]
        self._home = ""
        if self._is_setting_up:
            played.referee.act(position, order)
            lesson.change_step(index, prelude=(*step.prelude, order))
            return
        if order == PAUSE and step.task:  # The umpire has no place in a solution.
            self.do_set_up()
            return
        if played.stops[index].refusal:
            raise Error("Mend the orders in the Lesson tab first.")
        given = _thrown(position) if order == ROLL and position.wanted else order
        position, rolls = played.referee.act(position, given).position, list[Action]()
        while self._auto_roll and position.wanted:
            rolls.append(_thrown(position))
            position = played.referee.act(position, rolls[-1]).position
        so_far = (*as_orders(step.play), str(given))
        # The learner is shown a new board's position, and not how it was set up.
        if order == RESUME and (step.board or (index == 0 and step.prelude)):
            lesson.change_step(index, prelude=(*step.prelude, *so_far), play=rolls)
        elif order == RESUME and index == 0:
            first, data = replace(step, play=tuple(map(str, rolls))), played.data
            lesson.editor.revise(0, True, prelude=(*data.prelude, *so_far), steps=(first, *data.steps[1:]))
        else:
            lesson.change_step(index, play=(*so_far, *rolls))

    def do_set_up(self) -> None:
        played, index = self._lesson.compiled.played, self._lesson.step
        if played.preludes[index].refusal:
            raise Error("Mend the orders that come before this step first.")
        if not self._is_setting_up:
            played.referee.act(played.preludes[index].position, PAUSE)
            self._highlighter.take(None)
            self._lesson.change_step(index, prelude=(*played.data.steps[index].prelude, PAUSE))

    def _take(self, tool: Tool) -> None:
        self._wrong, self._home = None, "Task" if tool.for_task else "Lesson"
        self._highlighter.take(tool)

    def do_highlight(self, for_task: bool = False) -> None:
        self._take(Tool(False, for_task))

    def do_arrows(self, for_task: bool = False) -> None:
        self._take(Tool(True, for_task))

    def do_clear_marks(self, for_task: bool) -> None:
        self._highlighter.clear(for_task)

    def do_play_wrong(self) -> None:
        compiled, index = self._lesson.compiled, self._lesson.step
        if (task := compiled.task(index)) is None:
            raise Error(compiled.problem(index) or "This step has no task.")
        tried = WrongTry(task)
        game = tried.game
        board = OrderBoard(
            game, lambda: game.seat(task.side), tried.give, (self._overlays,), is_closed=lambda: tried.is_over
        )
        self._highlighter.take(None)
        self._wrong, self._home = (tried, board), "Task"

    def do_cancel_wrong(self) -> None:
        self._wrong = None

    def do_keep_wrong(self, says: str) -> None:
        if self._wrong:
            self._tasks.keep_wrong(self._wrong[0], says)

    def do_word(self, name: str, value: str, about: str) -> None:
        self._forms.do_word(name, value, about)
        if name in ("advanced", "task.within"):
            self._tasks.checks.run(int(about))

    def do_edit(self, value: bool) -> None:
        self._highlighter.take(None)
        self._home = "Task" if self._lesson.compiled.data.steps[self._lesson.step].task else "Lesson"
        self._lesson.editing = value

    def do_auto_roll(self, value: bool) -> None:
        self._auto_roll = value
        if value and self._game.position.wanted and not self._game.position.paused:
            self._record(ROLL)

    def do_new_step(self) -> None:
        self._highlighter.take(None)
        self._home = ""
        self._lesson.add_step(f"Step {self._lesson.step + 2}", at=self._lesson.step + 1)


def _thrown(position: Position) -> Action:
    assert position.wanted is not None
    return Action.of(ROLL, *SystemRandom().choices(position.wanted.die.faces, k=position.wanted.count))
