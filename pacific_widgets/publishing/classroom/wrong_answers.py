"""What a class got wrong in one task: the commonest wrong answers, in words and on the board."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from ...engine.actions import Action
from ...engine.errors import Error
from ...engine.geometry import Box
from ...scene.art import FRIENDLY, TARGET
from ...scene.scene import Scene, ringed
from ...scene.shapes import Line
from ...scene.svg import scene_to_svg
from ...table.layers import Sight
from ...table.order_marks import with_orders
from ...teaching import step_scene
from ...teaching.attempt import Attempt, Status
from ...teaching.compiled_lesson import CompiledLesson
from ...teaching.reports import Report
from ...teaching.task import Task
from .syllabus import Item

MOST_LISTED = 5
_MEASURE = re.compile(r"\d+(\.\d+)?(°| inch(es)?)")
_SHAPE = 3 / 2  # Of the picture.


class WrongAnswer(Struct, frozen=True):
    """`orders` and `words` are one learner's. If it `varies`, the others' differ in a distance or in sequence."""

    orders: tuple[str, ...]
    words: tuple[str, ...]
    learners: tuple[str, ...]
    varies: bool


class Replay(Struct, frozen=True):
    """`words` are the wrong answer's, and `told` is what the learner read."""

    board: str = ""
    words: tuple[str, ...] = ()
    told: str = ""
    solution: tuple[str, ...] = ()


def _likeness(report: Report) -> tuple[str, ...]:
    """No two fingers touch the same spot of an open table, so distances and angles do not count."""
    return tuple(sorted(_MEASURE.sub("", words) for words in report.answer.given or ()))


def commonest(tries: Mapping[str, Sequence[Report]]) -> list[WrongAnswer]:
    """From each learner's tries. One who gives the same wrong answer again and again counts once."""
    alike: dict[tuple[str, ...], dict[str, Report]] = {}
    for learner, reports in tries.items():
        for report in reports:
            if not (report.answer.correct or report.was_shown):
                alike.setdefault(_likeness(report), {}).setdefault(learner, report)
    return [_summed_up(group) for group in sorted(alike.values(), key=len, reverse=True)[:MOST_LISTED]]


def _summed_up(group: dict[str, Report]) -> WrongAnswer:
    counts = Counter((report.orders, report.answer.given or ()) for report in group.values())
    (orders, words), _ = counts.most_common(1)[0]
    return WrongAnswer(orders, words, tuple(group), varies=len(counts) > 1)


def replay(item: Item, wrong: WrongAnswer | None) -> Replay:
    """By this machine's own rules. An answer that they no longer take is left off the board."""
    if item.lesson is None:
        return Replay()
    replayed = _of_task if item.is_task else _of_exercise
    try:
        return replayed(item.lesson, item.step, wrong and wrong.orders)
    except Error:
        return replayed(item.lesson, item.step, None)


def _played(task: Task, orders: Sequence[str]) -> tuple[Attempt, list[tuple[Sight, Action]]]:
    attempt, given = Attempt(task), []
    for order in orders:
        sight = Sight(task.definition, attempt.game.history.position, task.side)
        attempt.act(order)
        given.append((sight, attempt.orders[-1]))
    return attempt, given


@lru_cache(maxsize=64)
def _of_task(lesson: CompiledLesson, step: int, orders: tuple[str, ...] | None) -> Replay:
    task = lesson.task(step)
    assert task is not None
    (wrong, given), (right, solution) = _played(task, orders or ()), _played(task, task.solution)
    start = Attempt(task).seat.scene(None, False)
    board = _picture(with_orders(start, given, solution), task.goal)
    told = wrong.feedback if wrong.status == Status.FAILED else ""
    return Replay(board, tuple(wrong.orders_in_words), told, tuple(right.orders_in_words))


@lru_cache(maxsize=64)
def _of_exercise(lesson: CompiledLesson, step: int, picked: tuple[str, ...] | None) -> Replay:
    question = lesson.question(step)
    assert question is not None
    told = "" if picked is None else " ".join(question.mark(picked).reasons)
    given = [choice for choice in question.choices if choice.word in (picked or ())]
    right = [choice for choice in question.choices if choice.right]
    scene = step_scene.scene(lesson.played, step, alone=True)
    scene = ringed(scene, (each for choice in right for each in choice.outlines), FRIENDLY)
    wrong = [outline for choice in given if not choice.right for outline in choice.outlines]
    scene = replace(scene, pieces=(*scene.pieces, *(Line((*each, each[0]), TARGET, 4, dashed=True) for each in wrong)))
    words, solution = (tuple(choice.label for choice in choices) for choices in (given, right))
    is_on_the_board = any(choice.outlines for choice in question.choices)
    return Replay(_picture(scene, question.text) if is_on_the_board else "", words, told, solution)


def _picture(scene: Scene, title: str) -> str:
    return scene_to_svg(replace(scene, bounds=_framed(scene.look or scene.bounds, scene.bounds)), title)


def _framed(look: Box, bounds: Box) -> Box:
    """All of `look` that is on the map, in the picture's shape."""
    left, top = max(look[0], bounds[0]), max(look[1], bounds[1])
    right, bottom = min(look[2], bounds[2]), min(look[3], bounds[3])
    width = max(right - left, (bottom - top) * _SHAPE)
    left, right = _span(left, right, width, bounds[::2])
    top, bottom = _span(top, bottom, width / _SHAPE, bounds[1::2])
    return left, top, right, bottom


def _span(start: float, end: float, length: float, within: Sequence[float]) -> tuple[float, float]:
    """Widened to `length`, and slid to show as much of the map as it can."""
    low, high = within
    if length > high - low:
        return (low + high - length) / 2, (low + high + length) / 2
    slid = min(max((start + end - length) / 2, low), high - length)
    return slid, slid + length
