"""The combat move: the most valuable attacks first, each with just enough to win."""

import math
from collections import Counter
from collections.abc import Iterator

from ....engine.errors import IllegalAction
from ..rules.plotting import Move, faults, plot
from ..rules.transports import beaches, passengers
from ..rules.units import AIR, LAND, NEUTRAL, SEA, WARSHIPS, Unit, tally
from ..state import State
from .threats import Appraisal, strength

ENOUGH, AMPLE = 1.35, 2.4  # Ratios of strength: the least to attack with, and where to stop adding.


class Plan:
    """Moves tried out on a copy of the side's own board."""

    def __init__(self, state: State) -> None:
        self.state, self.moves = state, list[Move]()

    def send(self, counts: Counter[str], origin: str, end: str) -> bool:
        try:
            self.state = plot(self.state, move := Move(counts, origin, end))
        except IllegalAction:
            return False
        self.moves.append(move)
        return True

    def orders(self) -> Iterator[str]:
        return (move.order for move in self.moves)


def committed(state: State, place: str) -> list[Unit]:
    afloat = (each for zone in state.board.waters[place] for unit in state.at(zone) for each in unit.cargo)
    return [*state.own(place), *(unit for unit in afloat if unit.bound_for == place)]


def strength_ratio(state: State, view: Appraisal, place: str) -> float:
    attack = strength(state.tables, committed(state, place), True)
    defence = strength(state.tables, view.opposition(place), False)
    return attack / defence if defence else AMPLE if attack else 0


def by_distance(state: State, place: str, most: int) -> list[str]:
    return [p for p, moves in state.board.distances(place).items() if 0 < moves <= most and p in state.units]


def add_aircraft(plan: Plan, view: Appraisal, place: str) -> None:
    for origin in by_distance(plan.state, place, 4):
        failed = set()
        for plane in [unit for unit in plan.state.own(origin) if unit.domain == AIR and not unit.route]:
            if strength_ratio(plan.state, view, place) >= AMPLE:
                return
            if plane.kind not in failed and not plan.send(Counter([plane.kind]), origin, place):
                failed.add(plane.kind)


def add_ships(plan: Plan, view: Appraisal, zone: str, origins: list[str], everything: bool = False) -> None:
    for origin in origins:
        if origin != zone and (everything or strength_ratio(plan.state, view, zone) < AMPLE):
            idle = [u for u in plan.state.own(origin) if u.kind in WARSHIPS and u.left and not u.route]
            ships = tally(unit for unit in idle if everything or unit.kind != "carrier")
            if ships:
                plan.send(ships, origin, zone)


def add_troops(plan: Plan, view: Appraisal, place: str, lifts: dict[str, set[str]]) -> None:
    board, empty = plan.state.board, not view.expected(place)

    for origin in board.shores[place]:
        spare = [] if origin in plan.state.hostile else view.spare(plan.state, origin)
        chosen: list[Unit] = []
        for unit in spare[::-1] if empty else spare:
            force = strength(plan.state.tables, [*committed(plan.state, place), *chosen], True)
            if force and force >= AMPLE * strength(plan.state.tables, view.expected(place), False):
                break
            chosen.append(unit)
        if chosen:
            plan.send(tally(chosen), origin, place)
    ports = (origin for origin, shores in lifts.items() if place in shores)
    for origin in sorted(ports, key=lambda port: (port not in board.seas, board.distances(place)[port])):
        while strength_ratio(plan.state, view, place) < AMPLE:
            if origin in board.seas:
                holds = (passengers(plan.state, unit) for unit in plan.state.own(origin) if unit.kind == "transport")
                loads = [tally(next((hold for hold in holds if hold), ()))]
            else:
                pair = view.shipload(plan.state, origin)
                loads = [tally(pair), tally(pair[-1:])]
            if not any(load and plan.send(load, origin, place) for load in loads):
                break


def _cover(plan: Plan, view: Appraisal, place: str) -> bool:
    """Warships go with the transports. False if they could not win a zone that must be fought for."""
    for zone in plan.state.board.waters[place]:
        convoy = [unit for unit in plan.state.own(zone) if any(each.bound_for == place for each in unit.cargo)]
        if not convoy:
            continue
        add_ships(plan, view, zone, sorted({unit.route[0] for unit in convoy if unit.route}), everything=True)
        on_the_way = {step for unit in convoy for step in unit.route[1:-1]}
        if any(unit.kind in WARSHIPS - {"submarine"} for step in on_the_way for unit in view.expected(step)):
            return False
        if plan.state.options.fog and any(map(view.scramblers, on_the_way)):
            return False
        if view.opposition(zone):
            add_ships(plan, view, zone, by_distance(plan.state, zone, 3))
            add_aircraft(plan, view, zone)
            if strength_ratio(plan.state, view, zone) < ENOUGH:
                return False
    return True


def attacks(known: State) -> Iterator[str]:
    view, plan, seas = Appraisal(known), Plan(known), known.board.seas
    has_transports = any(unit.kind == "transport" for _, unit in known.everywhere())
    starts = {p for p, unit in known.everywhere() if unit.domain == LAND or unit.cargo} if has_transports else set()
    lifts = {origin: beaches(known, origin) for origin in sorted(starts)}

    def appeal(place: str) -> float:
        enemy = view.expected(place)
        prize = sum(known.cost(unit.kind) for unit in enemy) / 5 + (0 if place in seas else view.worth(place))
        return prize / math.pow(3 + len(enemy), 0.7)

    land = [place for place in view.objectives if place in known.hostile and known.owners[place] != NEUTRAL]
    zones = [zone for zone in known.board.by_id if zone in seas and any(u.domain == SEA for u in view.expected(zone))]
    for place in sorted([*land, *zones], key=appeal, reverse=True):
        state, moves = plan.state, list(plan.moves)
        if place in seas:
            add_ships(plan, view, place, by_distance(state, place, 3))
            if any(unit.kind != "submarine" for unit in view.expected(place)):
                add_aircraft(plan, view, place)
            ready = True
        else:
            add_troops(plan, view, place, lifts)
            if ready := len(plan.moves) > len(moves) and _cover(plan, view, place):
                add_aircraft(plan, view, place)
        if len(plan.moves) > len(moves) and not (
            ready and strength_ratio(plan.state, view, place) >= ENOUGH and not any(faults(plan.state))
        ):
            plan.state, plan.moves = state, moves
    return plan.orders()
