"""Runs one game's slow jobs, one at a time, and says what becomes of the requests that arrive meanwhile."""

from collections.abc import Callable
from html import escape
from math import inf
from time import monotonic
from typing import Any

from ..engine.position import Position
from ..engine.work import Work
from ..model.game import Game
from ..model.lines import Record
from ..model.players import EASY, NORMAL, player_name
from . import page_parts
from .layers import Layer, Sight
from .markup import button
from .order_board import ORDERS
from .outbox import Outbox
from .playback import Unfinished
from .shell_view import Parts
from .thinking import Caption, Thinking, is_in_slices

GRACE_SECONDS = 0.2  # What is done sooner is simply answered, and the clicks behind it are kept.
_CAN_GO_ON_BESIDE = ("select", "note", "overlay", "ask_to_resign", "play_on", "insist")
_NO_ORDERS: Parts = {"stage": "thinking", "epoch": "", "hint": "", "quiz": "", "note": ""}


class Thinker:
    def __init__(self, game: Game, outbox: Outbox) -> None:
        self._game, self._outbox = game, outbox
        self._thinking: Thinking | None = None

    @property
    def _under_way(self) -> Thinking | None:
        thinking = self._thinking
        return thinking if thinking and thinking.busy else None

    @property
    def reply_so_far(self) -> Unfinished | None:
        return thinking.so_far if (thinking := self._under_way) else None

    @property
    def has_the_floor(self) -> bool:
        """Whether the person must wait to give an order."""
        return bool((thinking := self._under_way) and (thinking.so_far or thinking.caption))

    @property
    def _replies_are_slow(self) -> bool:
        return self._game.level not in (EASY, NORMAL)

    def think(
        self, job: Callable[[Thinking], Work[None]], grace: float | None = None, caption: Caption | None = None
    ) -> None:
        """Returns once the job is done, has had `grace` seconds, or has come to a search's or a bot's reply.

        Unless told, it waits for the rest wherever there are threads, and briefly where it would stop all else.
        """
        if earlier := self._under_way:
            earlier.finish_now()
        if grace is None:
            grace = GRACE_SECONDS if is_in_slices() else inf
        thinking, deadline = Thinking(job, self._outbox, caption), monotonic() + grace
        thinking.work_until(lambda: monotonic() >= deadline or bool(thinking.so_far and self._replies_are_slow))
        if thinking.failure:
            raise thinking.failure
        if thinking.busy:
            self._thinking = thinking
            thinking.go_on_aside()

    def giving(self, order: str, side: str | None, thinking: Thinking) -> Work[None]:
        def show(record: Record, position: Position) -> None:
            thinking.so_far = Unfinished(record, position)
            if thinking is self._thinking:
                self._outbox.redraw()

        is_followed = self._replies_are_slow or is_in_slices()
        yield from self._game.giving(order, side, None, thinking.hurry, show if is_followed else None)
        thinking.so_far = None

    def admits(self, request: dict[str, Any]) -> bool:
        """Most requests must first have the thinking finished, and so hurry it."""
        name, thinking, waiting = request["do"], self._under_way, self.has_the_floor
        if waiting and name in (*ORDERS, "select", "hint"):
            return False
        if thinking and name not in _CAN_GO_ON_BESIDE:
            if name == "resign" or (request.get("take_back") and _may_take_back(self._game, thinking.so_far)):
                thinking.take_back()
                self._thinking = None
                self._outbox.clear()
            elif waiting and callable(self._game.level) and self._game.opponent:
                self._outbox.warn("The bot is still thinking. Wait, or take your order back.")
                return False
            else:
                thinking.finish_now()
        return bool(name != "hurry")

    def caption_parts(self) -> Parts:
        thinking = self._under_way
        if not thinking or thinking.so_far or not (caption := thinking.caption):
            return {}
        return _NO_ORDERS | {"prompt": escape(caption.prompt), "orders": caption.buttons}

    def report_failure(self) -> None:
        if (thinking := self._thinking) and not thinking.busy and thinking.failure:
            self._outbox.report(thinking.failure)
            thinking.failure = None


def _may_take_back(game: Game, so_far: Unfinished | None) -> bool:
    """As with undo, a match cannot go back on a roll or a secret. A bot may never answer, so it is excepted."""
    has_shown = so_far and (so_far.record.faces or so_far.record.revealed)
    return bool(game.undo_rolls or callable(game.level) or not has_shown)


def thinking_parts(game: Game, side: str | None, so_far: Unfinished, overlays: Layer, live: bool) -> Parts:
    """The game so far, which is not yet on the timeline."""
    setup = game.history.setup
    definition, sight = setup.definition, Sight(setup.definition, so_far.position, side)
    scene = overlays.over(definition.scene(sight.known, None, None), sight)
    who = f"The computer ({player_name(setup.level)})" if callable(setup.level) else "The computer"
    whose = f", for {definition.side_names[setup.opponent]}" if setup.opponent else ""
    is_searching = not callable(setup.level) and setup.level not in (EASY, NORMAL)
    move_now = button("Move now", {"do": "hurry"}) if is_searching else ""
    take_back = button("Take my order back", {"do": "hurry", "take_back": True}, enabled=_may_take_back(game, so_far))
    return {
        **page_parts.scene_parts(scene, definition, setup.options),
        **_NO_ORDERS,
        "status": escape(definition.status(sight.known)),
        "prompt": escape(f"{who} is thinking{whose}."),
        "orders": move_now + take_back,
        "log": page_parts.log_part(game, side, live, so_far.record),
    }
