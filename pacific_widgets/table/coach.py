"""In a coached game, holds back a blunder until the player has seen why it is one."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from msgspec import Struct

from ..engine.actions import Action
from ..model.lines import Point
from ..model.mistakes import Mistake, mistake_in
from ..scene.scene import Scene
from .game_controls import GameControls
from .layers import Sight
from .markup import button
from .mistake_markup import explanation, where_to_learn
from .order_marks import with_mistake
from .outbox import explain
from .shell_view import Parts

BLUNDER = 1.5  # Times the least that counts as a mistake.
_PATIENCE_SECONDS = 10.0  # Of this thread's own work. After that the order is let through.
_working_time = time.monotonic if sys.platform == "emscripten" else time.thread_time  # A browser has no threads.


class _OutOfPatience(Exception):
    pass


class _Held(Struct, frozen=True):
    point: Point
    order: Action
    mistake: Mistake


class Coach:
    """A layer of the board, through which its orders pass. `is_advised` tells those that a hint has offered."""

    def __init__(self, controls: GameControls, is_advised: Callable[[Action], bool]) -> None:
        self._controls, self._game, self._is_advised = controls, controls.viewpoint.game, is_advised
        self._latest: _Held | None = None
        self._warned_of: set[tuple[Point, Action]] = set()
        self._standing_by = False

    @property
    def _held(self) -> _Held | None:
        held, seat = self._latest, self._controls.viewpoint.seat
        in_force = held and seat and self._game.coach and held.point is self._game.history.here
        return held if in_force else None

    @contextmanager
    def standing_by(self) -> Iterator[None]:
        """While the computer plays for the person."""
        self._standing_by = True
        try:
            yield
        finally:
            self._standing_by = False

    def give(self, text: str) -> None:
        order, here = Action.parse(text), self._game.history.here
        if (held := self._held) and held.order == order and not self._standing_by:
            return  # It may be the second half of a double click.
        if mistake := self._blunder(here, order):
            self._latest = _Held(here, order, mistake)
            self._warned_of.add((here, order))
        else:
            self._controls.give(text)
            self._latest = None

    def _blunder(self, here: Point, order: Action) -> Mistake | None:
        seat = self._controls.viewpoint.seat
        if not (self._game.coach and seat and seat.is_acting) or self._standing_by:
            return None
        if (here, order) in self._warned_of or self._is_advised(order):
            return None
        deadline = _working_time() + _PATIENCE_SECONDS

        def breathe() -> None:
            if _working_time() > deadline:
                raise _OutOfPatience

        try:
            return mistake_in(self._game.history, here, order, BLUNDER, breathe)
        except _OutOfPatience:
            return None
        except Exception as error:
            explain(error)  # It is logged. A coach that fails must not stop the game.
            return None

    @property
    def key(self) -> str:
        return f" held {held.order}" if (held := self._held) else ""

    def over(self, scene: Scene, sight: Sight) -> Scene:
        if (held := self._held) is None:
            return scene
        before = self._game.history.positions[held.mistake.index]
        return with_mistake(scene, sight._replace(position=before), held.mistake)

    def parts(self) -> Parts:
        if (held := self._held) is None:
            return {}
        mistake = held.mistake
        instead = "Your moves so far are taken back first." if mistake.index != held.point.index else ""
        harm = f"cut your chances by {mistake.points} in 100" if mistake.cost else "throw forces away"
        return {
            "prompt": "The coach has held your order.",
            "hint": "",
            "quiz": (
                '<div class="warning" role="alert">'
                f'<h3 class="pw">That may {harm}</h3>'
                f"{explanation(mistake)}{where_to_learn(self._game.definition, mistake)}</div>"
            ),
            "orders": (
                button("Think again", {"do": "think_again"}, "primary")
                + button("Play the better one", {"do": "heed"}, tip=instead)
                + button("Do it anyway", {"do": "insist"})
            ),
        }

    def do_think_again(self) -> None:
        self._latest = None

    def do_insist(self) -> None:
        if held := self._held:
            self._latest = None
            self._controls.give(held.order)

    def do_heed(self) -> None:
        if held := self._held:
            self._latest = None
            if held.mistake.index != held.point.index:
                self._game.go_to(held.mistake.index)
            self._controls.give(held.mistake.better)
