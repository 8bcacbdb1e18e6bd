"""Work for the computer that is done on a thread of its own, so that the table goes on answering."""

from collections.abc import Callable
from contextlib import suppress
from threading import Event as Signal
from threading import Thread

from ..engine.position import Position
from ..model.lines import Record


class TakenBack(Exception):
    pass


class Thinking(Thread):
    """`job` is given this, to pass on as its pace. `changed` is called with each new position, and once at the end."""

    def __init__(self, job: Callable[["Thinking"], None], changed: Callable[[], None]) -> None:
        super().__init__(daemon=True, name="pacific_widgets thinking")
        self.hurry, self.under_way = Signal(), Signal()
        self.so_far: tuple[Record, Position] | None = None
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
        self.so_far = record, position
        self.under_way.set()
        self._changed()

    def take_back(self) -> None:
        """It does not wait: a user's bot cannot be stopped, but its answer will be dropped."""
        self._taken_back = True
        self.hurry.set()
