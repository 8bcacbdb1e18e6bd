"""The umpire's changes to units and land. None of them shows a side anything that the rules would not."""

from collections import Counter
from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from ....engine.errors import IllegalAction
from ..rules.aircraft_landing import release_guests, stow_guests
from ..rules.capture import handed
from ..rules.plotting import has_orders
from ..rules.politics import barred
from ..rules.sight import keep_watch
from ..rules.transports import has_room
from ..rules.turn import at_rest, readied, with_hostile_zones_noted
from ..rules.units import (
    AIR,
    CARRIER_PLANES,
    CLOSED,
    DECK_SPACE,
    FACILITY,
    FACTORIES,
    LAND,
    MOST_OF_A_KIND,
    NAMES,
    SEA,
    SIDE_OF,
    Unit,
    title,
    unpacked,
    without,
)
from ..rules.victory import with_claim_reviewed
from ..scenario.checks import may_be_engaged, spare_decks
from ..scenario.schema import MOST_UNITS
from ..state import Phase, State
from .restart import MOVES, unplotted


class Stack(Struct, frozen=True):
    """One power's units of one kind in one space, cargo included."""

    place: str
    power: str
    kind: str

    @classmethod
    def of(cls, word: str) -> "Stack":
        place, power, kind = word.split("/")
        return cls(place, power, kind)

    def units(self, state: State) -> list[Unit]:
        """Those that would be missed most come first."""
        here = (each for unit in state.at(self.place) for each in (unit, *unit.cargo))
        found = [unit for unit in here if (unit.power, unit.kind) == (self.power, self.kind)]
        return sorted(found, key=lambda unit: (-len(unit.cargo), unit.damage))


def _taken_off(state: State, place: str, unit: Unit) -> State:
    if unit in state.at(place):
        return state.changed(place, [unit])
    ship = next(ship for ship in state.at(place) if unit in ship.cargo)
    return state.edited(place, [ship], cargo=without(ship.cargo, [unit]))


def removed(state: State, place: str, units: Sequence[Unit]) -> State:
    """Troops go down with their transport, but planes stay in the air."""
    for unit in units:
        state = _taken_off(state, place, unit).changed(place, (), unit.cargo if unit.kind == "carrier" else ())
    return state


def _ashore(state: State, place: str, unit: Unit) -> State:
    name, owner = state.name(place), state.owners[place]
    if unit.domain == SEA:
        raise IllegalAction(f"A {title(unit.kind)} needs a sea zone, and {name} is land.")
    if unit.domain == FACILITY:
        if not SIDE_OF[owner]:
            raise IllegalAction(f"{name} belongs to neither side, so it has no facilities.")
        if there := state.facility(place, FACTORIES if unit.kind in FACTORIES else (unit.kind,)):
            raise IllegalAction(f"{name} has its {title(there.kind)} already.")
        if unit.kind == "naval_base" and not state.board.waters[place]:
            raise IllegalAction(f"{name} has no coast.")
        return state.changed(place, (), [replace(unit, power=owner)])
    if not unit.side:
        if SIDE_OF[owner] or owner == CLOSED:
            raise IllegalAction(f"A neutral's army stays in neutral land, which {name} is not.")
        return state.changed(place, (), [replace(unit, power=owner)])
    if refusal := barred(state, unit.power, place):
        raise refusal
    if SIDE_OF[owner] != unit.side and not may_be_engaged(state, unit):
        raise IllegalAction(
            f"{name} is not friendly to {NAMES[unit.power]}. Paint it first; or, to set up an attack, pause and start "
            "at that power's combat."
        )
    return state.changed(place, (), [unit])


def _afloat(state: State, zone: str, unit: Unit) -> State:
    name = state.name(zone)
    if unit.domain == FACILITY or not unit.side:
        raise IllegalAction(f"That needs land, and {name} is a sea zone.")
    if refusal := barred(state, unit.power, zone):
        raise refusal
    if unit.domain == LAND:
        ships = [u for u in state.at(zone) if u.kind == "transport" and u.side == unit.side and has_room(u.cargo, unit)]
        if not ships:
            raise IllegalAction(f"{name} has no friendly transport with room for the {title(unit.kind)}.")
        ship = min(ships, key=lambda ship: (ship.power != unit.power, -len(ship.cargo)))
        return state.edited(zone, [ship], cargo=(*ship.cargo, replace(unit, left=min(1, unit.left))))
    deck = unit.kind in CARRIER_PLANES and spare_decks(state, zone, unit.side) > 0
    if unit.domain == AIR and not (deck or may_be_engaged(state, unit)):
        raise IllegalAction(f"{name} has no friendly carrier that can take the {title(unit.kind)}.")
    return state.changed(zone, (), [unit])


def added(state: State, place: str, units: Sequence[Unit]) -> State:
    """They have no orders, and in a move they have their whole range."""
    if sum(len(unpacked(here)) for here in state.units.values()) + len(units) > MOST_UNITS:
        raise IllegalAction(f"A game has at most {MOST_UNITS} units.")
    for unit in map(at_rest, units):
        ready = readied(state, place, unit) if state.phase in MOVES else unit
        state = (_afloat if place in state.board.seas else _ashore)(state, place, ready)
    if max(Counter((unit.power, unit.kind) for unit in unpacked(state.at(place))).values(), default=0) > MOST_OF_A_KIND:
        raise IllegalAction(f"A force has at most {MOST_OF_A_KIND} units of a kind.")
    return state


def numbering(state: State, piece: Stack, count: int) -> State:
    units = piece.units(state)
    if count < len(units):
        return removed(state, piece.place, units[count:])
    return added(state, piece.place, [Unit(piece.kind, piece.power)] * (count - len(units)))


def moved(state: State, piece: Stack, place: str) -> State:
    """Transports take their troops, and carriers the planes that would be left with no deck."""
    units, side = piece.units(state), SIDE_OF[piece.power]
    after = removed(state, piece.place, units)
    units = [replace(unit, cargo=()) if unit.kind == "carrier" else unit for unit in units]
    if piece.kind == "carrier":
        planes = [u for u in after.at(piece.place) if u.side == side and u.kind in CARRIER_PLANES and not u.route]
        planes.sort(key=lambda unit: unit.power != piece.power)
        planes = planes[: min(DECK_SPACE * len(units), max(0, -after.free_decks(piece.place, side)))]
        after, units = after.changed(piece.place, planes), units + planes
    return added(after, place, units)


def damaged(state: State, piece: Stack, points: int) -> State:
    """A facility takes them all, and ships one each."""
    units, most = piece.units(state), state.tables.most_damage(piece.kind)
    hurt = [replace(unit, damage=min(most, max(0, points - most * index))) for index, unit in enumerate(units)]
    return state.changed(piece.place, units, hurt)


def painted(state: State, place: str, owner: str) -> State:
    """Plotted moves are recalled, since they were judged on the old map."""
    if place in state.board.seas or state.owners[place] == CLOSED:
        raise IllegalAction(f"Nobody can hold {state.name(place)}.")
    state, side = unplotted(state), SIDE_OF[owner]
    for unit in state.at(place):
        if unit.side != side and not (side and unit.domain == FACILITY) and not may_be_engaged(state, unit):
            raise IllegalAction(f"Move or remove the {title(unit.kind)} in {state.name(place)} first.")
    state = handed(state.edited(place, [unit for unit in state.at(place) if not unit.side], power=owner), place, owner)
    return with_claim_reviewed(replace(state, taken=tuple(each for each in state.taken if each != place)))


def settled(state: State) -> State:
    """Brings up to date what a phase works out as it begins. Plotted ships have not sailed, so they see nothing."""
    if any(has_orders(state, unit) for units in state.units.values() for unit in units):
        return state
    state = keep_watch(stow_guests(release_guests(state)) if state.phase in MOVES else state)
    return with_hostile_zones_noted(state) if state.phase is Phase.COMBAT_MOVE else state
