"""What a learner has answered, kept beside the autosaves."""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from secrets import token_hex
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from ..engine.definition import GameDefinition
from ..engine.errors import Error, FileError, brief
from ..engine.files import file_stem, plain, read_text, write_text
from ..model.autosave import autosave_folder, make_folder
from .question import Mark

FORMAT, VERSION = "pacific_widgets.progress", 1
LARGEST_PROGRESS = 5_000_000
NO_RULE = "Choosing an order"
_Text = Annotated[str, Meta(max_length=300)]


class Answer(Struct, frozen=True):
    """`question` names an exercise within `lesson`, or is unique to a drill's. `rules` are titles."""

    game: _Text
    lesson: _Text
    question: _Text
    rules: tuple[_Text, ...]
    correct: bool

    @property
    def key(self) -> tuple[str, str, str]:
        return self.game, self.lesson, self.question


class _Label(Struct):
    format: Any = None
    version: Any = None


class Progress(Struct, frozen=True):
    """Only the first answer to a question is kept, since the reason is shown after it."""

    format: str = FORMAT
    version: int = VERSION
    name: _Text = ""
    answers: tuple[Answer, ...] = ()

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
        if label.version != VERSION:
            raise FileError(f"{path.name} is in format {brief(label.version)}; a newer pacific_widgets may open it.")
        return msgspec.json.decode(text, type=Progress)
    except (msgspec.DecodeError, RecursionError) as error:
        raise FileError(f"{path.name} is not a learner's progress, or is cut short: {plain(error)}") from None


def rule_titles(definition: GameDefinition, rules: Iterable[str]) -> tuple[str, ...]:
    return tuple(found.title if (found := definition.rules_by_id.get(rule)) else NO_RULE for rule in rules)


_unwritten: dict[Path, Progress] = {}


class Gradebook:
    """The learner's own file. It is read afresh each time, since every open notebook shares it."""

    def __init__(self) -> None:
        self._path = autosave_folder() / "progress.json"

    @property
    def progress(self) -> Progress:
        with suppress(FileError):
            return _unwritten.get(self._path) or read_progress(self._path)
        return Progress()

    @property
    def failure(self) -> str:
        return "Your progress cannot be saved here, so download it before you go." * (self._path in _unwritten)

    def note(self, definition: GameDefinition, lesson: str, question: str, mark: Mark) -> None:
        progress = self.progress
        answer = Answer(definition.title, lesson[:300], question, rule_titles(definition, mark.rules), mark.correct)
        if not any(each.key == answer.key for each in progress.answers):
            self._keep(replace(progress, answers=(*progress.answers, answer)))

    def sign(self, name: str) -> Progress:
        if not name.strip():
            raise Error("Type your name first, so that your teacher knows whose answers these are.")
        self._keep(replace(self.progress, name=" ".join(name.split())[:80]))
        return self.progress

    def _keep(self, progress: Progress) -> None:
        _unwritten[self._path] = progress
        with suppress(OSError, FileError):
            make_folder(self._path.parent)
            if self._path.exists():
                try:
                    read_progress(self._path)
                except FileError:  # It may yet be mended, or read by a newer release.
                    self._path.rename(self._path.with_name(f"progress-unread-{token_hex(3)}.json"))
            write_text(self._path, progress.to_text())
            del _unwritten[self._path]
