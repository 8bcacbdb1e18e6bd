"""Boarding, sailing with troops, and putting them ashore."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from ....engine.errors import IllegalAction
from ..rulebook import CHINESE, COMBAT_MOVE, MOVEMENT, TRANSPORTS
from ..state import Phase, State
from .movement import Party, Route, is_halted, onward
from .politics import barred, is_friendly, off_limits, shelters_a_neutral, welcomes
from .units import CHINA, SEA, Unit, described, listed, tally, title, without


def has_room(cargo: Sequence[Unit], unit: Unit) -> bool:
    return not cargo or (len(cargo) == 1 and "infantry" in (cargo[0].kind, unit.kind))


def is_unloading(transport: Unit) -> bool:
    return bool(transport.cargo) and any(unit.bound_for for unit in transport.cargo)


def landing_craft(state: State, shore: str) -> list[tuple[str, Unit]]:
    """The acting side's transports that are to land troops in a territory, each with its zone."""
    ships = ((zone, unit) for zone in state.board.waters[shore] for unit in state.at(zone) if unit.side == state.side)
    return [(zone, ship) for zone, ship in ships if any(unit.bound_for == shore for unit in ship.cargo)]


def _may_load_in(state: State, zone: str, transport: Unit) -> bool:
    just_declared = zone in state.notes.newly_hostile and transport.power == state.power and not transport.route
    return zone not in state.hostile or (just_declared and state.phase is Phase.COMBAT_MOVE)


def _is_free(state: State, transport: Unit) -> bool:
    """Neither finished for this turn nor out of bounds to the acting power."""
    if transport.kind != "transport" or is_unloading(transport):
        return False
    if transport.power == state.power:
        return not transport.spent
    return state.phase is not Phase.COMBAT_MOVE and is_friendly(state, state.power, transport.power)


def _check_troops(state: State, troops: Sequence[Unit]) -> None:
    if state.power == CHINA:
        raise CHINESE.refusal("Chinese units do not go to sea.")
    if any(unit.route for unit in troops):
        raise TRANSPORTS.refusal("Units that have moved cannot board.")


def _pack(state: State, transport: Unit, waiting: list[Unit], boarding: Route) -> Unit:
    """Takes from `waiting` all that fit, leaving the infantry's place until last."""
    for unit in sorted(waiting, key=lambda unit: (unit.kind == "infantry", -state.cost(unit.kind))):
        if has_room(transport.cargo, unit):
            waiting.remove(unit)
            # On an ally's transport they wait for a later turn to land.
            aboard = replace(unit, route=boarding, left=unit.left if transport.power == unit.power else 0)
            transport = replace(transport, cargo=(*transport.cargo, aboard))
    return transport


def _repacked(state: State, waiting: list[Unit], origin: str, shore: str, zones: Sequence[str]) -> State:
    """Fits more onto the transports in these zones that have already fetched troops from `origin` for `shore`.

    A second infantry gives up its place to a unit that can have no other, and joins `waiting`.
    """

    def fetched(transport: Unit) -> list[Unit]:
        return [unit for unit in transport.cargo if unit.route[:1] == (origin,) and unit.bound_for == shore]

    def ships() -> list[tuple[str, Unit]]:
        return [(zone, ship) for zone in zones for ship in state.at(zone) if ship.side == state.side and fetched(ship)]

    for zone, ship in ships():
        heavy = next((unit for unit in waiting if unit.kind != "infantry"), None)
        if heavy and [unit.kind for unit in ship.cargo] == ["infantry", "infantry"]:
            leaving = fetched(ship)[0]
            waiting[waiting.index(heavy)] = replace(leaving, route=(), bound_for="")
            aboard = replace(heavy, route=leaving.route, bound_for=shore, left=heavy.left if leaving.left else 0)
            state = state.edited(zone, [ship], cargo=(*without(ship.cargo, [leaving]), aboard))
    for zone, ship in ships():
        new = _pack(state, ship, waiting, fetched(ship)[0].route).cargo[len(ship.cargo) :]
        state = state.edited(zone, [ship], cargo=(*ship.cargo, *(replace(unit, bound_for=shore) for unit in new)))
    return state


def _loaded(state: State, waiting: list[Unit], shore: str, zone: str) -> State:
    free = [unit for unit in state.at(zone) if _is_free(state, unit) and _may_load_in(state, zone, unit)]
    for transport in sorted(free, key=lambda unit: (unit.power != state.power, -unit.left, -len(unit.cargo))):
        if waiting:
            state = state.changed(zone, [transport], [_pack(state, transport, waiting, (shore, zone))])
    return state


def load(state: State, troops: Sequence[Unit], shore: str, zone: str) -> State:
    _check_troops(state, troops)
    if zone not in state.board.waters[shore]:
        raise TRANSPORTS.refusal(f"{state.name(zone)} is not beside {state.name(shore)}.")
    free = [unit for unit in state.at(zone) if _is_free(state, unit)]
    if free and not any(_may_load_in(state, zone, unit) for unit in free):
        raise TRANSPORTS.refusal(f"Nobody can board in hostile {state.name(zone)}.")
    waiting = list(troops)
    state = _loaded(state, waiting, shore, zone)
    if waiting and free:
        state = _loaded(_repacked(state, waiting, shore, "", [zone]), waiting, shore, zone)
    if waiting:
        raise TRANSPORTS.refusal(f"{state.name(zone)} has no transport with room for {described(waiting)}.")
    return state.changed(shore, troops)


def cannot_land(state: State, shore: str) -> IllegalAction | None:
    if refusal := barred(state, state.power, shore) or shelters_a_neutral(state, shore):
        return refusal
    if state.phase is not Phase.COMBAT_MOVE:
        hostile = shore in state.hostile
        return MOVEMENT.refusal(f"{state.name(shore)} is hostile, and this is the noncombat move.") if hostile else None
    if shore not in state.hostile or welcomes(state, state.power, shore):
        return COMBAT_MOVE.refusal(f"There is nothing to attack in {state.name(shore)}. Wait for the noncombat move.")
    return None


class Voyage(Struct, frozen=True):
    """A transport's way to a pick-up, and from there to a zone where it could unload."""

    transport: Unit
    out: Route
    on: Route


def voyages(state: State, origin: str) -> Iterator[Voyage]:
    """From a territory, those of any transport that can call there; from a zone, those of the transports in it."""
    at_sea = origin in state.board.seas
    if not (at_sea or state.board.waters[origin]):
        return
    stacks = {origin: state.at(origin)} if at_sea else state.units
    for zone, transport in [(p, unit) for p, units in stacks.items() for unit in units if unit.kind == "transport"]:
        if transport.side != state.side or not (at_sea or transport.power == state.power):
            continue
        own = transport.power == state.power
        if own and (transport.spent or (is_unloading(transport) and not at_sea)):
            continue
        fixed = not own or is_unloading(transport) or is_halted(state, transport, zone)
        party = Party(state, SEA, 0 if fixed else transport.left)
        calls = {origin: (origin,)} if at_sea else party.reach(zone)
        for port in (origin,) if at_sea else state.board.waters[origin]:
            if port in calls and (at_sea or _may_load_in(state, port, transport)):
                out = calls[port]
                stopped = len(out) > 1 and party.must_stop(port)
                for end, on in party.reach(port, 0 if stopped else party.left - len(out) + 1).items():
                    blocked = end in state.hostile and state.phase is not Phase.COMBAT_MOVE
                    if not (blocked or off_limits(state, state.power, end)):
                        yield Voyage(transport, out, on)


def passengers(state: State, transport: Unit) -> list[Unit]:
    """Those of the acting power that could be told to land."""
    peaceful = state.phase is not Phase.COMBAT_MOVE
    able = (unit for unit in transport.cargo if unit.power == state.power and unit.left and not unit.bound_for)
    return [unit for unit in able if peaceful or unit.kind != "aaa"]


def _sailed(state: State, voyage: Voyage, laden: Unit) -> State:
    route = (*voyage.out, *voyage.on[1:])
    if laden.power == state.power:
        laden = replace(laden, left=laden.left - len(route) + 1, route=onward(laden, route))
    return state.changed(route[0], [voyage.transport]).changed(route[-1], (), [laden])


def _best_first(state: State, origin: str, shore: str, via: Sequence[str]) -> list[Voyage]:
    beaches = state.board.waters[shore]
    found = [v for v in voyages(state, origin) if v.on[-1] in beaches and set(via) <= {*v.out, *v.on}]

    def effort(voyage: Voyage) -> tuple[bool, int, int]:
        return voyage.on[-1] in state.hostile, len(voyage.out) + len(voyage.on), -len(voyage.transport.cargo)

    return sorted(found, key=effort)


def _shipped(state: State, waiting: list[Unit], origin: str, shore: str, via: Sequence[str]) -> State:
    for voyage in _best_first(state, origin, shore, via):
        if waiting and voyage.transport in state.at(voyage.out[0]):
            laden, held = _pack(state, voyage.transport, waiting, (origin, voyage.out[-1])), len(voyage.transport.cargo)
            if new := [replace(unit, bound_for=shore) for unit in laden.cargo[held:]]:
                # Any who boarded earlier in a combat move must land too, and a transport serves one territory.
                urgent = state.phase is Phase.COMBAT_MOVE
                earlier = [replace(u, bound_for=shore) if u.route and urgent else u for u in laden.cargo[:held]]
                state = _sailed(state, voyage, replace(laden, cargo=(*earlier, *new)))
    return state


def ship(state: State, troops: Sequence[Unit], origin: str, shore: str, via: Sequence[str]) -> State:
    """Board, sail and land in one order, with whichever transports have least far to go."""
    _check_troops(state, troops)
    if refusal := cannot_land(state, shore):
        raise refusal
    waiting = list(troops)
    state = _shipped(state, waiting, origin, shore, via)
    if waiting and not via:
        state = _repacked(state, waiting, origin, shore, state.board.waters[shore])
        state = _shipped(state, waiting, origin, shore, via)
    if waiting:
        way = f"from {state.name(origin)} to {state.name(shore)}"
        raise TRANSPORTS.refusal(f"No transport with room can take {described(waiting)} {way}.")
    return state.changed(origin, troops)


class _Unloading(NamedTuple):
    state: State
    left_aboard: Counter[str]
    transports_used: int


def _unloaded(state: State, wanted: Counter[str], shore: str, by: Sequence[Voyage]) -> _Unloading:
    wanted, used = wanted.copy(), 0
    for voyage in by:
        transport, going = voyage.transport, []
        if transport in state.at(voyage.out[0]) and all(unit.bound_for in ("", shore) for unit in transport.cargo):
            for unit in passengers(state, transport):
                if wanted[unit.kind] > 0:
                    wanted[unit.kind] -= 1
                    going.append(unit)
            if going:
                cargo = (*without(transport.cargo, going), *(replace(unit, bound_for=shore) for unit in going))
                state, used = _sailed(state, voyage, replace(transport, cargo=cargo)), used + 1
    return _Unloading(state, +wanted, used)


def unload(state: State, wanted: Counter[str], zone: str, shore: str, via: Sequence[str]) -> State:
    """Land cargo, sailing first if need be, and with as few transports as will do."""
    if refusal := cannot_land(state, shore):
        raise refusal
    nearest = _best_first(state, zone, shore, via)
    fullest = sorted(nearest, key=lambda voyage: -(tally(passengers(state, voyage.transport)) & wanted).total())
    orders = [nearest] if state.options.first_fit else [nearest, fullest]
    state, left, _ = min((_unloaded(state, wanted, shore, by) for by in orders), key=lambda way: way.transports_used)
    if left:
        troops = f"{listed(left)} in {state.name(shore)}"
        raise TRANSPORTS.refusal(f"{state.name(zone)} has no transport that can land {troops}.")
    return state


def ferrying(before: State, after: State, shore: str) -> str:
    """Which transports a move has sent to land troops, as words to end its description."""
    homes = Counter(
        ship.route[0] if ship.route else zone
        for zone in after.board.waters[shore]
        for ship in (Counter(after.at(zone)) - Counter(before.at(zone))).elements()
        if any(unit.bound_for == shore for unit in ship.cargo)
    )
    ships = (f"{count} {title('transport', count)} from {after.name(home)}" for home, count in homes.items())
    return f", on {' and '.join(ships)}" if homes else ""


def beaches(state: State, origin: str) -> set[str]:
    """The territories that some transport could serve from a space."""
    shores = {shore for voyage in voyages(state, origin) for shore in state.board.shores[voyage.on[-1]]}
    return {shore for shore in shores if shore != origin and not cannot_land(state, shore)}


def put_back(state: State, transport: Unit, called_at: Route) -> tuple[State, Unit]:
    """A transport that never got beyond these zones lands nobody, and leaves those it would have fetched later."""
    cargo = []
    for unit in transport.cargo:
        if unit.route and unit.route[-1] not in called_at:
            ashore = replace(unit, route=(), bound_for="", left=state.tables.unit[unit.kind].move)
            state = state.changed(unit.route[0], (), [ashore])
        else:
            cargo.append(replace(unit, bound_for=""))
    return state, replace(transport, cargo=tuple(cargo))


def landing_zones(state: State, shore: str) -> list[str]:
    return list(dict.fromkeys(zone for zone, _ in landing_craft(state, shore)))
