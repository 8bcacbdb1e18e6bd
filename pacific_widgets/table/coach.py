"""In a coached game, holds back a blunder until the player has seen why it is one."""

from collections.abc import Callable
from functools import partial
from time import monotonic

from msgspec import Struct

from ..engine.actions import Action
from ..engine.errors import IllegalAction
from ..engine.work import Work
from ..model.lines import Point
from ..model.mistakes import Mistake, examining
from ..scene.scene import Scene
from .game_controls import GameControls
from .layers import Sight
from .markup import button
from .mistake_markup import explanation, where_to_learn
from .order_marks import with_mistake
from .outbox import explain
from .shell_view import Parts
from .thinker import GRACE_SECONDS
from .thinking import Caption, Thinking

BLUNDER = 1.5  # Times the least that counts as a mistake.
_PATIENCE_SECONDS = 10.0  # After that the order is let through.
_CHECKING = Caption(
    "The coach is looking at your order.",
    button("Take my order back", {"do": "hurry", "take_back": True}) + button("Do it anyway", {"do": "insist"}),
)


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
        self._deadline = 0.0  # Of the check that is under way.

    @property
    def _held(self) -> _Held | None:
        held, seat = self._latest, self._controls.viewpoint.seat
        in_force = held and seat and self._game.coach and held.point is self._game.history.here
        return held if in_force else None

    def give(self, text: str) -> None:
        order, here, seat = Action.parse(text), self._game.history.here, self._controls.viewpoint.seat
        if (held := self._held) and held.order == order:
            return  # It may be the second half of a double click.
        is_coached = self._game.coach and seat and seat.is_acting
        if is_coached and (here, order) not in self._warned_of and not self._is_advised(order):
            self._deadline = monotonic() + _PATIENCE_SECONDS
            self._controls.thinker.think(partial(self._checking, here, order), GRACE_SECONDS, _CHECKING)
        else:
            self._controls.give(text)
            self._latest = None

    def _checking(self, here: Point, order: Action, thinking: Thinking) -> Work[None]:
        mistake = yield from self._blunder(here, order, thinking)
        if thinking.is_taken_back:
            return
        if self._game.history.here is not here:
            raise IllegalAction("The game has moved on since that order was chosen.")
        if mistake:
            self._latest = _Held(here, order, mistake)
            self._warned_of.add((here, order))
        else:
            thinking.caption = None
            yield from self._controls.giving(order, thinking)
            self._latest = None

    def _blunder(self, here: Point, order: Action, thinking: Thinking) -> Work[Mistake | None]:
        work, mistake = examining(self._game.history, here, order, BLUNDER), None
        try:
            while monotonic() < self._deadline and not thinking.hurry.is_set():
                next(work)
                yield
        except StopIteration as end:
            mistake = end.value
        except Exception as error:
            explain(error)  # It is logged. A coach that fails must not stop the game.
        return mistake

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
        if self._controls.thinker.has_the_floor:
            self._deadline = 0
        elif held := self._held:
            self._latest = None
            self._controls.give(held.order)

    def do_heed(self) -> None:
        if held := self._held:
            self._latest = None
            if held.mistake.index != held.point.index:
                self._game.go_to(held.mistake.index)
            self._controls.give(held.mistake.better)
