import pytest

import pacific_widgets as pw
from pacific_widgets import games
from pacific_widgets.games.empire_of_the_sun.rules.political_will import progress

from ...helpers import TRANSCRIPTION
from .helpers import play, unit

NAME = "empire_of_the_sun"
DRILL = games.definition(NAME).scenarios["drill"].read_text()


def decreed(*orders, scenario="drill", **options):
    return play(pw.new_game(NAME, scenario=scenario, seed=1, **options), *(f"umpire {order}" for order in orders))


def reopened(game, tmp_path):
    game.save_scenario(tmp_path / "mine.toml")
    return pw.new_game(NAME, scenario=tmp_path / "mine.toml", seed=2)


def test_a_position_made_by_decree_is_saved_whole(tmp_path):
    game = decreed(
        *("add yamato truk", "change yamato reduced on", "change astoria destroyed on", "change af13 in_china on"),
        *("change raiders arrives 6", "remove lockwood", "add airfield rennell", "change airfield1 level 2"),
        *("move maw1 rennell", "move chitose 4723", "paint objective 3823", "paint allies 3822", "set will 2"),
        *("set allies_submarines 1", "set japan_used 2", "set china_surrendered on", "phase allies_card"),
    )
    ours, theirs = game.position.state, reopened(game, tmp_path).position.state
    assert unit(game, "chitose").on_patrol
    assert (ours.hands["allies"], progress(ours)[0]) == ((1, 23, 25), 0)
    assert sorted(theirs.unsupplied) == sorted(ours.unsupplied)
    for field in set(ours.__struct_fields__) - {"unsupplied"}:
        assert getattr(theirs, field) == getattr(ours, field), field


def test_setting_the_phase_calls_an_offensive_off():
    game = play(decreed("phase allies_card"), "ops 1", "hq south_pacific", "move astoria to guadalcanal")
    with pytest.raises(pw.IllegalAction, match="being resolved"):
        game.act("umpire remove sasebo")
    game.act("umpire phase allies_card")
    assert unit(game, "astoria").at == 4825
    assert "ops 1" in game.legal_actions()


def test_supply_is_traced_after_a_change():
    assert "sasebo" in decreed("remove south_seas").position.state.unsupplied


def test_a_card_phase_deals_if_nobody_has_been_dealt():
    game = decreed("pause", "phase allies_reinforcements", "phase allies_card", "resume")
    assert (game.to_act, game.position.state.hand_sizes) == ("allies", {"japan": 7, "allies": 7})


@pytest.mark.parametrize(
    ("orders", "message"),
    [
        (["move astoria truk"], "Move or remove it first"),
        (["move astoria rennell"], "in port"),
        (["move maw1 rennell"], "no airfield"),
        (["move raiders 4228"], "open sea"),
        (["add anzac 4828"], "is full"),
        (["add airfield 4828"], "without an airfield"),
        (["add airfield rennell", "move maw1 rennell", "remove airfield1"], "needs that airfield"),
        (["paint japan 4228"], "nobody holds it"),
        (["set japan_threes 0", "set japan_ones 0"], "must keep a card"),
        (["move astoria noumia"], "Did you mean 'noumea'"),
    ],
)
def test_a_bad_decree_says_why(orders, message):
    with pytest.raises(pw.IllegalAction, match=message):
        decreed(*orders)


def test_a_scenario_reads_in_any_case_and_takes_names_of_hexes(tmp_path):
    text = DRILL.replace("chokai = { hex = 4021 }", 'Chokai = { Hex = "Truk" }').replace("{ japan", "{ Japan")
    (path := tmp_path / "mine.toml").write_text(text.replace("[opening]", '[opening]\nphase = "Allies Card"'))
    game = pw.new_game(NAME, scenario=path)
    assert (unit(game, "chokai").at, game.to_act) == (4017, "allies")


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("{ hex = 4017 }", '{ hex = "Truck" }', "Did you mean 'truk'"),
        ("{ hex = 4017 }", "{ hex = 4017, due = 5 }", "just one of"),
        ("chokai =", "Sasebo =", "'sasebo' is given twice"),
        ("asp = { japan", "asp = { japn", "Did you mean 'japan'"),
        ("[opening]", "[opening]\ndiscards = { japan = [1] }", "both in hand and discarded"),
        ("[opening]", "[opening]\nairfields = [{ hex = 4017 }]", "No airfield can be built"),
    ],
)
def test_a_bad_scenario_names_its_cause(tmp_path, old, new, message):
    (path := tmp_path / "mine.toml").write_text(DRILL.replace(old, new, 1))
    with pytest.raises(pw.FileError, match=message):
        pw.new_game(NAME, scenario=path)


@pytest.mark.skipif(not TRANSCRIPTION.is_file(), reason="A transcription of the published game is not ours to ship.")
def test_a_transcriptions_position_is_saved_with_its_map(tmp_path):
    game = decreed(scenario=TRANSCRIPTION, year=1943)
    ours, theirs = game.position.state, reopened(game, tmp_path).position.state
    assert (theirs.units, theirs.japanese, theirs.goal) == (ours.units, ours.japanese, ours.goal)
    with pytest.raises(pw.Error, match="one of our counters"):
        decreed(scenario=TRANSCRIPTION, corrections="counter.akagi.attack = 1")
