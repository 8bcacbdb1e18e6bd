"""The noncombat move: troops to the front, ships to their convoys, aircraft to safe ground."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator

from ..rules.aircraft_landing import flights
from ..rules.movement import Party, is_airfield
from ..rules.plotting import faults
from ..rules.transports import is_unloading, passengers
from ..rules.units import AIR, CARRIER_PLANES, DUTCH, JAPAN, LAND, USA, WARSHIPS, Unit, tally
from ..state import State
from .attack import Plan
from .threats import FAR, Appraisal, strength

NEAR_FRONT = 4  # Troops further from the enemy than this wait for a ship.


def _march(plan: Plan, view: Appraisal) -> None:
    state = plan.state
    for place in [place for place in state.units if place not in state.board.seas]:
        troops = view.spare(plan.state, place)
        if not troops or (here := view.to_front(place)) in (1, FAR):
            continue
        ways = [p for p in Party(state, LAND, 1).destinations(place) if view.to_front(p) < here]
        if ways:
            plan.send(tally(troops), place, max(ways, key=lambda p: (view.worth(p), -len(plan.state.at(p)))))


def _sail_toward(plan: Plan, view: Appraisal, ships: list[Unit], zone: str, goals: tuple[str, ...]) -> str:
    board, escort = plan.state.board, [u for u in plan.state.own(zone) if u.kind in WARSHIPS and u.left]

    def cost(end: str) -> float:
        moves = min((board.distances(goal, "sea").get(end, FAR) for goal in goals), default=0)
        present = [unit for unit in plan.state.at(end) if unit.side == plan.state.side and end != zone]
        outgunned = view.danger(end) > 1.5 * strength(plan.state.tables, [*escort, *present], False) + 6
        return moves + (1.6 if outgunned else 0) + (5 if end != zone and view.expected(end) else 0)

    end = min([zone, *Party.of(plan.state, ships).destinations(zone)], key=cost)
    return end if end != zone and plan.send(tally(ships), zone, end) else zone


def _rear(plan: Plan, view: Appraisal) -> list[str]:
    """Coasts with troops that have no enemy to walk to."""
    state = plan.state
    coasts = (p for p in state.units if p not in state.board.seas and state.board.waters[p])
    return [place for place in coasts if view.to_front(place) > NEAR_FRONT and view.spare(state, place)]


def _ferry(plan: Plan, view: Appraisal) -> None:
    """To land that is there for the taking, or to a front that needs them."""
    state = plan.state
    dutch = [p for p, owner in state.owners.items() if owner == DUTCH and state.power not in (JAPAN, USA)]
    fronts = [p for p, owner in state.owners.items() if owner == state.power and view.to_front(p) <= 2]
    ports = sorted((p for p in fronts if state.board.waters[p]), key=lambda p: (view.to_front(p), -view.worth(p)))
    for end in sorted((p for p in dutch if state.board[p].value), key=view.worth, reverse=True):
        origins = [p for p in state.board.distances(end) if p in state.units and p not in state.board.seas][:8]
        any(view.spare(plan.state, p) and plan.send(Counter(infantry=1), p, end) for p in origins)
    for origin in _rear(plan, view) if state.round % 2 or state.power != JAPAN else ():
        for end in [port for port in ports if state.board.distances(origin)[port] <= 4][:3]:
            if (pair := tally(view.shipload(plan.state, origin))) and plan.send(pair, origin, end):
                break


def _idle_transports(state: State, zone: str) -> list[Unit]:
    return [u for u in state.own(zone) if u.kind == "transport" and not (u.spent or is_unloading(u)) and u.left]


def _embark(plan: Plan, view: Appraisal, zone: str) -> None:
    for shore in [place for place in _rear(plan, view) if place in plan.state.board.shores[zone]]:
        while (pair := tally(view.shipload(plan.state, shore))) and plan.send(pair, shore, zone):
            pass


def _convoys(plan: Plan, view: Appraisal) -> None:
    board = plan.state.board
    for zone in [zone for zone in plan.state.units if zone in board.seas]:
        if not any(not unit.route for unit in _idle_transports(plan.state, zone)):
            continue
        _embark(plan, view, zone)
        laden = [unit for unit in _idle_transports(plan.state, zone) if unit.cargo and not unit.route]
        if laden and (goal := view.beachhead(zone, sum(len(passengers(plan.state, unit)) for unit in laden))):
            _sail_toward(plan, view, laden, zone, board.waters[goal])
        empty = [unit for unit in _idle_transports(plan.state, zone) if not unit.route]
        if empty and not any(unit.cargo for unit in empty):
            depots = _rear(plan, view) or [board.capitals.get(view.power, zone)]
            waiting = {p: len(view.spare(plan.state, p)) if p in plan.state.owners else 0 for p in depots}
            depot = max(waiting, key=lambda p: waiting[p] / (1 + board.distances(zone).get(p, FAR)))
            _embark(plan, view, _sail_toward(plan, view, empty, zone, board.waters[depot]))


def _fleets(plan: Plan, view: Appraisal) -> None:
    board = plan.state.board
    for zone in [zone for zone in plan.state.units if zone in board.seas]:
        ships = [unit for unit in plan.state.own(zone) if unit.kind in WARSHIPS and unit.left and not unit.route]
        if not ships:
            continue
        transports = [(place, unit) for place, unit in plan.state.everywhere() if unit.kind == "transport"]
        convoys = Counter(place for place, ship in transports for _ in (ship, *ship.cargo))
        sailing = board.distances(zone, "sea")
        if convoys:
            goals: tuple[str, ...] = (max(convoys, key=lambda p: convoys[p] / (2 + sailing.get(p, FAR))),)
        else:
            goals = board.waters[goal] if (goal := view.beachhead(zone, 4)) else ()
        _sail_toward(plan, view, ships, zone, goals)


def _land(plan: Plan, view: Appraisal) -> None:
    state, seas = plan.state, plan.state.board.seas
    planes = [(place, unit) for place, unit in state.everywhere() if unit.domain == AIR and not unit.route]
    for place, plane in sorted(planes, key=lambda each: each[1].left):

        def merit(end: str, plane: Unit = plane, place: str = place) -> float:
            if end in seas:
                room = plan.state.free_decks(end, state.side) + (end == place)
                return 0.5 if plane.kind in CARRIER_PLANES and room > 0 else -FAR
            if not is_airfield(state, state.power, end):
                return -FAR
            guards = sum(unit.domain == LAND for unit in plan.state.at(end))
            threat = sum(len(view.expected(near)) for near in state.board.shores[end])
            exposure, cover = 4 if threat > guards + 1 else 0, 0.5 if guards else 0
            return view.worth(end) / 12 - max(2, min(20, view.to_front(end, AIR))) / 2 - exposure + cover

        end = max(flights(state, place, plane.left), key=merit)
        if end != place and merit(end) > -FAR:
            plan.send(Counter([plane.kind]), place, end)


Task = Callable[[Plan, Appraisal], None]
SEALIFT, STEAMING, MARCHING, LANDING = (_ferry, _convoys), (_fleets,), (_march,), (_land,)


def manoeuvres(known: State, tasks: Iterable[Task] = SEALIFT + STEAMING + MARCHING + LANDING) -> Iterator[str]:
    view, plan = Appraisal(known), Plan(known)
    for task in tasks:
        state, moves = plan.state, list(plan.moves)
        task(plan, view)
        if any(faults(plan.state)):
            plan.state, plan.moves = state, moves
    return plan.orders()
