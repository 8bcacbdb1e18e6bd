"""The keys of a scenario file."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from ....engine.wording import folded
from ....files.toml_reader import Key, Name
from ..rules.board import Ipcs, Objective, Space
from ..rules.units import NAMES, POWERS, SIDE_NAMES
from ..state import STARTS

MOST_UNITS, MOST_SPACES, LAST_ROUND = 3000, 400, 999
PHASES = {folded(phase): phase for phase in STARTS}
Text = Annotated[str, Meta(max_length=1000)]


class Change(Struct, frozen=True, omit_defaults=True):
    owner: Key | None = None
    value: Ipcs | None = None
    city: Annotated[str, Meta(max_length=40)] | None = None
    capital: bool | None = None
    convoy: bool | None = None


Places = Annotated[tuple[Key, ...], Meta(max_length=MOST_SPACES)]
Forces = Annotated[  # By power, then by space.
    dict[str, Annotated[dict[str, Text], Meta(max_length=MOST_SPACES)]], Meta(max_length=len(NAMES))
]
Turns = Annotated[int, Meta(ge=0, le=5 * LAST_ROUND)]  # Each power's turn counts as one.


class Mark(Struct, frozen=True, omit_defaults=True):
    """A blip or a contact on one side's board."""

    zone: Key
    turns_ago: Turns = 0
    multiple: bool = False
    contact: bool = False


class Notes(Struct, frozen=True, omit_defaults=True):
    """What one side has marked on its board."""

    guesses: Annotated[dict[str, Text], Meta(max_length=MOST_SPACES)] = {}
    turns_since_seen: Annotated[dict[str, Turns], Meta(max_length=MOST_SPACES)] = {}  # 1 if left out.
    blips: Annotated[tuple[Mark, ...], Meta(max_length=10 * MOST_SPACES)] = ()


class Scenario(Struct, frozen=True, omit_defaults=True):
    format: Literal[1]
    title: Name
    forces: Forces
    money: Annotated[dict[str, Ipcs], Meta(max_length=len(NAMES))]
    powers: Annotated[tuple[Key, ...], Meta(min_length=2, max_length=5)] = POWERS
    wars: Annotated[tuple[Key, ...], Meta(max_length=len(NAMES))] = ("china",)
    only: Places = ()  # Part of our board; all of it if left out.
    changes: Annotated[dict[str, Change], Meta(max_length=MOST_SPACES)] = {}
    spaces: Annotated[tuple[Space, ...], Meta(max_length=MOST_SPACES)] = ()  # A whole board, in place of ours.
    objectives: Annotated[tuple[Objective, ...], Meta(max_length=60)] = ()
    round_limit: Annotated[int, Meta(ge=0, le=100)] = 0
    cities_to_win: Annotated[int, Meta(ge=1, le=100)] = 6
    kamikaze: Annotated[int, Meta(ge=0, le=20)] = 6
    round: Annotated[int, Meta(ge=1, le=LAST_ROUND)] = 1
    to_play: Key | None = None  # The first of `powers` if left out.
    phase: Key = "purchase"
    bought: Text = ""  # Paid for by the power to play, and yet to be placed.
    held: Annotated[dict[str, Key], Meta(max_length=MOST_SPACES)] = {}  # Land that has changed hands, and who has it.
    usa_may_declare: bool = False
    japan_declared_first: bool = False
    indochina_attacked: bool = False
    goal_held: Annotated[int, Meta(ge=0, le=5)] | None = None  # Turns since a side met its goal.
    last_seen: Forces = {}  # What a power's enemy believes that it has, where that is not the truth.
    notes: Annotated[dict[str, Notes], Meta(max_length=len(SIDE_NAMES))] = {}  # By side.
