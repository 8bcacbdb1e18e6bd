"""Long work that goes on while the table answers: on a thread, or in slices where the host has no threads."""

from collections.abc import Callable
from functools import partial
from threading import Event as Signal
from threading import Thread
from time import monotonic
from typing import NamedTuple

from ..engine.work import Work
from .outbox import Outbox
from .playback import Unfinished

THREAD_NAME = "pacific_widgets thinking"
SLICE_SECONDS = 0.05
_WORK_PER_REDRAW = 3  # In slices, so many times as long is spent working as drawing.

Soon = Callable[[Callable[[], None]], object]
_soon: Soon | None = None


def think_in_slices(soon: Soon | None) -> None:
    """For a host with no threads. `soon(callback)` must run it on a later turn of the event loop.

    None goes back to threads.
    """
    global _soon
    _soon = soon


def is_in_slices() -> bool:
    return _soon is not None


class Caption(NamedTuple):
    """What the table says and offers in place of its orders."""

    prompt: str
    buttons: str


class Thinking:
    """One job, which is given this so that it can hear `hurry` and say how far it has come."""

    def __init__(self, job: Callable[["Thinking"], Work[None]], outbox: Outbox, caption: Caption | None = None) -> None:
        self.hurry, self.caption = Signal(), caption
        self.so_far: Unfinished | None = None
        self.failure: Exception | None = None
        self.busy, self.is_taken_back = True, False
        self._outbox, self._next_redraw = outbox, 0.0
        self._thread: Thread | None = None
        self._work = job(self)

    def work_until(self, is_time: Callable[[], bool]) -> None:
        try:
            while self.busy and not self.is_taken_back:
                if is_time():
                    return
                next(self._work)
            self._work.close()
        except StopIteration:
            pass
        except Exception as error:
            self.failure = error
        self.busy = False

    def go_on_aside(self) -> None:
        """The table is drawn again at the end."""
        if _soon:
            _soon(partial(self._slice, _soon))
        else:
            self._thread = Thread(target=self._run, daemon=True, name=THREAD_NAME)
            self._thread.start()

    def _run(self) -> None:
        self.work_until(lambda: False)
        self._outbox.redraw()

    def _slice(self, soon: Soon) -> None:
        if not self.busy:
            return
        deadline = monotonic() + SLICE_SECONDS
        with self._outbox.holding_redraws():
            self.work_until(lambda: monotonic() > deadline)
        if self.busy:
            soon(partial(self._slice, soon))
        began = monotonic()
        if not self.busy or (self._outbox.is_behind and began > self._next_redraw):
            self._outbox.redraw()
            self._next_redraw = monotonic() + _WORK_PER_REDRAW * (monotonic() - began)

    def finish_now(self) -> None:
        self.hurry.set()
        if self._thread:
            self._thread.join()
        else:
            self.work_until(lambda: False)

    def take_back(self) -> None:
        """It does not wait: a user's bot cannot be stopped, but its answer will be dropped."""
        self.is_taken_back = True
