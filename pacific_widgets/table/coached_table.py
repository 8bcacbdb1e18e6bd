"""The table with a coach: hints, an opponent that thinks without holding the page up, and the post-mortem."""

from collections.abc import Callable, Sequence
from threading import current_thread
from typing import Any

from ..engine.errors import Error, IllegalAction
from ..model.computer import begin
from ..model.hints import Hint
from ..model.lines import Record
from ..model.players import EASY, NORMAL
from ..model.post_mortem import PostMortem
from ..model.seat import Seat
from ..model.setup import Setup
from ..scene.scene import Scene
from . import coaching_parts
from .markup import button
from .shell_view import notice_of
from .table import ORDERS, Table
from .thinking import Thinking

HINTS = 3


class CoachedTable(Table):
    _thinking: Thinking | None = None
    _hints: tuple[object, Sequence[Hint] | None] = None, None  # With the moment that they are for. None while sought.
    _review: tuple[PostMortem, int, int] | None = None  # With the moment on show, and the revision.

    @property
    def _moment(self) -> object:
        return self.game.history.here

    @property
    def _replying(self) -> bool:
        return bool(self._thinking and self._thinking.busy and self._thinking.so_far)

    def _think(self, job: Callable[[Thinking], None]) -> Thinking:
        """Returns once the job is done, or has begun to think."""
        thinking = self._thinking = Thinking(job, self.redraw)
        thinking.start()
        thinking.under_way.wait()
        return thinking

    def handle(self, request: dict[str, Any]) -> None:
        name = request["do"]
        if (self._replying or self._review) and name in (*ORDERS, "select", "hint"):
            return
        if self._thinking and name not in ("select", "note"):
            if request.get("take_back"):
                self._thinking.take_back()
                self._thinking, self.notice = None, ""
            elif self._replying and callable(self.game.level):
                self.notice = "The bot is still thinking. Wait, or take your order back."
                return
            else:
                self._thinking.hurry.set()
                self._thinking.join()
        if name != "hurry":
            super().handle(request)

    def _giving(self, orders: Callable[[Thinking | None], None]) -> None:
        """Only a search, or a user's bot, may be slow enough to need a thread."""
        if isinstance(thread := current_thread(), Thinking):
            orders(thread)
        elif self.game.level in (EASY, NORMAL) or not self.game.opponent:
            orders(None)
        elif failure := (thinking := self._think(orders)).failure:
            thinking.failure = None
            raise failure

    def give(self, seat: Seat, order: str) -> None:
        self._giving(lambda pace: self.game.give(order, seat.side, None, pace))

    def give_decree(self, order: str) -> None:
        self._giving(lambda pace: self._own_game.give(order, None, None, pace))

    def do_autopilot(self) -> None:
        autopilot = super().do_autopilot
        self._giving(lambda _: autopilot())

    def _start(self, setup: Setup) -> None:
        """A bot may have the first move. The old game stays on show until it has made it."""

        def job(pace: Thinking) -> None:
            pace.show(Record(), self.game.position)
            history = begin(self._dice_as_now(setup))
            pace.show(Record(), self.game.position)  # The new game may have been taken back meanwhile.
            self._put_on_table(history)

        if callable(setup.level) and setup.opponent:
            self._think(job)
        else:
            super()._start(setup)

    def do_hint(self) -> None:
        seat, moment = self.seat, self._moment
        if seat is None or self._watching:
            raise IllegalAction("There is nobody here to advise.")
        if self._hints[0] == moment:
            self._hints = None, None
            return
        self._hints = moment, None

        def job(pace: Thinking) -> None:
            pace.under_way.set()
            try:
                self._hints = moment, seat.hints(HINTS, hurry=pace.hurry)
            finally:
                self._hints = self._hints if self._hints[1] else (None, None)

        self._think(job)

    def do_level(self, value: str) -> None:
        self._own_game.level = value

    def do_review(self, value: int | None) -> None:
        if value is None:
            self._review = None
        elif self._review:
            self._review = self._review[0], max(0, min(len(self._review[0].moments) - 1, value)), self._review[2]
        elif self.game.to_act:
            raise Error("The post-mortem shows every secret, so it waits until the game is over.")
        else:
            found = self.game.post_mortem()
            self._review = found, len(found.moments) - 1, self.game.revision

    @property
    def scene(self) -> Scene:
        (moment, hints), seat = self._hints, self.seat
        return (
            coaching_parts.with_hint(super().scene, self.game, seat.side, hints[0])
            if hints and seat and moment == self._moment
            else super().scene
        )

    def draw(self, live: bool) -> dict[str, Any]:
        if self._review and self._review[2] == self.game.revision:
            return coaching_parts.review_parts(*self._review[:2], leave=True, live=live)
        self._review = None
        parts, thinking, seat = super().draw(live), self._thinking, self.seat
        if thinking and not thinking.busy and thinking.failure:
            self.notice, thinking.failure = notice_of(thinking.failure), None
        # The umpire, who has just resumed play, must not see the computer's secret replies.
        if thinking and thinking.busy and thinking.so_far and (player := self._fixed_seat or self.game.shown_seat):
            return parts | coaching_parts.thinking_parts(self.game, player.side, *thinking.so_far, live)
        moment, hints = self._hints
        if moment == self._moment and seat and not self._replay:
            parts["quiz"] = coaching_parts.hint_list(hints) if hints else "<p>Looking for the best orders…</p>"
        if self.game.result and not self._replay:
            parts["orders"] = button("Post-mortem: luck and turning points", {"do": "review", "value": 0}, "primary")
        return parts
