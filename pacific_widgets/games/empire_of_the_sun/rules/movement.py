"""Where a unit can go in an offensive or a reaction, and why not."""

from msgspec.structs import replace

from ....engine.errors import IllegalAction
from ....engine.rulebook import Rule
from ....engine.wording import counted
from ..rulebook import (
    ACTIVATION,
    AIR_MOVE,
    AMPHIBIOUS,
    AT_SEA,
    BATTLE_HEX,
    GROUND_MOVE,
    NAVAL_MOVE,
    PATROL,
    REACTION,
    STACKING,
    SUPPLY,
)
from ..state import Mode, Sortie, State
from .airfields import runways
from .amphibious_assault import TRANSPORTS, shipping_cost
from .board import OFF_LIMITS, Area, area, bit, distance, flood
from .chitose import may_patrol, patrol_hexes
from .paths import overland, sailing
from .stacking import no_room
from .supply import KUNMING
from .units import AIR, ALLIES, CHITOSE, ENEMY, GROUND, JAPAN, NAVAL, Unit
from .zones import lookout, menace

HEXES_A_POINT = 5


def forbidden(state: State, unit: Unit) -> Area:
    board = state.board
    if unit.counter.nation == "chinese":
        return board.all & ~(board.region("Burma", "Northern India", "Interior China") | board.disc(KUNMING, 1))
    return board.region(*OFF_LIMITS, *("Mainland India",) * (unit.side == JAPAN))


def hops(state: State, unit: Unit, legs: int, avoiding: Area = 0, normal_range: bool = False) -> Area:
    reach = unit.counter.range if normal_range else max(unit.counter.range, unit.counter.extended_range)
    fields, reached = runways(state, unit), bit(unit.at) & ~avoiding
    for _ in range(legs):
        reached |= flood(reached, state.board.air, reach, avoiding) & fields
    return reached


def strike_range(unit: Unit) -> int:
    counter = unit.counter
    return counter.range if counter.extended_is_move_only else max(counter.range, counter.extended_range)


class Reach:
    """One unit's choices, by mode."""

    def __init__(self, state: State, unit: Unit) -> None:
        self.state, self.unit, self.offensive = state, unit, state.current
        self.reacting, self.ops = unit.side != self.offensive.side, self.offensive.card.ops
        self.enemy = state.standing(ENEMY[unit.side])
        self.paths: dict[int, tuple[int, ...]] = {}
        self._candidates: Area | None = None
        self.modes = {AIR: self._air, NAVAL: self._naval, GROUND: self._ground}[unit.kind]()
        if self.reacting:
            self.modes.pop(Mode.STRATEGIC, None)
        self.modes = {mode: ends & ~bit(unit.at) for mode, ends in self.modes.items()}

    def _air(self) -> dict[Mode, Area]:
        state, unit = self.state, self.unit
        return {
            Mode.NORMAL: hops(state, unit, self.ops),
            Mode.STRATEGIC: hops(state, unit, 2 * self.ops, menace(state, unit.side)),
        }

    def _naval(self) -> dict[Mode, Area]:
        state, unit, ports = self.state, self.unit, self.state.ports(self.unit.side)
        far = sailing(state, unit.at, 2 * HEXES_A_POINT * self.ops, menace(state, unit.side)) & ports & ~self.enemy
        return {
            Mode.NORMAL: sailing(state, unit.at, HEXES_A_POINT * self.ops),
            Mode.STRATEGIC: far if ports & bit(unit.at) else 0,
        }

    def _ground(self) -> dict[Mode, Area]:
        state, unit, board = self.state, self.unit, self.state.board
        barred, danger, ports = forbidden(state, unit), menace(state, unit.side), state.ports(unit.side)
        self.paths = overland(state, unit.side, unit.at, self.ops, barred)
        modes, hexes = {Mode.NORMAL: area(self.paths)}, HEXES_A_POINT * self.ops
        if unit.counter.sea_transport:
            modes[Mode.STRATEGIC] = (
                sailing(state, unit.at, hexes * (1 + bool(ports & bit(unit.at))), danger)
                & ports
                & ~self.enemy
                & ~barred
            )
        if unit.counter.asp_full_reduced:
            modes[Mode.AMPHIBIOUS] = self._convoy(danger) & board.beaches & ~barred
        return modes

    def _convoy(self, danger: Area) -> Area:
        """A landing may sail under the zone of a carrier that left from its hex, and go on alone from there."""
        state, start, hexes = self.state, self.unit.at, HEXES_A_POINT * self.ops
        reached = sailing(state, start, hexes, danger)
        for ship in self._active(NAVAL):
            sortie = self.offensive.sorties[ship.id]
            if ship.is_carrier and (sortie.origin, sortie.mode) == (start, Mode.NORMAL) and ship.at != start:
                sailed = next(count for count in range(hexes + 1) if sailing(state, start, count) & bit(ship.at))
                reached |= bit(ship.at) | sailing(state, ship.at, hexes - sailed, danger)
        return reached

    def stops(self) -> Area:
        """Where a ship has some business."""
        state, unit = self.state, self.unit
        active = [state.units[each] for each in self.offensive.sorties if state.units[each].side == unit.side]
        targets = self.enemy | state.held(ENEMY[unit.side])
        found = state.ports(unit.side) | targets | area(u.at for u in active if u.is_carrier or u.kind == GROUND)
        found |= flood(targets, state.board.air, unit.counter.range) if unit.is_carrier else 0
        return found | (patrol_hexes(state) if may_patrol(state, unit) else 0)

    def candidates(self) -> Area:
        if self._candidates is None:
            self._candidates = self._worth_trying()
        return self._candidates

    def _worth_trying(self) -> Area:
        found = 0
        for ends in self.modes.values():
            found |= ends
        if self.reacting:
            battles = area(self.offensive.battles)
            found &= battles | ~self.enemy
            ranged = self.unit.flies and strike_range(self.unit)
            near = flood(battles, self.state.board.air, ranged) if ranged else battles
            return found & (
                near | (area(u.at for u in self._active(NAVAL) if u.is_carrier) if self.unit.kind == NAVAL else 0)
            )
        return found & self.stops() if self.unit.kind == NAVAL else found

    def _active(self, kind: str) -> list[Unit]:
        return [unit for unit in self.state.of(self.unit.side, kind) if unit.id in self.offensive.sorties]

    def _lift(self, place: int) -> tuple[int, str]:
        """The ASPs that a landing takes, and the cruiser that carries it if it takes none."""
        state, unit, sorties = self.state, self.unit, self.offensive.sorties
        escorts = [ship for ship in self._active(NAVAL) if ship.at == place]
        if not escorts:
            hostile = state.standing(ENEMY[unit.side], NAVAL)
            if not self._convoy(menace(state, unit.side) | hostile) & bit(place):
                raise AMPHIBIOUS.refusal("Enemy ships are in the way. Send an escort there first.")
        site = state.board.sites[place]
        army = unit.counter.nation == "us" and unit.counter.type != "marine"
        if (
            army
            and site.one_hex_island
            and self.enemy & bit(place)
            and not any(u.counter.type == "marine" for u in state.at(place, ALLIES))
        ):
            raise AMPHIBIOUS.refusal("US Army troops storm a one-hex island only with Marines. Send those first.")
        for ship in escorts if unit.counter.organic_transport else ():
            taken = any(sortie.rides == ship.id for sortie in sorties.values())
            if ship.counter.type in TRANSPORTS and sorties[ship.id].origin == unit.at and not taken:
                return 0, ship.id
        cost, left = shipping_cost(unit) or 0, self.offensive.commands[unit.side].shipping
        if cost > left:
            raise AMPHIBIOUS.refusal(f"{unit.name} needs {counted(cost, 'ASP')}, and you have {left}.")
        return cost, ""

    def _out_of_reach(self, place: int) -> IllegalAction:
        state, unit, name, gap = self.state, self.unit, self.state.board.name(place), distance(self.unit.at, place)
        if place == unit.at:
            return ACTIVATION.refusal(f"{unit.name} {unit.verb('is')} there already.")
        if unit.kind == AIR:
            fault = "is out of reach" if runways(state, unit) & bit(place) else "has no friendly airfield that is open"
            return AIR_MOVE.refusal(f"{name} {fault}.")
        if unit.kind == NAVAL:
            return NAVAL_MOVE.refusal(
                f"{name} is not within {HEXES_A_POINT * self.ops} hexes by sea, nor a port in reach of a strategic "
                "move."
            )
        if forbidden(state, unit) & bit(place) or state.board.sites[place].terrain == "ocean":
            return GROUND_MOVE.refusal(f"{unit.name} cannot enter {name}.")
        if unit.counter.asp_full_reduced and sailing(
            state, unit.at, HEXES_A_POINT * self.ops
        ) & state.board.beaches & bit(place):
            return AMPHIBIOUS.refusal(
                f"The way to {name} is in an enemy zone. Neutralise it with air or a carrier first."
            )
        return GROUND_MOVE.refusal(f"{name} is {counted(gap, 'hex', 'hexes')} away, and out of reach by land or sea.")

    def _seen(self, place: int, mode: Mode) -> bool:
        state, unit = self.state, self.unit
        watched = lookout(state, ENEMY[unit.side])
        if unit.kind == GROUND and mode is Mode.NORMAL:
            return bool(watched & area(self.paths[place]))
        points = self.ops * (2 if mode is Mode.STRATEGIC else 1)
        unseen = (
            hops(state, unit, points, watched)
            if unit.kind == AIR
            else sailing(state, unit.at, HEXES_A_POINT * points, watched)
        )
        return not unseen & bit(place)

    def checked(self, place: int, wanted: Mode | None = None) -> tuple[Mode, int, str]:
        """How it would go, the cost in ASPs and any cruiser that it would ride; or the reason why not."""
        state, unit, name = self.state, self.unit, self.state.board.name(place)
        mode = next((m for m, ends in self.modes.items() if ends & bit(place) and wanted in (None, m)), None)
        if mode is None:
            raise self._out_of_reach(place)
        if not self.candidates() & bit(place):
            if self.reacting:
                raise REACTION.refusal(f"From {name}, {unit.name} would not join a battle.")
            raise (PATROL if unit.id == CHITOSE else AT_SEA).refusal(
                f"{unit.name} {unit.verb('has')} no business in {name}."
            )
        hostile = bool(self.enemy & bit(place))
        if hostile and not self.reacting and self.offensive.target not in (0, place):
            raise BATTLE_HEX.refusal(f"This card's one battle is at {state.board.name(self.offensive.target)}.")
        staying = mode is Mode.STRATEGIC or (unit.kind == GROUND and not hostile)
        if staying and (refusal := no_room(state, unit, place)):
            raise refusal
        if unit.kind == GROUND and len(state.at(place, unit.side, GROUND)) >= 3:
            raise STACKING.refusal(f"{name} has three of your ground units.")
        return (mode, *self._lift(place)) if mode is Mode.AMPHIBIOUS else (mode, 0, "")

    def sortie(self, place: int, wanted: Mode | None = None) -> tuple[Sortie, int]:
        """The move and its cost in ASPs."""
        unit, (mode, cost, ship) = self.unit, self.checked(place, wanted)
        last_step = self.paths[place][-2] if unit.kind == GROUND and mode is Mode.NORMAL else 0
        return Sortie(unit.at, mode, not self.reacting and self._seen(place, mode), last_step, ship), cost

    def rule(self, mode: Mode) -> Rule:
        return (
            AMPHIBIOUS
            if mode is Mode.AMPHIBIOUS
            else {AIR: AIR_MOVE, NAVAL: NAVAL_MOVE, GROUND: GROUND_MOVE}[self.unit.kind]
        )


def inactive(state: State, side: str, unit: Unit) -> IllegalAction | None:
    """Why a unit cannot be given a move."""
    command, sortie = state.current.commands[side], state.current.sorties.get(unit.id)
    hq = state.units[command.hq]
    if sortie and unit.side == side:
        return ACTIVATION.refusal(f"{unit.name} {unit.verb('has')} moved.") if sortie.mode is not Mode.STAY else None
    if unit.id not in command.eligible:
        if unit not in state.of(side, AIR, NAVAL, GROUND):
            return ACTIVATION.refusal(
                f"{unit.name} {unit.verb('is')} not one of your air, naval or ground units on the map."
            )
        if unit.id in state.unsupplied:
            return SUPPLY.refusal(f"{unit.name} {unit.verb('is')} out of supply.")
        if unit.at in state.current.battles or unit.busy_on == state.turn:
            return REACTION.refusal(f"{unit.name} {unit.verb('is')} already engaged.")
        reason = "has no path in range to" if hq.counter.commands(unit.counter) else "does not command"
        return ACTIVATION.refusal(f"{hq.name} {reason} {unit.name}.")
    return None if command.activations else ACTIVATION.refusal(f"{hq.name} has no activations left.")


def activated(state: State, unit: Unit, sortie: Sortie, shipping: int = 0) -> State:
    offensive, command = state.current, state.current.commands[unit.side]
    command = replace(
        command,
        activations=command.activations - (unit.id not in offensive.sorties),
        shipping=command.shipping - shipping,
    )
    state = state.but(shipping_used=state.shipping_used | {unit.side: state.shipping_used[unit.side] + shipping})
    return state.with_offensive(
        commands=offensive.commands | {unit.side: command}, sorties=offensive.sorties | {unit.id: sortie}
    )


def moved(reach: Reach, place: int, wanted: Mode | None = None) -> State:
    unit, (sortie, cost) = reach.unit, reach.sortie(place, wanted)
    state = activated(reach.state, unit, sortie, cost).with_units(replace(unit, at=place, on_patrol=False))
    hostile = bool(reach.enemy & bit(place))
    if sortie.last_step:
        state = state.captured(unit.side, (each for each in reach.paths[place] if not reach.enemy & bit(each)))
    return state.with_offensive(target=place) if hostile and not reach.reacting else state
