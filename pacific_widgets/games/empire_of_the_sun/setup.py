"""Options, the scenario file, an owner's transcription, and the opening position."""

import re
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from ...engine.errors import FileError, no_such
from ...engine.files import Name, folded, parse_toml, plain, read_text
from ...engine.frames import Frame
from ...engine.settings import Setting
from . import submarines
from .board import Board, Chart, Site, board_of
from .nations import NATIONS
from .state import Goal, Options, State, Tracks
from .submarine_table import CORRECTIONS, FIGURES
from .turn import Deal
from .units import ALLIES, CHINA_BOX, CHITOSE, HQ, JAPAN, SIDE_NAMES, SUB_BASE, Card, Counter, Unit

TRUK, JAVA = 4017, 2019
LARGEST_TRANSCRIPTION = 2_000_000
OPTIONS = (
    Setting("chitose", True, "Variant 5.23: Japan's seaplane tender."),
    Setting("airfields", True, "Variant 7.37: the Allies may build airfields."),
    Setting("sub_bases", True, "Variant 11.2: submarine warfare from Sub Bases. Its die roll is a house rule."),
    Setting("airfield_counters", 2, "Chappell suggests 1 if airfields prove too strong.", choices=(1, 2)),
    Setting("airfield_levels", 2, "Or, he suggests, no upgrades.", choices=(1, 2)),
    Setting("year", 1942, "Which of a transcription's set-ups to play.", choices=(1942, 1943, 1944)),
    CORRECTIONS,
)
_TENDER = Counter("AV Chitose", "japan", "naval", "japanese", 0, None, 3, 1, type="av")
Count = Annotated[int, Meta(ge=0, le=99)]
Turn = Annotated[int, Meta(ge=1, le=12)]
Side = Annotated[str, Meta(pattern=r"^(japan|allies)\Z")]
BySide = dict[Side, Count]


class Placed(Struct, frozen=True, omit_defaults=True):
    hex: int | Literal["china_box"]
    reduced: bool = False


class Opening(Struct, frozen=True, omit_defaults=True):
    """Play begins with the deal of `first_turn`."""

    first_turn: Turn
    last_turn: Turn
    units: dict[str, Placed]
    asp: BySide
    hand: BySide
    passes: BySide = {}
    political_will: Annotated[int, Meta(ge=0, le=10)] = 8
    europe_track: Annotated[int, Meta(ge=-7, le=3)] = 3
    china_divisions: Count = 12
    china_track: Annotated[int, Meta(ge=0, le=5)] = 0
    surrendered: tuple[str, ...] = ()
    japan_controls: tuple[int, ...] = ()
    delayed: tuple[str, ...] = ()
    out_of_game: tuple[str, ...] = ()
    cards_removed: dict[Side, tuple[int, ...]] = {}


class Kit(Struct, frozen=True):
    units: Annotated[dict[Annotated[str, Meta(max_length=80)], Counter], Meta(max_length=500)]
    cards: dict[Side, Annotated[tuple[Card, ...], Meta(min_length=7, max_length=200)]]


class Transcription(Kit, frozen=True):
    hexes: dict[int, Site]
    scenarios: Annotated[dict[str, Opening], Meta(max_length=20)]


class Scenario(Struct, frozen=True, omit_defaults=True):
    format: Literal[1]
    title: Name
    opening: Opening | None = None
    objectives: tuple[int, ...] = ()
    par: Count = 0
    japan_takes: tuple[int, ...] = ()  # As well as its 1941 holdings and the lands that have surrendered.
    allies_hold: tuple[int, ...] = ()
    hands: dict[Side, tuple[int, ...]] = {}
    sub_base: int = 0  # Where the first one starts, if not where the source's set-up has it.
    transcription: Transcription | None = None


def read_transcription(path: Path) -> Scenario | None:
    if path.suffix.lower() != ".json":
        return None
    try:
        copied = msgspec.json.decode(read_text(path, LARGEST_TRANSCRIPTION), type=Transcription)
    except (msgspec.DecodeError, RecursionError) as error:
        raise FileError(f"{path.name} is not a transcription: {plain(error)}") from None
    return Scenario(1, "A transcription", transcription=copied)


@cache
def _our_kit() -> Kit:
    return msgspec.convert(
        parse_toml(Path(__file__).with_name("forces.toml").read_text(encoding="utf-8"), "forces"), Kit
    )


def _id(key: str) -> str:
    return re.sub(r"[^a-z0-9_]", "", folded(key))


def _known(kind: str, word: Any, known: Any) -> None:
    if word not in known:
        raise ValueError(no_such(kind, word, map(str, known)))


def _units(kit: Kit, opening: Opening, board: Board) -> dict[str, Unit]:
    placed = {_id(key): where for key, where in opening.units.items()}
    counters = {_id(key): replace(c, stacks_as_one_with=_id(c.stacks_as_one_with)) for key, c in kit.units.items()}
    delayed, gone, units = {*map(_id, opening.delayed)}, {*map(_id, opening.out_of_game)}, {}
    for key in (*placed, *delayed, *gone):
        _known("unit", key, counters)
    for key, counter in counters.items():
        if where := placed.get(key):
            if where.hex != "china_box":
                _known(f"hex, for {key},", where.hex, board.sites)
            units[key] = Unit(
                key,
                counter,
                CHINA_BOX if isinstance(where.hex, str) else where.hex,
                where.reduced and counter.steps == 2,
            )
        elif key in delayed:
            units[key] = Unit(key, counter, reduced=counter.enters_reduced, due=opening.first_turn + 1)
        elif key not in gone and isinstance(counter.arrives, int) and counter.arrives > opening.first_turn:
            late = opening.europe_track <= 0 and counter.side == ALLIES and counter.kind != HQ and not counter.b29
            units[key] = Unit(key, counter, reduced=counter.enters_reduced, due=counter.arrives + late)
    return units


def _holdings(
    scenario: Scenario, opening: Opening, board: Board, surrendered: tuple[str, ...], units: dict[str, Unit]
) -> set[int]:
    for place in (*opening.japan_controls, *scenario.japan_takes, *scenario.allies_hold, *scenario.objectives):
        _known("hex", place, board.sites)
    held = {*opening.japan_controls}
    if not held:
        fallen = {region for name in surrendered for region in NATIONS[name].regions}
        held = {p for p, site in board.sites.items() if site.control_1941 == JAPAN or site.region in fallen}
        held |= {*scenario.japan_takes, *(unit.at for unit in units.values() if unit.side == JAPAN)}
    return {place for place in held - {*scenario.allies_hold} if place in board.sites and board.sites[place].is_base}


def set_up(scenario: Scenario, options: Mapping[str, Any]) -> tuple[State, tuple[Frame, ...]]:
    copied, year = scenario.transcription, str(options["year"])
    if copied:
        _known("set-up for the year", year, copied.scenarios)
    opening = copied.scenarios[year] if copied else scenario.opening
    if opening is None or opening.first_turn > opening.last_turn or {*opening.asp} & {*opening.hand} != {*SIDE_NAMES}:
        raise ValueError("It needs an opening, with its turns in order, and asp and hand for both sides.")
    FIGURES.corrected(options["corrections"])
    chart, kit = msgspec.json.encode(Chart(copied.hexes)).decode() if copied else "", copied or _our_kit()
    board, turn = board_of(chart), opening.first_turn
    units = _units(kit, opening, board)
    surrendered = tuple(
        {"dei": "east_indies", "dutch_east_indies": "east_indies"}.get(folded(n), folded(n))
        for n in opening.surrendered
    )
    surrendered = tuple(name for name in surrendered if name in NATIONS or not copied)
    for name in surrendered:
        _known("nation", name, NATIONS)
    held = _holdings(scenario, opening, board, surrendered, units)
    if any(unit.counter.nation == "dutch" for unit in units.values()) and JAVA in {*board.sites} - held:
        for key, counter in kit.units.items():
            if (counter.kind, counter.nation, counter.arrives) == (HQ, "joint", "event"):
                units.setdefault(_id(key), Unit(_id(key), counter, JAVA))
    if options["chitose"] and turn < 8 and TRUK in held:
        units[CHITOSE] = Unit(CHITOSE, _TENDER, TRUK)
    for index, base in enumerate(submarines.starting_bases(turn) if options["sub_bases"] else ()):
        at = scenario.sub_base if scenario.sub_base and not index else base.at
        units[base.id] = (
            replace(base, at=at)
            if at in board.sites and at not in held
            else replace(base, at=0, due=base.due or turn + 1)
        )
    decks = {
        side: tuple(c for c in kit.cards.get(side, ()) if c.number not in opening.cards_removed.get(side, ()))
        for side in ("japan", "allies")
    }
    for side, hand in scenario.hands.items():
        for number in hand:
            _known("card", number, [card.number for card in decks[side]])
    scoring: Any = year if copied else "objectives"
    state = State(
        chart,
        Options(**{name: value for name, value in options.items() if name != "year"}),
        Goal(opening.last_turn, scoring, scenario.objectives, scenario.par),
        units,
        tuple(sorted(held)),
        Tracks(
            opening.political_will,
            dict(opening.asp),
            opening.china_divisions,
            opening.china_track,
            0,
            opening.europe_track,
            surrendered,
        ),
        decks,
        turn,
        hands={side: tuple(sorted({*hand})) for side, hand in scenario.hands.items()},
        discards=dict.fromkeys(SIDE_NAMES, ()),
        shipping_used=dict.fromkeys(SIDE_NAMES, 0),
    )
    check(state)
    return state, (Deal(dict(opening.hand), dict.fromkeys(SIDE_NAMES, 0) | opening.passes),)


def check(state: State) -> None:
    for place, stack in state.stacks.items():
        _known("hex", place, state.board.sites)
        if len({unit.side for unit in stack if unit.kind != SUB_BASE}) > 1 and state.offensive is None:
            raise ValueError(f"Both sides have units in {place}.")
    for side in SIDE_NAMES:
        if len({card.number for card in state.decks.get(side, ())}) < max(7, len(state.decks.get(side, ()))):
            raise ValueError(f"The deck of {side} needs at least 7 cards, each with its own number.")
