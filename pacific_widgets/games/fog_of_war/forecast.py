"""The odds of an attack, from what the attacker knows."""

from collections import Counter
from functools import lru_cache
from math import prod

from ...engine.odds import Odds
from ...engine.roller import Roller
from .fight import OUTCOMES, Engagement, fight
from .fire import Force, class_of, force_from
from .intelligence import believed
from .raids import bombing_odds
from .state import State
from .units import FACILITY, Role, Unit, tally, title

ASSUMES = "Fought to the end, with no submerging."
_MOST_STATES = 6000  # Past this a sea battle would hold up a click, so it is sampled.
_SAMPLES = 400


def sea_states(force: Force) -> int:
    return prod(count + 1 for count in Counter(map(class_of, force)).values())


def exact_odds(engagement: Engagement, assumes: str) -> Odds:
    from .odds import battle_odds  # It needs numpy, which is slow to import.

    return battle_odds(engagement, assumes)


def defenders(known: State, place: str) -> list[Unit]:
    units = believed(known, place, known.side)[0]
    return [unit for unit in units if unit.domain != FACILITY and known.at_war(known.power, unit.power)]


def _attackers(known: State, place: str) -> list[Unit]:
    return [unit for unit in known.own(place) if unit.role is not Role.RAIDING and unit.domain != FACILITY]


def engagement_at(known: State, place: str) -> Engagement:
    own, enemy = force_from(known.tables, _attackers(known, place)), force_from(known.tables, defenders(known, place))
    if place in known.board.seas:
        return Engagement(known.tables, own, enemy)
    landings = {
        zone: holds
        for zone in known.board.waters[place]
        if any(
            holds := [
                tuple(c.kind for c in u.cargo if c.bound_for == place) for u in known.own(zone) if u.kind == "transport"
            ]
        )
    }
    if not landings:
        return Engagement(known.tables, (), (), own, enemy, (), True)
    # The largest landing's sea battle is counted. Any other is taken to get ashore.
    zone = max(landings, key=lambda zone: sum(map(len, landings[zone])))
    others = [Unit(kind, known.power) for z in landings if z != zone for hold in landings[z] for kind in hold]
    army, fleet = (
        force_from(known.tables, [*_attackers(known, place), *others]),
        force_from(known.tables, _attackers(known, zone)),
    )
    return Engagement(
        known.tables,
        fleet,
        force_from(known.tables, defenders(known, zone)),
        army,
        enemy,
        tuple(sorted(landings[zone], key=len)),
        True,
    )


@lru_cache(maxsize=1024)
def odds_for(engagement: Engagement, assumes: str) -> Odds:
    if sea_states(engagement.fleet) * sea_states(engagement.enemy_fleet) <= _MOST_STATES:
        return exact_odds(engagement, assumes)
    counts = Counter(fight(Roller((), sample, narrate=False), engagement) for sample in range(_SAMPLES))
    chances = {outcome: counts[outcome] / _SAMPLES for outcome in OUTCOMES}
    return Odds(chances, "the battle", assumes, margin=0.98 / _SAMPLES**0.5)


def forecast(known: State, place: str, raid: bool = False) -> Odds | None:
    units, grounds = believed(known, place, known.side)
    if raid:
        raiders = tally(unit for unit in known.own(place) if unit.role is Role.RAIDING)
        target = max(
            (u for u in units if u.domain == FACILITY), key=lambda u: known.tables.unit[u.kind].hits, default=None
        )
        if target is None:
            return None
        tactical = raiders["tactical_bomber"] * target.kind.endswith("base")
        odds = bombing_odds(
            known.tables, raiders["strategic_bomber"], tactical, known.tables.unit[target.kind].hits - target.damage
        )
        return Odds(odds, f"damage to the {title(target.kind)}", f"{grounds} Nobody intercepts.")
    engagement = engagement_at(known, place)
    if not (engagement.enemy_fleet or engagement.on_land):
        return None
    return odds_for(engagement, f"{grounds} {ASSUMES} The cheapest die first, and nobody scrambles.")
