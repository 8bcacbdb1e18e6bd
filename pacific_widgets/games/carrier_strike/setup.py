"""Options, the scenario file, and the opening position."""

from collections import Counter
from collections.abc import Mapping
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from ...engine.files import Key
from ...engine.frames import Frame
from ...engine.paths import distance_to_box
from ...engine.settings import Setting
from .aircraft import ELEMENT_NAMES, ELEMENT_SIZES, SIDE_NAMES, TYPES, Kind
from .flight import ALL, BOMBERS
from .sequence import RollForFirstStrike
from .state import Options, Plane, State

OPTIONS = (
    Setting("turn_limit", 15, "A strike ends after this many turns.", (1, 100)),
    Setting("losses_carry_over", False, "Fighters lost or damaged in the first strike stay so in the second."),
    Setting("strict_turn_order", False, "Flak fires only at the end of a turn, so a torpedo plane may never face it."),
    Setting("free_escorts", False, "A person's escorts need not go for the nearest CAP fighter."),
    Setting("stern_attacks_only", False, "The bonus for being behind needs the firer to be flying its target's way."),
)

TableEdge = Annotated[float, Meta(ge=24, le=200)]


class FormationEntry(Struct, frozen=True):
    id: Key
    kind: Kind
    planes: Annotated[int, Meta(ge=1, le=9)]


class Scenario(Struct, frozen=True):
    format: Literal[1]
    size: tuple[TableEdge, TableEdge]
    formations: Annotated[tuple[FormationEntry, ...], Meta(max_length=16)]


def set_up(scenario: Scenario, options: Mapping[str, Any]) -> tuple[State, tuple[Frame, ...]]:
    roster, numbers = [], Counter[Kind]()
    for entry in scenario.formations:
        figures = TYPES[entry.kind]
        if not figures.load and entry.planes > (most := ELEMENT_SIZES[figures.side]):
            raise ValueError(f"{entry.id!r} is a {ELEMENT_NAMES[figures.side]}, so it has at most {most} planes.")
        for _ in range(entry.planes):
            numbers[entry.kind] += 1
            roster.append(
                Plane(f"{entry.kind[0]}{numbers[entry.kind]}", entry.kind, entry.id, loaded=bool(figures.load))
            )
    words = Counter([ALL, BOMBERS, *(entry.id for entry in scenario.formations), *(plane.id for plane in roster)])
    word, uses = words.most_common(1)[0]
    if uses > 1:
        raise ValueError(f"The id {word!r} is already taken.")
    if not any(plane.loaded for plane in roster):
        raise ValueError("Neither side has a bomber.")
    return State(Options(**options), scenario.size, tuple(roster), dict.fromkeys(SIDE_NAMES, 0)), (
        RollForFirstStrike(),
    )


def check(state: State) -> None:
    if set(state.hits) != set(SIDE_NAMES) or state.attacker not in (SIDE_NAMES if state.strike else [""]):
        raise ValueError("The sides are usa and japan.")
    if len({plane.id for plane in state.planes}) < len(state.planes) or len(state.planes) > 144:
        raise ValueError("Each plane needs an id of its own.")
    for plane in state.planes:
        if distance_to_box(plane.at, state.table) > 0.01 or abs(plane.altitude) > 1:
            raise ValueError(f"{plane.id!r} is off the table.")
