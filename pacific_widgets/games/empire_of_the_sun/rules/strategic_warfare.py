"""Submarine warfare, with Sub Bases and without, and strategic bombing."""

from functools import cache

from msgspec.structs import replace

from ....engine.dice import Dice, Reading
from ....engine.events import Event, Modifier
from ....engine.frames import Play
from ....engine.wording import counted
from ..rulebook import BASE_SUBMARINES, BOMBING, SUB_BASES, SUBMARINE_ROLL, tell
from ..state import State
from .board import distance, hexes_in
from .combat_tables import D10, at_most
from .figures import FIGURES
from .sub_bases import TOKYO, coverage, sea_lanes
from .units import ALLIES, CHINA_BOX

_PIPS = Reading(D10, good=-1)  # A bomber hits on a low roll.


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


def bomb(state: State, play: Play) -> tuple[State, int]:
    fields, lost, rolls = state.every_airfield & state.held(ALLIES), 0, state.tables.rolls
    covered = any(distance(field, TOKYO) <= 5 for field in hexes_in(fields))
    for unit in [
        unit for unit in state.units.values() if unit.counter.b29 and unit.at and unit.id not in state.unsupplied
    ]:
        if unit.at == CHINA_BOX or distance(unit.at, TOKYO) <= 8:
            face = play.roll(_PIPS, 1, f"{unit.name} bombs Japan", ALLIES)
            hit, harmed = face <= (rolls.reduced_bombing if unit.reduced else rolls.bombing), face == 9 and not covered
            tell(
                play,
                ALLIES,
                f"{unit.name} {'costs Japan a card' if hit else 'loses a step' if harmed else 'misses'}.",
                BOMBING,
                outcome=int(hit),
            )
            state, lost = (
                state.with_units(replace(unit.stepped_down() if harmed else unit, busy_on=state.turn)),
                lost + hit,
            )
    return state, lost
