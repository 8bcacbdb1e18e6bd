"""Variant 7.37."""

import pytest

from pacific_widgets.games.empire_of_the_sun.rules.airfields import unsuitable
from pacific_widgets.games.empire_of_the_sun.rules.political_will import progress
from pacific_widgets.games.empire_of_the_sun.rules.stacking import no_room

from .helpers import play, refused, run_to, unit

BASE = "south_pacific:4828 maw1:4825 af13:4825 af5:4825 af5_lrb:4826 bomber21:4826 south_seas:4017"


@pytest.fixture
def offensive(theatre):
    def start(units=BASE, **more):
        return play(theatre(units, **{"allies": (1, 2, 3), "japan": (25, 1)} | more), "ops 1")

    return start


def next_offensive(game, card):
    return play(run_to(game, "Allies: play a card"), f"ops {card}")


def levels(game):
    return {field.at: field.level for field in game.position.state.airfields}


def test_7_37_there_are_two_counters_unless_the_author_s_limits_are_used(offensive):
    game = play(offensive(), "build 4424", "build 4523")
    refused(game, "build 4422", "building", "no airfield counter")
    refused(play(offensive(airfield_counters=1), "build 4424"), "build 4523", "building", "no airfield counter")
    refused(next_offensive(play(offensive(airfield_levels=1), "build 4424"), 2), "build 4424", "building", "no further")
    refused(offensive(airfields=False), "build 4424", "building")


def test_7_37_a_building_takes_two_activations_and_a_later_upgrade_one(offensive):
    game = play(offensive(), "build 4424")
    assert "4 activations" in game.prompt.text
    refused(game, "build 4424", "building", "later offensive")
    assert "5 activations" in play(next_offensive(game, 2), "build 4424").prompt.text
    assert levels(game) == {4424: 2}


@pytest.mark.parametrize(
    ("place", "words"),
    [(4625, "not playable land"), (4423, "has an airfield"), (5417, "range of the HQ"), (4723, "Ndeni")],
    ids=["1_land", "1_no_airfield", "2_range", "designers_note"],
)
def test_7_37_a_conditions(offensive, place, words):
    refused(offensive(), f"build {place}", "building", words)


def test_7_37_a_3_not_in_or_beside_kunming(offensive):
    game = offensive("seac:2205")
    for place in (2407, 2306, 2307):
        refused(game, f"build {place}", "building", "Kunming")


def test_7_37_a_4_control_1_japanese_in_1941_needs_a_unit_when_the_hq_is_activated(offensive):
    game = offensive("abda:2709 raiders:2709", head="allies_hold = [2509]")
    refused(play(game, "move raiders to hainan"), "build hainan", "building_control", "1941")
    assert levels(play(next_offensive(game, 2), "build hainan")) == {2509: 1}


@pytest.mark.parametrize(("freed", "allowed"), [("[2017]", False), ("[2006, 2008, 2106, 2206, 2305]", True)])
def test_7_37_a_4_control_2_a_surrendered_country_until_it_is_liberated(theatre, freed, allowed):
    state = theatre("seac:1905", head=f"allies_hold = {freed}", opening='surrendered = ["burma"]').position.state
    assert (unsuitable(state, 2007) is None) == allowed


@pytest.mark.parametrize(
    ("fallen", "units", "allowed"),
    [('["malaya"]', "", True), ('["malaya", "burma"]', "", False), ('["malaya", "burma"]', "raiders:1809", True)],
)
def test_7_37_a_4_control_3_the_andamans(theatre, fallen, units, allowed):
    assert (
        unsuitable(theatre(f"seac:1805 {units}", opening=f"surrendered = {fallen}").position.state, 1809) is None
    ) == allowed


def test_7_37_a_4_control_4_any_other_hex_unless_japan_is_in_it(offensive):
    refused(offensive(BASE + " sasebo:4424"), "build 4424", "building_control", "Japan holds it")


def test_7_37_b_capacity_twins_and_b_29s(offensive):
    game = play(next_offensive(play(offensive(), "build 4424"), 2), "move af5 to 4424", "move af5_lrb to 4424")
    state = play(game, "move af13 to 4424").position.state
    assert no_room(state, state.units["af13"], 4424).rule == "capacity"
    assert "B-29" in str(no_room(state, state.units["bomber21"], 4424))
    play(game, "done", "move af13 to 4825", "done")
    assert [unit(game, name).at for name in ("af5", "af5_lrb", "af13")] == [4424, 4424, 4825]


def test_7_37_b_any_air_unit_may_pass_through(offensive):
    game = offensive(head="japan_takes = [4423, 4322]")
    refused(game, "move af13 to woodlark", "air_move")
    assert unit(play(next_offensive(play(game, "build 4424"), 2), "move af13 to woodlark"), "af13").at == 4122


def test_7_37_c_a_captured_airfield_stays_and_counts_for_progress(offensive):
    game = run_to(
        play(
            offensive(
                "south_pacific:4828 marines1:4828 south_seas:4017 sasebo:4017 flotilla25:4021",
                last=5,
                head="japan_takes = [4021]",
            ),
            "build 4422",
        ),
        "Japan: play a card",
    )
    play(game, "ops 1", "move sasebo to 4422", "done")
    run_to(game, "Turn 5 of 5: offensives")
    state = game.position.state
    assert (levels(game), state.holds("japan", 4422)) == ({4422: 1}, True)
    assert progress(state.captured("allies", [4422]))[0] == 1


def test_7_37_d_only_marines_use_it_in_its_own_offensive_and_only_afterwards(offensive):
    game = play(offensive(), "build 4424")
    refused(game, "move maw1 to 4424", "air_move")
    play(game, "move maw1 to 4423", "move af13 to 4423", "done")
    refused(game, "move af13 to 4424", "airfield_ready")
    assert unit(play(game, "move maw1 to 4424"), "maw1").at == 4424


def test_7_37_d_an_upgrade_hosts_two_from_its_own_post_battle_move(offensive):
    game = play(
        next_offensive(play(offensive(), "build 4424"), 2),
        "build 4424",
        "move maw1 to 4424",
        "move af13 to 4424",
        "done",
        "done",
    )
    assert [unit(game, name).at for name in ("maw1", "af13")] == [4424, 4424]
