"""Generated sentences say what is so."""

import pacific_widgets as pw
from pacific_widgets.games.heroes.ai.reasons import reason

from .helpers import play


def test_a_hex_dearer_than_the_allowance_takes_all_of_it(skirmish):
    game = skirmish("gun gun_47mm a1", "a m h8", first="japan", terrain={"a2": "m"})
    assert "Move by Gun: A1, A2 (all 2 MP)." in [event.text for event in play(game, "move gun to a2").log]


def test_the_roll_needed_allows_for_the_naturals(skirmish):
    game = skirmish('tank sherman c1 facing = "se", commander = "dredd"', "x j c2")
    assert game.odds("fire tank at c2").assumes.startswith("Needs 11 or less")


def test_a_tanks_assault_move_is_explained_by_its_own_penalty(skirmish):
    position = skirmish("tank sherman c1", "x j h8").position
    assert "+2 on the roll to hit" in reason(position.state, position.decision, pw.Action("assault tank to c2"))


def test_a_move_told_in_parts_counts_its_points_from_the_start():
    game = pw.new_game("heroes", scenario="patrol", seed=1)
    while game.to_act != "usa":
        game.act("pass")
    game.act("move a b to d2")
    while "hold" in game.legal_actions():
        game.act("hold")
    told = [event.text.partition("(")[2] for event in game.log if event.text.startswith("Move by")]
    assert told == ["2 of 4 MP).", "3 of 4 MP).", "4 of 4 MP)."]
