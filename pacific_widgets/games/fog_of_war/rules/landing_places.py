"""Where aircraft can come down."""

from collections.abc import Collection, Iterator, Sequence

from msgspec.structs import replace

from ..state import Phase, State
from .politics import is_friendly
from .routes import Party, Route, is_airfield
from .units import AIR, CARRIER_PLANES, DECK_SPACE, FACTORIES, PLANES, Unit


def flights(state: State, place: str, moves: int) -> dict[str, Route]:
    return Party(state, AIR, moves).reach(place)


def _has_airfield(state: State, place: str, moves: int) -> bool:
    if (key := ("airfield", place, moves, state.phase)) not in state.memo:
        state.memo[key] = any(is_airfield(state, state.power, each) for each in flights(state, place, moves))
    return bool(state.memo[key])


def sheltered(state: State, zone: str, fleet: Sequence[Unit]) -> tuple[str, ...]:
    """The carrier aircraft in a sea battle that could come down somewhere else after it."""
    safe, needy, decks = list[str](), list[str](), dict[str, int]()
    for plane in (unit for unit in fleet if unit.kind in CARRIER_PLANES):
        reach = flights(state, zone, plane.left) if plane.power == state.power else state.board.around[zone]
        if any(is_airfield(state, plane.power, place) for place in reach):
            safe.append(plane.kind)
        else:
            needy.append(plane.kind)
            decks |= {p: state.free_decks(p, plane.side) for p in reach if p != zone and p in state.board.seas}
    needy.sort(key=lambda kind: -state.tables.unit[kind].cost)
    return tuple(sorted(safe + needy[: sum(max(0, room) for room in decks.values())]))


def _carrier_reach(state: State, hopeful: State, zone: str, carrier: Unit) -> set[str]:
    if carrier.power != state.power or not carrier.left:
        return {zone}
    if state.phase is Phase.COMBAT_MOVE and (carrier.route or zone in state.hostile):
        return {zone}
    if (key := ("carrier", zone, carrier.left, hopeful.phase)) not in hopeful.sea_memo:
        hopeful.sea_memo[key] = {zone, *Party.of(hopeful, [carrier]).destinations(zone)}
    zones: set[str] = hopeful.sea_memo[key]
    return zones


def _cleared(state: State) -> State:
    """In the combat move, a carrier that stays put may hope that every zone attacked will be cleared for it."""
    if state.phase is not Phase.COMBAT_MOVE:
        return state
    blocked = (zone for zone in state.hostile & state.board.seas if not any(unit.route for unit in state.own(zone)))
    return replace(state, phase=Phase.NONCOMBAT_MOVE, units={zone: state.units[zone] for zone in blocked})


def shipyards(state: State) -> list[str]:
    """The zones where a carrier bought this turn could be placed."""
    yards = (place for place, unit in state.everywhere() if unit.kind in FACTORIES and place not in state.taken)
    return [zone for place in yards for zone in state.board.waters[place]]


def _decks(state: State) -> Iterator[tuple[str, Unit]]:
    """A zone and a carrier, once for each place on its deck that the acting power could use."""
    seas, side, power = state.board.seas, state.side, state.power
    for zone, units in state.units.items():
        if zone in seas and (carriers := [u for u in units if u.kind == "carrier" and not u.damage and u.side == side]):
            guests = sum([u.kind in CARRIER_PLANES and u.power != power and u.side == side for u in units])
            for carrier in sorted(carriers, key=lambda unit: unit.power == power):
                room = DECK_SPACE - len(carrier.cargo)
                guests, room = max(0, guests - room), max(0, room - guests)
                if room and is_friendly(state, power, carrier.power):
                    yield from [(zone, carrier)] * room


def _unseated(ranges: Sequence[Collection[str]], decks: Sequence[set[str]]) -> list[int]:
    """Which planes are left over when each in turn is given a deck, by moving earlier ones if need be."""
    holder = dict[int, int]()

    def seat(plane: int, tried: set[int]) -> bool:
        for deck, zones in enumerate(decks):
            if deck not in tried and not zones.isdisjoint(ranges[plane]):
                tried.add(deck)
                if deck not in holder or seat(holder[deck], tried):
                    holder[deck] = plane
                    return True
        return False

    return [plane for plane in range(len(ranges)) if not seat(plane, set())]


def stranded(state: State, any_phase: bool = False) -> list[tuple[str, Unit]]:
    """Aircraft sent out in this phase, or in any, that could not all come down."""
    if (key := f"stranded {any_phase}") not in state.tried:
        state.tried[key] = _stranded(state, any_phase)
    lost: list[tuple[str, Unit]] = state.tried[key]
    return lost


def _stranded(state: State, any_phase: bool) -> list[tuple[str, Unit]]:
    power, seas, combat = state.power, state.board.seas, state.phase is Phase.COMBAT_MOVE
    # A plane that has made its noncombat move must be met where it is.
    flying = [
        (place, unit, unit.left if combat or not unit.route else 0)
        for place, units in state.units.items()
        for unit in units
        if unit.kind in PLANES and unit.power == power and (unit.route or place in seas)
    ]
    if not any(any_phase or unit.route for _, unit, _ in flying):
        return []
    needy = [(place, unit, moves) for place, unit, moves in flying if not _has_airfield(state, place, moves)]
    if not any(any_phase or unit.route for _, unit, _ in needy):
        return []
    needy.sort(key=lambda each: bool(each[1].route))
    ranges = [flights(state, place, moves) if unit.kind in CARRIER_PLANES else {} for place, unit, moves in needy]
    afloat, building = list(_decks(state)), DECK_SPACE * state.notes.bought.count("carrier")
    new = [set(shipyards(state))] * building if building else []
    # Most often there is room with no carrier moving.
    if left_over := _unseated(ranges, [{zone} for zone, _ in afloat] + new):
        hopeful = _cleared(state)
        left_over = _unseated(ranges, [_carrier_reach(state, hopeful, *deck) for deck in afloat] + new)
    return [needy[plane][:2] for plane in left_over if any_phase or needy[plane][1].route]


def deck_room(state: State, zone: str, promised: int) -> int:
    return state.free_decks(zone, state.side) + promised * (zone in shipyards(state) if promised else 0)


def aloft(state: State, promised: int = 0) -> Iterator[tuple[str, Unit]]:
    """The acting power's aircraft that have nowhere to be. `promised` is places on carriers yet to be placed."""
    for place in state.units:
        planes = [unit for unit in state.own(place) if unit.domain == AIR]
        if not planes:
            continue
        if place not in state.board.seas:
            yield from ((place, unit) for unit in planes if not is_airfield(state, state.power, place))
            continue
        yield from ((place, unit) for unit in planes if unit.kind not in CARRIER_PLANES)
        naval = sorted((unit for unit in planes if unit.kind in CARRIER_PLANES), key=lambda unit: -unit.left)
        yield from ((place, unit) for unit in naval[: max(0, -deck_room(state, place, promised))])


def stow_guests(state: State) -> State:
    """For its turn, allies' planes on the acting power's carriers are cargo."""
    for zone in [zone for zone in state.units if zone in state.board.seas]:
        friends = [unit for unit in state.at(zone) if unit.side == state.side and unit.power != state.power]
        room = sum(DECK_SPACE - len(unit.cargo) for unit in friends if unit.kind == "carrier" and not unit.damage)
        guests = [unit for unit in friends if unit.kind in CARRIER_PLANES][room:]
        for carrier in [unit for unit in state.own(zone) if unit.kind == "carrier" and not unit.damage]:
            aboard, guests = guests[:DECK_SPACE], guests[DECK_SPACE:]
            if aboard:
                state = state.changed(zone, [carrier, *aboard], [replace(carrier, cargo=tuple(aboard))])
    return state


def release_guests(state: State) -> State:
    """Those on a damaged carrier are trapped."""
    for zone, unit in state.everywhere():
        if unit.kind == "carrier" and unit.cargo and not unit.damage:
            state = state.changed(zone, [unit], [replace(unit, cargo=()), *unit.cargo])
    return state
