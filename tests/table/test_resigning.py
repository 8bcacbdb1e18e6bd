"""Resigning, in Python and at the table, and what a private link says of itself."""

import json

import pytest

import pacific_widgets as pw
from pacific_widgets.table.table import Table

from .. import picket  # noqa: F401
from ..games.test_umpires import OURS
from ..helpers import Page, requests_in, snapshot, words_in


@pytest.mark.parametrize("waiting", [False, True])
@pytest.mark.parametrize("name", [*OURS, "picket"])
def test_a_resignation_is_logged_saved_and_undone(name, waiting, tmp_path):
    game = pw.new_game(name, seed=1)
    game.undo_rolls = False
    other = next(side for side in game.sides if side != game.to_act)
    loser, winner = (other, game.to_act) if waiting else (game.to_act, other)
    before, heard, page = game.position, [], Page(game.seat(winner))
    game.seat(winner).param.watch(heard.append, "result")
    game.seat(loser).resign()
    assert (game.result.winner, game.to_act, game.legal_actions(), len(heard)) == (winner, None, [], 1)
    assert game.seat(winner).log[-1].text.startswith(f"{game.definition.side_names[loser]} resigned.")
    assert (page.parts["prompt"], page.parts["notice"]) == (game.result.text, "")
    assert game.post_mortem().moments[-1].position == game.position
    game.save(tmp_path / "game.json")
    loaded = pw.load(tmp_path / "game.json")
    assert snapshot(loaded) == snapshot(game)
    with pytest.raises(pw.Error, match="only its own last order"):
        loaded.seat(loser).undo()
    loaded.undo()
    assert (loaded.position, loaded.result) == (before, None)
    assert ("could see everything" in str(loaded.log)) == game.history.setup.has_secrets


def test_a_side_resigns_at_a_dice_prompt_and_the_umpire_can_take_the_game_up_again():
    game = pw.new_game("truk_raid", dice="manual")
    game.seat("allies").resign()
    assert pw.new_lesson(game).game.result == game.result
    game.act("umpire phase movement")
    assert (game.result, game.position.resigned) == (None, None)


def test_nobody_resigns_for_another_or_twice_or_while_play_is_stopped():
    game = pw.new_game("truk_raid", seed=1)
    with pytest.raises(pw.Error, match="Only the umpire"):
        game.seat("allies").act("umpire resign japan")
    with pytest.raises(pw.Error, match="no side"):
        game.umpire.resign()
    game.act("umpire pause")
    with pytest.raises(pw.Error, match="stopped play"):
        game.seat("japan").resign()
    game.undo()
    game.seat("japan").resign()
    with pytest.raises(pw.Error, match="over"):
        game.seat("allies").resign()


def test_a_save_in_which_a_stranger_resigned_is_refused(tmp_path):
    save = json.loads(pw.new_game("truk_raid").save_text())
    save["position"] |= {"resigned": "france", "stack": []}
    (tmp_path / "game.json").write_text(json.dumps(save))
    with pytest.raises(pw.FileError, match="france"):
        pw.load(tmp_path / "game.json")


@pytest.mark.parametrize(("own_seat", "button", "question"), [(True, "timeline", "offer"), (False, "menu", "menu")])
def test_the_table_asks_before_it_resigns(own_seat, button, question):
    game = pw.new_game("truk_raid", seed=1, opponent="japan")
    page = Page(game.seat("allies") if own_seat else game)
    assert "cannot resign" in page.send("ask_to_resign", side="japan")
    (ask,) = (each for each in requests_in(page.parts[button]) if each["do"] == "ask_to_resign")
    page.send(**ask)
    assert "Resign for Allies, and lose the game?" in words_in(page.parts[question])
    page.send("play_on")
    page.send("resign")
    assert game.result is None
    page.send(**ask)
    page.send("resign")
    assert game.result.winner == "japan"
    assert "Resign" not in page.parts[button] + page.parts[question]


def test_a_link_says_whose_it_is_and_whose_turn():
    game = pw.new_game("picket")
    tables = [Table(game, seat, served=True) for seat in (game.seat("japan"), game.seat("allies"), game.umpire)]

    def shown(part):
        return [table.draw(True)[part] for table in tables]

    assert shown("seat") == ["You play Japan", "You play Allies", "Facilitator"]
    assert shown("title") == ["Your turn · Japan · Picket", "Allies · Picket", "Facilitator · Picket"]
    assert ["Resign" in each for each in shown("timeline")] == [True, True, False]
    game.act("strait 0")
    assert shown("title")[:2] == ["Japan · Picket", "Your turn · Allies · Picket"]
    game.seat("japan").resign()
    assert all(each.startswith("Game over") for each in shown("title"))
