"""A class's progress files, merged into one table of who missed which rule."""

from collections import Counter
from collections.abc import Iterable
from html import escape
from os import PathLike
from typing import Any

from ..engine.errors import FileError
from ..engine.files import as_path, write_text
from ..engine.spreadsheet import csv_text
from .progress import Answer, read_progress


class ClassReport:
    """Who missed which rule. `unread` says which files were left out, and why."""

    def __init__(self, answers: dict[str, list[Answer]], unread: Iterable[str]) -> None:
        self.unread = tuple(unread)
        self._learners = sorted(answers, key=str.casefold)
        cited = [(name, each, (each.game, rule)) for name in answers for each in answers[name] for rule in each.rules]
        self._asked = Counter((name, rule) for name, _, rule in cited)
        self._missed = Counter((name, rule) for name, each, rule in cited if not each.correct)
        misses = Counter(rule for _, rule in self._missed)
        self._rules = sorted({rule for _, rule in self._asked}, key=lambda rule: (-misses[rule], rule))

    def to_table(self) -> list[dict[str, Any]]:
        """A row for each learner and rule, which `pandas.DataFrame` takes as it is. The most missed rule is first."""
        return [
            {"learner": name, "game": rule[0], "rule": rule[1], "asked": asked, "missed": self._missed[name, rule]}
            for rule in self._rules
            for name in self._learners
            if (asked := self._asked[name, rule])
        ]

    def to_csv(self, path: str | PathLike[str]) -> None:
        write_text(as_path(path), csv_text(self.to_table()))

    def _cell(self, name: str, rule: tuple[str, str]) -> str:
        asked, missed = self._asked[name, rule], self._missed[name, rule]
        return f"missed {missed} of {asked}" if missed else "right" if asked else ""

    def __repr__(self) -> str:
        lines = []
        for rule in self._rules:
            who = [f"{name} {self._cell(name, rule)}" for name in self._learners if self._missed[name, rule]]
            lines.append(f"{rule[1]} ({rule[0]}): {', '.join(who) or 'nobody missed it'}")
        lines += [f"Left out: {problem}" for problem in self.unread]
        return "\n".join("".join(filter(str.isprintable, line)) for line in lines) or "Nobody has answered anything."

    def _repr_html_(self) -> str:
        head = "".join(f"<th>{escape(rule)}<br><small>{escape(game)}</small></th>" for game, rule in self._rules)
        rows = "".join(
            f"<tr><th>{escape(name)}</th>"
            + "".join(
                f'<td style="{"background:#f0876a55" * bool(self._missed[name, rule])}">{self._cell(name, rule)}</td>'
                for rule in self._rules
            )
            + "</tr>"
            for name in self._learners
        )
        left_out = "".join(f"<p>Left out: {escape(problem)}</p>" for problem in self.unread)
        return f'<div class="tex2jax_ignore"><table><tr><th>Learner</th>{head}</tr>{rows}</table>{left_out}</div>'


def merge_progress(*paths: str | PathLike[str]) -> ClassReport:
    """Merge learners' files, or folders of them. A question counts once a learner, however often it is handed in."""
    files = [
        file
        for path in map(as_path, paths)
        for file in (sorted(f for f in path.rglob("*") if f.suffix.lower() == ".json") if path.is_dir() else [path])
    ]
    names: dict[str, str] = {}
    answers: dict[str, dict[tuple[str, str, str], Answer]] = {}
    unread = []
    for file in files:
        try:
            progress = read_progress(file)
        except FileError as error:
            unread.append(str(error))
            continue
        name = " ".join(progress.name.split()) or f"unsigned ({'/'.join(file.parts[-3:])})"
        own = answers.setdefault(names.setdefault(name.casefold(), name), {})
        for answer in progress.answers:
            # A miss stands, so that starting again on another machine does not wipe it.
            own[answer.key] = min(own.get(answer.key, answer), answer, key=lambda each: each.correct)
    if not answers:
        raise FileError(" ".join(["No learner's progress file was found.", *unread[:3]]))
    return ClassReport({name: list(own.values()) for name, own in answers.items()}, unread)
