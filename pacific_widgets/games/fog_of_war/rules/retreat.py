"""The attacker's retreat."""

from msgspec.structs import replace

from ....engine.actions import Action
from ....engine.frames import Play
from ..rulebook import RETREAT
from ..state import State
from .casualties import Group, audience, fighting, refreshed
from .politics import off_limits
from .sight import about, tell, view
from .units import AIR, Role, Unit, described


def _leavers(known: State) -> list[Unit]:
    return [unit for unit in fighting(known, known.battle, Group.ATTACKERS) if unit.role is not Role.LANDED]


def havens(known: State) -> list[str]:
    """Where the attackers may go. An empty name is aircraft breaking off by themselves."""
    leavers, at_sea = _leavers(known), known.battle in known.board.seas
    if all(unit.domain == AIR for unit in leavers):
        return [""] if leavers else []
    came_from = dict.fromkeys(place for arena, place in known.notes.approaches if arena == known.battle)
    unsafe = {*known.hostile, *(known.notes.hostile_at_start if at_sea else ())}
    safe = (place for place in came_from if place not in unsafe)
    return [place for place in safe if not (place in known.board.seas and off_limits(known, known.power, place))]


def retreat(state: State, order: Action, play: Play) -> State:
    place, leavers, possible = state.battle, _leavers(state), havens(view(state, state.side))
    named = order.words not in ([], ["to"])
    haven = state.board.named(order.words, after="to") if named else possible[0] if len(possible) == 1 else "?"
    if haven not in possible:
        ways = " or ".join(state.name(each) if each else "the air" for each in possible)
        raise RETREAT.refusal(f"You can retreat to {ways or 'nowhere'}.")
    state = state.edited(place, [unit for unit in leavers if unit.domain == AIR], role=Role.WITHDRAWN)
    if surface := [unit for unit in leavers if unit.domain != AIR]:
        back = [replace(unit.called_off, role=Role.WITHDRAWN) for unit in surface]
        state = state.changed(place, surface).changed(haven, (), back)
    text = f"Retreat from {state.name(place)}: {described(leavers)}."
    about(play, place, leavers)
    tell(play, state, audience(state, place), text, RETREAT, outcome="retreat", by=state.side)
    if surface:
        about(play, place, surface, haven)
        tell(play, state, state.side, f"They fall back to {state.name(haven)}.", RETREAT)
    return refreshed(state, place)
