from html import unescape

import pytest

import pacific_widgets as pw

from ..games.test_umpires import every_game, new_game, umpire_of
from ..helpers import Page, outcomes, snapshot


@every_game
def test_a_piece_is_selected_and_removed_and_the_position_saved(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    game = new_game(name)
    page, umpire = Page(game), umpire_of(game)
    assert page.send("desk", action="order", value="umpire pause") == ""
    assert game.legal_actions() == ["umpire resume"]
    before = list(umpire.pieces(game.position.state))
    word = next(piece.word for piece in reversed(before) if "carrier" not in piece.word)
    page.send("select", piece=word)
    assert "Remove it" in page.parts["umpire"]
    assert page.send("desk", action="order", value=f"umpire remove {word}") == ""
    assert "Saved" in page.send("save_scenario", name="mine")
    again = pw.new_game(name, scenario="mine.toml").history.setup.position().state
    assert len(list(umpire.pieces(again))) < len(before)
    assert page.send("desk", action="order", value="umpire resume") == ""
    assert not game.position.paused


def test_options_and_house_values_start_again_from_the_position():
    game = pw.new_game("heroes", seed=1)
    page = Page(game)
    page.send("order", text="umpire remove a")
    fields = {"option turn_limit": "2", "option opportunity_fire": "ask"}
    assert "Did you mean 'turning'" in unescape(page.send("set_options", house="movement = { turnin = 1 }", **fields))
    assert page.send("set_options", house="movement = { turning = 1 }", **fields) == ""
    assert (game.options.turn_limit, "a" in game.position.state.by_id) == (2, False)


def test_an_overruled_roll_changes_the_result_and_the_log_keeps_both(tmp_path):
    game = pw.new_game("truk_raid", seed=1, opponent="japan")
    old, *others = (event for event in game.log if event.dice)
    game.overrule([100], roll=0)
    assert outcomes(game, "launch")[0] == 1 != old.outcome
    assert f"The umpire overrules: {old}" in [event.text for event in game.log]
    assert [event.faces for event in game.log if event.dice][1:] == [event.faces for event in others]
    game.act("attack dock all")
    game.act("done")
    rolls = [event for event in game.history.records[-1].events if event.dice]
    before = snapshot(game)
    for faces, cause in (([1] * 99, "takes"), ([999] * len(rolls[0].dice), "cannot show")):
        with pytest.raises(pw.Error, match=cause):
            game.overrule(faces, 0)
    assert snapshot(game) == before
    game.overrule([3] * len(rolls[0].dice), 0)
    assert next(e for e in game.history.records[-1].events if e.dice).outcome == 3 * len(rolls[0].dice)
    game.undo()
    assert snapshot(game) == before
    game.overrule([2] * len(rolls[0].dice), 0)
    game.save(tmp_path / "game.json")
    loaded = pw.load(tmp_path / "game.json")
    assert (snapshot(loaded), loaded.history.floor) == (snapshot(game), 0)


def test_a_seat_cannot_be_the_umpire_and_learns_only_that_one_stepped_in():
    game = pw.new_game("fog_of_war", scenario="guam")
    with pytest.raises(pw.IllegalAction, match="Only the umpire"):
        game.seat("japan").act("umpire pause")
    page = Page(game.seat("japan"))
    assert page.send("desk", action="order", value="umpire pause") == "A seat can give only its own orders."
    game.act("umpire pause")
    game.act("umpire change wake/usa/fighter count 5")
    assert game.seat("japan").log[-1].text == "The umpire has stepped in."
    assert page.parts["umpire"] == ""
    assert "to 5" not in "".join(page.traffic)
