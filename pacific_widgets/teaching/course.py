"""A course: lessons in order."""

from collections.abc import Iterable
from functools import cache
from os import PathLike
from pathlib import Path

from .. import games
from ..engine.errors import Error
from ..files.text import as_path
from ..model.listings import Listing
from .course_file import front_of, lesson_files
from .lesson import Lesson, load_lesson


class Course:
    def __init__(self, folder: Path) -> None:
        self.front = front_of(folder)
        self.lessons = Listing(map(load_lesson, lesson_files(folder)))


def course(source: str | PathLike[str]) -> Course:
    """One of our games' courses, or a folder of lessons."""
    if source in games.names():
        if (folder := games.definition(str(source)).course) is None:
            raise Error("That game has no course yet.")
        return Course(folder)
    return Course(as_path(source))


@cache
def _stages(game: str) -> tuple[Lesson, ...]:
    return tuple(course(game).lessons) if games.definition(game).course else ()


def stage_teaching(game: str, rules: Iterable[str]) -> Lesson | None:
    """The first stage of a game's course that practises the first of these rules that any does."""
    for rule in rules:
        for lesson in _stages(game):
            if any(step.task and rule in step.task.rules for step in lesson.compiled.data.steps):
                return lesson
    return None
