"""What the umpire can set, on a unit and on the game."""

from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from ....engine.settings import Setting
from ....engine.wording import folded
from ..rules.figures import Kind
from ..rules.impulse import PASSES_TO_END
from ..rules.units import FACING_WORDS, FACINGS, SIDE_NAMES, Marker, Unit
from ..scenario.export import key_of
from ..scenario.schema import MOST_FIREPOWER, MOST_MISSIONS, MOST_TURNS
from ..state import Phase, State

NONE = "none"
_MARKERS = {folded(marker): marker for marker in Marker}
_SLOTS = ("weapon", "second_weapon")
_STEPS = (Kind.SQUAD, Kind.HALF_SQUAD, Kind.REMNANT)
_USUAL_FIREPOWER = 4


def _counters(state: State, side: str, *kinds: Kind) -> dict[str, Kind]:
    return {key: each.kind for key, each in state.tables.counter.items() if each.side == side and each.kind in kinds}


def of_unit(state: State, unit: Unit, due: int) -> Iterator[Setting]:
    if unit.kind in _STEPS:
        steps = tuple(map(str, _counters(state, unit.side, *_STEPS).values()))
        yield Setting("strength", str(unit.kind), "What is left of the squad.", choices=steps)
    if unit.can_shake or unit.shaken:
        yield Setting("shaken", unit.shaken, "It cannot fire until it rallies.")
    if unit.is_single_man:
        yield Setting("wounded", unit.wounded, "A second wound kills.")
    carried = [*(key_of(state, weapon) for weapon in unit.weapons), NONE, NONE]
    for slot, word in zip(_SLOTS[: unit.capacity], carried, strict=False):
        yield Setting(slot, word, "A support weapon.", choices=(NONE, *state.tables.weapon))
    if unit.counter.ranges:
        yield Setting("facing", FACING_WORDS[unit.facing], "The corner that it faces.", choices=tuple(FACINGS))
    if unit.is_vehicle:
        commander = key_of(state, unit.commander) if unit.commander else NONE
        yield Setting("turret", FACING_WORDS[unit.turret], "The corner that its gun faces.", choices=tuple(FACINGS))
        yield Setting("buttoned", unit.buttoned, "Its hatch is shut.")
        if leaders := _counters(state, unit.side, Kind.ARMOUR_LEADER):
            yield Setting("commander", commander, "An armour leader.", choices=(NONE, *leaders))
    marker = folded(unit.markers[-1]) if unit.markers else NONE
    yield Setting("marker", marker, "What it has done this turn.", choices=(NONE, *_MARKERS))
    yield Setting("arrives", due, "The turn on which it comes on; 0 is on the map now.", (0, MOST_TURNS))


def changed_unit(state: State, unit: Unit, trait: str, value: Any) -> Unit:
    tables = state.tables
    match trait:
        case "strength":
            unit = replace(unit, counter=tables.counter_of(unit.side, Kind(value)))
            return replace(unit, weapons=unit.weapons[: unit.capacity])
        case "shaken" if value:
            return replace(unit, shaken=True, buttoned=unit.is_vehicle, acquiring=None)
        case "weapon" | "second_weapon":
            slot, new = _SLOTS.index(trait), () if value == NONE else (tables.weapon[value],)
            return replace(unit, weapons=unit.weapons[:slot] + new + unit.weapons[slot + 1 :])
        case "facing":
            return replace(unit, facing=FACINGS[value], turret=FACINGS[value])
        case "turret":
            return replace(unit, turret=FACINGS[value])
        case "commander":
            return replace(unit, commander=tables.counter.get(value))
        case "marker" if _MARKERS.get(value) is Marker.FIRED and Marker.ASSAULT_MOVE in unit.markers:
            return unit.marked(Marker.FIRED)
        case "marker":
            return replace(unit, markers=() if value == NONE else (_MARKERS[value],))
    return replace(unit, **{trait: value})


def _missions(state: State, side: str) -> list[int]:
    return [firepower for owner, firepower in state.artillery if owner == side]


def of_game(state: State) -> Iterator[Setting]:
    mission, sides = state.mission, tuple(SIDE_NAMES)
    yield Setting("turn", state.turn, "The turn now.", (1, mission.turns))
    if not mission.fixed_length:
        yield Setting("turns", mission.turns, "The last turn.", (state.turn, MOST_TURNS), label="Last turn")
    yield Setting("initiative", state.initiative, "Who goes first, and wins the next tie.", choices=sides)
    if state.phase is Phase.OPERATIONS:
        yield Setting("passes", state.passes, "Passes in a row so far.", (0, PASSES_TO_END - 1))
    yield Setting("attacker", mission.attacker, "Who must hold the objectives.", choices=sides)
    if mission.objectives:
        bounds = 1, len(mission.objectives)
        yield Setting("needed", mission.needed, "How many the attacker must hold.", bounds, label="Objectives needed")
    for side, name in SIDE_NAMES.items():
        missions, most = _missions(state, side), MOST_MISSIONS // 2
        yield Setting(f"{side}_missions", len(missions), "Those in hand.", (0, most), label=f"{name}: fire missions")
        if missions:
            label = f"{name}: artillery firepower"
            yield Setting(f"{side}_firepower", missions[0], "Of every mission.", (1, MOST_FIREPOWER), label=label)


def changed_game(state: State, trait: str, value: Any) -> State:
    mission = state.mission
    match trait.split("_"):
        case ["turns" | "needed"]:
            return replace(state, mission=replace(mission, **{trait: value}))
        case ["attacker"]:
            taken = tuple(place for place in mission.objectives if state.holder(place) == value)
            return replace(state, mission=replace(mission, attacker=value), taken=taken)
        case ["initiative"] if state.phase is Phase.OPERATIONS and value != state.initiative:
            # The odd impulses are the initiative's, and the side that is acting must go on acting.
            return replace(state, initiative=value, impulse=state.impulse + 1)
        case [side, figure]:
            had = _missions(state, side)
            padded = had + (had[-1:] or [_USUAL_FIREPOWER]) * value
            missions = padded[:value] if figure == "missions" else [value] * len(had)
            others = tuple(each for each in state.artillery if each[0] != side)
            return replace(state, artillery=others + tuple((side, firepower) for firepower in missions))
    return replace(state, **{trait: value})
