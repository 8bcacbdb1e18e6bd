"""A game that the umpire has stopped, in which any piece can be added, moved or changed."""

from collections.abc import Sequence
from typing import Any

from ..game_controls import GameControls
from ..layers import Overlays
from ..order_board import ORDERS, OrderBoard
from ..shell_view import Parts
from ..thinker import thinking_parts
from ..umpire_desk import UmpireDesk


class UmpireMode:
    """`players_board` is where play will go on."""

    def __init__(self, controls: GameControls, players_board: OrderBoard, overlays: Overlays) -> None:
        self._controls, self._players_board, self._overlays = controls, players_board, overlays
        self._game = controls.viewpoint.game
        self._desk = UmpireDesk(self._game, controls.give_as_host, (overlays,))

    def answerers(self) -> Sequence[object]:
        return self._desk, *self._controls.answerers()

    def admits(self, request: dict[str, Any]) -> bool:
        return self._controls.thinker.admits(request)

    def is_stale(self, request: str, stage: object) -> bool:
        return request in ORDERS and stage != self._desk.stage

    def foresee(self, piece: str | None) -> Parts | None:
        return None if self._controls.thinker.has_the_floor else self._desk.foresee(piece)

    def draw(self, live: bool) -> Parts:
        game, player, playback = self._game, self._controls.viewpoint.player, self._players_board.playback
        parts = self._controls.parts(live) | self._desk.parts(live)
        parts |= {
            "tab": "Umpire",
            "umpire": self._desk.tab(),
            "overlays": self._overlays.buttons(game.definition),
            "look": self._players_board.look,
        }
        if live:
            # Whoever made these changes has seen them. Two players behind a curtain are each shown them later.
            if player:
                playback.parts(game.history, player.side, has_the_move=True)
            playback.hide()
        # The umpire, who has just resumed play, must not see the computer's secret replies.
        if player and (so_far := self._controls.thinker.reply_so_far):
            parts |= thinking_parts(game, player.side, so_far, self._overlays, live)
        return parts | self._controls.thinker.caption_parts()
