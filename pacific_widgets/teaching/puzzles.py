"""A game's puzzles: a sequence of lessons, which shows as a set to be played one after another."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from .. import games
from ..engine.errors import Error, look_up
from ..engine.wording import series
from ..model.listings import Listing
from .course import Course, Place
from .lesson import Lesson
from .task_data import DIFFICULTIES, TaskData


def task_of(puzzle: Lesson) -> TaskData:
    return next((step.task for step in puzzle.compiled.data.steps if step.task), TaskData(""))


def _fits(puzzle: Lesson, rule: str | None, difficulty: str | None) -> bool:
    task = task_of(puzzle)
    return rule in (None, *task.rules) and difficulty in (None, task.difficulty)


class Puzzles(Course):
    """Make one with `puzzles`. Each item is a lesson of one task. `course` is the one that led here, if any."""

    def __init__(
        self, folder: Path, rule: str | None = None, difficulty: str | None = None, course: Course | None = None
    ) -> None:
        super().__init__(folder)
        self._course = course
        self._filter: tuple[str | None, str | None] = None, None
        rule, difficulty = self._checked(rule, difficulty)
        if not (chosen := [each for each in self._lessons if _fits(each, rule, difficulty)]):
            others = [each for each in self._lessons if _fits(each, None, difficulty)]
            rules = sorted({each for puzzle in others for each in task_of(puzzle).rules})
            there_are = f" Those that it has turn on {series(rules)}." if rules else ""
            kind = f"{difficulty} " if difficulty else ""
            raise Error(f"{self.definition.title} has no {kind}puzzle{f' on {rule}' if rule else ''}.{there_are}")
        self._lessons = Listing(chosen)

    def _checked(self, rule: str | None, difficulty: str | None) -> tuple[str | None, str | None]:
        return (
            None if rule is None else look_up("rule", rule, self.definition.rules_by_id),
            None if difficulty is None else look_up("difficulty", difficulty, DIFFICULTIES),
        )

    @property
    def title(self) -> str:
        return f"Puzzles: {self.definition.title}"

    @property
    def course(self) -> Course | None:
        return self._course

    @property
    def rules(self) -> dict[str, int]:
        """How many puzzles turn on each rule, the commonest first."""
        return dict(Counter(rule for puzzle in self._lessons for rule in task_of(puzzle).rules).most_common())

    @property
    def filter(self) -> tuple[str | None, str | None]:
        """The rule and the difficulty of those on show."""
        return self._filter

    def show_only(self, rule: str | None = None, difficulty: str | None = None) -> "Puzzles":
        """Narrow what every open view lists and plays. The sequence itself stays whole."""
        self._filter = self._checked(rule, difficulty)
        self.show_map()
        return self

    def is_on_show(self, puzzle: Lesson) -> bool:
        return _fits(puzzle, *self._filter)

    def _goals(self) -> list[tuple[Place, str]]:
        return [(place, key) for place, key in super()._goals() if self.is_on_show(place.lesson)]

    def next(self) -> "Puzzles":
        """Show the first unsolved puzzle after this one, or the list if there is none."""
        solved, goals = self._record.standing.solved, self._goals()
        at = next((n for n, (place, _) in enumerate(goals) if place.lesson is self.lesson), -1)
        later = (*goals[at + 1 :], *goals[: max(at, 0)])
        self._show(next((place for place, key in later if key not in solved), None))
        return self

    def __len__(self) -> int:
        return len(self._lessons)

    def __getitem__(self, index: int | slice) -> Any:
        return self._lessons[index]

    def __iter__(self) -> Iterator[Lesson]:
        return iter(self._lessons)

    def __repr__(self) -> str:
        lines = (f"{n}. {each.title} ({task_of(each).difficulty})" for n, each in enumerate(self._lessons, 1))
        return "\n".join([self.title, *lines])

    __str__ = __repr__


def puzzles(game: str, rule: str | None = None, difficulty: str | None = None) -> Puzzles:
    """A game's puzzles, the easiest first. Leave it last in a cell to play them.

    `rule` is the id of one that they turn on, and `difficulty` is "easy", "medium" or "hard".
    """
    definition = games.definition(game)
    if definition.puzzles is None:
        others = series([name for name in games.names() if games.definition(name).puzzles])
        raise Error(f"{definition.title} has no puzzles. The games that have them are {others}.")
    return Puzzles(definition.puzzles, rule, difficulty)
