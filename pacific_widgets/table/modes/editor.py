"""A lesson as the teacher sees it: whatever is played on the board goes into the step on show."""

from collections.abc import Sequence
from html import escape
from random import SystemRandom
from typing import Any

from msgspec.structs import replace

from ...engine.actions import ROLL, Action
from ...engine.errors import Error
from ...engine.position import Position
from ...engine.umpire_orders import RESUME
from ...model.game import Game
from ...model.seat import Seat
from ...teaching.lesson import Lesson
from ...teaching.playthrough import as_orders
from .. import editor_forms, page_parts
from ..highlighter import Highlighter
from ..hints import Hints
from ..layers import Overlays
from ..lesson_forms import Drafts, LessonForms
from ..order_board import ORDERS, OrderBoard
from ..outbox import Outbox
from ..scenario_files import ScenarioFiles
from ..shell_view import Parts
from ..thinking import Thinker
from ..umpire_desk import UmpireDesk
from .lesson import Stepping

_RESHAPING = ("new_step", "delete_step", "start_here")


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
        self._highlighting = self._auto_roll = False
        self._tab = "Lesson"

    def follow(self) -> None:
        """The lesson has changed."""
        lesson = self._lesson
        self._forms.suggested = None
        if lesson.editing and not lesson.playing:
            lesson.editor.was_opened = True
            self._game.become(lesson.compiled.played.history(lesson.step), True)

    def _seat(self) -> Seat:
        """The teacher plays both sides, with no curtain."""
        game = self._game
        return game.seat(game.to_act) if game.to_act and game.history.setup.has_secrets else game.umpire

    @property
    def _board(self) -> OrderBoard | UmpireDesk:
        return self._desk if self._game.position.paused and self._game.definition.umpire else self._orders

    @property
    def _place(self) -> str:
        return f"step {self._lesson.step} of {len(self._lesson.compiled.data.steps)}"

    @property
    def _stage(self) -> str:
        return f"{self._board.stage}, {self._place}"

    def answerers(self) -> Sequence[object]:
        boards = (self._highlighter, self._board) if self._highlighting else (self._board,)
        return (
            self,
            *boards,
            self._desk,
            self._hints,
            self._forms,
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
        return None if self._highlighting else self._board.foresee(piece)

    def draw(self, live: bool) -> Parts:
        lesson, compiled, board = self._lesson, self._lesson.compiled, self._board
        self._thinker.report_failure()
        parts, hints = page_parts.BLANK | board.parts(live), self._hints.listing()
        if live:
            # The umpire's own changes are not played back, now or later.
            news = self._orders.news(summarised=False)
            parts |= news if board is self._orders else {}
        if self._highlighting:
            parts |= self._highlighter.parts()
        elif board is self._desk:
            self._tab = "Umpire"
        else:
            self._tab = "Play" if hints or ((tray := board.scene.tray) and tray.buttons) else "Lesson"
        return parts | {
            "mode": "editor",
            "stage": self._stage,
            "tab": self._tab,
            "notice": escape(lesson.editor.draft.failure),
            "highlighting": self._highlighting,
            "quiz": hints,
            "overlays": self._overlays.buttons(compiled.definition),
            "umpire": self._desk.tab(with_dice=False),
            "offer": self._drafts.offer(),
            "look": compiled.data.steps[lesson.step].look_at or self._orders.look,
            "latest": len(compiled.played.stops[lesson.step].records),
            "story": editor_forms.wording(compiled, lesson.step),
            "editor": editor_forms.tab(lesson, self._forms.suggested, self._highlighting, self._auto_roll)
            + self._drafts.listing(),
            "timeline": editor_forms.footer(lesson),
        }

    def _record(self, text: str) -> None:
        lesson, played = self._lesson, self._lesson.compiled.played
        if played.stops[lesson.step].refusal:
            raise Error("Mend the orders in the Lesson tab first.")
        position, order = self._game.position, Action.parse(text)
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
            lesson.editor.revise(0, True, prelude=prelude, steps=(first, *data.steps[1:]))
        else:
            lesson.change_step(lesson.step, play=(*so_far, given, *rolls))

    def do_highlight(self) -> None:
        self._highlighting = not self._highlighting

    def do_auto_roll(self, value: bool) -> None:
        self._auto_roll = value
        if value and self._game.position.wanted:
            self._record(ROLL)

    def do_new_step(self) -> None:
        self._highlighting = False
        self._lesson.add_step(f"Step {self._lesson.step + 2}", at=self._lesson.step + 1)


def _thrown(position: Position) -> Action:
    assert position.wanted is not None
    return Action.of(ROLL, *SystemRandom().choices(position.wanted.die.faces, k=position.wanted.count))
