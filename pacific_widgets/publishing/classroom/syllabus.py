"""The tasks and exercises that a class has been set, which are the columns of its grid."""

from collections.abc import Iterator, Mapping

from msgspec import Struct

from ... import games
from ...teaching.compiled_lesson import CompiledLesson
from ...teaching.course import Course
from ...teaching.lesson import example
from ...teaching.progress import Asked
from ...teaching.puzzles import puzzles
from ..site.contents import Contents
from ..site.routes import COURSE, EXAMPLE, PUZZLES, route

RETIRED = "Changed or removed since"


class Item(Struct, frozen=True):
    """`step` counts from 0. One that an edit has taken away has no `lesson`."""

    asked: Asked
    course: str
    title: str
    goal: str = ""
    link: str = ""
    lesson: CompiledLesson | None = None
    step: int = 0
    is_task: bool = True

    @property
    def key(self) -> str:
        return key_of(self.asked)


def key_of(asked: Asked) -> str:
    return f"{asked.game}/{asked.fingerprint}"


def items_of(contents: Contents, courses: Mapping[str, Course]) -> list[Item]:
    """All that the site asks. A game's own course comes with its puzzles and worked examples."""
    items = [item for key, course in courses.items() for item in course_items(course, route(COURSE, key))]
    for definition in map(games.definition, contents.games if contents.is_ours else ()):
        if definition.puzzles:
            items += course_items(puzzles(definition.name), route(PUZZLES, definition.name))
        for name in definition.examples:
            items += _items("Worked examples", example(name).compiled, route(EXAMPLE, definition.name, name))
    return items


def course_items(course: Course, link: str) -> Iterator[Item]:
    for stem, lesson in zip(course.stems, course.lessons, strict=True):
        yield from _items(course.title, lesson.compiled, f"{link}/{route(stem)}")


def _items(course: str, lesson: CompiledLesson, link: str) -> Iterator[Item]:
    for index, step in enumerate(lesson.data.steps):
        here = f"{link}/{index + 1}"
        if task := lesson.task(index):
            yield Item(lesson.task_entry(index), course, step.title, task.goal, here, lesson, index)
        if question := lesson.question(index):
            yield Item(lesson.entry(index), course, step.title, question.text, here, lesson, index, is_task=False)


def retired(asked: Asked) -> Item:
    return Item(asked, RETIRED, asked.title.removeprefix(f"{asked.lesson}, "))
