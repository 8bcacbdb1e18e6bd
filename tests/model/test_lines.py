"""No order, undo, save or interrupt loses any part of a game."""

import json
import os
import sys
from itertools import count, islice

import pytest
from hypothesis import given
from hypothesis import strategies as st

import pacific_widgets as pw
from pacific_widgets.engine.referee import Referee
from pacific_widgets.model import saves
from pacific_widgets.model.changes import changed, changes_between

from .. import picket  # noqa: F401
from ..helpers import Page, play_until, random_prompts, snapshot


@pytest.fixture
def finished():
    return play_until(pw.new_game("truk_raid", seed=7, opponent="japan", turn_limit=2), "game over")


def reloaded(game, folder):
    game.save(folder / "game.json")
    return pw.load(folder / "game.json")


def test_another_order_from_an_earlier_point_loses_neither_the_game_nor_its_autosave(finished, autosaves):
    page, first, end = Page(finished), finished.timeline, snapshot(finished)
    page.send("seek", value=0)
    page.send("order", text="guard cv1 all")
    (file,) = autosaves.glob("*.json")
    for game in (pw.load(file), finished):
        assert [line.timeline for line in game.lines] == [first, ("start", "allies: guard cv1 all")]
        assert game.line == game.lines[1]
        game.follow(game.lines[0])
        assert (snapshot(game), game.timeline) == (end, first)


def test_the_same_order_again_starts_no_line(finished):
    order = finished.timeline[1].partition(": ")[2]
    finished.go_to(0)
    finished.act(order)
    assert len(finished.lines) == 1
    finished.redo()


def test_a_line_is_followed_to_where_it_now_ends():
    game = pw.new_game("truk_raid", seed=7)
    game.act("attack dock fighter")
    (line,) = game.lines
    game.act("done")
    end = snapshot(game)
    game.go_to(0)
    game.act("done")
    game.follow(line)
    assert snapshot(game) == end
    for wrong in (pw.new_game("truk_raid").line, 0):
        with pytest.raises(pw.Error, match=r"another game|game\.lines"):
            game.follow(wrong)


def test_a_match_cannot_escape_a_roll_by_another_line():
    game = pw.new_game("truk_raid", seed=7, opponent="japan", undo_rolls=False)
    game.act("attack dock fighter")
    game.undo()
    game.act("attack dock all")
    game.act("done")
    with pytest.raises(pw.Error, match="undo past a roll"):
        game.follow(game.lines[0])


def test_overruling_the_opening_keeps_the_game_as_first_played(finished, tmp_path):
    end = snapshot(finished)
    finished.go_to(0)
    finished.overrule([1], roll=0)
    overruled = snapshot(finished)
    game = reloaded(finished, tmp_path)
    game.follow(game.lines[0])
    assert snapshot(game) == end
    assert len(pw.new_lesson(game).steps) > 1
    game.follow(game.lines[1])
    assert snapshot(game) == overruled


def test_a_note_stays_with_its_position(finished, tmp_path):
    finished.go_to(2)
    finished.annotate(" <b>Too early</b> ")
    finished.undo()
    game = reloaded(finished, tmp_path)
    assert game.note == ""
    game.redo()
    assert game.note == "<b>Too early</b>"
    with pytest.raises(pw.Error, match="20,000"):
        game.annotate("x" * 20_001)


def test_a_note_is_autosaved_before_any_order(autosaves):
    game = pw.new_game("truk_raid")
    Page(game)
    game.annotate("The plan")
    assert [pw.load(file).note for file in autosaves.glob("*.json")] == ["The plan"]


@pytest.mark.parametrize("name", pw.available_games())
def test_a_save_is_walked_from_end_to_end_without_the_rules(name, tmp_path, monkeypatch):
    game = pw.new_game(name, seed=2, undo_rolls=True)
    past = [snapshot(game) for _ in islice(random_prompts(game, 2), 60)]
    loaded = reloaded(reloaded(game, tmp_path), tmp_path)
    monkeypatch.delattr(Referee, "act")
    for index, expected in enumerate(past):
        loaded.go_to(index)
        assert snapshot(loaded) == expected


JSON = st.recursive(
    st.none() | st.integers(0, 3),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(st.sampled_from("abcd"), inner),
    max_leaves=12,
)


@given(JSON, JSON)
def test_changes_lead_from_one_value_to_the_other_and_leave_the_first_alone(old, new):
    before = json.dumps(old)
    assert json.dumps(changed(old, changes_between(old, new))) == json.dumps(new)
    assert json.dumps(old) == before


def interrupted_at(line, action):
    """Whether KeyboardInterrupt was raised at that line of the model's code, before the action ended."""
    lines = count()

    def trace(frame, event, _):
        if f"{os.sep}model{os.sep}" not in frame.f_code.co_filename or "param" in frame.f_globals["__package__"]:
            return None
        if event == "line" and next(lines) == line:
            raise KeyboardInterrupt
        return trace

    sys.settrace(trace)
    try:
        action()
    except KeyboardInterrupt:
        return True
    finally:
        sys.settrace(None)
    return False


@pytest.mark.parametrize("action", [lambda game: game.act("done"), lambda game: game.redo()], ids=["act", "redo"])
def test_an_interrupt_leaves_the_game_as_it_was_or_as_it_would_be(action):
    def started():
        game = pw.new_game("truk_raid", seed=7)
        game.act("attack dock all")
        game.undo()
        return game

    def seen(game):
        return snapshot(game), game.timeline, game.legal_actions(), len(game.lines)

    before, after = seen(started()), started()
    action(after)
    for line in count():
        game = started()
        if not interrupted_at(line, lambda game=game: action(game)):
            break
        assert seen(game) in (before, seen(after))
    assert line > 20


def test_a_save_goes_through_a_link_keeps_its_mode_and_is_synced(finished, tmp_path, monkeypatch):
    real, link, synced = tmp_path / "real.json", tmp_path / "link.json", []
    real.touch(0o600)
    link.symlink_to(real)
    monkeypatch.setattr(os, "fsync", synced.append)
    finished.save(link)
    assert (link.is_symlink(), real.stat().st_mode & 0o777, len(synced)) == (True, 0o600, 1)
    assert pw.load(real).result == finished.result


def test_a_save_of_more_than_50_000_records_loads(tmp_path):
    game = pw.new_game("picket", seed=1)
    game.act("dice seeded")
    game.save(tmp_path / "game.json")
    data = json.loads((tmp_path / "game.json").read_text())
    data["records"] += data["records"][1:] * 50_000
    (tmp_path / "game.json").write_text(json.dumps(data))
    assert len(pw.load(tmp_path / "game.json").timeline) == 50_002


def test_a_save_that_could_not_be_loaded_is_not_written(finished, tmp_path, monkeypatch):
    path = tmp_path / "game.json"
    path.write_text("the last good save")
    monkeypatch.setattr(saves, "LARGEST_FILE", 1000)
    with pytest.raises(pw.FileError, match="outgrown"):
        finished.save(path)
    assert path.read_text() == "the last good save"
