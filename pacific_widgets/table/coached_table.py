"""The table with a coach: hints, an opponent that thinks without holding the page up, and the post-mortem."""

from collections.abc import Callable, Sequence
from typing import Any

from ..engine.errors import Error, IllegalAction
from ..model.hints import Hint
from ..model.players import EASY, NORMAL
from ..model.post_mortem import PostMortem
from ..model.seat import Seat
from ..scene.scene import Scene
from . import coaching_parts
from .markup import button
from .shell_view import notice_of
from .table import ORDERS, Table
from .thinking import Thinking

HINTS = 3


class CoachedTable(Table):
    _thinking: Thinking | None = None
    _pace: Thinking | None = None  # Set while orders are being given on the thinking thread.
    _hints: tuple[object, Sequence[Hint] | None] = None, None  # With the moment that they are for. None while sought.
    _review: tuple[PostMortem, int, int] | None = None  # With the moment on show, and the revision.

    @property
    def _moment(self) -> object:
        return self.game, self.game.revision

    @property
    def _replying(self) -> bool:
        return bool(self._thinking and self._thinking.busy and self._thinking.so_far)

    def _think(self, job: Callable[[Thinking], None]) -> None:
        self._thinking = Thinking(job, self.redraw)
        self._thinking.start()

    def handle(self, request: dict[str, Any]) -> None:
        if (self._replying or self._review) and request["do"] in (*ORDERS, "select", "hint"):
            return
        if self._thinking and request["do"] != "select":
            self._thinking.finish(take_back=bool(request.get("take_back")))
        if request["do"] != "hurry":
            super().handle(request)

    def _giving(self, orders: Callable[[], None]) -> None:
        """Only a search, or a user's bot, may be slow enough to need a thread."""
        if self._pace or self.game.level in (EASY, NORMAL) or not self.game.opponent:
            return orders()

        def job(pace: Thinking) -> None:
            self._pace = pace
            try:
                orders()
            finally:
                self._pace = None

        self._think(job)
        if self._thinking and not self._thinking.busy and (failure := self._thinking.failure):
            self._thinking.failure = None
            raise failure
        return None

    def give(self, seat: Seat, order: str) -> None:
        self._giving(lambda: self.game.give(order, seat.side, None, self._pace))

    def do_autopilot(self) -> None:
        self._giving(super().do_autopilot)

    def do_hint(self) -> None:
        seat, moment = self.seat, self._moment
        if seat is None or self._watching:
            raise IllegalAction("There is nobody here to advise.")
        if self._hints[0] == moment:
            self._hints = None, None
            return
        self._hints = moment, None

        def job(pace: Thinking) -> None:
            pace.begin()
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
        if thinking and thinking.busy and thinking.so_far and seat:
            return parts | coaching_parts.thinking_parts(self.game, seat.side, *thinking.so_far, live)
        moment, hints = self._hints
        if moment == self._moment and seat and not self._replay:
            parts["quiz"] = coaching_parts.hint_list(hints) if hints else "<p>Looking for the best orders…</p>"
        if self.game.result and not self._replay:
            parts["orders"] = button("Post-mortem: luck and turning points", {"do": "review", "value": 0}, "primary")
        return parts
