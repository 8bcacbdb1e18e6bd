"""Keeps learners' answers beside the autosaves, on a machine that several may share."""

from collections.abc import Collection, Iterable
from contextlib import AbstractContextManager, suppress
from functools import reduce
from hashlib import blake2b
from pathlib import Path
from secrets import token_hex
from time import time

from msgspec import Struct
from msgspec.structs import replace

from ..engine.errors import Error, FileError
from ..files.text import write_text
from ..model.autosave import autosave_folder
from .progress import Answer, Asked, Progress, read_progress
from .safe_saving import locked


class Sitting(Struct, frozen=True):
    """Answers given in one run of a lesson or a drill, which nobody has yet put a name to."""

    path: Path
    saved_at: float
    progress: Progress


class _Signature(Struct, frozen=True):
    """What this sitting has put under a name, and what that name held before."""

    name: str
    given: Progress
    before: Progress


_unwritten: dict[Path, Progress] = {}  # Where the folder cannot be written.


class Gradebook:
    """One sitting's answers. They join a name only when a learner claims them, so none passes to whoever comes next."""

    def __init__(self) -> None:
        self._folder = autosave_folder() / "progress"
        self.begin_sitting()

    def begin_sitting(self) -> None:
        self._own = self._folder / f"unsigned-{token_hex(6)}.json"
        self._signature: _Signature | None = None

    @property
    def has_unsigned_answers(self) -> bool:
        return bool(_read(self._own).answers)

    def other_signer(self, name: str) -> str:
        """The name under which this sitting's answers have been downloaded, if it is not this one."""
        signature = self._signature
        if signature and signature.given.answers and signature.name.casefold() != name.casefold():
            return signature.name
        return ""

    @property
    def failure(self) -> str:
        return "Your progress cannot be saved here, so download it before you go." if self._own in _unwritten else ""

    def note(self, answer: Answer, questions: Iterable[Asked] = ()) -> None:
        with self._locked():
            _keep(self._own, _read(self._own).joined(Progress(answers=(answer,), questions=tuple(questions))))

    def other_sittings(self) -> list[Sitting]:
        """The earliest first."""
        saved_at = {path: time() for path in _unwritten if path.parent == self._folder and path.match("unsigned-*")}
        for pattern in ("waiting.json", "unsigned-*.json"):  # Version 1 kept every sitting in the first.
            with suppress(OSError):
                saved_at |= {path: path.stat().st_mtime for path in self._folder.glob(pattern)}
        found = (Sitting(path, saved_at[path], _read(path)) for path in sorted(saved_at, key=saved_at.__getitem__))
        return [each for each in found if each.progress.answers and each.path != self._own]

    def sign(self, typed: str, claimed: Collection[str] = (), questions: Iterable[Asked] = ()) -> Progress:
        """All of a name's progress, with this sitting and those whose files are `claimed`."""
        name = learners_name(typed)
        named = self._file_of(name)
        with self._locked():
            held, signature = _read(named), self._signature
            if signature is None or self._file_of(signature.name) != named:
                signature = _Signature(name, Progress(), held)
            paths = [*(each.path for each in self.other_sittings() if each.path.name in claimed), self._own]
            given = reduce(Progress.joined, [*map(_read, paths), Progress(questions=tuple(questions))], signature.given)
            progress = replace(held, name=name).joined(given)
            _keep(named, progress)
            for path in paths:
                _forget(path, copied_to=named)
        self.begin_sitting()
        self._signature = replace(signature, given=given)
        return progress

    def take_back(self) -> None:
        """Unsign this sitting's answers, after a slip in the name. What that name held before stays with it."""
        if (signature := self._signature) is None:
            return
        named, added = self._file_of(signature.name), set(signature.given.answers) - set(signature.before.answers)
        with self._locked():
            _keep(self._own, signature.given.joined(_read(self._own)))
            held = _read(named)
            left = tuple(each for each in held.answers if each not in added)
            if left or signature.before.name:
                _keep(named, replace(held, answers=left))
            else:
                _forget(named, copied_to=self._own)
        self._signature = None

    def _file_of(self, name: str) -> Path:
        return self._folder / f"{blake2b(name.casefold().encode(), digest_size=8).hexdigest()}.json"

    def _locked(self) -> AbstractContextManager[None]:
        return locked(self._folder.parent, "progress/.lock", "Another notebook is busy with the progress folder.")


def learners_name(typed: str) -> str:
    if not (name := " ".join(typed.split())[:80]):
        raise Error("Type your name first, so that your teacher knows whose answers these are.")
    return name


def _read(path: Path) -> Progress:
    try:
        stored = read_progress(path)
    except FileError:
        stored = Progress()
    return stored.joined(_unwritten.get(path, Progress()))


def _forget(path: Path, copied_to: Path) -> None:
    """The file stays if its copy could not be written."""
    _unwritten.pop(path, None)
    if copied_to not in _unwritten:
        with suppress(OSError):
            path.unlink()


def _keep(path: Path, progress: Progress) -> None:
    _unwritten[path] = progress
    with suppress(OSError, FileError):
        if path.exists():
            try:
                read_progress(path)
            except FileError:  # It may yet be mended, or read by a newer release.
                path.rename(path.with_name(f"unread-{token_hex(3)}.json"))
        write_text(path, progress.to_text())
        del _unwritten[path]
