"""The odds of what is left of a fight, after one choice of casualties."""

from collections import Counter

from ....engine.odds import Odds
from ..state import Phase, State
from .casualties import Casualties, Group, force_in, members, suffer
from .combat_dice import firing
from .combat_resolver import Midround, assuming
from .forecast import TO_THE_END, battle_over, damage_over, odds_now, raid_target
from .forecast_replies import pictured, unheard
from .hits import Force
from .sight import grounds_for_belief
from .transports import landing_zones
from .units import Role


def _raid_goes_on(before: State, after: State, place: str) -> Odds | None:
    target = raid_target(before, place)
    return damage_over([(after, 1.0)], place, target) if target else None


def _flown_on(known: State, zone: str, lost: Force) -> Odds | None:
    """Of the attack for which most of the intercepted aircraft are bound."""
    bound = Counter((place, unit.role is Role.RAIDING) for place, unit in members(known, zone, Group.RAIDERS))
    (place, raid), _ = bound.most_common(1)[0]
    before = pictured(known)
    if known.phase is not Phase.COMBAT or not before.enemies(place):
        return None
    after = suffer(before, zone, Group.RAIDERS, lost, unheard())
    if raid:
        odds = _raid_goes_on(before, after, place)
    else:
        zones = [place] if place in known.board.seas else landing_zones(after, place)
        odds = assuming(battle_over(after, [(after, 1.0)], place, zones), TO_THE_END)
    replies = "interception, scrambles or kamikaze" if known.kamikaze else "interception or scrambles"
    where = f"This is the attack on {known.name(place)}, with no more {replies}."
    return odds and assuming(odds, where, grounds_for_belief(known, place))


def after_casualties(known: State, decision: Casualties, lost: Force) -> Odds | None:
    """None where no die is left that the choice could bear on."""
    place, group = decision.place, decision.group
    if group is Group.INTERCEPTORS:
        return None
    if group is Group.RAIDERS and place in known.board.seas:
        return _flown_on(known, place, lost)
    after = suffer(known, place, group, lost, unheard())
    if group is Group.RAIDERS:
        return _raid_goes_on(known, after, place)
    if group is Group.UNDER_FLAK:
        return odds_now(after, guns=tuple(kind for shore, kind in known.notes.bombardments if shore == place))
    if group is Group.ATTACKERS:
        return odds_now(after, Midround(after_strike=decision.surprise))
    reply = firing(
        known.tables, decision.force(known), force_in(known, place, Group.ATTACKERS), False, decision.surprise
    )
    odds = odds_now(after, Midround(reply, decision.surprise))
    return odds if decision.surprise else assuming(odds, "The defender's casualties still fire in this round.")
