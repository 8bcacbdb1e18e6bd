"""Tells a listener of every answer as it is given, so that a class's teacher can hear of it."""

from collections.abc import Callable
from typing import Annotated

from msgspec import Meta, Struct

from .attempt import Attempt
from .progress import LONGEST_TEXT, Answer, Asked
from .question import Mark, Question


class Report(Struct, frozen=True, kw_only=True):
    """One finished try at a task, or one answer to an exercise.

    `orders` are the learner's own, as `Attempt.act` takes them; for an exercise, the words of what was picked.
    """

    answer: Answer
    orders: tuple[Annotated[str, Meta(max_length=10 * LONGEST_TEXT)], ...] = ()
    was_hinted: bool = False
    was_shown: bool = False

    @staticmethod
    def of_attempt(entry: Asked, attempt: Attempt) -> "Report":
        orders = () if attempt.was_shown else tuple(map(str, attempt.orders))
        return Report(
            answer=entry.attempted(attempt), orders=orders, was_hinted=attempt.was_hinted, was_shown=attempt.was_shown
        )

    @staticmethod
    def of_mark(entry: Asked, question: Question, mark: Mark) -> "Report":
        return Report(answer=entry.answered(question, mark), orders=tuple(sorted(mark.picked)))


_listener: Callable[[Report], None] | None = None


def tell_reports_to(listener: Callable[[Report], None] | None) -> None:
    """There is one listener for the whole process, or none."""
    global _listener
    _listener = listener


def tell(report: Report) -> None:
    if _listener:
        _listener(report)
