from pathlib import Path

import pacific_widgets as pw

SAVE = Path(__file__).parents[2] / "released" / "format_1" / "carrier_strike-bomb_run-v1.json"


def test_replay_finds_the_board_that_format_1_showed_before_the_last_order():
    """The figures were read from the release that made the save."""
    game = pw.load(SAVE)
    game.go_to(len(game.timeline) - 2)
    found = {piece["id"]: (piece["x"], piece["y"], piece["fate"]) for piece in game.pieces()}
    assert (found["v1"], found["v3"]) == ((12, 9.2, "shot down"), (26, 14.8, "flying"))
    assert found["w1"] == (26.292893219, 11.292893219, "flying")
