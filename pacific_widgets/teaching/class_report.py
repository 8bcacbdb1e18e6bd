"""A class's progress files, merged into one table of who was right, who was wrong and who did not try."""

from collections.abc import Iterable, Iterator
from html import escape
from os import PathLike
from pathlib import Path
from typing import Any

from msgspec import Struct

from ..engine.errors import FileError
from ..files.spreadsheet import csv_text
from ..files.text import as_path, write_text
from .progress import NO_RULE, Answer, Asked, Identities, Progress, read_progress

_Identity = tuple[str, ...]


class _Rule(Struct, frozen=True, order=True):
    game: str
    title: str


class _Tally(Struct):
    """How one learner fared on one rule."""

    right: int = 0
    wrong: list[str] = []
    not_tried: int = 0

    @property
    def asked(self) -> int:
        return self.right + len(self.wrong) + self.not_tried

    @property
    def summary(self) -> str:
        if not (self.right or self.wrong):
            return "not tried"
        counts = {"missed": len(self.wrong), "right": self.right, "not tried": self.not_tried}
        return ", ".join(f"{word} {count} of {self.asked}" for word, count in counts.items() if count)


class ClassReport:
    """How each learner fared on each rule. `unread` says which files were left out, and why."""

    def __init__(self, files: dict[str, list[Progress]], unread: Iterable[str]) -> None:
        self.unread = tuple(unread)
        self._learners = sorted(files, key=str.casefold)
        entries = [each for own in files.values() for file in own for each in (*file.questions, *file.answers)]
        identities = Identities(entries)
        questions: dict[_Identity, Asked] = {}
        for entry in sorted(entries, key=_doubt_of_rule):
            questions.setdefault(identities.of(entry), entry)
        self._tallies: dict[_Rule, dict[str, _Tally]] = {
            rule: {name: _Tally() for name in self._learners} for each in questions.values() for rule in _rules(each)
        }
        self._namesakes: list[str] = []
        for name in self._learners:
            answers = self._first_answers(name, files[name], identities)
            for identity, question in questions.items():
                self._count(name, question, answers.get(identity))
        for tally in (each for tallies in self._tallies.values() for each in tallies.values() if not each.asked):
            tally.not_tried = 1  # A rule that others were drilled on.
        self._rules = sorted(self._tallies, key=lambda rule: (-self._misses(rule), rule))

    def _first_answers(self, name: str, files: list[Progress], identities: Identities) -> dict[_Identity, Answer]:
        """A miss stands, so that starting again on another machine does not wipe it."""
        answers: dict[_Identity, Answer] = {}
        for answer in (each for file in files for each in file.answers):
            known = answers.setdefault(identities.of(answer), answer)
            if known.correct != answer.correct and name not in self._namesakes:
                self._namesakes.append(name)
            if known.correct and not answer.correct:
                answers[identities.of(answer)] = answer
        return answers

    def _count(self, name: str, question: Asked, answer: Answer | None) -> None:
        for rule in _rules(question):
            tally = self._tallies[rule][name]
            if answer is None:
                if not question.drill:  # Each learner draws their own.
                    tally.not_tried += 1
            elif answer.correct:
                tally.right += 1
            else:
                tally.wrong.append(_miss(question, answer))

    def _misses(self, rule: _Rule) -> int:
        return sum(bool(tally.wrong) for tally in self._tallies[rule].values())

    def to_table(self) -> list[dict[str, Any]]:
        """A row for each learner and rule, which `pandas.DataFrame` takes as it is. The most missed rule is first.

        `asked` is the sum of `missed`, `right` and `not_tried`.
        """
        tallies = self._tallies or {_Rule("", ""): {name: _Tally() for name in self._learners}}
        return [
            {
                "learner": name,
                "game": rule.game,
                "rule": rule.title,
                "asked": tally.asked,
                "missed": len(tally.wrong),
                "right": tally.right,
                "not_tried": tally.not_tried,
                "wrong_answers": " | ".join(tally.wrong),
            }
            for rule in self._rules or tallies
            for name, tally in tallies[rule].items()
        ]

    def to_csv(self, path: str | PathLike[str]) -> None:
        write_text(as_path(path), csv_text(self.to_table()))

    def _notes(self) -> Iterator[str]:
        if not self._rules:
            yield f"Nothing was answered by {', '.join(self._learners)}."
        for name in self._namesakes:
            yield (
                f"Two files signed {name} disagree about a first answer, and the miss is counted. "
                "If they are two learners', change the name inside one."
            )
        yield from (f"Left out: {problem}" for problem in self.unread)

    def _lines(self, rule: _Rule) -> Iterator[str]:
        yield f"{rule.title} ({rule.game})"
        alike: dict[str, list[str]] = {}
        for name, tally in self._tallies[rule].items():
            if tally.wrong:
                yield f"  {name} {tally.summary}"
                yield from (f"    {wrong}" for wrong in tally.wrong)
            else:
                alike.setdefault(tally.summary, []).append(name)
        yield from (f"  {summary.capitalize()}: {', '.join(names)}" for summary, names in sorted(alike.items()))

    def __repr__(self) -> str:
        lines = [*(line for rule in self._rules for line in self._lines(rule)), *self._notes()]
        return "\n".join("".join(filter(str.isprintable, line)) for line in lines)

    def _repr_html_(self) -> str:
        head = "".join(f"<th>{escape(rule.title)}<br><small>{escape(rule.game)}</small></th>" for rule in self._rules)
        rows = "".join(
            f"<tr><th>{escape(name)}</th>{''.join(_cell(self._tallies[rule][name]) for rule in self._rules)}</tr>"
            for name in self._learners
        )
        notes = "".join(f"<p>{escape(note)}</p>" for note in self._notes())
        return f'<div class="tex2jax_ignore"><table><tr><th>Learner</th>{head}</tr>{rows}</table>{notes}</div>'


def _doubt_of_rule(entry: Asked) -> int:
    """Version 1 filed a wrong click under the rules that it broke, and only a right one under the question's."""
    if entry.fingerprint:
        return 0
    return 1 if isinstance(entry, Answer) and entry.correct else 2


def _miss(question: Asked, answer: Answer) -> str:
    """A drill's title, where a file has one, is the figures that the learner was given."""
    where = answer if question.drill else question
    parts = [f"{(where.title or where.lesson).rstrip('.')}."]
    if answer.asked:
        parts.append(f"Asked: “{answer.asked}”")
    given = "not recorded" if answer.given is None else ", ".join(answer.given) or "nothing"
    parts.append(f"Their answer: {given}.")
    if answer.right:
        parts.append(f"Right answer: {', '.join(answer.right)}.")
    return " ".join(parts)


def _rules(question: Asked) -> list[_Rule]:
    return [_Rule(question.game, title) for title in dict.fromkeys(question.rules or (NO_RULE,))]


def _cell(tally: _Tally) -> str:
    colour = "#f0876a55" if tally.wrong else "#6fbf7355" if tally.right and not tally.not_tried else "none"
    wrong = "".join(f"<br><small>{escape(each)}</small>" for each in tally.wrong)
    return f'<td style="background:{colour};text-align:left">{tally.summary}{wrong}</td>'


def _files_in(path: Path) -> list[Path]:
    return sorted(file for file in path.rglob("*") if file.suffix.lower() == ".json") if path.is_dir() else [path]


def merge_progress(*paths: str | PathLike[str]) -> ClassReport:
    """Merge learners' files, or folders of them. A question counts once a learner, however often it is handed in."""
    names: dict[str, str] = {}
    files: dict[str, list[Progress]] = {}
    unread = []
    for file in (file for path in paths for file in _files_in(as_path(path))):
        try:
            progress = read_progress(file)
        except FileError as error:
            unread.append(str(error))
            continue
        if progress.name.strip() or progress.answers:
            name = " ".join(progress.name.split()) or f"unsigned ({file.as_posix()})"
            files.setdefault(names.setdefault(name.casefold(), name), []).append(progress)
    if not files:
        raise FileError(" ".join(["No learner's progress file was found.", *unread[:3]]))
    return ClassReport(files, unread)
