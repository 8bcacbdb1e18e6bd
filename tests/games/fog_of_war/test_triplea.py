import shutil
import zipfile

import pytest

import pacific_widgets as pw
from pacific_widgets.games.fog_of_war.rules.victory import land_value

from ...helpers import TRIPLEA

needs_the_map = pytest.mark.skipif(not TRIPLEA.is_dir(), reason="TripleA's map is not ours to ship.")


def load(path):
    return pw.new_game("fog_of_war", scenario=path).position.state


@needs_the_map
@pytest.mark.parametrize("name", ["ww2pac40.xml", "ww2pac40_2nd_edition.xml"])
def test_both_editions_import_whole(name):
    state = load(TRIPLEA / name)
    spaces = state.board.spaces
    land = [space for space in spaces if not space.sea]
    assert (len(land), sum(space.owner != "closed" for space in land), len(spaces) - len(land)) == (86, 74, 63)
    assert sum(len(space.borders) for space in spaces) == 2 * 334
    assert [
        sum(bool(getattr(space, mark)) for space in spaces) for mark in ("convoy", "kamikaze", "city", "chinese")
    ] == [17, 6, 8, 18]
    assert [land_value(state, power) for power in state.board.powers] == [*state.money.values()] == [26, 17, 12, 16, 10]
    assert sorted(state.board.capitals) == ["anzac", "japan", "uk", "usa"]
    assert state.board.american_waters == {f"sz{n}" for n in (1, 2, 3, 8, 9, 10, 11, 12)}


@needs_the_map
def test_a_folder_and_a_zip_give_the_second_edition(tmp_path):
    with zipfile.ZipFile(tmp_path / "map.zip", "w") as archive:
        for path in TRIPLEA.iterdir():
            archive.write(path, f"pacific/map/{'games/' * (path.suffix == '.xml')}{path.name}")
    shutil.unpack_archive(tmp_path / "map.zip", tmp_path)
    paths = (tmp_path / "map.zip", tmp_path / "pacific", tmp_path / "pacific/map/games/ww2pac40_2nd_edition.xml")
    assert all(load(path) == load(TRIPLEA / "ww2pac40_2nd_edition.xml") for path in paths)


@pytest.mark.parametrize(
    ("xml", "cause"),
    [
        ('<game><map/><playerList><player name="Germans"/></playerList></game>', "player 'Germans' is not supported"),
        ('<game><map/><unitList><unit name="rocket"/></unitList></game>', "unit 'rocket' is not supported"),
        ('<game><map/><attachment javaClass="x.CanalAttachment" attachTo="Suez"/></game>', "Canals .* 'Suez'"),
        ('<!DOCTYPE game [<!ENTITY a "b">]><game>&a;</game>', "entities are not supported"),
        ("<game><map/></game>", "Only the Pacific 1940 map"),
        ("<html/>", "not a TripleA game"),
        ("<game><map>", "line 1"),
    ],
)
def test_what_is_not_supported_is_refused_by_name(tmp_path, xml, cause):
    (tmp_path / "game.xml").write_text(xml)
    (tmp_path / "polygons.txt").write_text("Japan < (0,0) (9,0) (9,9) >")
    with pytest.raises(pw.FileError, match=cause):
        load(tmp_path / "game.xml")


def test_a_zip_that_is_broken_or_too_large_is_refused(tmp_path):
    (tmp_path / "broken.zip").write_text("not a zip")
    with zipfile.ZipFile(tmp_path / "large.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("game.xml", " " * 6_000_000)
        archive.writestr("polygons.txt", "x")
    for name, cause in (("broken.zip", "as a zip file"), ("large.zip", "larger than the limit")):
        with pytest.raises(pw.FileError, match=cause):
            load(tmp_path / name)


@pytest.mark.parametrize("folder", [".", "games"])
def test_an_xml_given_by_its_bare_name_finds_its_polygons(tmp_path, monkeypatch, folder):
    (tmp_path / folder).mkdir(exist_ok=True)
    (tmp_path / folder / "game.xml").write_text("<html/>")
    (tmp_path / "polygons.txt").write_text("Japan < (0,0) (9,0) (9,9) >")
    monkeypatch.chdir(tmp_path / folder)
    with pytest.raises(pw.FileError, match="not a TripleA game"):
        load("game.xml")
