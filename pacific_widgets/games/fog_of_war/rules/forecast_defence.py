"""The odds of the defender's choices before a fight: to scramble, to intercept, and to hold the kamikaze."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from ....engine.dice import Dice
from ....engine.enumeration import odds_of
from ....engine.odds import Odds
from ..state import State
from .casualties import Group, fighting
from .combat_resolver import assuming
from .forecast import TO_THE_END, battle_over, damage_over, raid_target
from .forecast_replies import Branches, branched, intercepted
from .interception import interception_fire
from .sight import believed, when
from .transports import landing_zones
from .units import AIR, SEA, Role, Unit, described, tally

_YARDSTICKS = {SEA: "destroyer", AIR: "fighter"}


def _attackers_seen(known: State, place: str, domain: str) -> list[Unit]:
    """The acting power's ships with their aircraft, or its aircraft alone. A guess may be of any power."""
    guessed = place in known.guesses[known.viewer]
    theirs = [u for u in believed(known, place, known.viewer) if guessed or u.power == known.power]
    if domain == SEA and not any(unit.domain == SEA for unit in theirs):
        return []
    return [replace(unit, power=known.power, role=Role.NONE) for unit in theirs if unit.domain in (domain, AIR)]


def _suspects(known: State, zone: str, domain: str) -> Iterator[tuple[tuple[bool, int], str, list[Unit]]]:
    """Each force that a blip could be, ranked by whether it was within one move, and then by its attack."""
    tables = known.tables
    for place, moves in known.board.distances(zone, domain).items():
        if units := _attackers_seen(known, place, domain):
            reach = max(tables.unit[u.kind].move for u in units if u.domain == domain) + tables.chart.bases.extra_move
            yield (moves <= reach, sum(tables.unit[unit.kind].attack for unit in units)), place, units


def blip_as(known: State, zone: str, domain: str) -> tuple[list[Unit], str]:
    """What a blip is taken to be, and why."""
    suspect = max(_suspects(known, zone, domain), key=lambda each: each[0], default=None)
    if suspect is None:
        kind = _YARDSTICKS[domain]
        return [Unit(kind, known.power)], f"You know of nothing that the blip could be, so it is taken to be 1 {kind}."
    (near, _), place, units = suspect
    guessed = place in known.guesses[known.viewer]
    source = "by your own guess" if guessed else f"seen {when(known, known.sightings[known.viewer][place].turn)}"
    return units, (
        f"The blip is taken to be the strongest force that you know of{' within reach' if near else ''}: "
        f"{described(units)} from {known.name(place)}, {source}. It may be a decoy."
    )


def shot_down(known: State, planes: Sequence[Unit], enemy: Sequence[Unit], raiding: bool) -> Odds:
    def fire(dice: Dice) -> int:
        return min(
            len(enemy), interception_fire(dice, known.tables, known.options.interception, tally(planes), raiding)
        )

    return odds_of(fire, "aircraft shot down")


def _return_fire(known: State, raiders: Sequence[Unit], interceptors: Sequence[Unit]) -> str:
    lost = shot_down(known, raiders, interceptors, True).mean
    return f"You lose {lost:.1f} of yours on average." if interceptors else ""


def _defence_of(branches: Branches, zone: str) -> Odds:
    """Where troops are seen to be landing, it is the battle for their beach that matters."""
    state = branches[0][0]
    shores = [each.bound_for for ship in state.at(zone) for each in ship.cargo if each.bound_for]
    place = max(shores, key=shores.count, default=zone)
    odds = battle_over(state, branches, place, landing_zones(state, place) if shores else [zone])
    return assuming(odds, f"This is the {'landing' if shores else 'battle'} in {state.name(place)}.", TO_THE_END)


def after_scrambling(known: State, zone: str, against_air: bool = False) -> Odds:
    """With the planes that are up, if any, and no more."""
    if against_air:
        raiders, grounds = blip_as(known, zone, AIR)
        interceptors = fighting(known, zone, Group.INTERCEPTORS)
        return assuming(
            shot_down(known, interceptors, raiders, False), _return_fire(known, raiders, interceptors), grounds
        )
    grounds = "The attackers are in plain view."
    if known.viewer:
        fleet, grounds = blip_as(known, zone, SEA)
        known = known.changed(zone, known.own(zone), fleet)
    held = "Nothing more scrambles, and no kamikaze are sent." if known.kamikaze else "Nothing more scrambles."
    return assuming(_defence_of([(known, 1.0)], zone), held, grounds)


def after_intercepting(known: State, place: str) -> Odds | None:
    if (target := raid_target(known, place)) is None:
        return None
    raiders, interceptors = fighting(known, place, Group.RAIDERS), fighting(known, place, Group.INTERCEPTORS)
    odds = damage_over(intercepted([(known, 1.0)], place), place, target)
    if not interceptors:
        return odds
    downed = shot_down(known, interceptors, raiders, False).mean
    toll = f"Your fighters shoot down {downed:.1f} aircraft on average, the cheapest first."
    return assuming(odds, toll, _return_fire(known, raiders, interceptors))


def after_kamikaze(known: State, zones: Sequence[str], dives: Sequence[tuple[str, str, int]]) -> Odds | None:
    """Of the first battle that is known to follow."""
    zone = next((zone for zone in zones if fighting(known, zone, Group.DEFENDERS)), None)
    if zone is None:
        return None
    branches = [(known.noted(contested=(*known.notes.contested, *(where for where, _, _ in dives))), 1.0)]
    for where, kind, count in dives:
        branches = branched(branches, where, Group.ATTACKERS, count, known.tables.chart.kamikaze.hits_on, kind)
    return assuming(
        _defence_of(branches, zone), "Only the kamikaze already chosen are sent." if dives else "No kamikaze are sent."
    )
