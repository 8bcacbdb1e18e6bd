"""Place names on the board."""

import pytest

import pacific_widgets as pw
from pacific_widgets.engine.geometry import box_around
from pacific_widgets.games.fog_of_war.display import labels
from pacific_widgets.games.fog_of_war.display.map import bounds, handle


@pytest.mark.parametrize("scenario", ["pacific", "coral_sea"])
def test_no_name_starts_the_game_much_covered_by_counters(scenario):
    state = pw.new_game("fog_of_war", scenario=scenario, fog=False).position.state
    board = state.board
    occupied = [place for place, units in state.units.items() if any(unit.domain != "facility" for unit in units)]
    patches = [box_around(handle(state, place)) for place in occupied]
    for place, at in labels.positions(board, bounds(board)).items():
        box = labels.extent(labels.caption(board[place]), at)
        assert sum(labels.overlap(box, patch) for patch in patches) < labels.overlap(box, box) / 5, place
