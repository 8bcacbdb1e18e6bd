"""A whole strike seen from the attackers' side, for its odds and its resolver.

The attackers' reply in air-to-air combat is left out: the guards have fired by then, so it cannot change the result.
"""

from functools import lru_cache, partial

from ....engine.dice import Dice
from ....engine.enumeration import outcomes, then
from ....engine.odds import Odds
from ..rulebook import AIR_TO_AIR, ANTI_AIRCRAFT
from ..state import Plane, Planes, State, planes_of
from .air_combat import Volley, bomb_load, react, report_spread, score_hits, spread_evenly
from .anti_aircraft import flak_against
from .damage import MOST_CROSSED, assess, damage_odds
from .figures import Tables
from .units import Unit, enemy_of

EVEN_SPREAD = "Hits on planes are spread evenly."


def _gauntlet(tables: Tables, guards: int, aa_dice: int) -> list[Volley]:
    """The fire that a strike flies through. A reaction test follows each."""
    guards_dice = guards * tables.planes.air_to_air_dice
    volleys = (Volley(guards_dice, "Air-to-air", (AIR_TO_AIR,)), Volley(aa_dice, "A/A", (ANTI_AIRCRAFT,)))
    return [volley for volley in volleys if volley.dice]


def fly_through(dice: Dice, tables: Tables, planes: Planes, volley: Volley, percentage_dice: bool) -> Planes:
    """The planes that hold their position after a volley."""
    if not (planes and volley.dice):
        return planes
    if hits := score_hits(dice, tables, volley, percentage_dice):
        planes = spread_evenly(planes, hits)
        report_spread(dice, planes)
    return react(dice, tables, planes)


def fly_strike(
    dice: Dice,
    tables: Tables,
    fighters: int,
    bombers: int,
    guards: int,
    aa_dice: int,
    points_per_marker: int,
    percentage_dice: bool,
) -> int:
    planes = planes_of(fighters, bombers)
    for volley in _gauntlet(tables, guards, aa_dice):
        planes = fly_through(dice, tables, planes, volley, percentage_dice)
    markers = score_hits(dice, tables, bomb_load(tables, planes), percentage_dice) if planes else 0
    return assess(dice, tables, markers, points_per_marker)


@lru_cache(maxsize=256)
def _hits(tables: Tables, count: int) -> dict[int, float]:
    return outcomes(score_hits, tables, Volley(count))


@lru_cache(maxsize=1024)
def _alike_holding(tables: Tables, plane: Plane, count: int) -> dict[Planes, float]:
    return outcomes(react, tables, (plane,) * count)


@lru_cache(maxsize=1 << 14)
def _holding(tables: Tables, planes: Planes) -> dict[Planes, float]:
    """Each group of like planes tests by itself, so the groups' odds multiply."""
    if not planes:
        return {(): 1.0}
    count = planes.count(planes[0])
    others = _holding(tables, tuple([plane for plane in planes if plane != planes[0]]))
    return {
        first + rest: chance * share
        for first, chance in _alike_holding(tables, planes[0], count).items()
        for rest, share in others.items()
    }


def _through(tables: Tables, flights: dict[Planes, float], volley: Volley) -> dict[Planes, float]:
    hits = sorted(_hits(tables, volley.dice).items())

    def hit(planes: Planes) -> dict[Planes, float]:
        # One hit at a time, because different flights soon pass through the same cached spreads.
        after, taken = {}, 0
        for count, chance in hits:
            planes, taken = spread_evenly(planes, count - taken), count
            after[planes] = chance
        return after

    return then(then(flights, lambda planes: hit(planes) if planes else {(): 1.0}), partial(_holding, tables))


@lru_cache(maxsize=4096)
def marker_chances(tables: Tables, planes: Planes, guards: int, aa_dice: int) -> dict[int, float]:
    flights = {planes: 1.0}
    for volley in _gauntlet(tables, guards, aa_dice):
        flights = _through(tables, flights, volley)
    return then(then(flights, lambda holding: {bomb_load(tables, holding).dice: 1.0}), partial(_hits, tables))


def strike_odds(
    tables: Tables,
    fighters: int,
    bombers: int,
    guards: int,
    aa_dice: int,
    points_per_marker: int,
    percentage_dice: bool,
) -> Odds:
    markers = marker_chances(tables, planes_of(fighters, bombers), guards, aa_dice)
    return damage_odds(tables, markers, 0, points_per_marker, "columns crossed off", EVEN_SPREAD)


def mean_columns(state: State, target: Unit, planes: Planes, guards: int, aa_dice: int) -> float:
    """The mean of `odds_against`, kept for the opponent, which weighs many strikes for each order."""
    most = min(target.columns_left, MOST_CROSSED)
    return _mean_columns(state.tables, planes, guards, aa_dice, target.markers, state.options.points_per_marker, most)


@lru_cache(maxsize=1 << 13)
def _mean_columns(
    tables: Tables, planes: Planes, guards: int, aa_dice: int, already: int, points_per_marker: int, most: int
) -> float:
    markers = marker_chances(tables, planes, guards, aa_dice)
    return damage_odds(tables, markers, already, points_per_marker, most=most).mean or 0.0


def odds_against(state: State, target: Unit, planes: Planes | None = None, guards: int | None = None) -> Odds:
    """The odds of the strike on `target` as things stand on the table, or with other planes or guards."""
    planes = state.planes_at(enemy_of(target.side), target.id) if planes is None else planes
    guards = len(state.planes_at(target.side, target.id)) if guards is None else guards
    aa_dice = flak_against(state, target)
    return damage_odds(
        state.tables,
        marker_chances(state.tables, planes, guards, aa_dice),
        target.markers,
        state.options.points_per_marker,
        f"columns crossed off {target.label}",
        f"Planes: {len(planes)}, guards: {guards}, A/A dice: {aa_dice}. No other plane or gun joins in. {EVEN_SPREAD}",
        target.columns_left,
    )
