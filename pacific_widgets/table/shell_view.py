"""What a host needs of any view: it draws named parts, carries out requests, and survives failures."""

from collections.abc import Callable, Collection, Sequence
from html import escape
from typing import Any
from weakref import WeakMethod

from ..model.parameters import Follower, Strict
from .outbox import Outbox, explain

Parts = dict[str, Any]


def watch(model: Strict, names: Collection[str], method: Callable[[], None]) -> Follower:
    """Follow the model without keeping the view alive."""
    reference = WeakMethod(method)

    def changed() -> None:
        if target := reference():
            target()
        else:
            model.remove_follower(follower)

    follower = model.add_follower(names, changed)
    return follower


class ShellView:
    """A request {"do": "undo"} calls the first `do_undo` among the `answerers`, with its other keys as arguments."""

    has_board = True

    def __init__(self, served: bool = False) -> None:
        """`served` is for a page that has a link of its own."""
        self.served = served
        self.redraw: Callable[[], None] = lambda: None  # The host puts its own here.
        self.outbox = Outbox(lambda: self.redraw())

    def draw(self, live: bool) -> Parts:
        raise NotImplementedError

    def foresee(self, piece: str | None) -> Parts | None:
        """The parts that selecting this would change, if they can be known without doing it."""
        return None

    def answerers(self) -> Sequence[object]:
        return (self,)

    def admits(self, request: dict[str, Any]) -> bool:
        """A request that is not admitted is dropped without a word."""
        return True

    def is_stale(self, request: str, stage: object) -> bool:
        """Whether a request was aimed at a page that has since changed its meaning."""
        return False

    def changed(self) -> None:
        if not self.served:
            self.outbox.clear()
        self.outbox.redraw()

    def handle(self, request: dict[str, Any]) -> None:
        arguments = dict(request)
        name, stage = arguments.pop("do"), arguments.pop("stage", None)
        try:
            if not self.admits(request):
                return
            self.outbox.clear()
            answerer = next((each for each in self.answerers() if hasattr(each, f"do_{name}")), None)
            if answerer is None or (stage is not None and self.is_stale(name, stage)):
                self.outbox.warn("Play had moved on, so that extra click was ignored.")
            else:
                getattr(answerer, f"do_{name}")(**arguments)
        except Exception as error:
            self.outbox.report(error)

    def draw_safely(self, live: bool) -> Parts:
        try:
            return self.outbox.added_to(self.draw(live))
        except Exception as error:
            return {"notice": escape(f"The table could not be drawn. {explain(error)}")}

    def foresee_safely(self, piece: str | None) -> Parts | None:
        try:
            return self.foresee(piece)
        except Exception as error:
            explain(error)  # It is logged, and the page waits for the selection itself.
            return None
