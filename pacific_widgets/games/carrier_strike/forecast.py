"""An estimate of the hits still to come, and from it of who will win."""

import math
from functools import lru_cache

from msgspec import Struct

from ...engine.geometry import TOLERANCE, Point, ahead, bearing, distance
from ...engine.paths import distance_to_box
from .attacks import can_release, owes_flak
from .combat import DAMAGED, MISS, release_odds, shot_odds
from .deployment import arrived
from .sides import ENEMY, JAPAN, USA
from .state import Fate, Options, Plane, State

# Fitted to the hits scored in the computer's games against itself.
_SHOTS_A_MOVE = 0.8  # At loaded bombers, by a CAP fighter that is in touch with them.
_ESCORT_DRAG = 0.6  # How fast an equal number of escorts wears that down, for each point of chance to hit.
_DAMAGED_SHARE = 0.6  # What a damaged fighter is worth.


class Approach(Struct, frozen=True):
    """What lies between a loaded bomber and its release, if it flies straight in."""

    moves: int
    flak_rounds: int


class Outlook(Struct, frozen=True):
    """Of the hits that a strike has yet to score."""

    mean: float
    variance: float


def has_flown(state: State, plane: Plane) -> bool:
    """This turn. An attacker keeps last turn's mark until its side moves again."""
    if plane.side == state.attacker:
        return state.phase == "flak" or (state.phase == "attackers" and plane.flown)
    return state.turn > 0 and (state.phase != "CAP" or plane.flown)


def approach(state: State, bomber: Plane) -> Approach:
    figures, flown, owed = bomber.type, has_flown(state, bomber), int(owes_flak(state, bomber))
    gap, flak_range = distance_to_box(bomber.at, state.carrier), state.tables.carrier.flak_range + TOLERANCE
    if flown and bomber.trail and can_release(state, bomber, bomber.trail):
        return Approach(0, owed)
    corner = distance_to_box(ahead(bomber.at, bomber.heading, figures.straight), state.carrier)
    run = gap if corner <= figures.release_range else figures.straight + corner
    moves = max(1, math.ceil((run - figures.release_range - TOLERANCE) / max(1, bomber.move)))
    rounds = sum([run - move * bomber.move <= flak_range for move in range(1, moves)])
    return Approach(moves, max(owed, rounds + (flown and gap <= flak_range)))


def next_seen_at(state: State, target: Plane, fighter: Plane) -> Point:
    """Where a target that flies straight will be when a fighter next moves."""
    if target.side == state.attacker:
        moves_first = has_flown(state, fighter) and not has_flown(state, target)
    else:
        moves_first = has_flown(state, fighter) or not has_flown(state, target)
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


def _cap_shots(state: State, cap: list[Plane], bombers: list[Plane], turns: float) -> float:
    """How many the CAP will take at loaded bombers, which have `turns` to go after this one."""
    escorts = [plane for plane in state.flying(state.attacker) if plane.fighter]
    pressure = sum(
        _strength(escort)
        * (1 - shot_odds(state.tables, escort.type.offense, cap[0].type.defense, False)[MISS])
        * max(0, 1 - moves_to_reach(state, escort, cap) / (turns + 1))
        for escort in escorts
    )
    wear, shots = _ESCORT_DRAG * pressure / len(cap), 0.0
    for fighter in cap:
        moves = max(0, turns + (not has_flown(state, fighter)) - moves_to_reach(state, fighter, bombers))
        shots += _strength(fighter) * (-math.expm1(-wear * moves) / wear if wear else moves)
    return _SHOTS_A_MOVE * shots


def _gets_through(state: State, bomber: Plane, gun_offense: int, shots: float, flak_rounds: int) -> float:
    """The shots come at random, `shots` of them on average."""
    guns = shot_odds(state.tables, gun_offense, bomber.type.defense, bomber.damaged)
    flak = shot_odds(state.tables, state.tables.carrier.flak_offense, bomber.type.defense, bomber.damaged)
    unhit = math.exp(-shots * (1 - guns[MISS])) * flak[MISS] ** flak_rounds
    one_flak_hit = flak_rounds * flak[DAMAGED] / max(TOLERANCE, flak[MISS])
    return unhit * (1 + shots * guns[DAMAGED] + one_flak_hit)


def outlook(state: State) -> Outlook:
    """For the strike on the table."""
    runs = []
    for bomber in state.planes:
        if bomber.loaded and bomber.fate is not Fate.DESTROYED:
            run = approach(state, bomber)
            turns = run.moves - (not has_flown(state, bomber))
            if (bomber.fate is Fate.FLYING or not run.moves) and max(1, state.turn) + turns <= state.options.turn_limit:
                runs.append((bomber, run.flak_rounds, turns))
    cap, mean, variance = state.flying(state.defender), 0.0, 0.0
    exposure = [turns + (state.phase == "CAP") / 2 for _, _, turns in runs]
    shots_a_turn, offense = 0.0, 0
    if cap and any(exposure):
        shots = _cap_shots(state, cap, [run[0] for run in runs], max(run[2] for run in runs))
        shots_a_turn, offense = shots / sum(exposure), cap[0].type.offense + state.tables.chart.guns.tail_bonus
    for (bomber, flak_rounds, _), turns_exposed in zip(runs, exposure, strict=True):
        through = _gets_through(state, bomber, offense, shots_a_turn * turns_exposed, flak_rounds)
        odds = release_odds(state.tables, bomber.type.load_offense, bomber.type.load, 0, False, False)
        expected = through * sum([hits * odds[hits] for hits in odds])
        mean += expected
        variance += through * sum([hits * hits * odds[hits] for hits in odds]) - expected**2
    return Outlook(mean, variance)


@lru_cache(maxsize=16)
def _fresh_outlook(options: Options, size: tuple[float, float], roster: tuple[Plane, ...], attacker: str) -> Outlook:
    state = State(options, size, roster, {}, attacker, strike=1, phase="set-up")
    return outlook(arrived(arrived(state, attacker), ENEMY[attacker]))


def american_chances(state: State) -> float:
    """More hits always win, so this is the chance that the difference in hits, taken as normal, is above 0."""
    to_come = [USA, JAPAN] if not state.strike else [state.defender] * (state.strike == 1)
    outlooks = {side: _fresh_outlook(state.options, state.size, state.roster, side) for side in to_come}
    if state.strike:
        outlooks[state.attacker] = outlook(arrived(state, state.defender) if state.awaiting_cap else state)
    lead = state.hits[USA] - state.hits[JAPAN]
    mean = lead + sum(each.mean if side == USA else -each.mean for side, each in outlooks.items())
    spread = math.sqrt(2 * sum(each.variance for each in outlooks.values()) + TOLERANCE)
    # Hits are whole numbers, and a draw counts as half.
    return 0.5 + (math.erf((mean - 0.5) / spread) + math.erf((mean + 0.5) / spread)) / 4
