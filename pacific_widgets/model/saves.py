"""The save format. docs/files.md describes it."""

from collections.abc import Iterator
from contextlib import suppress
from functools import reduce
from operator import or_
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from .. import games
from ..engine.actions import Action
from ..engine.definition import GameDefinition
from ..engine.errors import Error, FileError, brief
from ..engine.files import is_toml_text, plain
from ..engine.position import Position
from .history import History, Record, Setup
from .options import options_type
from .players import NORMAL, checked_level

FORMAT = "pacific_widgets.save"
VERSION = 1
MOST_RECORDS = 50_000


class _Label(Struct):
    format: Any = None
    version: Any = None


_Seed = Annotated[str, Meta(pattern=r"^-?[0-9]{1,100}\Z")]  # Text, since JavaScript would round so long a number.


class _Save(Struct, kw_only=True):
    format: str
    version: int
    game: str
    scenario_name: str
    scenario: Any
    options: dict[str, Any]
    seed: _Seed
    deal: _Seed | None = None
    fixed: tuple[int, ...] = ()
    script: tuple[int, ...] | None
    opponent: str | None
    level: str = NORMAL
    undo_rolls: bool
    cursor: Annotated[int, Meta(ge=0)]
    position: dict[str, Any]
    records: Annotated[list[Record], Meta(min_length=1, max_length=MOST_RECORDS)]


def head_text(history: History, undo_rolls: bool) -> str:
    """A save up to its first record. Records follow, with commas between, and then TAIL."""
    setup = history.setup
    save = _Save(
        format=FORMAT,
        version=VERSION,
        game=setup.definition.name,
        scenario_name=setup.scenario_name,
        scenario=setup.scenario,
        options=dict(setup.options),
        seed=str(setup.seed),
        deal=None if setup.deal is None else str(setup.deal),
        fixed=setup.fixed,
        script=setup.script,
        opponent=setup.opponent,
        level=setup.level,
        undo_rolls=undo_rolls,
        cursor=history.cursor,
        position=msgspec.structs.asdict(history.position),
        records=[],
    )
    return msgspec.json.encode(save).decode().removesuffix(TAIL)


TAIL = "]}"


def record_text(record: Record) -> str:
    return "\n" + msgspec.json.encode(record).decode()


def to_text(history: History, undo_rolls: bool) -> str:
    return head_text(history, undo_rolls) + ",".join(map(record_text, history.records)) + TAIL


class Scribe:
    """Saves one game again and again, encoding each record only once."""

    def __init__(self) -> None:
        self._records: list[Record] = []
        self._ends = [0]
        self._body = bytearray()

    def pieces(self, history: History, undo_rolls: bool) -> tuple[bytes | bytearray, ...]:
        records = history.records
        kept = min(len(self._records), len(records))
        while kept and self._records[kept - 1] is not records[kept - 1]:
            kept -= 1
        del self._records[kept:], self._ends[kept + 1 :], self._body[self._ends[kept] :]
        for record in records[kept:]:
            self._body += ("," * bool(self._records) + record_text(record)).encode()
            self._records.append(record)
            self._ends.append(len(self._body))
        return head_text(history, undo_rolls).encode(), self._body, TAIL.encode()


def from_text(text: str, name: str) -> tuple[History, bool]:
    """A history, and whether it allows undo past a roll."""
    try:
        label = msgspec.json.decode(text, type=_Label)
    except (msgspec.DecodeError, RecursionError) as error:
        raise FileError(f"{name} is not a saved game, or is cut short: {plain(error)}") from None
    if label.format != FORMAT:
        raise FileError(f"{name} is JSON, but not a pacific_widgets saved game.")
    if label.version != VERSION:
        raise FileError(
            f"{name} is in save format {brief(label.version)}, and this release reads format {VERSION}. "
            "A newer pacific_widgets may open it."
        )
    try:
        save = msgspec.json.decode(text, type=_Save)
        return _history(save), save.undo_rolls
    except (Error, ValueError, RecursionError) as error:
        raise FileError(f"{name} cannot be loaded: {plain(error)}") from None


class Summary(Struct, frozen=True):
    scenario: str
    players: str
    status: str
    changed: tuple[str, ...]  # The options that are not at their defaults.

    def __str__(self) -> str:
        options = f", with {', '.join(self.changed)}" * bool(self.changed)
        return f"{self.scenario.replace('_', ' ')}, {self.players}{options}; {self.status}"


def _changed(definition: GameDefinition, options: dict[str, Any]) -> Iterator[str]:
    for setting in definition.options:
        if (value := options.get(setting.name, setting.default)) != setting.default:
            shown = ("off", "on")[value] if isinstance(value, bool) else "set" if setting.from_file else value
            yield f"{setting.name.replace('_', ' ')} {shown}"


def summary(text: str, name: str) -> Summary:
    """Enough to tell saves apart. It replays nothing, so it is quick."""
    try:
        save = msgspec.json.decode(text, type=_Save)
        definition = games.definition(save.game)
        status = definition.status(definition.view(_position(save.position, definition).state, None))
    except (Error, ValueError, RecursionError) as error:
        raise FileError(f"{name} cannot be loaded: {plain(error)}") from None
    people = [title for side, title in definition.side_names.items() if side != save.opponent]
    players = f"as {people[0]}" if save.opponent else "two players"
    return Summary(save.scenario_name, players, status, tuple(_changed(definition, save.options)))


def _history(save: _Save) -> History:
    definition = games.definition(save.game)
    if save.opponent not in (None, *definition.sides):
        raise ValueError(f"its opponent, {brief(save.opponent)}, is not a side in this game.")
    if save.cursor >= len(save.records):
        raise ValueError("its cursor is past its last record.")
    scenario: Any = msgspec.convert(save.scenario, definition.scenario_type, str_keys=True)
    for setting in definition.options:
        if setting.from_file and not is_toml_text(save.options.get(setting.name, "")):
            raise ValueError(f"its {setting.name} must be held in the save, not named as a file.")
    options = options_type(definition)(**save.options).to_dict()
    setup = Setup(definition, save.scenario_name, scenario, options, int(save.seed), save.script, save.opponent)
    setup = replace(setup, deal=None if save.deal is None else int(save.deal), fixed=save.fixed)
    setup = replace(setup, level=checked_level(definition, save.level))
    position = _position(save.position, definition)
    positions = _replay(setup, save.records)
    if positions.get(save.cursor) == position:
        return History(setup, save.records[: len(positions)], positions, save.cursor)
    history = History(setup, save.records[: save.cursor + 1], {save.cursor: position}, save.cursor)
    _check_playable(history)
    return history


def _position(stored: dict[str, Any], definition: GameDefinition) -> Position:
    frame: Any = reduce(or_, definition.frame_types)
    stack = msgspec.convert(stored.get("stack"), tuple[frame, ...])
    state: Any = msgspec.convert(stored.get("state"), definition.state_type, str_keys=True)
    return replace(msgspec.convert(stored | {"stack": ()}, Position), state=state, stack=stack)


def _replay(setup: Setup, records: list[Record]) -> dict[int, Position]:
    """The position after each record, for as long as today's rules accept its orders."""
    positions: dict[int, Position] = {}
    with suppress(Error):
        referee, opening = setup.open()
        position = opening.position
        for index, record in enumerate(records):
            for _, order in record.orders:
                position = referee.act(position, Action.parse(order)).position
            positions[index] = position
    return positions


def _check_playable(history: History) -> None:
    """A position that replay cannot vouch for must at least be drawn, and take an order."""
    definition, position = history.setup.definition, history.position
    if definition.check:
        definition.check(position.state)
    try:
        for side in definition.sides:
            decision = position.decision if history.referee.to_act(position) == side else None
            definition.scene(definition.view(position.state, side), decision, None)
        if position.stack:
            assert history.referee.to_act(position) in definition.sides
            history.referee.act(position, history.referee.legal_actions(position)[0])
    except Exception:
        raise ValueError("its position is not one that this game can be in.") from None
