from pathlib import Path

import pacific_widgets as pw

SAVE = Path(__file__).parents[2] / "released" / "format_1" / "truk_raid-by_hand-v1.json"


def test_replay_finds_the_board_that_format_1_showed_before_the_last_order():
    """With hits placed by hand and an opponent. The figures were read from the release that made the save."""
    game = pw.load(SAVE)
    game.go_to(len(game.timeline) - 2)
    found = {piece["id"]: (piece["x"], piece["y"], piece["crossed"]) for piece in game.pieces()}
    assert (found["bb1"], found["dock"], found["jbb"]) == ((62.77, 11.49, 7), (67, 20, 7), (48.72, 14.5, 3))
