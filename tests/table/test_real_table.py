"""Printed and tablet pages follow the options and house values of the game that they are for."""

import json

import pytest

import pacific_widgets as pw
from pacific_widgets.cli import main
from pacific_widgets.table import tablet
from pacific_widgets.table.setup_files import setup_from

# A house value for each game, and how its page must then read.
HOUSE_VALUES = {
    "truk_raid": ("ships.speed = 7", "Move each ship up to 7 inches"),
    "carrier_strike": ("chart.guns.range = 5", "guns reach 5 inches"),
    "heroes": ("cover.bunker = 5", "bunker +5"),
    "fog_of_war": ("unit.infantry.cost = 17", "<td>Infantry</td><td>17</td>"),
    "empire_of_the_sun": ("ground_modifier.armour = 3", "British armour +3"),
}


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def printed(tmp_path, *words):
    assert main(["print", *words, "--output", "page.html"]) == 0
    return (tmp_path / "page.html").read_text(encoding="utf-8")


@pytest.mark.parametrize("name", HOUSE_VALUES)
def test_a_page_printed_from_a_save_has_its_house_values(name, tmp_path):
    house, reading = HOUSE_VALUES[name]
    pw.new_game(name, corrections=house).save("game.json")
    assert reading in printed(tmp_path, "game.json")
    assert reading not in printed(tmp_path, name)


def test_a_page_can_be_printed_from_a_scenario_or_a_file_of_house_values(tmp_path):
    (tmp_path / "house.toml").write_text("ships.speed = 7")
    pw.new_game("truk_raid", corrections="house.toml", turn_limit=12).save_scenario("mine.toml")
    for words in (
        ["mine.toml"],
        ["truk_raid", "--scenario", "mine.toml"],
        ["truk_raid", "--option", "corrections=house.toml", "--option", "turn_limit=12"],
    ):
        page = printed(tmp_path, *words)
        assert "up to 7 inches" in page
        assert "within 12 turns" in page


def test_a_chart_that_house_values_change_is_not_labelled_the_authors(tmp_path):
    assert 'Hit dice <span class="from source"' in printed(tmp_path, "truk_raid")
    page = printed(tmp_path, "truk_raid", "--option", "corrections=chart.hits.faces = [4]")
    assert 'Hit dice <span class="from house"' in page
    assert 'Reaction <span class="from source"' in page


def test_the_tablet_rolls_by_the_games_house_values_and_starts_from_its_options():
    pw.new_game("truk_raid", corrections="chart.hits.faces = [4]", points_per_marker=20).save("game.json")
    setup = setup_from("game.json", None, [])
    request = {"resolver": "hits", "inputs": {"count": "1"}, "faces": "1"}
    reply = tablet.answer(json.dumps({"game": "truk_raid", "options": setup.options} | request))
    assert "Hits: 4" in reply["result"]
    assert '<option value="20" selected>' in tablet.tablet_page(setup, (), "", "")


@pytest.mark.parametrize("edition", ["first_edition", "second_edition"])
def test_the_tablet_intercepts_by_the_games_edition(edition):
    page = tablet.tablet_page(setup_from("fog_of_war", None, [f"interception={edition}"]), (), "", "")
    assert f'<option value="{edition}" selected>' in page


def test_a_variant_that_is_switched_off_is_not_printed(tmp_path):
    assert "AV Chitose (5.23)" in printed(tmp_path, "empire_of_the_sun")
    assert "AV Chitose (5.23)" not in printed(tmp_path, "empire_of_the_sun", "--option", "chitose=off")
