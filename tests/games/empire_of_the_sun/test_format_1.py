"""A save of format 1 holds only its last position, so the rest are replayed under the defaults of its day."""

from pathlib import Path

import pytest

import pacific_widgets as pw

SAVE = Path(__file__).parents[2] / "released" / "format_1" / "empire_of_the_sun-solomons-v1.json"


# As the release that wrote the save had them: each unit's hex and steps, or None if it is off the map.
@pytest.mark.parametrize(
    ("index", "units"),
    [
        (7, {"zuikaku": ("3822", 1), "chokai": ("3922", 1), "enterprise": ("3823", 1), "marines1": ("4825", 2)}),
        (16, {"kirishima": None, "flotilla25": None, "army17": ("4021", 1)}),
        (32, {"washington": ("3626", 2), "astoria": ("3626", 2), "jintsu": None}),
    ],
)
def test_hits_and_moves_home_fall_as_they_did(index, units):
    game = pw.load(SAVE)
    game.undo_rolls = True
    game.go_to(index)
    found = {row["id"]: (row["place"], row["steps"]) for row in game.pieces()}
    assert {each: found.get(each) for each in units} == units
