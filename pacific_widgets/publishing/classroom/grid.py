"""How each learner of a class stands on each task, for the teacher's page and for a spreadsheet."""

from collections.abc import Sequence
from enum import StrEnum
from typing import Any

from ...files.spreadsheet import csv_text
from ...teaching.class_report import ClassReport
from ...teaching.progress import Progress
from ...teaching.reports import Report
from .names import in_order
from .store import Learner, Store
from .syllabus import Item, key_of, retired

_COLUMNS = ("learner", "course", "lesson", "task", "result", "tries", "hinted", "shown", "wrong_answers")


class Result(StrEnum):
    FIRST = "solved at the first try"
    LATER = "solved later"
    FAILED = "failed"
    NOT_TRIED = "not tried"


_LETTERS = {Result.FIRST: "1", Result.LATER: "s", Result.FAILED: "x", Result.NOT_TRIED: "-"}


def result_of(tries: Sequence[Report]) -> Result:
    if not tries:
        return Result.NOT_TRIED
    if tries[0].answer.correct:
        return Result.FIRST
    return Result.LATER if any(each.answer.correct for each in tries) else Result.FAILED


def in_words(report: Report) -> str:
    return "; ".join(report.answer.given or ()) or "nothing"


class Grid:
    """One class's. `catch_up` reads what has come since it last did."""

    def __init__(self, store: Store, class_id: str, items: Sequence[Item]) -> None:
        self._store, self.class_id, self._set = store, class_id, items
        keys = {item.key for item in items}
        self._retired = [retired(each) for each in store.questions_ever_set() if key_of(each) not in keys]
        self._tries: dict[str, dict[int, list[Report]]] = {}
        self._letters: dict[str, dict[int, str]] = {}
        self._read = 0
        self.learners: list[Learner] = []

    def catch_up(self) -> None:
        for number, learner, report in self._store.reports(self.class_id, after=self._read):
            tries = self._tries.setdefault(key := key_of(report.answer), {}).setdefault(learner, [])
            tries.append(report)
            self._letters.setdefault(key, {})[learner] = _LETTERS[result_of(tries)]
            self._read = number
        self.learners = sorted(self._store.learners(self.class_id), key=lambda each: in_order(each.label))

    @property
    def items(self) -> list[Item]:
        """A phone cannot add a column: its answer to something that was never set is kept, but not shown."""
        return [*self._set, *(item for item in self._retired if item.key in self._tries)]

    def tries(self, item: Item, learner: Learner) -> Sequence[Report]:
        return self._tries.get(item.key, {}).get(learner.id, ())

    def to_page(self) -> dict[str, Any]:
        """A row's `results` have a letter for each column. A column's `tries` tell the page when it has changed."""
        items = self.items
        columns = [
            {
                "key": item.key,
                "course": item.course,
                "lesson": item.asked.lesson,
                "title": item.title,
                "tries": sum(map(len, self._tries.get(item.key, {}).values())),
            }
            for item in items
        ]
        letters, untried = [self._letters.get(item.key, {}) for item in items], _LETTERS[Result.NOT_TRIED]
        rows = [
            {"label": learner.label, "results": "".join([each.get(learner.id, untried) for each in letters])}
            for learner in self.learners
        ]
        return {"columns": columns, "rows": rows}

    def csv_by_task(self) -> str:
        items = self.items
        rows = [self._line(learner, item) for learner in self.learners for item in items]
        return csv_text(rows or [dict.fromkeys(_COLUMNS)])

    def _line(self, learner: Learner, item: Item) -> dict[str, Any]:
        tries = self.tries(item, learner)
        wrong = " | ".join(in_words(each) for each in tries if not (each.answer.correct or each.was_shown))
        hinted, shown = sum(each.was_hinted for each in tries), sum(each.was_shown for each in tries)
        where = item.course, item.asked.lesson, item.title
        return dict(
            zip(_COLUMNS, (learner.label, *where, result_of(tries), len(tries), hinted, shown, wrong), strict=True)
        )

    def csv_by_rule(self) -> str:
        """The table that `merge` makes of files that are handed in."""
        items = self.items
        questions = tuple(item.asked for item in items)
        files = {}
        for learner in self.learners:
            firsts = tuple(tries[0].answer for item in items if (tries := self.tries(item, learner)))
            files[learner.label] = [Progress(answers=firsts, questions=questions)]
        return csv_text(ClassReport(files, ()).to_table())
