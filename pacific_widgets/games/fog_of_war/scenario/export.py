"""A position as a scenario."""

from collections import Counter
from collections.abc import Mapping

from msgspec.structs import replace

from ....engine.wording import folded
from ..rules.board import Board
from ..rules.units import NAMES, OTHER_SIDE, SIDE_OF, Unit, described, listed
from ..state import State
from .geography import our_spaces
from .rosters import NOTHING, roster
from .schema import Change, Mark, Notes, Scenario


def _changes(board: Board) -> dict[str, Change]:
    changes = {}
    for space in board.spaces:
        usual = our_spaces()[space.id]
        if differing := [name for name in Change.__struct_fields__ if getattr(space, name) != getattr(usual, name)]:
            changes[space.id] = Change(**{name: getattr(space, name) for name in differing})
    return changes


def _rosters(board: Board, units: Mapping[str, tuple[Unit, ...]], power: str) -> dict[str, str]:
    found = {place: roster(units[place], power) for place in board.by_id if place in units}
    return {place: text for place, text in found.items() if text != NOTHING}


def remembered_forces(state: State, power: str) -> dict[str, str]:
    """A power's units, as its enemy last saw them."""
    seen = state.sightings[OTHER_SIDE[SIDE_OF[power]]]
    return _rosters(state.board, {place: sighting.units for place, sighting in seen.items()}, power)


def mistaken(state: State, power: str) -> dict[str, str]:
    """Those of `remembered_forces` that are wrong, with the units that its enemy has missed."""
    truth, seen = _rosters(state.board, state.units, power), remembered_forces(state, power)
    return {place: seen.get(place, NOTHING) for place in state.board.by_id if seen.get(place) != truth.get(place)}


def _notes(state: State, side: str) -> Notes:
    """A space that is not dated is taken to have been seen a turn ago if it held anything, and otherwise never."""
    ages = {place: state.turn - seen.turn for place, seen in state.sightings[side].items()}
    return Notes(
        {place: described(units) for place, units in state.guesses[side].items()},
        {place: age for place, age in ages.items() if age > 1 or not state.sightings[side][place].units},
        tuple(Mark(b.zone, state.turn - b.turn, b.multiple, b.contact) for b in state.blips if b.side == side),
    )


def as_scenario(state: State) -> Scenario:
    """Of a state that is at the start of its phase."""
    board, politics = state.board, state.politics
    deceived = [power for power in NAMES if SIDE_OF[power] and state.options.fog]
    scenario = Scenario(
        1,
        f"Round {state.round}, {NAMES[state.power]}: {state.phase}",
        {power: places for power in NAMES if (places := _rosters(board, state.units, power))},
        state.money,
        board.powers,
        politics.wars,
        objectives=board.objectives,
        round_limit=state.options.round_limit,
        cities_to_win=board.cities_to_win,
        kamikaze=state.kamikaze,
        round=state.round,
        to_play=state.power,
        phase=folded(state.phase),
        bought=listed(Counter(state.notes.bought)) if state.notes.bought else "",
        held={place: owner for place, owner in state.owners.items() if owner != board[place].owner},
        usa_may_declare=politics.usa_may_declare,
        japan_declared_first=politics.unprovoked,
        indochina_attacked=politics.indochina_attacked,
        goal_held=state.turn - state.claim.turn if state.claim else None,
        last_seen={power: places for power in deceived if (places := mistaken(state, power))},
        notes={side: notes for side in state.sightings if (notes := _notes(state, side)) != Notes()},
    )
    if any(space.outlines for space in board.spaces):
        return replace(scenario, spaces=board.spaces)
    only = tuple(board.by_id) if len(board.spaces) < len(our_spaces()) else ()
    return replace(scenario, only=only, changes=_changes(board))
