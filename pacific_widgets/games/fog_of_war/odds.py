"""Exact odds of the battle in fight.py. A test holds them equal to the enumeration of its rounds."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import product

import numpy as np
from numpy.typing import NDArray

from ...engine.dice import D6, at_most
from ...engine.odds import Odds, percent
from .fight import DEFENDER, OUTCOMES, Ending, Engagement, outcome_of
from .fire import (
    Force,
    Hits,
    Salvo,
    absorb,
    bombardment,
    class_of,
    cost_of,
    counts_of,
    deadlocked,
    firing,
    flak_dice,
    force_of,
    less_aircraft,
    salvos,
)
from .forecast import ASSUMES, sea_states
from .tables import Tables
from .units import DOMAIN, LAND, listed

Chances = NDArray[np.float64]


@lru_cache(maxsize=2048)
def _binomial(count: int, needs: int) -> Chances:
    totals = at_most(D6, needs).totals(count)
    return np.array([totals.get(hits, 0.0) for hits in range(count + 1)])


def _hits(fire: Iterable[Salvo]) -> Chances:
    chances = np.ones(1)
    for salvo in fire:
        chances = np.convolve(chances, _binomial(salvo.count_, salvo.needs))
    return chances


def _capped(chances: Chances, most: int) -> Chances:
    """Over 0 to `most` hits, with any more counted as `most`."""
    capped = np.zeros(most + 1)
    capped[: min(most, len(chances))] = chances[:most]
    capped[most] = chances[most:].sum()
    return capped


def _chain(tables: Tables, attacker: Force, defender: Force, shore_fire: Chances) -> Chances:
    """On land each side dies in one order, so a state is the two sides' losses. Gives the chance of ending in each."""
    rows, columns = len(attacker), len(defender)
    replies = np.array([_capped(_hits(salvos(tables, defender[lost:], False)), rows) for lost in range(columns)])
    mass = np.zeros((rows + 1, columns + 1))
    mass += np.outer(replies[0], _capped(np.convolve(_hits(salvos(tables, attacker, True)), shore_fire), columns))
    gaps = np.arange(columns + 1) - np.arange(columns)[:, None]
    for row in range(rows):
        scored = _capped(_hits(salvos(tables, attacker[row:], True)), columns)
        moves = np.where(gaps >= 0, scored[gaps], 0.0)  # From each of the defender's states to each later one.
        moves[:, columns] = np.cumsum(scored[::-1])[:columns]
        unscathed = replies[:, :1] * moves
        stuck = np.diag(unscathed) > 1 - 1e-12  # Neither side has anything left that can hit.
        unscathed[stuck] = 0
        visits = np.linalg.solve(np.eye(columns) - unscathed[:, :columns].T, mass[row, :columns])
        flow = ((visits * ~stuck)[:, None] * replies).T @ moves
        mass[row, :columns] = visits * stuck
        mass[row, columns] += flow[0, columns]
        mass[row + 1 : rows] += flow[1 : rows - row]
        mass[rows] += flow[rows - row :].sum(axis=0)
    return mass


def land_endings(
    tables: Tables, attacker: Force, defender: Force, ships: Sequence[str] = (), flak: bool = True
) -> dict[Ending, float]:
    if not (attacker and defender):
        return {(attacker, defender): 1.0}
    endings: dict[Ending, float] = defaultdict(float)
    for downed, chance in enumerate(
        _binomial(flak_dice(tables, attacker, defender) * flak, tables.chart.antiaircraft.hits_on).tolist()
    ):
        left = less_aircraft(attacker, downed)
        if not left or deadlocked(tables, left, defender):
            endings[left, defender] += chance
            continue
        mass = _chain(tables, left, defender, _hits(bombardment(tables, ships)))
        for row, column in zip(*np.nonzero(mass > 0), strict=True):
            endings[left[row:], defender[column:]] += chance * float(mass[row, column])
    return endings


@lru_cache(maxsize=4096)
def _typed_hits(fire: tuple[Salvo, ...]) -> list[tuple[Hits, float]]:
    by_source = [enumerate(_hits(salvo for salvo in fire if salvo.source == source).tolist()) for source in range(3)]
    return [(Hits(a, b, c), p * q * r) for (a, p), (b, q), (c, r) in product(*by_source)]


class _Remnants:
    """Numbers a fleet's remnants by its losses in each class, so that a loss always leads to a higher number."""

    def __init__(self, force: Force) -> None:
        self._sizes = [sum(class_of(slot) == kind for slot in force) for kind in range(3)]
        self.forces = {0: force}
        self._after: dict[tuple[int, tuple[Salvo, ...]], tuple[NDArray[np.intp], Chances]] = {}
        self._numbers: dict[Force, int] = {}

    def _number(self, force: Force) -> int:
        if force not in self._numbers:
            number, left = 0, Counter(map(class_of, force))
            for kind, size in enumerate(self._sizes):
                number = number * (size + 1) + size - left[kind]
            self._numbers[force], self.forces[number] = number, force
        return self._numbers[force]

    def after(self, number: int, fire: tuple[Salvo, ...]) -> tuple[NDArray[np.intp], Chances]:
        """The remnants that fire may leave, and their chances. The first is always no loss."""
        if (number, fire) not in self._after:
            force, found = self.forces[number], {number: 0.0}
            for hits, chance in _typed_hits(fire):
                left = self._number(absorb(force, hits)[0])
                found[left] = found.get(left, 0.0) + chance
            self._after[number, fire] = np.array(list(found)), np.array(list(found.values()))
        return self._after[number, fire]


def sea_endings(tables: Tables, attacker: Force, defender: Force) -> dict[Ending, float]:
    """Each state is reached at the start of a round, or between its surprise strike and the rest of its fire."""
    ours, theirs, endings = _Remnants(attacker), _Remnants(defender), {}
    starts, middles = np.zeros((2, sea_states(attacker), sea_states(defender)))
    starts[0, 0] = 1
    for row, column in product(*map(range, starts.shape)):
        start, middle = starts[row, column], middles[row, column]
        if not (start or middle):
            continue
        a, d = ours.forces[row], theirs.forces[column]
        steps = [
            (
                ours.after(row, firing(tables, d, a, False, first)),
                theirs.after(column, firing(tables, a, d, True, first)),
            )
            for first in (True, False)
        ]
        quiet_strike, quiet_fire = (own[1][0] * other[1][0] for own, other in steps)
        if quiet_strike * quiet_fire > 1 - 1e-12:
            endings[a, d] = float(start + middle)
            continue
        start = (start + quiet_fire * middle) / (1 - quiet_strike * quiet_fire)
        visits = (start, middle + quiet_strike * start)
        for into, weight, ((rows, p), (columns, q)) in zip((middles, starts), visits, steps, strict=True):
            into[rows[:, None], columns] += (weight * p)[:, None] * q
    return endings


def battle_odds(engagement: Engagement, assumes: str = ASSUMES) -> Odds:
    """With the survivors, the expected losses in IPCs, and the chance of taking the land."""
    tables = engagement.tables
    chances, survivors = dict.fromkeys(OUTCOMES, 0.0), defaultdict[Ending, float](float)
    capture, landings = 0.0, dict[tuple[Force, tuple[str, ...]], dict[Ending, float]]()
    for (fleet, enemy_fleet), chance in sea_endings(tables, engagement.fleet, engagement.enemy_fleet).items():
        if not engagement.on_land:
            chances[outcome_of(fleet, enemy_fleet)] += chance
            survivors[fleet, enemy_fleet] += chance
            continue
        army, ships, afloat = engagement.ashore(fleet, enemy_fleet)
        if (key := (army, tuple(ships))) not in landings:
            landings[key] = land_endings(tables, army, engagement.garrison, ships, engagement.flak)
        for (left, garrison), share in landings[key].items():
            chances[outcome_of(left, garrison) if army else DEFENDER] += chance * share
            survivors[fleet + afloat + left, enemy_fleet + garrison] += chance * share
            capture += chance * share * (not garrison and any(DOMAIN[kind] == LAND for kind in left))
    cargo = force_of(tables, Counter(kind for hold in engagement.holds for kind in hold))
    details: dict[str, object] = {"capture": capture} if engagement.on_land else {}
    before = engagement.fleet + engagement.army + cargo, engagement.enemy_fleet + engagement.garrison
    notes = [f"Takes the land {percent(min(1.0, capture))} of the time."] * engagement.on_land
    losses = []
    for index, who in enumerate(("attacker", "defender")):
        remnants, expected, spread = defaultdict[Force, float](float), defaultdict[str, float](float), Counter[str]()
        for ending, chance in survivors.items():
            remnants[ending[index]] += chance
        for force, chance in remnants.items():
            spread[listed(counts := counts_of(force))] += chance  # type: ignore[assignment]
            for kind, count in counts.items():
                expected[kind] += chance * count
        losses.append(
            max(0, cost_of(tables, before[index]) - sum(p * cost_of(tables, force) for force, p in remnants.items()))
        )
        details[f"{who}_loss"], details[f"{who}_survivors"] = losses[-1], dict(expected)
        details[f"{who}_remnants"] = Odds(dict(spread.most_common()), f"what the {who} has left")
    notes.append(f"Expected loss: attacker {losses[0]:.1f} IPCs, defender {losses[1]:.1f}.")
    return Odds(chances, "the battle", " ".join([*notes, assumes]), details)
