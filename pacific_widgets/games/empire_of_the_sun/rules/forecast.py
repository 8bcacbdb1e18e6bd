"""The odds of an attack, with all that the attacker can see coming."""

from ....engine.enumeration import outcomes, then
from ....engine.odds import Odds, percent
from ..state import Battle, State
from .amphibious_assault import lifts, turned_back
from .battle_hex import commitments, joined_at
from .forecast_battle import HELD, LOST, TAKEN, WON, chances
from .forecast_reaction import after_reaction
from .intelligence import INTERCEPT, Alarm, raise_alarm, watched_landings
from .units import ENEMY, GROUND

_PLAY = "Hits go where they do most harm, Japan shifts one between carriers if that helps, and no submarine attacks."


def main_battle(state: State, mover: str = "") -> int:
    """The hex whose odds matter, which among several is that of the unit that has just moved; or 0."""
    offensive = state.current
    if offensive.battles:
        return commitments(state, offensive.battles).get(mover, offensive.battles[0])
    landings = watched_landings(state)
    if mover and state.units[mover].at in landings:
        return state.units[mover].at
    return offensive.target or next(iter(landings), 0)


def _fought(state: State, place: int) -> dict[str, float]:
    """With every move made."""
    attacker, joined = state.current.side, turned_back(state)
    if state.at(place, attacker, GROUND) and not joined.at(place, attacker, GROUND):
        return {HELD: 1.0}
    return chances(joined_at(joined, place), lifts(joined))


def _strengths(battle: Battle) -> str:
    attacker, defender = battle.attacker, ENEMY[battle.attacker]
    return (
        f"Air and naval {battle.strength(attacker)} to {battle.strength(defender)}; "
        f"ground {battle.strength(attacker, True)} to {battle.strength(defender, True)}."
    )


def _warning(warned: float, reactions: list[State]) -> str:
    sent = [state.units[each] for state in reactions for each in state.current.sorties]
    names = dict.fromkeys(unit.name for unit in sent if unit.side != reactions[0].current.side)
    answer = f"the defender is taken to send {', '.join(names)}" if names else "no reaction would change much"
    return f"Intercepted {percent(warned)} of the time, when {answer}."


def forecast(state: State, place: int) -> Odds:
    """For the attacker. Before the intelligence roll it takes that in too, and the reaction that would follow."""
    battle, of = joined_at(state, place), f"the attack on {state.board.name(place)}"
    listed = dict.fromkeys((TAKEN, HELD) if battle.living(battle.attacker, GROUND) else (WON, LOST), 0.0)
    if state.current.battles:
        return Odds(listed | _fought(state, place), of, f"{_strengths(battle)} No more units react. {_PLAY}")
    alarms = outcomes(raise_alarm, state)
    warnings = [alarm for alarm in alarms if alarm.intercepted and place in alarm.battles]
    reactions = {alarm: after_reaction(alarm.sounded(state)) for alarm in warnings}

    def following(alarm: Alarm) -> dict[str, float]:
        if place not in alarm.battles:
            return {TAKEN: 1.0}
        return _fought(reactions[alarm] if alarm.intercepted else alarm.sounded(state), place)

    warned = sum(alarms[alarm] for alarm in warnings)
    warning = _warning(warned, list(reactions.values())) if warned else "It cannot be intercepted."
    assumes = f"{_strengths(battle)} {warning} The defenders stand. {_PLAY}"
    return Odds(listed | then(alarms, following), of, assumes, {INTERCEPT: warned})
