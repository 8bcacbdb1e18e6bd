"""An HQ's command: the units that it can activate, and the orders that they take."""

from collections.abc import Iterator

from msgspec.structs import replace

from ....engine.actions import Action
from ....engine.errors import IllegalAction
from ....engine.frames import Play
from ..rulebook import ACTIVATION, BATTLE_HEX, tell
from ..state import Command, Mode, Sortie, State
from . import airfields
from .battle_hex import can_strike
from .board import bit, distance, hexes_in
from .movement import Reach, activated, inactive, moved, strike_range
from .orders import unit_and_hex
from .supply import command_area
from .units import AIR, ALLIES, ENEMY, GROUND, HQ, NAVAL, Unit

_MODES = {"land": Mode.NORMAL, "sea": Mode.AMPHIBIOUS, "strategic": Mode.STRATEGIC}


def headquarters(state: State, side: str) -> list[Unit]:
    """Those that could act: supplied, and for a reaction in plain range of a battle."""
    battles = state.offensive.battles if state.offensive and side != state.offensive.side else None
    fed = (hq for hq in state.of(side, HQ) if hq.id not in state.unsupplied)
    return [hq for hq in fed if battles is None or any(distance(hq.at, place) <= hq.counter.range for place in battles)]


def in_command(state: State, hq: Unit) -> State:
    offensive, side, reach = state.current, hq.side, command_area(state, hq)
    eligible = tuple(
        unit.id
        for unit in state.of(side, AIR, NAVAL, GROUND)
        if reach & bit(unit.at) and hq.counter.commands(unit.counter) and unit.id not in state.unsupplied
        if unit.busy_on != state.turn and unit.at not in offensive.battles
    )
    shipping, reacting = state.tracks.shipping[side] - state.shipping_used[side], side != offensive.side
    command = Command(
        hq.id, hq.counter.efficiency + offensive.card.ops, eligible, min(1, shipping) if reacting else shipping
    )
    if side == ALLIES and state.options.airfields and not reacting:
        occupied = tuple(sorted({unit.at for unit in state.of(side)}))
        state = state.with_offensive(occupied=occupied, sites=airfields.land_in(state, airfields.reach_of(state, hq)))
    return state.with_offensive(
        commands=offensive.commands | {side: command}, stage="reaction" if reacting else "movement"
    )


def can_go(reach: Reach, place: int) -> bool:
    try:
        reach.checked(place)
    except IllegalAction:
        return False
    return True


def destinations(reach: Reach) -> Iterator[int]:
    return (place for place in hexes_in(reach.candidates()) if can_go(reach, place))


def strike_targets(state: State) -> list[int]:
    offensive = state.current
    if offensive.target or not (flyers := [unit for each in offensive.sorties if (unit := state.units[each]).flies]):
        return []
    enemies = dict.fromkeys(unit.at for unit in state.of(ENEMY[offensive.side]))
    return [place for place in enemies if any(can_strike(state, u, place) for u in flyers)]


def may_stand_to(known: State, unit: Unit) -> bool:
    """Whether activating it where it is would do anything."""
    if unit.id in known.current.sorties or not unit.flies:
        return False
    if unit.side == known.current.side:
        return any(distance(unit.at, enemy.at) <= strike_range(unit) for enemy in known.of(ENEMY[unit.side]))
    return any(distance(unit.at, place) <= strike_range(unit) for place in known.current.battles)


def can_react(state: State, side: str) -> bool:
    """Whether any unit under the side's HQ could still join a battle."""
    units = (state.units[each] for each in state.current.commands[side].eligible)
    ready = (unit for unit in units if not inactive(state, side, unit))
    return any(may_stand_to(state, unit) or any(destinations(Reach(state, unit))) for unit in ready)


def ready_unit(state: State, side: str, word: str) -> Unit:
    if refusal := inactive(state, side, unit := state.unit(word)):
        raise refusal
    return unit


def carry_out(state: State, side: str, order: Action, play: Play) -> State:
    board, offensive = state.board, state.current
    if order.verb == "build":
        return airfields.build(state, board.find(" ".join(order.words)), play)
    if order.verb == "attack":
        place = board.find(" ".join(order.words))
        if side != offensive.side or place not in strike_targets(state):
            reason = (
                "There is one battle, and it is chosen"
                if offensive.target
                else "No activated air unit or carrier can reach an enemy there"
            )
            raise BATTLE_HEX.refusal(f"{reason}.")
        return state.with_offensive(target=place)
    if order.verb == "withhold":
        unit = state.unit(*order.unpack("withhold UNIT"))
        if side != offensive.side or unit.side != side or unit.id not in offensive.sorties or not unit.flies:
            raise BATTLE_HEX.refusal("Only the attacker's activated air units and carriers can be withheld.")
        return activated(state, unit, replace(sortie := offensive.sorties[unit.id], withheld=not sortie.withheld))
    if order.verb == "activate":
        unit = ready_unit(state, side, *order.unpack("activate UNIT"))
        if not may_stand_to(state, unit):
            raise ACTIVATION.refusal(
                f"{unit.name} {unit.verb('has')} nothing to strike from there, or {unit.verb('is')} active already."
            )
        tell(play, side, f"{unit.name} {unit.verb('is')} activated in {board.name(unit.at)}.", ACTIVATION)
        return activated(state, unit, Sortie(unit.at))
    words, _, by = order.partition(" by ")
    if by and by not in _MODES:
        raise IllegalAction("A move is 'by land', 'by sea' or 'by strategic'.")
    unit, place = unit_and_hex(state, Action(words), "move UNIT to HEX")
    reach = Reach(state, ready_unit(state, side, unit.id))
    state = moved(reach, place, _MODES.get(by))
    mode = state.current.sorties[unit.id].mode
    how = "" if mode is Mode.NORMAL else f", {mode}"
    tell(
        play,
        side,
        f"{unit.name}: {board.name(unit.at)} to {board.name(place)}{how}.",
        reach.rule(mode),
        outcome=str(mode),
    )
    return state
