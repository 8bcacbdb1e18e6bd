"""Where units can stand as a phase starts."""

from collections.abc import Iterator, Mapping

from ..rules.board import Board
from ..rules.units import AIR, DECK_SPACE, FACILITY, KINDS, LAND, NAMES, SEA, SIDE_NAMES, Unit, title, unpacked
from ..state import Phase, State


def misplaced(state: State, place: str) -> Iterator[tuple[Unit, str]]:
    """The units that cannot be in a space as this phase starts, and why."""
    resting = [unit for unit in state.at(place) if not may_be_engaged(state, unit)]
    if not state.board[place].sea:
        invaders = (unit for unit in resting if unit.side and state.at_war(unit.power, state.owners[place]))
        yield from ((unit, f"{place} starts with units of a power that is at war with its owner.") for unit in invaders)
        return
    bombers = (unit for unit in resting if unit.kind == "strategic_bomber")
    yield from ((unit, f"A strategic bomber cannot be in {place}.") for unit in bombers)
    for side in SIDE_NAMES:
        planes = [unit for unit in resting if unit.side == side and unit.domain == AIR]
        extra = planes[: max(0, -spare_decks(state, place, side))]
        yield from ((unit, f"The carriers in {place} have no room for all its aircraft.") for unit in extra)


def may_be_engaged(state: State, unit: Unit) -> bool:
    """Whether, at this phase, a unit could be in the enemy's land or in the air."""
    flying = unit.domain == AIR and state.phase in (Phase.NONCOMBAT_MOVE, Phase.PLACEMENT)
    return unit.power == state.power and unit.domain != FACILITY and (flying or state.phase is Phase.COMBAT)


def spare_decks(state: State, zone: str, side: str) -> int:
    """Damaged carriers count, since planes may have been aboard when they were hit."""
    units = [unit for unit in unpacked(state.at(zone)) if unit.side == side]
    planes = sum(unit.domain == AIR and not may_be_engaged(state, unit) for unit in units)
    return DECK_SPACE * sum(unit.kind == "carrier" for unit in units) - planes


def check_spaces(board: Board, units: Mapping[str, tuple[Unit, ...]]) -> None:
    for place, here in units.items():
        if place not in board.by_id:
            raise ValueError(f"{place!r} is not on the board.")
        for unit in unpacked(here):
            if unit.kind not in KINDS or unit.power not in NAMES or unit.kind == "factory_upgrade":
                raise ValueError(f"{place!r} holds a unit that this game does not have.")
        for unit in here:
            if unit.domain in ((LAND, FACILITY) if board[place].sea else (SEA,)):
                raise ValueError(f"The {title(unit.kind)} cannot be in {place}.")


def check(state: State) -> None:
    check_spaces(state.board, state.units)
    if set(state.owners) != set(state.board.by_id) - state.board.seas or set(state.money) != set(state.board.powers):
        raise ValueError("Every territory needs an owner, and every power its money.")
