"""What a learner has answered, kept beside the autosaves."""

from collections.abc import Iterable
from contextlib import suppress
from hashlib import blake2b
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

    def joined(self, answers: Iterable[Answer]) -> "Progress":
        first = {each.key: each for each in self.answers}
        for answer in answers:
            first.setdefault(answer.key, answer)
        return replace(self, answers=tuple(first.values()))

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
    """Answers wait in one file until somebody downloads them, and then join that name's, so a machine can be shared.

    The files are read afresh each time, since every open notebook shares them.
    """

    def __init__(self) -> None:
        self._folder = autosave_folder() / "progress"
        self._waiting = self._folder / "waiting.json"

    @property
    def last_name(self) -> str:
        return self._read(self._waiting).name

    @property
    def failure(self) -> str:
        return "Your progress cannot be saved here, so download it before you go." * (self._waiting in _unwritten)

    def note(self, definition: GameDefinition, lesson: str, question: str, mark: Mark) -> None:
        answer = Answer(definition.title, lesson[:300], question, rule_titles(definition, mark.rules), mark.correct)
        self._keep(self._waiting, self._read(self._waiting).joined([answer]))

    def sign(self, typed: str) -> Progress:
        if not (name := " ".join(typed.split())[:80]):
            raise Error("Type your name first, so that your teacher knows whose answers these are.")
        own = self._folder / f"{blake2b(name.casefold().encode(), digest_size=8).hexdigest()}.json"
        progress = replace(self._read(own), name=name).joined(self._read(self._waiting).answers)
        self._keep(own, progress)
        self._keep(self._waiting, Progress(name=name))
        return progress

    @staticmethod
    def _read(path: Path) -> Progress:
        with suppress(FileError):
            return _unwritten.get(path) or read_progress(path)
        return Progress()

    def _keep(self, path: Path, progress: Progress) -> None:
        _unwritten[path] = progress
        with suppress(OSError, FileError):
            make_folder(self._folder.parent)
            self._folder.mkdir(exist_ok=True)
            if path.exists():
                try:
                    read_progress(path)
                except FileError:  # It may yet be mended, or read by a newer release.
                    path.rename(path.with_name(f"unread-{token_hex(3)}.json"))
            write_text(path, progress.to_text())
            del _unwritten[path]
