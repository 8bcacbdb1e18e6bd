"""What one phone may ask of a classroom. Each limit is a phone's or a learner's own, but for the size of the class."""

from time import monotonic

from msgspec import Struct

from ...engine.errors import Error

LONGEST_NAME = 40
LARGEST_REQUEST = 200_000
LARGEST_REPORT = 40_000
MOST_REPORTS_AT_ONCE = 50
USUAL_PER_ADDRESS = 20


class Refusal(Error):
    """Said to a phone. Asking again will not help."""


class Limits(Struct, frozen=True):
    """A phone is known by its address. Where many share one, `learners_per_address` raises all that it may do."""

    learners: int = 500
    learners_per_address: int = USUAL_PER_ADDRESS
    bytes_per_learner: int = 2_000_000

    @property
    def _share(self) -> float:
        return max(1, self.learners_per_address / USUAL_PER_ADDRESS)

    @property
    def connections(self) -> int:
        return round(40 * self._share)

    def rate_of_answers(self) -> "Rate":
        return Rate(per_second=5 * self._share, at_once=60 * self._share)

    def rate_of_files(self) -> "Rate":
        return Rate(per_second=50 * self._share, at_once=2000 * self._share)


class Rate:
    """A token bucket for each address."""

    def __init__(self, per_second: float, at_once: float) -> None:
        self._per_second, self._at_once = per_second, at_once
        self._left: dict[str, tuple[float, float]] = {}

    def allows(self, address: str) -> bool:
        now = monotonic()
        left, then = self._left.get(address, (self._at_once, now))
        left = min(self._at_once, left + (now - then) * self._per_second)
        self._left[address] = (left - 1 if left >= 1 else left), now
        return left >= 1
