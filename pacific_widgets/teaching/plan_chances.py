"""How often a learner's orders would meet a task's conditions, so that the decision is judged and not the dice."""

import math
from functools import lru_cache

from msgspec import Struct

from ..engine.actions import Action
from ..engine.errors import IllegalAction
from .task import Run, Task

TRIALS = 100
_FIRST_LOOK = 20  # Orders that have failed alike in so many trials are not tried further.
_STANDARD_ERRORS = 2.5


class Chances(Struct, frozen=True):
    """The shares of trials in which the goal was `met`, and in which all that must be `kept` was."""

    met: float
    kept: float


def _trial(task: Task, orders: tuple[Action, ...], luck: int) -> tuple[Run, bool, bool]:
    run = task.start
    for order in orders:
        try:
            run = task.after(run, order, luck)
        except IllegalAction:  # These dice have left no room for the rest of the plan.
            run = task.closed(run, luck)
            break
        if task.is_met(run) or task.is_over(run) or task.first_unmet(run, task.data.keep):
            break
    return run, task.is_met(run), not task.first_unmet(run, task.data.keep)


@lru_cache(maxsize=4096)
def chances_of_plan(task: Task, orders: tuple[Action, ...]) -> Chances:
    """Every plan meets the same dice."""
    met = kept = 0
    for count in range(1, TRIALS + 1):
        run, is_met, is_kept = _trial(task, orders, count)
        met, kept = met + is_met, kept + is_kept
        if (count == 1 and not run.rolls) or (count == _FIRST_LOOK and not met and kept in (0, count)):
            break
    return Chances(met / count, kept / count)


def solutions_chance(task: Task) -> float:
    return chances_of_plan(task, task.written).met


def needed_chance(task: Task) -> float:
    """A plan passes if the trials cannot tell it from the solution."""
    if task.data.chance is not None:
        return task.data.chance
    best = solutions_chance(task)
    noise = _STANDARD_ERRORS * math.sqrt(2 * best * (1 - best) / TRIALS)
    return max(best - noise - 0.02, best / 2, 1 / TRIALS)
