"""What the table says, and shows to whom."""

import re

import pacific_widgets as pw

from ...helpers import random_prompts
from .helpers import play

SLIPS = re.compile(
    r"(?<![\d.])\b1 (objectives|reinforcements|hits|units|activations|ASPs|hexes|cards|ops)\b"
    r"|\b(to|by|for) Allies|\ba amphibious|(Kaga|Soryu|Shokaku|Haruna|Hiei|Yorktown|Lexington|Hornet) (is|has|goes)\b"
)


def test_the_facilitator_sees_both_hands_and_a_side_only_its_own(theatre):
    game = theatre("south_seas:4017 south_pacific:4828", japan=(25,), allies=(1, 2))

    def whose_cards(seat):
        return [card.label.partition(":")[0] for card in seat.still().tray.cards]

    assert whose_cards(game.umpire) == ["Japan", "Allies", "Allies"]
    assert whose_cards(game.seat("japan")) == ["Japan"]


def test_numbers_and_names_agree_with_their_sentences():
    for seed in range(3):
        game = pw.new_game("empire_of_the_sun", seed=seed)
        prompts = [game.prompt.text for _ in random_prompts(game, seed)]
        assert not list(filter(SLIPS.search, [*prompts, *(event.text for event in game.log)]))


def test_one_objective_is_singular(theatre):
    game = theatre("south_seas:4017 south_pacific:4828 wasp:4828", head="objectives = [4017]\npar = 1")
    play(game, "discard 25", "discard 1")
    assert "1 objective," in game.log[-1].text


def test_an_hq_can_be_recalled_to_any_home_port_from_the_tray(theatre):
    game = theatre("south_seas:4017 southern:3407", japan=(1, 2, 3), chitose=False)
    play(game, "withdraw south_seas with 1", "discard 1")
    recalls = [button.order for button in game.seat("japan").scene().tray.buttons if "Recall" in button.label]
    assert len(recalls) > 1
    game.act(recalls[-1])
