"""The table with a coach: hints, an opponent that thinks without holding the page up, and the post-mortem."""

from collections.abc import Callable, Sequence
from functools import partial
from threading import current_thread
from typing import Any

from ..engine.errors import Error, IllegalAction
from ..model.computer import Pace
from ..model.hints import Hint
from ..model.lines import Point
from ..model.players import EASY, NORMAL
from ..model.seat import Seat
from ..model.setup import Setup
from ..scene.scene import Scene
from . import coaching_parts, controls
from .markup import button
from .playback import Unfinished
from .post_mortem_view import PostMortemView
from .shell_view import notice_of
from .table import ORDERS, Table
from .thinking import Thinking


class CoachedTable(Table):
    _thinking: Thinking | None = None
    _hints: Sequence[Hint] = ()  # Empty while they are sought.
    _hints_at: Point | None = None
    _review: PostMortemView | None = None
    _reviewed_revision = 0

    @property
    def _hinting(self) -> bool:
        return self._hints_at is self.game.history.here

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

    def _giving(self, orders: Callable[[Pace | None], None]) -> None:
        """Only a search, or a user's bot, may be slow enough to need a thread."""
        if isinstance(thread := current_thread(), Thinking):
            orders(thread)
        elif self.game.level in (EASY, NORMAL) or not self.game.opponent:
            orders(None)
        elif failure := (thinking := self._think(orders)).failure:
            thinking.failure = None
            raise failure

    def _start(self, setup: Setup, pace: Pace | None = None) -> None:
        """A bot may have the first move."""
        if callable(setup.level) and setup.opponent:
            self._think(partial(super()._start, setup))
        else:
            super()._start(setup)

    def do_hint(self) -> None:
        seat = self.seat
        if seat is None or self._watching:
            raise IllegalAction("There is nobody here to advise.")

        def job(pace: Thinking) -> None:
            pace.under_way.set()
            try:
                self._hints = seat.hints(hurry=pace.hurry)
            finally:
                if not self._hints:
                    self._hints_at = None

        self._hints, self._hints_at = (), None if self._hinting else self.game.history.here
        if self._hinting:
            self._think(job)

    def do_level(self, value: str) -> None:
        self._own_game.level = value

    def do_review(self, value: int | None) -> None:
        if value is None:
            self._review = None
        elif self._review:
            self._review.handle({"do": "review", "value": value})
        elif self.game.to_act:
            raise Error("The post-mortem shows every secret, so it waits until the game is over.")
        else:
            self._review, self._reviewed_revision = PostMortemView(self.game.post_mortem()), self.game.revision

    @property
    def scene(self) -> Scene:
        if self._hinting and self._hints and (seat := self.seat):
            return coaching_parts.with_hint(super().scene, self.game, seat.side, self._hints[0])
        return super().scene

    def foresee(self, piece: str | None) -> dict[str, Any] | None:
        return None if self._hinting or self._replying or self._review else super().foresee(piece)

    def _playback_parts(self, seat: Seat, unfinished: Unfinished | None = None) -> dict[str, Any]:
        thinking = self._thinking
        so_far = Unfinished(*thinking.so_far) if thinking and thinking.busy and thinking.so_far else None
        return super()._playback_parts(seat, so_far)

    def draw(self, live: bool) -> dict[str, Any]:
        if self._review and self._reviewed_revision == self.game.revision:
            parts = self._review.draw(live)
            return parts | {"timeline": parts["timeline"] + controls.way_back("review")}
        self._review = None
        parts, thinking, seat = super().draw(live), self._thinking, self.seat
        if thinking and not thinking.busy and thinking.failure:
            self.notice, thinking.failure = notice_of(thinking.failure), None
        # The umpire, who has just resumed play, must not see the computer's secret replies.
        if thinking and thinking.busy and thinking.so_far and (player := self._fixed_seat or self.game.shown_seat):
            return parts | coaching_parts.thinking_parts(self.game, player.side, *thinking.so_far, live)
        if self._hinting and seat:
            parts["quiz"] = (
                coaching_parts.hint_list(self._hints) if self._hints else "<p>Looking for the best orders…</p>"
            )
        if self.game.result:
            parts["orders"] = button("Post-mortem: luck and turning points", {"do": "review", "value": 0}, "primary")
        return parts
