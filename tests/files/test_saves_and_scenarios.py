import json
from pathlib import Path

import pytest

import pacific_widgets as pw
from pacific_widgets import games

from ..helpers import Page, play_until, snapshot

RAID = games.definition("truk_raid").scenarios["raid"].read_text()


@pytest.fixture
def saved(tmp_path):
    game = play_until(pw.new_game("truk_raid", seed=7, opponent="japan"), "Turn 2 of 10, Movement")
    game.save(tmp_path / "game.json")
    return game, tmp_path / "game.json"


def edit(path, change):
    data = json.loads(path.read_text())
    change(data)
    path.write_text(json.dumps(data))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_name_is_read_alike_in_every_documented_encoding(tmp_path, encoding):
    (tmp_path / "mine.toml").write_bytes(RAID.replace("Carrier 1", "Béarn’s €").encode(encoding))
    assert pw.new_game("truk_raid", scenario=tmp_path / "mine.toml").position.state.unit("cv1").name == "Béarn’s €"


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_save_survives_an_editor(saved, encoding):
    game, path = saved
    path.write_bytes(json.dumps(json.loads(path.read_text()), indent=2).replace("\n", "\r\n").encode(encoding))
    assert snapshot(pw.load(path)) == snapshot(game)


def test_undone_orders_are_saved_too(saved):
    game, path = saved
    latest = snapshot(game)
    game.undo()
    game.save(path)
    loaded = pw.load(path)
    loaded.redo()
    assert snapshot(loaded) == latest


def test_the_stored_position_is_trusted(saved):
    _, path = saved
    edit(path, lambda data: data["position"]["state"]["units"][0].update(crossed=9))
    game = pw.load(path)
    game.act("done")
    game.save(path)
    assert pw.load(path).position == game.position
    assert game.position.state.units[0].crossed == 9


def test_a_format_1_save_that_no_longer_replays_keeps_its_log_its_orders_and_every_board_that_can_be_found(tmp_path):
    path = tmp_path / "old.json"
    path.write_bytes((Path(__file__).parent.parent / "released" / "format_1" / "truk_raid-v1.json").read_bytes())
    whole = pw.load(path)
    edit(path, lambda data: data["records"][3].update(orders=[["allies", "an order that has gone"]]))
    pw.load(path).save(path)
    game = pw.load(path)
    assert (snapshot(game), len(game.timeline)) == (snapshot(whole), len(whole.timeline))
    with pytest.raises(pw.Error, match="nearest board is at point 2"):
        game.go_to(3)
    game.undo()
    whole.go_to(2)
    assert snapshot(game) == snapshot(whole)


def test_damage_to_an_earlier_position_is_named_and_changes_nothing(saved):
    game, path = saved
    edit(path, lambda data: data["records"][0]["changes"][0][1].update(manual="perhaps"))
    loaded = pw.load(path)
    with pytest.raises(pw.FileError, match="damaged at that point"):
        loaded.go_to(0)
    assert snapshot(loaded) == snapshot(game)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda data: data.update(version=99), "save format 99"),
        (lambda data: data.pop("format"), "not a pacific_widgets saved game"),
        (lambda data: data.update(game="truk"), "no game 'truk'"),
        (lambda data: data.pop("position"), "position"),
        (lambda data: data.update(cursor=999), "cursor"),
        (lambda data: data.update(line=999), "line"),
        (lambda data: data["records"][1].update(after=5), "follows a later one"),
        (lambda data: data["records"][1].update(changes=[[["nowhere", 1], 2]]), "not in the position"),
        (lambda data: data.update(opponent="mars"), "mars"),
        (lambda data: data["options"].update(turn_limit=-1), "turn_limit"),
        (lambda data: data["position"]["stack"][0].update(frame="os.system"), "os.system"),
        (lambda data: data["position"]["stack"][0].update(side="mars"), "not one that this game can be in"),
        (lambda data: data["position"]["state"]["units"][0].update(crossed=99), "data sheet"),
    ],
)
def test_a_bad_save_names_the_cause(saved, change, cause):
    edit(saved[1], change)
    with pytest.raises(pw.FileError, match=cause):
        pw.load(saved[1])


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (b'{"format": ', "cut short"),
        (b"\x81\x8d\xff", "not a saved"),
        (b'{"a":' * 10**5, "not a saved"),
    ],
    ids=["empty", "truncated", "binary", "nested"],
)
def test_a_file_that_is_no_save_names_the_cause(tmp_path, content, cause):
    (tmp_path / "bad.json").write_bytes(content)
    with pytest.raises(pw.FileError, match=cause):
        pw.load(tmp_path / "bad.json")


def test_missing_and_oversized_files_are_refused(saved, tmp_path):
    game, path = saved
    with pytest.raises(pw.FileError, match="No such file"):
        pw.load(tmp_path / "absent.json")
    with pytest.raises(pw.FileError, match="Cannot write"):
        game.save(tmp_path)
    with path.open("wb") as file:
        file.truncate(101_000_000)
    with pytest.raises(pw.FileError, match="100 MB"):
        pw.load(path)


def scenario_file(tmp_path, text):
    (tmp_path / "mine.toml").write_bytes(text.encode())
    return tmp_path / "mine.toml"


def test_an_untidy_scenario_reads_like_a_clean_one(tmp_path):
    untidy = (
        RAID.replace("side =", "Side =").replace('"docked_carrier"', '" Docked Carrier"').replace('"bb1"', '"BB1 "')
    )
    game = pw.new_game("truk_raid", seed=1, scenario=scenario_file(tmp_path, "\ufeff" + untidy.replace("\n", "\r\n")))
    assert game.position == pw.new_game("truk_raid", seed=1).position


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("heading", "hedding", r"Did you mean 'heading'\? \(at units\[0\]\)"),
        ('"cruiser"', '"crusier"', "Did you mean 'cruiser'"),
        ('"bb2"', '"bb1"', "already taken"),
        ("[15, 20]", "[90, 20]", "off the table"),
        ("[15, 20]", "[60, 5]", "on land"),
        ("[15, 20]", "[nan, 20]", r"units\[4\]\.at"),
        ('"docked_carrier"', '"carrier"', "exactly one docked_carrier"),
        ("size = ", "size ", "line 4"),
        ("[15, 20]", "[15, 20, 3]", r"There must be exactly 2 entries \(at units\[4\]\.at"),
        ("[15, 20]", "[15, true]", "Expected a number, got true or false"),
        ("Carrier 1", "x" * 81, "too long: the limit is 80 characters"),
    ],
)
def test_a_bad_scenario_names_the_file_and_the_cause(tmp_path, old, new, cause):
    with pytest.raises(pw.FileError, match=rf"mine\.toml: .*{cause}"):
        pw.new_game("truk_raid", scenario=scenario_file(tmp_path, RAID.replace(old, new)))


def test_a_save_outlives_its_scenario_file_and_names_stay_text(tmp_path):
    path = scenario_file(tmp_path, RAID.replace("Carrier 1", "<img src=x onerror='alert(1)'>"))
    pw.new_game("truk_raid", scenario=path).save(tmp_path / "game.json")
    path.unlink()
    shown = Page(pw.load(tmp_path / "game.json")).parts
    del shown["save"]
    assert "&lt;img" in str(shown)
    assert "<img" not in str(shown)
