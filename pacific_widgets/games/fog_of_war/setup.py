"""Options, the scenario file, and the opening position."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct
from msgspec.structs import asdict, replace

from ...engine.errors import IllegalAction, no_such
from ...engine.files import Key, Name, folded, read_toml
from ...engine.frames import Frame
from ...engine.settings import Setting
from .board import Board, Ipcs, Objective, Space
from .chart import regions
from .intelligence import as_seen
from .state import FIRST_EDITION, SECOND_EDITION, Options, Politics, Sighting, State
from .tables import CORRECTIONS
from .turn import StartTurn
from .units import (
    ANZAC,
    CARRIER_PLANES,
    DOMAIN,
    FACILITY,
    JAPAN,
    KINDS,
    LAND,
    NAMES,
    POWERS,
    SEA,
    SIDE_NAMES,
    UK,
    Unit,
    in_order,
    read_force,
    title,
)

_EDITIONS = (FIRST_EDITION, SECOND_EDITION)
OPTIONS = (
    Setting("fog", True, "Off shows both sides everything, to learn the base game."),
    Setting("round_limit", 0, "The last round; 0 is the scenario's own limit, if it has one.", (0, 100)),
    Setting(
        "scrambling",
        SECOND_EDITION,
        "Three planes from any air base; or, in the first, any number from an island.",
        choices=_EDITIONS,
    ),
    Setting(
        "interception",
        SECOND_EDITION,
        "All hit on 1; or, in the first, interceptors on 2 and bombers never.",
        choices=_EDITIONS,
    ),
    Setting("scramble_once_per", "aircraft", "Yorke says both.", choices=("aircraft", "base")),
    CORRECTIONS,
)
SIMULATED_ROUNDS = 6
MOST_UNITS = 3000
Text = Annotated[str, Meta(max_length=400)]


class Change(Struct, frozen=True, omit_defaults=True):
    owner: Key | None = None
    value: Ipcs | None = None
    city: Annotated[str, Meta(max_length=40)] | None = None
    capital: bool | None = None
    convoy: bool | None = None


class Scenario(Struct, frozen=True, omit_defaults=True):
    format: Literal[1]
    title: Name
    forces: dict[str, dict[str, Text]]  # By power, then by space.
    money: dict[str, Ipcs]
    powers: Annotated[tuple[Key, ...], Meta(min_length=2, max_length=5)] = POWERS
    wars: tuple[Key, ...] = ("china",)
    only: tuple[Key, ...] = ()  # Part of our board; all of it if left out.
    changes: dict[str, Change] = {}
    spaces: Annotated[tuple[Space, ...], Meta(max_length=400)] = ()  # A whole board, in place of ours.
    objectives: Annotated[tuple[Objective, ...], Meta(max_length=60)] = ()
    round_limit: Annotated[int, Meta(ge=0, le=100)] = 0
    cities_to_win: Annotated[int, Meta(ge=1, le=100)] = 6
    kamikaze: Annotated[int, Meta(ge=0, le=20)] = 6


class _OurBoard(Struct, frozen=True):
    land: tuple[Space, ...]
    convoys: tuple[int, ...]
    kamikaze: tuple[int, ...]


@cache
def _our_spaces() -> dict[str, Space]:
    data, chart = read_toml(Path(__file__).parent / "pacific.toml", _OurBoard), regions()
    zones = (
        Space(f"sz{n}", f"SZ {n}", sea=True, convoy=n in data.convoys, kamikaze=n in data.kamikaze)
        for n in range(1, len(chart) - len(data.land) + 1)
    )
    return {s.id: replace(s, borders=chart[s.id].borders, at=chart[s.id].at) for s in (*data.land, *zones)}


def _known(kind: str, name: str, known: Any) -> str:
    if (word := folded(name)) not in known:
        raise ValueError(no_such(kind, name, known))
    return word


def _board(scenario: Scenario) -> Board:
    spaces = {space.id: space for space in scenario.spaces} or dict(_our_spaces())
    for space in scenario.spaces:
        for other in space.borders:
            if space.id not in spaces[_known("space", other, spaces)].borders:
                raise ValueError(f"{space.id!r} borders {other!r}, but not the other way round.")
        if not space.outlines:
            raise ValueError(f"{space.id!r} has no outline.")
    if only := {_known("space", place, spaces) for place in scenario.only}:
        spaces = {
            p: replace(s, borders=tuple(b for b in s.borders if b in only)) for p, s in spaces.items() if p in only
        }
    for place, change in scenario.changes.items():
        fields = {name: value for name, value in asdict(change).items() if value is not None}
        word = _known("space", place, spaces)
        spaces[word] = replace(spaces[word], **fields)
    for space in spaces.values():
        if not space.sea:
            _known(f"owner, for {space.id}, called", space.owner, NAMES)
        elif space.owner or space.city or space.capital:
            raise ValueError(f"{space.id!r} is a sea zone, so it has no owner or city.")
    for objective in scenario.objectives:
        _known("power", objective.power, POWERS)
        for place in (*objective.own, *objective.allied):
            _known("territory", place, [each for each in spaces if not spaces[each].sea])
    powers = tuple(_known("power", power, POWERS) for power in scenario.powers)
    if JAPAN not in powers or len(set(powers)) < len(powers):
        raise ValueError("The powers are Japan and at least one Ally, each named once.")
    return Board(tuple(spaces.values()), scenario.objectives, powers, scenario.cities_to_win)


def _units(scenario: Scenario, board: Board) -> dict[str, tuple[Unit, ...]]:
    units: dict[str, tuple[Unit, ...]] = {}
    for spelt, places in scenario.forces.items():
        power = _known("power", spelt, NAMES)
        for where, text in places.items():
            place = _known("space", where, board.by_id)
            try:
                counts = read_force(text)
            except IllegalAction as error:
                raise ValueError(f"{error} (at forces.{spelt}.{where})") from None
            here = [Unit(kind, power) for kind, count in in_order(counts) for _ in range(count)]
            units[place] = (*units.get(place, ()), *(_embarked(here, place) if board[place].sea else here))
            if sum(map(len, units.values())) > MOST_UNITS:
                raise ValueError(f"A scenario has at most {MOST_UNITS} units.")
    return {place: here for place, here in units.items() if here}


def _embarked(units: list[Unit], zone: str) -> list[Unit]:
    """Land units listed in a zone start aboard its transports."""
    troops = sorted((unit for unit in units if unit.domain == LAND), key=lambda unit: unit.kind == "infantry")
    afloat = [unit for unit in units if unit.domain != LAND]
    for index, ship in enumerate(afloat):
        if ship.kind == "transport" and troops:
            cargo = [troops.pop(0)]
            cargo += [troops.pop()] if troops and troops[-1].kind == "infantry" else []
            afloat[index] = replace(ship, cargo=tuple(cargo))
    if troops:
        raise ValueError(f"The transports in {zone} have no room for all its land units.")
    return afloat


def set_up(scenario: Scenario, options: Mapping[str, Any]) -> tuple[State, tuple[Frame, ...]]:
    board = _board(scenario)
    units = _units(scenario, board)
    wars = {_known("Allied power", power, POWERS[1:]) for power in scenario.wars}
    wars |= {UK, ANZAC} if wars & {UK, ANZAC} else set()
    given = {_known("power", power, board.powers): ipcs for power, ipcs in scenario.money.items()}
    sightings = {
        side: {
            p: Sighting(0, seen)
            for p in board.by_id
            if (seen := as_seen(u for u in units.get(p, ()) if u.side != side))
        }
        for side in SIDE_NAMES
    }
    state = State(
        board,
        Options(**{**options, "round_limit": options["round_limit"] or scenario.round_limit}),
        {space.id: space.owner for space in board.spaces if not space.sea},
        units,
        dict.fromkeys(board.powers, 0) | given,
        Politics(tuple(sorted(wars))),
        scenario.kamikaze,
        sightings=sightings if options["fog"] else {},
        guesses={side: {} for side in SIDE_NAMES} if options["fog"] else {},
    )
    check(state)
    for place, here in units.items():
        if board[place].sea and any(state.free_decks(place, side) < 0 for side in SIDE_NAMES):
            raise ValueError(f"The carriers in {place} have no room for all its aircraft.")
        if not board[place].sea and any(state.at_war(unit.power, state.owners[place]) for unit in here if unit.side):
            raise ValueError(f"{place} starts with units of a power that is at war with its owner.")
    return state, (StartTurn(),)


def check(state: State) -> None:
    for place, units in state.units.items():
        if place not in state.board.by_id:
            raise ValueError(f"{place!r} is not on the board.")
        for unit in (*units, *(each for ship in units for each in ship.cargo)):
            if unit.kind not in KINDS or unit.power not in NAMES or unit.kind == "factory_upgrade":
                raise ValueError(f"{place!r} holds a unit that this game does not have.")
        for unit in units:
            afloat = DOMAIN[unit.kind] == SEA or unit.kind in CARRIER_PLANES
            misplaced = (
                (unit.domain in (LAND, FACILITY) or not (afloat or state.turn))
                if state.board[place].sea
                else unit.domain == SEA
            )
            if misplaced:
                raise ValueError(f"A {title(unit.kind)} cannot be in {place}.")
    if set(state.owners) != set(state.board.by_id) - state.board.seas or set(state.money) != set(state.board.powers):
        raise ValueError("Every territory needs an owner, and every power its money.")


def for_simulation(scenario: Scenario, options: Mapping[str, Any]) -> Mapping[str, Any]:
    return {**options, "round_limit": options["round_limit"] or scenario.round_limit or SIMULATED_ROUNDS}
