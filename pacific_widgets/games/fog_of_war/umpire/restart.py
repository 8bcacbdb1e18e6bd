"""Abandoning what is under way, so that a turn can start again at any phase."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from msgspec.structs import replace

from ....engine.errors import IllegalAction
from ..rules.diversion import can_hold
from ..rules.movement import is_airfield
from ..rules.plotting import recall
from ..rules.turn import at_rest
from ..rules.units import AIR, SIDE_NAMES, unpacked
from ..scenario.checks import misplaced
from ..state import STARTS, Claim, Phase, State, Turn

MOVES = Phase.COMBAT_MOVE, Phase.NONCOMBAT_MOVE


def starting_phase(state: State) -> Phase:
    """Income follows placement with no order between."""
    return state.phase if state.phase in STARTS else Phase.PLACEMENT


def unplotted(state: State) -> State:
    for place in state.board.by_id if state.phase in MOVES else ():
        with suppress(IllegalAction):
            state = recall(state, place)
    return state


def _stood_down(state: State) -> State:
    """Scrambled planes go back to a base that has not fallen, and guests on carriers are cargo no longer."""
    for place, units in list(state.units.items()):
        for unit in units:
            if unit.kind == "carrier" and unit.cargo:
                state = state.changed(place, [unit], unpacked([unit]))
            elif unit.domain == AIR and unit.bound_for and is_airfield(state, unit.power, unit.bound_for):
                state = state.moved(place, unit.bound_for, [unit])
    return state.mapped(lambda _, unit: at_rest(unit))


def _withdrawn(state: State) -> State:
    """Units whose attack or flight has been cut short go to the nearest place that can hold them, if there is one."""
    for place in state.board.by_id:
        while unit := next((unit for unit, _ in misplaced(state, place)), None):
            state = state.changed(place, [unit])
            if refuge := next((each for each in state.board.distances(place) if can_hold(state, each, unit)), None):
                state = state.changed(refuge, (), [unit])
    return state


def _redated(state: State, date: Callable[[int], int]) -> State:
    sightings = {
        side: {place: replace(each, turn=date(each.turn)) for place, each in seen.items()}
        for side, seen in state.sightings.items()
    }
    return replace(state, sightings=sightings)


def on_turn(state: State, turn: int) -> State:
    """All that is dated keeps its age, as far as the set-up allows."""
    shift = turn - state.turn
    return replace(
        _redated(state, lambda seen: seen and max(0, seen + shift)),
        turn=turn,
        blips=tuple(replace(blip, turn=blip.turn + shift) for blip in state.blips if blip.turn + shift > 0),
        claim=state.claim and Claim(state.claim.side, state.claim.turn + shift),
        unasked=tuple(standing for standing in state.unasked if standing in SIDE_NAMES),
    )


def restarted(state: State, power: str, phase: Phase) -> State:
    """In the same round. A power whose turn is taken away has its unplaced units refunded."""
    state, bought, money = _stood_down(unplotted(state)), state.notes.bought, state.money
    if power != state.power:
        refund = sum(state.cost(kind) for kind in bought)
        bought, money = (), money | {state.power: money[state.power] + refund}
    powers = state.board.powers
    state = on_turn(state, (state.round - 1) * len(powers) + powers.index(power) + 1)
    # What was seen this turn may since have moved, so it becomes a memory.
    state = _redated(state, partial(min, state.turn - 1))
    state = replace(state, taken=(), battle="", blips=(), scrambles=(), winner="")
    return _withdrawn(replace(state, money=money, phase=phase, notes=Turn(bought)))
