"""The room that ships must keep between them, and opening out a fleet that starts too close."""

from itertools import groupby

from msgspec.structs import replace

from ....engine.errors import Error, IllegalAction
from ....engine.geometry import TOLERANCE, Point, centre, contains, distance, rounded
from ....engine.open_table import on_table
from ....engine.wording import capitalised
from ..rulebook import SEA_ROOM, SPACING
from ..state import State
from .board import fleet_centre
from .figures import Kind
from .units import Unit, enemy_of

CLEARANCE = 2
_LEAST_GAP = 4.0  # About the length of a model.


def crowding(state: State, ship: Unit, point: Point, leaving: tuple[str, ...] = ()) -> IllegalAction | None:
    """Why a ship may not stand at a point, if it may not. Ships in `leaving` move with it."""
    spacing = state.options.min_spacing
    room = (spacing if spacing > CLEARANCE else CLEARANCE) - TOLERANCE
    for other in state.units:
        if (gap := distance(other.at, point)) >= room or other.id == ship.id or other.id in leaving:
            continue
        if other.kind is Kind.AIRFIELD or not other.columns_left:
            continue
        gap += TOLERANCE
        near = f"{capitalised(ship.called)} would be {gap:.3g} inches from {other.called}"
        if gap < spacing and other.side == ship.side and other.moves:
            return SPACING.refusal(f"{near}; friendly ships must keep {spacing:g} apart.")
        if gap < CLEARANCE:
            return SEA_ROOM.refusal(f"{near}; ships need {CLEARANCE}.")
    return None


def crowded(state: State, side: str) -> bool:
    return any(crowding(state, ship, ship.at) for ship in state.yet_to_move(side))


def opened_out(state: State, side: str) -> State:
    """The fleet re-forms in lines abreast about its old centre: the longest guns in front, and carriers behind."""
    if not crowded(state, side):
        return state
    ships, enemy = state.yet_to_move(side), centre(unit.at for unit in state.in_action(enemy_of(side)))
    berths = sorted(_berths(state, ships), key=lambda berth: (abs(berth[0] - enemy[0]), berth))
    ships.sort(key=lambda ship: (-ship.sheet.reach, distance(ship.at, enemy)))
    for _, line in groupby(berths, key=lambda berth: berth[0]):
        places = list(line)
        abreast, ships = ships[: len(places)], ships[len(places) :]
        for ship, berth in zip(sorted(abreast, key=lambda ship: ship.at[1]), places, strict=True):
            state = state.with_unit(replace(ship, at=berth))
    return state


def _berths(state: State, ships: list[Unit]) -> list[Point]:
    gap = max(state.options.min_spacing, _LEAST_GAP) + 0.01
    middle, ids = fleet_centre(ships), tuple(ship.id for ship in ships)
    abreast = min(int((state.size[1] - 2) // gap) + 1, (len(ships) + 1) // 2)
    # A fleet that needs the table's whole depth must be centred on it.
    margin = (abreast - 1) * gap / 2
    axis = min(max(middle[1], margin), state.size[1] - margin)
    offset = 0 if abreast % 2 else 0.5
    grid = [(across + 0.5, down + offset) for across in range(-8, 8) for down in range(-8, 9)]
    # Lines are made longer before more are added, which keeps the fleet at its distance from the enemy.
    grid.sort(key=lambda steps: abs(steps[1]) + len(ships) * abs(steps[0]))
    free = [
        berth
        for berth in (rounded((middle[0] + across * gap, axis + down * gap)) for across, down in grid)
        if on_table(state.size, berth)
        and not crowding(state, ships[0], berth, ids)
        and not any(contains(island.coast, berth) for island in state.islands)
    ]
    if len(free) < len(ships):
        raise Error(f"There is no room to set the ships up {state.options.min_spacing:g} inches apart.")
    return free[: len(ships)]
