from pathlib import Path

import pytest

import pacific_widgets as pw
from pacific_widgets import games
from pacific_widgets.engine.rulebook import Provenance

from ...helpers import outcomes
from .test_forecast import check
from .test_rules import play


def new_game(corrections, **settings):
    return pw.new_game("truk_raid", corrections=corrections + "\n", **{"seed": 7} | settings)


@pytest.mark.parametrize(
    ("resolver", "corrections", "mean"),
    [
        ("launch", "chart.launch = { all_fly = 100, one_stays = 100 }", 3),
        ("bombers", "chart.bombers = { two = 0, one = 50 }", 0.5),
        ("hits", "chart.hits.faces = [0, 4]", 2),
        ("reaction", "planes = { reaction = 50, reaction_per_hit = 20 }", 0.3),
        ("bombing", "planes = { fighter_bomb_dice = 0, bomber_bomb_dice = 5 }", 3),
        ("damage", "chart.damage = { three_columns = 0, two_columns = 50 }", 1.3),
        ("strike", "planes.reaction = 0", 0),
    ],
)
def test_a_resolver_uses_house_values_and_leaves_no_trace(resolver, corrections, mean):
    usual = pw.resolver(f"truk_raid.{resolver}").odds().mean
    assert pw.resolver(f"truk_raid.{resolver}", corrections=corrections).odds().mean == pytest.approx(mean)
    assert pw.resolver(f"truk_raid.{resolver}").odds().mean == usual != pytest.approx(mean)


@pytest.mark.parametrize(
    "corrections",
    [
        "planes = { air_to_air_dice = 1, reaction = 95 }\nchart.hits.faces = [1, 1]\nchart.damage.two_columns = 200",
        "ships.anti_aircraft_range = 2",  # No A/A reaches the strike, so it takes no second test.
    ],
)
def test_the_odds_of_a_strike_match_play(corrections):
    game, usual = new_game(corrections, scenario="turn_3"), new_game("", scenario="turn_3")
    for each in (game, usual):
        play(each, "attack jbb all", "done")
    odds = game.odds("guard jbb 2 fighters")
    assert abs(odds[0] - usual.odds("guard jbb 2 fighters")[0]) > 0.05
    check(game, "guard jbb 2 fighters", "jbb")


def test_a_house_sheet_is_played_shown_and_saved(tmp_path):
    game = new_game("ships.speed = 20\nsheet.cruiser = { primary_range = 60, primary_markers = 5 }")
    assert game.log[0].working[0] == "Ships and airfields, Speed, inches: 20, in place of 10"
    play(game, "done", "done", "move ca 35 20", "done", "done", "umpire dice 1", "fire ca dock primary")
    assert outcomes(game, "surface_fire") == [5]
    (sheet,) = (sheet for sheet in game.seat("allies").scene().sheets if sheet.piece == "ca")
    assert "60 in, 5 markers" in sheet.note
    assert "report" not in sheet.note
    game.save(tmp_path / "game.json")
    assert pw.load(tmp_path / "game.json").position == game.position


def test_the_computer_keeps_to_a_house_speed():
    game = new_game("ships.speed = 2", turn_limit=2)
    while game.to_act:
        game.act(game.suggest())
    assert 15 < game.position.state.unit("ca").at[0] <= 19


@pytest.mark.parametrize(
    ("corrections", "cause"),
    [
        ("sheet.crusier.primary_range = 9", "Did you mean 'cruiser'"),
        ("ships.speed = 0", r"at least 1 \(at ships.speed\)"),
        ("sheet.cruiser.primary = [90]", "rows are of one length"),
        ("chart.launch.all_fly = 70", "cannot be more than one_stays"),
        ("sheet.airfield.planes = 7", "at most 12 planes"),
    ],
)
def test_bad_house_values(corrections, cause):
    with pytest.raises(pw.Error, match=cause):
        new_game(corrections)


def test_the_aid_has_a_sheet_for_each_unit():
    setup = new_game("").history.setup
    sheets = {sheet.label: sheet for sheet in games.definition("truk_raid").aid(setup.scenario, setup.options).sheets}
    assert set(sheets) == {unit.label for unit in new_game("").position.state.units}
    assert sheets["CA"].rows[0] == ("Primary", (80, 75, 75, 70, 70, 70, 65, 65, 65, 60))


def test_the_aid_does_not_give_a_house_chart_as_the_report_s():
    setup = new_game("chart.launch.all_fly = 50").history.setup
    charts = games.definition("truk_raid").aid(setup.scenario, setup.options).charts
    assert [chart.provenance for chart in charts[:2]] == [Provenance.HOUSE, Provenance.SOURCE]


def test_the_changelog_s_house_values_are_taken_as_they_are_printed(tmp_path):
    printed = (Path(__file__).parents[3] / "CHANGELOG.md").read_text().partition("```toml")[2].partition("```")[0]
    pw.new_game("truk_raid", corrections=printed).save_scenario(tmp_path / "old.toml")
    assert "Battleship, Primary markers: 3" in str(
        pw.new_game("truk_raid", scenario=tmp_path / "old.toml").log[0].working
    )
