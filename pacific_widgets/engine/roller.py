"""Dice that really fall: from given faces first, then from the seed."""

from collections.abc import Callable, Iterable, Sequence
from numbers import Integral

from msgspec import Struct
from msgspec.structs import replace

from .dice import Dice, Die, Reading, seeded_faces
from .errors import DiceError, brief
from .events import Event, Face

LONGEST_SCRIPT = 100_000


class DiceWanted(Struct, frozen=True):
    """The dice that somebody must roll before play can go on."""

    die: Die
    count: int
    purpose: str
    side: str | None = None

    def __str__(self) -> str:
        return f"{self.purpose}: roll {self.count} {self.die.name} ({self.die.span})"


class OutOfDice(Exception):
    def __init__(self, wanted: DiceWanted) -> None:
        self.wanted = wanted


class Roller(Dice):
    """Uses up `given`, then draws on `seed`. With no seed it raises OutOfDice instead."""

    def __init__(self, given: Sequence[int], seed: int | None, drawn: int = 0, narrate: bool = True) -> None:
        self.given = given
        self.used = 0
        self.seed = seed
        self.drawn = drawn
        self.narrate = narrate
        self.events: list[Event] = []
        self.faces: list[int] = []
        self.involved: dict[str, str | None] | None = None
        self._unreported: list[Face] = []

    def roll(self, reading: Reading, count: int, purpose: str, side: str | None = None) -> int:
        die, values = reading.die, reading.values
        if not (self.narrate or self.given) and self.seed is not None:
            faces = seeded_faces(die, self.seed, self.drawn, count)
            self.drawn += count
            self.faces += faces
            return values[faces[0]] if count == 1 else sum(map(values.__getitem__, faces))
        faces = [die.face(typed, purpose) for typed in self.given[self.used : self.used + count]]
        self.used += len(faces)
        if missing := count - len(faces):
            if self.seed is None:
                raise OutOfDice(DiceWanted(die, missing, purpose, side))
            faces += seeded_faces(die, self.seed, self.drawn, missing)
            self.drawn += missing
        self.faces += faces
        if self.narrate:
            self._unreported += [Face(die.name, face, values[face]) for face in faces]
        return sum([values[face] for face in faces])

    def about(
        self,
        actor: str | None = None,
        target: str | None = None,
        origin: str | None = None,
        destination: str | None = None,
    ) -> None:
        self.involved = {"actor": actor, "target": target, "origin": origin, "destination": destination}

    def report(self, event: Callable[[], Event]) -> None:
        if self.narrate:
            told = replace(event(), dice=tuple(self._unreported))
            if self.involved and told.rules and not (told.actor or told.target or told.origin or told.destination):
                told = replace(told, **self.involved)
            self.events.append(told)
            self._unreported.clear()


def read_faces(faces: object) -> tuple[int, ...]:
    """Faces as a user gives them: whole numbers in a list, or in text such as "3, 0 07"."""
    if isinstance(faces, str):
        faces = faces.replace(",", " ").split()
    if not isinstance(faces, Iterable):
        raise DiceError(f"Give the dice as a list of faces, such as [3, 10, 7], not {brief(faces)}.")
    read: list[int] = []
    for face in faces:
        typed = isinstance(face, str) and face.isascii() and face.isdigit() and len(face) < 5
        if not (typed or (isinstance(face, Integral) and not isinstance(face, bool) and 0 <= int(face) < 10_000)):
            raise DiceError(f"{brief(face)} is not the face of a die.")
        if len(read) == LONGEST_SCRIPT:
            raise DiceError(f"A script holds at most {LONGEST_SCRIPT} faces.")
        read.append(int(face))
    return tuple(read)
