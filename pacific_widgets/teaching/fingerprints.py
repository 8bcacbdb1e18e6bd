"""How progress files know a lesson's exercise again."""

from hashlib import blake2b

import msgspec
from msgspec.structs import replace

from ..files.toml_writer import plain_data
from .lesson_data import Exercise, ExerciseKind, LessonData, StepData
from .playthrough import as_orders
from .question import Question


def digest(*parts: object) -> str:
    return blake2b(msgspec.json.encode(parts), digest_size=8).hexdigest()


def substance(exercise: Exercise | None) -> Exercise | None:
    if exercise and exercise.kind == ExerciseKind.CHOICE:  # Its words are all that tells it from the next.
        return replace(exercise, answers=tuple(replace(each, reason="") for each in exercise.answers))
    return exercise and replace(exercise, question="")


def fingerprint(data: LessonData, index: int, question: Question) -> str:
    """Of the play that leads to it, and of what is asked. Titles, wording and the division into steps do not count."""
    exercise = data.steps[index].exercise
    assert exercise is not None
    orders = _play_up_to(data, index)
    if exercise.kind == ExerciseKind.PREDICT:
        return digest(orders, substance(exercise), [event.faces for event in question.working])
    return digest(orders, substance(exercise), sorted(choice.word for choice in question.choices if choice.right))


def task_fingerprint(data: LessonData, index: int) -> str:
    task = data.steps[index].task
    assert task is not None
    goal = [task.orders, [replace(each, says="") for each in (*task.reach, *task.keep)], task.odds]
    if task.as_good:  # Puzzles from different games may have the same few orders.
        return digest(_play_up_to(data, index), goal, plain_data(data.scenario.record))
    return digest(_play_up_to(data, index), goal)


def _play_up_to(data: LessonData, index: int) -> list[str]:
    orders = list(data.prelude)
    for step in data.steps[: index + 1]:
        if step.board:
            orders = [step.board]
        orders += [*step.prelude, *as_orders(step.play)]
    return orders


def step_id(step: StepData) -> str:
    """All that progress of version 1 knows an exercise by."""
    return step.id or digest(step.exercise, step.title, as_orders(step.play))
