"""A learner's progress file. docs/files.md describes it."""

from collections.abc import Iterable
from pathlib import Path
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import asdict, replace

from ..engine.errors import FileError, brief
from ..files.messages import plain
from ..files.text import file_stem, read_text
from ..games.definition import GameDefinition
from .attempt import Attempt, Status
from .question import Choice, Mark, Question

FORMAT, VERSION = "pacific_widgets.progress", 2
LARGEST_PROGRESS = 5_000_000
LONGEST_TEXT = 300
_LONGEST_QUESTION = 2000
NO_RULE = "Choosing an order"
DRILL = "Drill"
_Text = Annotated[str, Meta(max_length=LONGEST_TEXT)]


class Asked(Struct, frozen=True, kw_only=True):
    """A question that was set. `rules` are the titles of those that it tests, however it is answered.

    `fingerprint` comes from what is asked, and from no title or wording. Version 1 had none, and knew a question only
    as `question` within `lesson`. `title` is for the teacher to know it by.
    """

    game: _Text
    lesson: _Text
    question: _Text
    rules: tuple[_Text, ...]
    fingerprint: _Text = ""
    title: _Text = ""
    drill: bool = False

    @property
    def place(self) -> tuple[str, ...]:
        return self.game, self.lesson, self.question

    def blank_answer(self, question: Question) -> "Answer":
        """A drill's figures are part of its question, since the teacher has no lesson to look them up in."""
        asked = " ".join((*question.given, question.text)) if self.drill else question.text
        right = _labels(choice for choice in question.choices if choice.right)
        return Answer(**asdict(self), correct=False, asked=asked[:_LONGEST_QUESTION], right=right)

    def answered(self, question: Question, mark: Mark) -> "Answer":
        given = _labels(choice for choice in question.choices if choice.word in mark.picked)
        return replace(self.blank_answer(question), correct=mark.correct, given=given)

    def attempted(self, attempt: Attempt) -> "Answer":
        """A task is missed if its solution had to be shown."""
        task, is_own = attempt.task, not attempt.was_shown
        return Answer(
            **asdict(self),
            correct=is_own and attempt.status == Status.SOLVED,
            asked=task.goal[:_LONGEST_QUESTION],
            given=_cut(attempt.orders_in_words if is_own else ["Asked for the solution"]),
            right=_cut(task.solution_in_words),
        )


class Answer(Asked, frozen=True, kw_only=True):
    """`given` holds the labels of what was picked, and `right` of what should have been. Older files lack them."""

    correct: bool
    asked: Annotated[str, Meta(max_length=_LONGEST_QUESTION)] = ""
    given: tuple[_Text, ...] | None = None
    right: tuple[_Text, ...] = ()


def _labels(choices: Iterable[Choice]) -> tuple[str, ...]:
    return _cut(choice.label for choice in choices)


def _cut(texts: Iterable[str]) -> tuple[str, ...]:
    return tuple(text[:LONGEST_TEXT] for text in texts)


class Identities:
    """Tells which of these entries are of one question, whichever version wrote them."""

    def __init__(self, entries: Iterable[Asked]) -> None:
        self._fingerprints = {each.place: each.fingerprint for each in entries if each.fingerprint}

    def of(self, entry: Asked) -> tuple[str, ...]:
        fingerprint = entry.fingerprint or self._fingerprints.get(entry.place)
        return (entry.game, fingerprint) if fingerprint else entry.place


class _Label(Struct):
    format: Any = None
    version: Any = None


class Progress(Struct, frozen=True):
    """Only the first answer to a question is kept, since the reason is shown after it."""

    format: str = FORMAT
    version: int = VERSION
    name: _Text = ""
    answers: tuple[Answer, ...] = ()
    questions: tuple[Asked, ...] = ()  # Every exercise of the lessons taken, so that a skipped one shows.

    def joined(self, later: "Progress") -> "Progress":
        identities = Identities((*self.answers, *self.questions, *later.answers, *later.questions))
        answers: dict[tuple[str, ...], Answer] = {}
        for answer in (*self.answers, *later.answers):
            answers.setdefault(identities.of(answer), answer)
        questions = {(each.place, each.fingerprint): each for each in (*self.questions, *later.questions)}
        return replace(self, answers=tuple(answers.values()), questions=tuple(questions.values()))

    def to_text(self) -> str:
        return msgspec.json.format(msgspec.json.encode(self).decode(), indent=1)

    @property
    def file_name(self) -> str:
        return f"{file_stem(self.name) or 'learner'}.progress.json"


def read_progress(path: Path) -> Progress:
    text = read_text(path, LARGEST_PROGRESS)
    try:
        label = msgspec.json.decode(text, type=_Label)
        if label.format != FORMAT:
            raise FileError(f"{path.name} is JSON, but not a learner's progress.")
        if label.version not in (1, VERSION):
            raise FileError(f"{path.name} is in format {brief(label.version)}; a newer pacific_widgets may open it.")
        progress = msgspec.json.decode(text, type=Progress)
    except (msgspec.DecodeError, RecursionError) as error:
        raise FileError(f"{path.name} is not a learner's progress, or is cut short: {plain(error)}") from None
    return progress if progress.version == VERSION else _from_version_1(progress, path)


def _from_version_1(progress: Progress, path: Path) -> Progress:
    """Its waiting.json holds unsigned answers, under the name of whoever had downloaded before they were given."""
    answers = tuple(replace(each, drill=each.lesson == DRILL) for each in progress.answers)
    return Progress(name="" if path.name == "waiting.json" else progress.name, answers=answers)


def rule_title(definition: GameDefinition, rule: str) -> str:
    return found.title if (found := definition.rules_by_id.get(rule)) else NO_RULE
