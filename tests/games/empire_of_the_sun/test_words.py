"""What the table says."""

import re

import pacific_widgets as pw

from ...helpers import random_prompts
from .helpers import play

SLIPS = re.compile(
    r"(?<![\d.])\b1 (objectives|reinforcements|hits|units|activations|ASPs|hexes|cards|ops)\b"
    r"|\b(to|by|for) Allies|\ba amphibious|(Kaga|Soryu|Shokaku|Haruna|Hiei|Yorktown|Lexington|Hornet) (is|has|goes)\b"
)


def test_numbers_and_names_agree_with_their_sentences():
    for seed in range(3):
        game = pw.new_game("empire_of_the_sun", seed=seed)
        prompts = [game.prompt.text for _ in random_prompts(game, seed)]
        assert not list(filter(SLIPS.search, [*prompts, *(event.text for event in game.log)]))


def test_one_objective_is_singular(theatre):
    game = theatre("south_seas:4017 south_pacific:4828 wasp:4828", head="objectives = [4017]\npar = 1")
    play(game, "discard 25", "discard 1")
    assert "1 objective," in game.log[-1].text
