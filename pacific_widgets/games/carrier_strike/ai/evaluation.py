"""An estimate of the hits still to come, and from it of who will win."""

import math
from functools import lru_cache
from itertools import combinations_with_replacement

from msgspec import Struct
from msgspec.structs import replace

from ....engine.geometry import TOLERANCE, Point, ahead, bearing, distance
from ..rules.board import distance_to_box
from ..rules.bombs_and_torpedoes import can_release
from ..rules.flak import must_wait, owes_flak
from ..rules.forecast import release_odds
from ..rules.guns import Shot
from ..rules.opposed_roll import DAMAGED, DESTROYED, MISS, shot_odds
from ..rules.placement import arrived
from ..rules.swivel_geometry import Path
from ..rules.units import ENEMY, JAPAN, USA
from ..state import Fate, Options, Plane, State

# Judged. tools/fit_naval_evaluations.py fits these three, but its values predict held-out games no better.
_SHOTS_A_MOVE = 0.65  # At loaded bombers, by a CAP fighter that is in touch with them.
_ESCORT_DRAG = 1.6  # How fast an equal number of escorts wears that down, for each point of chance to hit.
_DAMAGED_SHARE = 0.6  # What a damaged fighter is worth.

_FIGHTER_WORTH = 0.15  # In hits on the carrier. Judged: it ranks shots, and is no part of the estimate.


class Approach(Struct, frozen=True):
    """What lies between a loaded bomber and its release, if it flies straight in."""

    moves: int
    flak_rounds: int


class _Run(Struct, frozen=True):
    bomber: Plane
    flak_rounds: int
    turns: int  # After this one.


class HitsToCome(Struct, frozen=True):
    """Of the hits that a strike has yet to score."""

    mean: float
    variance: float


class Threat(Struct, frozen=True):
    """An attacker that has yet to fly this turn can fire within `reach` of `path`."""

    path: Path
    reach: float
    offense: int
    targets: frozenset[str] = frozenset()  # The CAP fighters that have ended their moves there.

    def covers(self, point: Point) -> bool:
        path, reach = self.path, self.reach
        return distance(path.start, point) <= path.length + reach and path.nearest(point).gap <= reach


def approach(state: State, bomber: Plane) -> Approach:
    figures, flown, owed = bomber.type, state.has_flown(bomber), int(owes_flak(state, bomber))
    gap, flak_range = distance_to_box(bomber.at, state.carrier), state.target.flak_range + TOLERANCE
    if flown and bomber.trail and can_release(state, bomber, bomber.trail):
        return Approach(0, owed)
    corner = distance_to_box(ahead(bomber.at, bomber.heading, figures.straight), state.carrier)
    run = gap if corner <= figures.release_range else figures.straight + corner
    moves = max(1, math.ceil((run - figures.release_range - TOLERANCE) / max(1, bomber.move)))
    rounds = sum([run - move * bomber.move <= flak_range for move in range(1, moves)])
    rounds += flown and gap <= flak_range
    if not rounds and must_wait(state, bomber):
        moves += 1
    return Approach(moves, max(owed, rounds))


def next_seen_at(state: State, target: Plane, fighter: Plane) -> Point:
    """Where a target that flies straight will be when a fighter next moves."""
    if target.side == state.attacker:
        moves_first = state.has_flown(fighter) and not state.has_flown(target)
    else:
        moves_first = state.has_flown(fighter) or not state.has_flown(target)
    return ahead(target.at, target.heading, target.move) if moves_first else target.at


def moves_to_reach(state: State, fighter: Plane, targets: list[Plane]) -> float:
    """Roughly how many moves it must spend before the one in which it can fire at the nearest of these."""
    corner = ahead(fighter.at, fighter.heading, fighter.type.straight)
    target = min(targets, key=lambda each: distance(corner, each.at))
    at = next_seen_at(state, target, fighter)
    gap = distance(corner, at) - (fighter.move - fighter.type.straight)
    closing = fighter.type.speed + target.move * math.cos(math.radians(bearing(at, corner) - target.heading))
    return max(0, gap) / max(state.tables.chart.guns.range, closing)


def _strength(fighter: Plane) -> float:
    return _DAMAGED_SHARE if fighter.damaged else 1


def threats(state: State) -> list[Threat]:
    """A bomber is taken to fly straight on, and an escort to turn as early as it may."""
    guns, found = state.tables.chart.guns.range, []
    settled = [plane for plane in state.flying(state.defender) if state.has_flown(plane)]
    for plane in state.flying(state.attacker):
        if not state.has_flown(plane):
            if plane.fighter:
                corner = ahead(plane.at, plane.heading, plane.type.straight)
                path, reach = Path(corner, 0, 0, 0, 0), guns + plane.move - plane.type.straight
            else:
                path, reach = Path(plane.at, plane.heading, plane.move, 0, plane.move), guns
            threat = Threat(path, reach, plane.type.offense)
            found.append(replace(threat, targets=frozenset([p.id for p in settled if threat.covers(p.at)])))
    return found


def strength_after(state: State, fighter: Plane, facing: list[Threat]) -> float:
    """What is left of a CAP fighter once these have fired, each sharing its one shot among its targets."""
    whole, damaged = float(not fighter.damaged), float(fighter.damaged)
    for threat in facing:
        odds = shot_odds(state.tables, threat.offense, fighter.type.defense, False)
        share = 1 / len(threat.targets | {fighter.id})
        unhit = 1 - share * (1 - odds[MISS])
        whole, damaged = whole * unhit, damaged * unhit + whole * share * odds[DAMAGED]
    return whole + _DAMAGED_SHARE * damaged


def _cap_shots(state: State, cap: list[Plane], bombers: list[Plane], turns: float) -> float:
    """How many the CAP will take at loaded bombers, which have `turns` to go after this one."""
    escorts = [plane for plane in state.flying(state.attacker) if plane.fighter]
    delays = [moves_to_reach(state, fighter, bombers) for fighter in cap]
    quiet = min(turns, *delays)  # An escort need not arrive before the CAP can start on the bombers.
    pressure = sum(
        _strength(escort)
        * (1 - shot_odds(state.tables, escort.type.offense, cap[0].type.defense, False)[MISS])
        * max(0, 1 - max(0, moves_to_reach(state, escort, cap) - quiet) / (turns + 1 - quiet))
        for escort in escorts
    )
    wear, shots = _ESCORT_DRAG * pressure / len(cap), 0.0
    fire = threats(state) if state.turn else []
    for fighter, delay in zip(cap, delays, strict=True):
        moves = max(0, turns + (not state.has_flown(fighter)) - delay)
        strength = strength_after(state, fighter, [threat for threat in fire if fighter.id in threat.targets])
        shots += strength * (-math.expm1(-wear * moves) / wear if wear else moves)
    return _SHOTS_A_MOVE * shots


def _gets_through(state: State, bomber: Plane, gun_offense: int, shots: float, flak_rounds: int) -> float:
    """The shots come at random, `shots` of them on average."""
    guns = shot_odds(state.tables, gun_offense, bomber.type.defense, bomber.damaged)
    flak = shot_odds(state.tables, state.target.flak_offense, bomber.type.defense, bomber.damaged)
    unhit = math.exp(-shots * (1 - guns[MISS])) * flak[MISS] ** flak_rounds
    one_flak_hit = flak_rounds * flak[DAMAGED] / max(TOLERANCE, flak[MISS])
    return unhit * (1 + shots * guns[DAMAGED] + one_flak_hit)


def _worth(state: State, plane: Plane) -> float:
    if not plane.loaded:
        return _FIGHTER_WORTH * _strength(plane) if plane.fighter else 0
    hits = release_odds(state.tables, plane.type).mean or 0.0
    return hits * _gets_through(state, plane, 0, 0, approach(state, plane).flak_rounds)


def at_stake(state: State, shot: Shot) -> float:
    """What a shot is worth, in hits on the carrier. Flak is likely to finish a bomber that is damaged."""
    whole, odds = _worth(state, shot.target), shot.odds
    return odds[DESTROYED] * whole + odds[DAMAGED] * (whole - _worth(state, replace(shot.target, damaged=True)))


def hits_to_come(state: State) -> HitsToCome:
    """For the strike on the table."""
    runs = []
    for bomber in state.planes:
        if bomber.loaded and bomber.fate is not Fate.DESTROYED:
            run = approach(state, bomber)
            turns = run.moves - (not state.has_flown(bomber))
            if (bomber.fate is Fate.FLYING or not run.moves) and max(1, state.turn) + turns <= state.options.turn_limit:
                runs.append(_Run(bomber, run.flak_rounds, turns))
    cap, mean, variance = state.flying(state.defender), 0.0, 0.0
    exposure = [each.turns + (0.5 if state.phase == "CAP" else 0) for each in runs]
    shots_a_turn, offense = 0.0, 0
    if cap and any(exposure):
        shots = _cap_shots(state, cap, [each.bomber for each in runs], max(each.turns for each in runs))
        shots_a_turn, offense = shots / sum(exposure), cap[0].type.offense + state.tables.chart.guns.tail_bonus
    for each, turns_exposed in zip(runs, exposure, strict=True):
        through = _gets_through(state, each.bomber, offense, shots_a_turn * turns_exposed, each.flak_rounds)
        odds = release_odds(state.tables, each.bomber.type)
        hits, squared = odds.mean or 0.0, sum([hits * hits * chance for hits, chance in odds.items()])
        mean += through * hits
        variance += through * squared - (through * hits) ** 2
    return HitsToCome(mean, variance)


@lru_cache(maxsize=16)
def _from_a_fresh_strike(
    options: Options, size: tuple[float, float], roster: tuple[Plane, ...], attacker: str
) -> HitsToCome:
    state = State(options, size, roster, {}, attacker, strike=1, phase="set-up")
    return hits_to_come(arrived(arrived(state, attacker), ENEMY[attacker]))


def _upsets(state: State, strikes: dict[str, HitsToCome]) -> float:
    """What the USA gains where house values let one side sink its target with no more hits than the other scores."""
    needs = {side: state.tables.target_of(side).hits_to_sink for side in (USA, JAPAN)}
    easy, hard = sorted(needs, key=needs.__getitem__)

    def chance(side: str, total: int) -> float:
        to_come = strikes.get(side, HitsToCome(0, 0))
        gap, spread = total - state.hits[side] - to_come.mean, math.sqrt(2 * to_come.variance + TOLERANCE)
        return (math.erf((gap + 0.5) / spread) - math.erf((gap - 0.5) / spread)) / 2

    pairs = combinations_with_replacement(range(needs[easy], needs[hard]), 2)
    gain = sum(chance(easy, fewer) * chance(hard, more) / (2 if fewer == more else 1) for fewer, more in pairs)
    return gain if easy == USA else -gain


def american_chances(state: State) -> float:
    """Between like carriers more hits always win. The difference in hits is taken as normal."""
    to_come = [USA, JAPAN] if not state.strike else [state.defender] if state.strike == 1 else []
    strikes = {side: _from_a_fresh_strike(state.options, state.size, state.roster, side) for side in to_come}
    if state.strike:
        strikes[state.attacker] = hits_to_come(arrived(state, state.defender) if state.awaiting_cap else state)
    lead = state.hits[USA] - state.hits[JAPAN]
    mean = lead + sum(each.mean if side == USA else -each.mean for side, each in strikes.items())
    spread = math.sqrt(2 * sum(each.variance for each in strikes.values()) + TOLERANCE)
    # Hits are whole numbers, and a draw counts as half.
    on_hits = 0.5 + (math.erf((mean - 0.5) / spread) + math.erf((mean + 0.5) / spread)) / 4
    return min(1, max(0, on_hits + _upsets(state, strikes)))
