"""Work for the computer that is done on a thread of its own, so that the table goes on answering."""

from collections.abc import Callable
from threading import Event as Signal
from threading import Thread

from ..engine.position import Position
from ..model.lines import Record


class TakenBack(Exception):
    pass


class Thinking:
    """`job` is given this, to pass on as its pace. `changed` is called with each new position, and once at the end."""

    def __init__(self, job: Callable[["Thinking"], None], changed: Callable[[], None]) -> None:
        self.hurry = Signal()
        self.so_far: tuple[Record, Position] | None = None
        self.failure: Exception | None = None
        self.busy = True
        self._changed, self._taken_back, self._under_way = changed, False, Signal()
        self._thread = Thread(target=self._run, args=(job,), daemon=True, name="pacific_widgets thinking")

    def start(self) -> None:
        """Returns once the job is done, or has begun to think."""
        self._thread.start()
        self._under_way.wait()

    def _run(self, job: Callable[["Thinking"], None]) -> None:
        try:
            job(self)
        except TakenBack:
            pass
        except Exception as error:
            self.failure = error
        self.busy = False
        self._under_way.set()
        self._changed()

    def begin(self) -> None:
        self._under_way.set()

    def show(self, record: Record, position: Position) -> None:
        if self._taken_back:
            raise TakenBack
        self.so_far = record, position
        self.begin()
        self._changed()

    def finish(self, take_back: bool = False) -> None:
        self._taken_back = take_back
        self.hurry.set()
        self._thread.join()
