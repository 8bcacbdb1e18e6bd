"""Answers the editor's Task tab."""

from typing import Any

import msgspec
from msgspec.structs import replace

from ..engine.actions import Action
from ..engine.errors import Error, IllegalAction
from ..model.game import Game
from ..teaching.lesson import Lesson
from ..teaching.played_solution import PlayedSolution, set_up_in, solutions
from ..teaching.playthrough import Stop, as_orders
from ..teaching.suggested_goals import goals, joined
from ..teaching.task import AUTHORS_LUCK, Task
from ..teaching.task_data import TaskData, WrongOrder

_LISTS = ("orders", "reach", "keep", "rules", "wrong")


class TaskChecks:
    """A solution's trials take seconds, so what they found is kept for as long as only words change."""

    def __init__(self, lesson: Lesson) -> None:
        self._lesson = lesson
        self._found: dict[tuple[int, bytes], tuple[Stop, str]] = {}  # Holding the stop keeps its id its own.

    def _key(self, index: int) -> tuple[int, bytes]:
        compiled = self._lesson.compiled
        task = compiled.data.steps[index].task
        judged = task and replace(task, goal="", brief="", hint="", failure="", rules=(), highlight=(), arrows=())
        judged = judged and replace(judged, wrong=tuple(replace(each, says="") for each in judged.wrong))
        return id(compiled.played.stops[index]), msgspec.json.encode(judged)

    def run(self, index: int) -> None:
        compiled = self._lesson.compiled
        if compiled.task(index) and (key := self._key(index)) not in self._found:
            self._found[key] = compiled.played.stops[index], compiled.task_fault(index)

    def found(self, index: int) -> str | None:
        """None if it has not been tried as it now is."""
        compiled = self._lesson.compiled
        if not compiled.data.steps[index].task or (found := self._found.get(self._key(index))) is None:
            return None
        return compiled.at_step(index, found[1])


class WrongTry:
    """Play from a task's start that is neither judged nor recorded. Its latest order is the wrong one."""

    def __init__(self, task: Task) -> None:
        self._task, self._run = task, task.start
        self.game = Game(task.history(), undo_rolls=False)
        self.side, self.label = task.side, ""

    @property
    def order(self) -> Action | None:
        return self._run.orders[-1] if self._run.orders else None

    @property
    def is_over(self) -> bool:
        return self._task.is_over(self._run)

    def give(self, text: str) -> None:
        if self.is_over:
            raise IllegalAction("The task would have ended by now. Keep this order, or start again.")
        before, order = self._run, Action.parse(text)
        self._run = self._task.after(before, order, AUTHORS_LUCK)
        self.label = self._task.label(before, order)
        self.game.extend(self._run.record, self._run.position)


class TaskForms:
    def __init__(self, lesson: Lesson) -> None:
        self._lesson, self.checks = lesson, TaskChecks(lesson)
        self.offered: list[TaskData] = []
        self.adding = False

    @property
    def _data(self) -> TaskData:
        data: TaskData | None = self._lesson.compiled.data.steps[self._lesson.step].task
        if data is None:
            raise Error("This step has no task.")
        return data

    def _set(self, task: TaskData, **fields: Any) -> None:
        self._lesson.change_step(self._lesson.step, task=task, **fields)
        self.do_check_task()

    def do_check_task(self) -> None:
        self.checks.run(self._lesson.step)

    def do_check_tasks(self) -> None:
        for index in range(len(self._lesson.compiled.data.steps)):
            self.checks.run(index)

    def do_suggest_goals(self, adding: bool) -> None:
        compiled, index = self._lesson.compiled, self._lesson.step
        played, task = solutions(compiled.played, index), compiled.task(index)
        if not played:
            raise Error("Play the solution on the board first. The goals are worked out from it.")
        self.adding = adding = adding and task is not None
        self.offered = [
            goal for each in played if not (adding and task and each.side != task.side) for goal in goals(each)
        ]

    def do_cancel_goal(self) -> None:
        self.offered = []

    def do_goal(self, nth: int, adding: bool) -> None:
        if not 0 <= nth < len(self.offered):
            return  # The second half of a double click.
        compiled, index, goal = self._lesson.compiled, self._lesson.step, self.offered[nth]
        step = compiled.data.steps[index]
        if old := step.task:
            if adding:
                goal = replace(joined(old, goal), arrows=(*old.arrows, *goal.arrows))
            else:
                kept = {name: getattr(old, name) for name in ("brief", "hint", "failure", "wrong", "highlight")}
                goal = replace(goal, arrows=goal.arrows or old.arrows, replies=old.replies, **kept)
        if unseen := set_up_in(compiled.played, index):  # The umpire's work is no part of a solution.
            play = as_orders(step.play)
            self._set(goal, prelude=(*step.prelude, *play[:unseen]), play=play[unseen:])
        else:
            self._set(goal)

    def do_remove_task(self) -> None:
        self._lesson.change_step(self._lesson.step, task=None)

    def do_teach(self, value: str) -> None:
        if value and value not in self._data.rules:
            self._lesson.change_step(self._lesson.step, task=replace(self._data, rules=(*self._data.rules, value)))

    def do_drop(self, key: str, nth: int, of: int) -> None:
        """`of` is how many there were, so that a double click does not drop the next too."""
        if key == "odds":
            self._set(replace(self._data, odds=None))
        elif key in _LISTS and len(items := getattr(self._data, key)) == of:
            self._set(replace(self._data, **{key: (*items[:nth], *items[nth + 1 :])}))

    def keep_wrong(self, tried: WrongTry, says: str) -> None:
        if tried.order is None:
            raise Error("Play the wrong order on the board first.")
        if not says.strip():
            raise Error("Say why it is wrong.")
        solution = PlayedSolution(self._lesson.compiled.played, self._lesson.step, tried.side)
        pattern = solution.pattern_for_wrong(tried.order)
        others = (each for each in self._data.wrong if each.order != pattern)
        self._set(replace(self._data, wrong=(*others, WrongOrder(pattern, says))))
