"""A game in play: against the computer, between two people at one screen, or from one side's seat."""

from collections.abc import Iterator, Sequence
from typing import Any

from ...engine.errors import Error
from ...engine.work import Work
from ...model.seat import Seat
from ..coach import Coach
from ..game_controls import GameControls
from ..hints import Hints
from ..layers import Overlays
from ..markup import button
from ..order_board import ORDERS, OrderBoard
from ..playback import Playback
from ..rule_notes import RuleNotes
from ..shell_view import Parts
from ..thinker import thinking_parts
from ..thinking import Caption, Thinking
from ..umpire_desk import UmpireDesk
from .review import ReviewMode

_POST_MORTEM = button("Post-mortem: mistakes, luck and turning points", {"do": "review", "value": 0}, "primary")
_REPLAY = button("Replay", {"do": "replay"}, tip="What has happened since your last move.")
_HIDE = '<button type="button" data-local="veil">Hide the table</button>'
_PILOTING = Caption("The computer is playing for you.", button("Stop", {"do": "hurry", "take_back": True}))


class PlayMode:
    def __init__(self, controls: GameControls, overlays: Overlays) -> None:
        viewpoint, thinker = controls.viewpoint, controls.thinker
        self._controls, self._overlays, self._viewpoint, self._game = controls, overlays, viewpoint, viewpoint.game
        self._hints = Hints(self._game, self._advised, thinker)
        self._coach, self._rule_notes = Coach(controls, self._hints.offers), RuleNotes(self._game)
        self.board = OrderBoard(
            self._game,
            lambda: viewpoint.seat,
            self._coach.give,
            (overlays, self._hints, self._coach),
            self._on_autopilot,
            viewpoint.is_watching,
        )
        self._desk = UmpireDesk(self._game, controls.give_as_host)  # For its tab, which can stop play or fix the dice.
        self._review: ReviewMode | None = None
        self._played_back = self._game.identity

    def _advised(self) -> Seat | None:
        return None if self._viewpoint.is_watching else self._viewpoint.seat

    def _on_autopilot(self, orders: Iterator[str]) -> None:
        """The coach is not asked."""

        def job(thinking: Thinking) -> Work[None]:
            for order in orders:
                yield from self._controls.giving(order, thinking)
                yield

        self._controls.thinker.think(job, caption=_PILOTING)

    @property
    def _stage(self) -> str:
        """Clicks that were queued behind an order that the coach has held must not play on without it."""
        return self.board.stage + self._coach.key

    @property
    def review(self) -> ReviewMode | None:
        """The post-mortem, for as long as it is open."""
        if self._review and self._review.is_over:
            self._review.close()
            self._review = None
        return self._review

    def answerers(self) -> Sequence[object]:
        return self, self.board, self._hints, self._coach, self._rule_notes, self._desk, *self._controls.answerers()

    def admits(self, request: dict[str, Any]) -> bool:
        return self._controls.thinker.admits(request)

    def is_stale(self, request: str, stage: object) -> bool:
        return request in (*ORDERS, "unveil") and stage != self._stage

    def foresee(self, piece: str | None) -> Parts | None:
        return None if self._controls.thinker.has_the_floor or self._coach.key else self.board.foresee(piece)

    def draw(self, live: bool) -> Parts:
        game, viewpoint, so_far = self._game, self._viewpoint, self._controls.thinker.reply_so_far
        parts, seat = self._controls.parts(live) | self.board.parts(live), viewpoint.seat
        parts["quiz"] = self._hints.listing()
        parts |= self._coach.parts() | {"stage": self._stage}
        if live and game.coach and seat and not (so_far or viewpoint.is_watching or parts["quiz"]):
            parts["quiz"] = self._rule_notes.html(seat.side)
        if self._played_back is not game.identity:  # A loaded game's past is no news, even if it began alike.
            self.board.playback, self._played_back = Playback(), game.identity
        if live:
            parts |= self.board.news(so_far)
        if seat:
            parts["overlays"] = self._overlays.buttons(game.definition)
        if not viewpoint.own_seat:
            parts["umpire"] = self._desk.tab()
        if seat and seat.side:
            parts["timeline"] += _REPLAY
        if viewpoint.own_seat:
            parts["timeline"] += self._controls.resigning.buttons()
        if viewpoint.is_unveiled:
            parts["timeline"] += _HIDE
        if game.result:
            parts["orders"] = _POST_MORTEM
        if so_far and viewpoint.player:
            parts |= thinking_parts(game, viewpoint.player.side, so_far, self._overlays, live)
        return parts | self._controls.thinker.caption_parts()

    def do_unveil(self) -> None:
        self._viewpoint.unveil()
        self._overlays.hand_to(self._game.to_act)

    def do_veil(self) -> None:
        self._viewpoint.veil()
        self.board.do_select(None)

    def do_review(self, value: int | None) -> None:
        if value is None:  # The second half of a double click on the way back.
            return
        if self._game.to_act:
            raise Error("The post-mortem shows every secret, so it waits until the game is over.")
        self._review = ReviewMode(self._game.post_mortem(), self._overlays, self._controls.outbox, self._controls)
