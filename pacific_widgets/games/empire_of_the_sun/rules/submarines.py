"""Sub Bases, and submarine warfare with and without them."""

from functools import cache

from msgspec.structs import replace

from ....engine.dice import Dice, Reading
from ....engine.errors import IllegalAction
from ....engine.events import Event, Modifier
from ....engine.frames import Play
from ....engine.wording import counted
from ..rulebook import BASE_SUBMARINES, SUB_BASE_SITES, SUB_BASES, SUBMARINE_ROLL, tell
from ..state import State
from .board import Area, bit, distance, hexes_in
from .figures import FIGURES
from .rolls import D10, at_most
from .units import ALLIES, HQ, JAPAN, SUB_BASE, Unit
from .zones import menace, supplied_area

TOKYO = 3706
SUCCESSION = {4: ("wilkes", "lockwood"), 6: ("lockwood", "fife")}


def starting_bases(turn: int, corrections: str = "") -> list[Unit]:
    """Where the source's set-up for the year puts them."""
    counters = FIGURES.corrected(corrections).counter
    if turn >= 8:
        return [Unit("fife", counters["fife"], 4024), Unit("lockwood2", counters["lockwood2"], 5108)]
    first = "wilkes" if turn < 4 else "lockwood" if turn < 6 else "fife"
    return [
        Unit(first, counters[first], 2813 if turn < 4 else 3727),
        Unit("lockwood2", counters["lockwood2"], due=max(6, turn)),
    ]


def succeed(state: State, play: Play) -> State:
    """The new counter takes the old one's place, on the map or waiting to return."""
    old, new = SUCCESSION.get(state.turn, ("", ""))
    if old not in state.units:
        return state
    counters = state.tables.counter
    tell(
        play,
        ALLIES,
        f"{counters[new].name}, range {counters[new].range}, takes over from {counters[old].name}.",
        SUB_BASES,
        outcome=new,
    )
    units = {each: unit for each, unit in state.units.items() if each != old}
    return replace(state, units=units | {new: replace(state.units[old], id=new, counter=counters[new])})


def bad_site(state: State, place: int) -> IllegalAction | None:
    board, here, name = state.board, bit(place), state.board.name(place)
    fields = state.every_airfield & board.coast
    if not (board.ports | fields) & state.held(ALLIES) & here:
        return SUB_BASE_SITES.refusal(f"{name} is not an Allied port or coastal airfield.")
    if menace(state, ALLIES) & here:
        return SUB_BASE_SITES.refusal(f"{name} is in an un-neutralised Japanese zone.")
    if not supplied_area(state, ALLIES) & here:
        return SUB_BASE_SITES.refusal(f"{name} is out of supply.")
    if not any(
        hq.counter.nation == "us" and distance(hq.at, place) <= -(-hq.counter.range // 2) for hq in state.of(ALLIES, HQ)
    ):
        return SUB_BASE_SITES.refusal(f"{name} is not within half the range of a US HQ.")
    return None


def sea_lanes(state: State) -> Area:
    """The hexes that count toward the proximity value."""
    tokyo = bit(TOKYO) if state.tables.submarines.count_tokyo else 0
    return (state.board.resources | tokyo) & state.held(JAPAN)


def ranked_sites(state: State, reach: int) -> list[tuple[int, int]]:
    """Legal sites with their proximity values, best first, and the furthest from the enemy among equals."""
    lanes, enemy = list(hexes_in(sea_lanes(state))), [unit.at for unit in state.of(JAPAN)]
    sites = [
        (p, sum(distance(p, lane) <= reach for lane in lanes))
        for p in hexes_in(state.held(ALLIES))
        if not bad_site(state, p)
    ]
    return sorted(sites, key=lambda site: (-site[1], -min((distance(site[0], at) for at in enemy), default=0)))


def coverage(state: State) -> Area:
    found = 0
    for base in state.of(ALLIES, SUB_BASE):
        if base.busy_on != state.turn and base.id not in state.unsupplied:
            found |= state.board.disc(base.at, base.counter.range)
    return found


def modifier_on(turn: int, corrections: str = "") -> int:
    table = FIGURES.corrected(corrections).modifier
    return table.in_1942 if turn <= 4 else table.in_1943 if turn <= 7 else table.from_1944


@cache
def _cards_lost(shift: int, one: int, two: int) -> Reading:
    return Reading(D10, lambda face: 2 if face + shift <= two else int(face + shift <= one))


def variant_roll(dice: Dice, proximity: int, modifier: int, corrections: str = "") -> int:
    table = FIGURES.corrected(corrections).submarines
    parts = (
        Modifier(modifier, "modifier"),
        Modifier(-(proximity // table.proximity_per_point), f"for a PV of {proximity}"),
    )
    reading = _cards_lost(int(sum(part.value for part in parts)), table.one_card, table.two_cards)
    lost = dice.roll(reading, 1, "Submarine warfare (house rule)", ALLIES)
    working = (
        f"The die has {', '.join(map(str, parts))}. One card at {table.one_card} or less, and two at "
        f"{table.two_cards}.",
    )
    text = f"Submarine warfare (house rule): Japan loses {counted(lost, 'card')}."
    dice.report(lambda: Event(text, (SUBMARINE_ROLL.id, "submarines"), ALLIES, lost, working=working))
    return lost


def base_roll(dice: Dice, turn: int, corrections: str = "") -> int:
    needs = turn - FIGURES.corrected(corrections).rolls.early_torpedoes * (2 <= turn <= 4)
    lost = dice.roll(at_most(needs), 1, "Submarine warfare", ALLIES)
    tell(
        dice,
        ALLIES,
        f"Submarine warfare needs {needs} or less: Japan loses {counted(lost, 'card')}.",
        BASE_SUBMARINES,
        outcome=lost,
    )
    return lost


def wage(state: State, play: Play) -> int:
    if not state.options.sub_bases:
        return base_roll(play, state.turn, state.options.corrections)
    if not (covered := coverage(state)):
        tell(
            play,
            ALLIES,
            "No Sub Base is at work, so there is no submarine warfare (house rule).",
            SUBMARINE_ROLL,
            SUB_BASES,
            outcome=0,
        )
        return 0
    corrections = state.options.corrections
    return variant_roll(
        play, (covered & sea_lanes(state)).bit_count(), modifier_on(state.turn, corrections), corrections
    )
