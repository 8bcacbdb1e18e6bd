"""Work for the computer that is done on a thread of its own, so that the table goes on answering."""

from collections.abc import Callable
from contextlib import suppress
from html import escape
from threading import Event as Signal
from threading import Thread, current_thread
from typing import Any

from ..engine.position import Position
from ..model.computer import Pace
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

_CAN_GO_ON_BESIDE = ("select", "note", "overlay", "ask_to_resign", "play_on")

Soon = Callable[[Callable[[], None]], object]
_soon: Soon | None = None


def think_in_slices(soon: Soon | None) -> None:
    """For a host with no threads. `soon(callback)` must run it on a later turn of the event loop."""
    global _soon
    _soon = soon


class TakenBack(Exception):
    pass


class Thinking(Thread):
    """`job` is given this, to pass on as its pace. `changed` is called with each new position, and once at the end."""

    def __init__(self, job: Callable[["Thinking"], None], changed: Callable[[], None]) -> None:
        super().__init__(daemon=True, name="pacific_widgets thinking")
        self.hurry, self.under_way = Signal(), Signal()
        self.so_far: Unfinished | None = None
        self.failure: Exception | None = None
        self.busy = True
        self._job, self._changed, self._taken_back = job, changed, False

    def run(self) -> None:
        try:
            with suppress(TakenBack):
                self._job(self)
        except Exception as error:
            self.failure = error
        finally:
            self.busy = False
            self.under_way.set()
            self._changed()

    def show(self, record: Record, position: Position) -> None:
        if self._taken_back:
            raise TakenBack
        self.so_far = Unfinished(record, position)
        self.under_way.set()
        self._changed()

    def take_back(self) -> None:
        """It does not wait: a user's bot cannot be stopped, but its answer will be dropped."""
        self._taken_back = True
        self.hurry.set()


class Thinker:
    """Runs one game's slow jobs, one at a time, and says what becomes of the requests that arrive meanwhile."""

    def __init__(self, game: Game, outbox: Outbox) -> None:
        self._game, self._outbox = game, outbox
        self._thinking: Thinking | None = None

    @property
    def reply_so_far(self) -> Unfinished | None:
        thinking = self._thinking
        return thinking.so_far if thinking and thinking.busy else None

    def think(self, job: Callable[[Thinking], None]) -> Thinking:
        """Returns once the job is done, or has begun to think."""
        thinking = self._thinking = Thinking(job, self._outbox.redraw)
        thinking.start()
        thinking.under_way.wait()
        return thinking

    def give(self, order: str, side: str | None) -> None:
        self._paced(lambda pace: self._game.give(order, side, None, pace))

    def in_one_go(self, job: Callable[[], None]) -> None:
        self._paced(lambda _: job())

    def _paced(self, orders: Callable[[Pace | None], None]) -> None:
        """Only a search, or a user's bot, may be slow enough to need a thread."""
        if isinstance(thread := current_thread(), Thinking):
            orders(thread)
        elif self._game.level in (EASY, NORMAL) or not self._game.opponent:
            orders(None)
        elif failure := (thinking := self.think(orders)).failure:
            thinking.failure = None
            raise failure

    def admits(self, request: dict[str, Any]) -> bool:
        """Most requests must first have the thinking finished, and so hurry it."""
        name, thinking, replying = request["do"], self._thinking, self.reply_so_far is not None
        if replying and name in (*ORDERS, "select", "hint"):
            return False
        if thinking and name not in _CAN_GO_ON_BESIDE:
            if request.get("take_back") or name == "resign":
                thinking.take_back()
                self._thinking = None
                self._outbox.clear()
            elif replying and callable(self._game.level):
                self._outbox.warn("The bot is still thinking. Wait, or take your order back.")
                return False
            else:
                thinking.hurry.set()
                thinking.join()
        return bool(name != "hurry")

    def report_failure(self) -> None:
        if (thinking := self._thinking) and not thinking.busy and thinking.failure:
            self._outbox.report(thinking.failure)
            thinking.failure = None


def thinking_parts(game: Game, side: str | None, so_far: Unfinished, overlays: Layer, live: bool) -> Parts:
    """The game so far, which is not yet on the timeline."""
    setup = game.history.setup
    definition, sight = setup.definition, Sight(setup.definition, so_far.position, side)
    scene = overlays.over(definition.scene(sight.known, None, None), sight)
    who = f"The computer ({player_name(setup.level)})" if callable(setup.level) else "The computer"
    whose = f", for {definition.side_names[setup.opponent]}" if setup.opponent else ""
    move_now = "" if callable(setup.level) else button("Move now", {"do": "hurry"})
    return {
        **page_parts.scene_parts(scene, definition, setup.options),
        "status": escape(definition.status(sight.known)),
        "stage": "thinking",
        "epoch": "",
        "prompt": escape(f"{who} is thinking{whose}."),
        "hint": "",
        "quiz": "",
        "note": "",
        "orders": move_now + button("Take my order back", {"do": "hurry", "take_back": True}),
        "log": page_parts.log_part(game, side, live, so_far.record),
    }
