import json
from pathlib import Path

import pytest

import pacific_widgets as pw
from pacific_widgets import games
from pacific_widgets.games import heroes

from ...helpers import Page, snapshot

PATROL = games.definition("heroes").scenarios["patrol"].read_text()


def test_corrections_change_play_and_resolvers_and_live_in_the_save(tmp_path):
    path = tmp_path / "mine.toml"
    path.write_bytes(b'\xef\xbb\xbf[Melee]\r\nAT_1_1 = 7\r\n[terrain."Light Jungle"]\r\nsight = " Blocking "\r\n')
    assert pw.resolver("heroes.melee", corrections=path).odds()["eliminated"] == pytest.approx(21 / 36)
    game = pw.new_game("heroes", corrections=str(path), seed=1)
    assert "Melee table, At 1:1: 7, in place of 8" in game.log[0].working
    game.act(game.suggest())
    game.save(tmp_path / "game.json")
    path.unlink()
    loaded = pw.load(tmp_path / "game.json")
    assert snapshot(loaded) == snapshot(game)
    fields = {"option turn_limit": "0", "option opportunity_fire": "ask"}
    assert Page(loaded).send("new_game", opponent="", scenario="ridge", **fields) == ""
    assert loaded.position.state.tables.terrain["light_jungle"].sight == "blocking"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("terrain.kunia.foot = 1", "Did you mean 'kunai'"),
        ("terrain.kunai.fot = 1", r"Did you mean 'foot'\? \(at terrain.kunai\)"),
        ("terrain.kunai.foot = -1", "at least 0"),
        ("terrain.kunai = 3", "not a single value"),
        ("counter.sherman.hull = [1]", "three figures"),
        ("counter.sherman.to_hit = [1]", "one to_hit"),
        ("damage.troops.over = 'shakn'", "Did you mean 'shaken'"),
        ("missing.toml", "Cannot read"),
    ],
)
def test_a_bad_correction_names_its_cause(text, message):
    with pytest.raises(pw.FileError, match=message):
        pw.new_game("heroes", corrections=text)


def test_a_save_cannot_name_a_file_to_be_read(tmp_path):
    pw.new_game("heroes").save(path := tmp_path / "game.json")
    save = json.loads(path.read_text())
    save["options"]["corrections"] = "other.toml"
    path.write_text(json.dumps(save))
    with pytest.raises(pw.FileError, match="must be held in the save"):
        pw.load(path)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"marine_squad"', '"marine_sqad"', "Did you mean 'marine_squad'"),
        ('at = "B4"', 'at = "Z40"', "Z40 is off the map"),
        ('id = "a"', 'id = "b4"', "could be read as a hex"),
        ('id = "a"', 'id = "b"', "is taken"),
        ('"f j j b', '"f j ? b', "Row 1 of the map has the unknown terrain '\\?'"),
        ('"j j . . j', '"j . . j', "Row 2 of the map has 10 hexes"),
        ('"marine_squad", at = "B5"', '"dredd", at = "B5"', "commander"),
    ],
)
def test_a_bad_scenario_names_its_cause(tmp_path, old, new, message):
    (path := tmp_path / "mine.toml").write_text(PATROL.replace(old, new, 1))
    with pytest.raises(pw.FileError, match=message):
        pw.new_game("heroes", scenario=path)


def test_the_format_1_values_bring_back_the_gun_that_any_failure_removed(skirmish):
    old = (
        (Path(heroes.__file__).parent / "data" / "format_1.toml")
        .read_text()
        .replace("[options]", "")
        .replace("[house.", "[")
    )
    game = skirmish("a m c4", "gun gun_47mm c1", dice=[2, 1, 5], corrections=old)
    game.act("fire a at c1")
    assert "gun" not in game.position.state.by_id
