"""How the computer judges ground: how far a hex is from its goal, and how dangerous. No figure is fitted."""

import heapq
from functools import lru_cache
from typing import NamedTuple

from ....engine.hexes import Hex
from ..rules.board import Battlefield
from ..rules.caching import for_latest_state
from ..rules.figures import Tables
from ..rules.firepower import group_firepower
from ..rules.rolls import total
from ..rules.targets import may_fire
from ..rules.units import Unit, enemy_of
from ..state import State

FAR = 99


@lru_cache(maxsize=512)
def marching_costs(field: Battlefield, goal: Hex, tracked: bool) -> dict[Hex, int]:
    """The MP from each hex to a goal, which a tank need only get beside."""
    costs: dict[Hex, int] = {}
    frontier = [(0, goal)]
    while frontier:
        cost, here = heapq.heappop(frontier)
        if here not in costs:
            costs[here] = cost
            for start in field.around[here]:
                if step := field.cost(start, here, tracked) or (here == goal):
                    heapq.heappush(frontier, (cost + step, start))
    return costs


@lru_cache(maxsize=4096)
def stack_firepower(tables: Tables, stack: tuple[Unit, ...], distance: int) -> int:
    shells = sum(unit.counter.high_explosive for unit in stack if unit.counter.ranges)
    return total(group_firepower(tables, stack, distance)) + shells * 2 // 3


@lru_cache(maxsize=2048)
def fire_harm(power: int, distance: int, hindrance: int) -> float:
    """The rough share of its worth that infantry loses to one attack."""
    return 0.0065 * max(0, power + (2 if distance == 1 else 0) - hindrance + 2.5) ** 1.7 if power else 0.0


class Risk(NamedTuple):
    entering: float  # From opportunity fire.
    standing: float  # For a turn.


class Danger:
    """Rough shares of a stack's worth that enemy fire would cost it."""

    def __init__(self, state: State, side: str) -> None:
        self._state = state
        enemy = enemy_of(side)
        stacks = (
            tuple([u for u in state.at(place, enemy) if not u.shaken and not state.in_melee(u)])
            for place in state.hexes_of(enemy)
        )
        self._stacks = [(stack, any(may_fire(state, unit, True) for unit in stack)) for stack in stacks if stack]
        self._known: dict[tuple[Hex, bool], Risk] = {}

    def at(self, place: Hex, tank: bool) -> Risk:
        if known := self._known.get((place, tank)):
            return known
        state, field = self._state, self._state.field
        entering, standing, cover = 0.3 if place in state.shelled and not tank else 0.0, 0.0, None
        for stack, ready in self._stacks:
            origin = stack[0].at
            if (line := state.sight(origin, place)).clear and origin != place:
                cover = total(state.cover(place, not tank)) if cover is None else cover
                distance = field.distance(origin, place)
                harm = self._harm(stack, distance, tank, cover + len(line.degrading))
                entering += harm * 1.3 if ready else 0
                standing += harm * (0.6 if distance > 1 and place not in field.open_ground else 1)
        self._known[place, tank] = risk = Risk(entering, standing)
        return risk

    def _harm(self, stack: tuple[Unit, ...], distance: int, tank: bool, hindrance: int) -> float:
        if not tank:
            return fire_harm(stack_firepower(self._state.tables, stack, distance), distance, hindrance)
        penetration = sum(unit.counter.penetration[0] for unit in stack if unit.counter.ranges)
        return max(0.0, 0.04 * penetration - 0.02 * hindrance) + (0.08 if distance == 1 else 0)


@for_latest_state
def danger_to(state: State, side: str) -> Danger:
    return Danger(state, side)
