"""A format 1 save holds one position, and the others are found by replay."""

from pathlib import Path

import pacific_widgets as pw

STORED = Path(__file__).parents[2] / "released" / "format_1"


def test_every_board_is_the_one_that_the_release_had():
    game = pw.load(STORED / "heroes-ambush-v1.json")
    game.undo_rolls = True
    for index, board in enumerate((STORED / "heroes-ambush-v1-boards.txt").read_text().splitlines()):
        game.go_to(index)
        assert ", ".join("{id} {place} {kind}".format(**row) for row in game.pieces() if row["side"]) == board
