"""Where a stack may go, and at what cost."""

import heapq
from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

from msgspec import Struct

from ...engine.errors import IllegalAction
from ...engine.hexes import Hex
from .battlefield import angle_between, name_of
from .rulebook import CHARGE, FACING, LOW_CRAWL, MELEE, MOVEMENT, STACKING
from .stacking import overstacked
from .state import State
from .tables import Kind, Sight, Tables
from .units import Marker, Unit, enemy_of


class Gait(StrEnum):
    """Its value is the order's verb."""

    MOVE = "move"
    CRAWL = "crawl"
    ASSAULT = "assault"
    BANZAI = "banzai"


MARKERS = {
    Gait.MOVE: Marker.MOVED,
    Gait.CRAWL: Marker.LOW_CRAWL,
    Gait.ASSAULT: Marker.ASSAULT_MOVE,
    Gait.BANZAI: Marker.BANZAI,
}


class Move(Struct, frozen=True):
    """A move under way."""

    units: tuple[str, ...]
    gait: Gait
    spent: int = 0
    begun: bool = False  # Whether it has entered a hex.
    by_steps: bool = False  # Whether to ask again on arriving.
    optional: bool = False  # After laying smoke, it need not be made at all.
    were_shaken: tuple[str, ...] = ()
    charging: Hex | None = None

    def movers(self, state: State) -> list[Unit]:
        """Those still going: a unit that is Shaken on the way stops."""
        return [unit for unit in state.surviving(self.units) if not unit.shaken or unit.id in self.were_shaken]


class Route(NamedTuple):
    cost: int
    path: tuple[Hex, ...]
    facing: int


def double_times(movers: Sequence[Unit], gait: Gait) -> bool:
    return gait is Gait.MOVE and any(unit.leads for unit in movers) and any(_hurries(unit) for unit in movers)


def _hurries(unit: Unit) -> bool:
    return unit.is_troops and unit.kind is not Kind.GUN and not unit.shaken


def allowance(tables: Tables, movers: Sequence[Unit], gait: Gait) -> int:
    figures = tables.movement
    if gait is Gait.BANZAI:
        return figures.banzai
    hurried = double_times(movers, gait)

    def points(unit: Unit) -> int:
        full = unit.counter.movement + (hurried and _hurries(unit)) * figures.double_time
        if unit.kind is Kind.LEADER and unit.weapons:
            full += figures.leader_with_weapon
        return (full + 1) // 2 if gait is Gait.ASSAULT or (unit.is_vehicle and unit.shaken) else full

    return min(map(points, movers))


def turning_cost(state: State, before: int, after: int) -> int:
    return round(angle_between(before, after) / 60) * state.tables.movement.turning


class Pathfinder:
    """Tests the steps of one move, and finds its cheapest routes."""

    def __init__(self, state: State, move: Move) -> None:
        self.state, self.move, self.movers = state, move, move.movers(state)
        lead = self.movers[0]
        self.start, self.tracked = Route(0, (lead.at,), lead.facing), lead.is_vehicle
        self.left = allowance(state.tables, self.movers, move.gait) - move.spent
        self._enemies = set(state.hexes_of(enemy_of(lead.side)))
        self._timid = any(unit.shaken for unit in self.movers)

    def obstacle(self, start: Hex, end: Hex) -> IllegalAction | None:
        """Why a step is barred, whatever MP are left."""
        state, field, charging = self.state, self.state.field, self.move.charging
        if not field.cost(start, end, self.tracked):
            what = "a bunker" if end in state.map.bunkers else field.terrain[end].name.lower()
            return MOVEMENT.refusal(f"{'A tank' if self.tracked else 'Infantry'} cannot enter {what}.")
        if charging and (
            field.distance(end, charging) >= field.distance(start, charging)
            or (end != charging and end in self._enemies)
        ):
            return CHARGE.refusal(f"Every step must close on {name_of(charging)}.")
        if end in self._enemies and (refusal := self._enemy_bars(end)):
            return refusal
        if (end in state.stacks or end in state.wrecks) and (reason := overstacked(state, self.movers, end)):
            return STACKING.refusal(reason)
        for enemy in sorted(self._enemies) if self._timid else ():
            if field.distance(end, enemy) < field.distance(start, enemy) and state.sight(start, enemy).clear:
                return MOVEMENT.refusal(f"A Shaken unit will not close on the enemy in {name_of(enemy)}.")
        return None

    def _enemy_bars(self, end: Hex) -> IllegalAction | None:
        if self.tracked:
            return FACING.refusal("A tank cannot enter an enemy's hex.")
        if not self.state.infantry_at(end, enemy_of(self.movers[0].side)):
            return MELEE.refusal("A tank is attacked by close assault, not by melee.")
        if self.move.gait is Gait.CRAWL:
            return LOW_CRAWL.refusal("Nobody crawls into a melee.")
        fit = any(unit.fights for unit in self.movers) or self.move.charging
        if not fit or any(unit.shaken or unit.kind is Kind.GUN for unit in self.movers):
            return MELEE.refusal("Only Good Order troops and Heroes, and leaders with them, can enter a melee.")
        return None

    def stepped(self, route: Route, end: Hex) -> Route:
        field, here = self.state.field, route.path[-1]
        cost, facing = field.cost(here, end, self.tracked), route.facing
        if self.tracked:
            facing = field.turned_toward(here, facing, end)
            cost += turning_cost(self.state, route.facing, facing)
        return Route(route.cost + cost, (*route.path, end), facing)

    def affords(self, route: Route) -> bool:
        first_hex = len(route.path) == 2 and not self.move.begun
        if self.move.gait is Gait.CRAWL:
            return first_hex and route.cost < self.left
        return route.cost <= self.left or (first_hex and self.move.gait is not Gait.ASSAULT and self.left > 0)

    def next_hexes(self) -> list[Hex]:
        here = self.start.path[0]
        around = self.state.field.around[here]
        return [end for end in around if self.affords(self.stepped(self.start, end)) and not self.obstacle(here, end)]

    def routes(self, so_far: Route | None = None) -> dict[Hex, Route]:
        """The cheapest way to each hex in reach. Among equals it keeps out of barrages, and then out of the open."""
        state, so_far = self.state, so_far or self.start
        turning = self.tracked and state.tables.movement.turning
        found: dict[Hex, Route] = {}
        seen: set[tuple[Hex, int]] = set()
        frontier = [(so_far.cost, 0, so_far)]
        while frontier:
            _, exposure, route = heapq.heappop(frontier)
            here = route.path[-1]
            if (key := (here, route.facing if turning else 0)) in seen:
                continue
            seen.add(key)
            found.setdefault(here, route)
            if len(route.path) > 1 and (here in self._enemies or route.cost >= self.left):
                continue
            for end in state.field.around[here]:
                if end in found and not turning:
                    continue
                if self.affords(longer := self.stepped(route, end)) and not self.obstacle(here, end):
                    risk = 10 * (end in state.shelled) + (state.field.terrain[end].sight is Sight.OPEN)
                    heapq.heappush(frontier, (longer.cost, exposure + risk, longer))
        del found[so_far.path[-1]]
        return found

    def through(self, waypoints: Sequence[Hex]) -> Route:
        """A neighbouring hex is entered directly, and any other by the cheapest way."""
        route = self.start
        for goal in waypoints:
            here = route.path[-1]
            if len(route.path) > 1 and here in self._enemies:
                raise MELEE.refusal(f"The move ends in the melee in {name_of(here)}.")
            direct = goal in self.state.field.around[here]
            if direct and not self.obstacle(here, goal) and self.affords(longer := self.stepped(route, goal)):
                route = longer
            elif (found := self.routes(route).get(goal)) is None:
                raise self._out_of_reach(route, goal)
            else:
                route = found
        return route

    def _out_of_reach(self, route: Route, goal: Hex) -> IllegalAction:
        field, here = self.state.field, route.path[-1]
        if goal == here:
            return MOVEMENT.refusal(f"That is where it is: {name_of(goal)}.")
        approach = min(field.around[goal], key=lambda near: field.distance(near, here))
        if refusal := self.obstacle(approach, goal):
            return refusal
        if self.move.gait is Gait.CRAWL:
            return LOW_CRAWL.refusal("A crawl is one hex, which must cost less than all the unit's MP.")
        return MOVEMENT.refusal(f"There is no way to {name_of(goal)} on {max(0, self.left - route.cost)} MP.")
