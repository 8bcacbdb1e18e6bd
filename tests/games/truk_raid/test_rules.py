from collections import Counter
from itertools import combinations
from math import dist

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

import pacific_widgets as pw
from pacific_widgets.engine.geometry import ahead
from pacific_widgets.games.truk_raid.rules.anti_aircraft import flak_at, lightest_approach
from pacific_widgets.games.truk_raid.rules.figures import SHEETS, Kind

from ...helpers import outcomes

TOSSES = [1, 33, 34, 66, 67, 100]
DOCK = '{id="dock", name="Dock", side="japan", kind="docked_carrier", at=[50, 20], crossed=%d}'


@pytest.fixture
def battle(tmp_path):
    """A small battle on open sea. Each unit is (id, kind, x, y, crossed); ids that start with j are Japan's."""

    def build(*units, dock_crossed=0, **settings):
        entries = [
            f'{{id="{id}", name="{id}", side="{"japan" if id[0] == "j" else "allies"}", kind="{kind}", '
            f"at=[{x}, {y}], crossed={crossed}}}"
            for id, kind, x, y, crossed in units
        ]
        path = tmp_path / "battle.toml"
        path.write_text(f"format = 1\nsize = [60, 40]\nunits = [{', '.join([DOCK % dock_crossed, *entries])}]")
        return pw.new_game("truk_raid", scenario=path, **{"dice": "manual"} | settings)

    return build


def play(game, *orders):
    for order in orders:
        game.act(order)
    return game


def resolved(name, dice, **inputs):
    return pw.resolver(f"truk_raid.{name}", **inputs).resolve(dice=dice).outcome


def test_turn_3_gives_every_figure_in_the_report():
    lesson = pw.example("truk_turn_3")
    game = lesson.game
    assert outcomes(game, "launch") == [3, 2, 2, 2]
    assert outcomes(game, "bombers") == [1, 0]
    assert [(len(e.dice), e.outcome) for e in game.log if "air_to_air" in e.rules and e.side == "japan"] == [(4, 3)]
    assert [(len(e.dice), e.outcome) for e in game.log if "anti_aircraft" in e.rules and e.side == "japan"] == [(3, 4)]
    allied = [e.outcome for e in game.log if e.side == "allies" and {"spreading", "reaction"} & set(e.rules)]
    assert allied == [
        *("fighter 1, fighter 1, bomber 1", "2 of 2 at 75%", "1 of 1 at 75%"),
        *("fighter 3, fighter 2, bomber 2", "0 of 1 at 65%", "1 of 1 at 70%", "1 of 1 at 70%"),
    ]
    assert [(len(e.dice), e.outcome) for e in game.log if "bombing" in e.rules] == [(5, 6)]
    (damage,) = (event for event in game.log if "damage" in event.rules)
    assert (damage.faces, damage.outcome, "60 points" in damage.text) == ((32,), 2, True)
    assert {unit.id: unit.crossed for unit in game.position.state.units if unit.crossed} == {"dock": 2}
    assert game.position.given == ()


def test_the_printed_data_sheets():
    assert SHEETS[Kind.DOCKED_CARRIER].anti_aircraft == (3, 3, 3, 3, 2, 2, 2, 2, 2, 2, 1, 1)
    primary, secondary = SHEETS[Kind.CRUISER].batteries
    assert primary.chances == (80, 75, 75, 70, 70, 70, 65, 65, 65, 60)
    assert secondary.chances == (60, 60, 60, 55, 55, 55, 50, 50, 45, 45)
    assert SHEETS[Kind.CRUISER].anti_aircraft == (3, 3, 3, 3, 2, 2, 2, 2, 2, 1)
    for sheet in SHEETS.values():
        assert sheet.anti_aircraft[0] in (2, 3)
        assert all(len(battery.chances) == sheet.columns for battery in sheet.batteries)


def test_the_charts_at_their_edges():
    assert [resolved("launch", [toss], planes=4) for toss in TOSSES] == [4, 4, 3, 3, 2, 2]
    assert [resolved("bombers", [toss], aloft=4) for toss in TOSSES] == [2, 2, 1, 1, 0, 0]
    assert resolved("bombers", [1], aloft=1) == 1
    assert [resolved("damage", [toss], markers=6) for toss in (30, 31, 60, 61)] == [3, 2, 2, 1]
    assert resolved("damage", [], markers=0) == 0
    assert [resolved("reaction", [toss], hits=3) for toss in (65, 66)] == [1, 0]
    assert resolved("hits", [10, 11, 30, 31], count=4, percentage_dice=True) == 1 + 2 + 3


def test_the_active_side_alternates_and_japan_wins_on_time(battle):
    game = battle(("a", "destroyer", 5, 5, 0), ("j", "destroyer", 55, 35, 0), turn_limit=2)
    movers = []
    while game.to_act:
        movers.append(game.to_act)
        game.act("done")
    assert movers == ["allies", "japan", "japan", "allies"]
    assert game.result.winner == "japan"


def test_a_knocked_out_base_launches_nothing(battle):
    game = play(battle(("a", "carrier", 5, 5, 11), ("b", "carrier", 5, 9, 12)), "roll 1", "roll 99")
    assert outcomes(game, "launch") == [3]
    assert game.prompt.kind == "choice"


@pytest.mark.parametrize(("x", "dice"), [(45, 3 + 2), (45.01, 3)])
def test_aa_reaches_exactly_ten_inches_at_its_current_strength(battle, x, dice):
    game = battle(("a", "carrier", 5, 5, 0), ("j", "cruiser", 35, 20, 4))
    play(game, "roll 1", "roll 99", "attack dock all", f"approach dock {x} 20")
    with pytest.raises(pw.IllegalAction, match="within 5"):
        game.act("approach dock 44.99 20")
    assert play(game, "done").prompt.dice.count == dice


@given(
    st.lists(st.tuples(st.floats(52, 72), st.floats(5, 35)), min_size=3, max_size=3),
    st.floats(0, 360),
    st.floats(0, 4.9),
)
def test_no_approach_is_lighter_than_the_default(places, heading, length):
    state = pw.new_game("truk_raid", seed=1).position.state
    for ship, place in zip(("jbb", "jca", "jdd"), places, strict=True):
        state = state.with_unit(replace(state.unit(ship), at=place))
    dock = state.objective
    default = lightest_approach(state, dock)
    assert dist(default, dock.at) <= 5
    assert flak_at(state, "japan", default) <= flak_at(state, "japan", ahead(dock.at, heading, length))


def test_hits_can_be_placed_by_hand(battle):
    game = battle(("a", "carrier", 5, 5, 0), spread_hits="by_hand")
    play(game, "roll 1", "roll 50", "attack dock all", "done", "roll 3 9 9")
    assert game.to_act == "japan"
    play(game, "hit 3", "hit 3", "evenly")
    assert outcomes(game, "spreading") == ["fighter 1, fighter 0, bomber 2"]


@pytest.mark.parametrize(
    ("order", "reason"),
    [
        ("move ca 25.01 20", "at most 10"),
        ("move cv1 -1 16", "leave the table"),
        ("move ca 10 18", "ships need 2"),
        ("move jbb 50 20", "is Japanese"),
        ("move fleet 0 19", "leave the table"),
        ("move ca 20", "move SHIP X Y"),
    ],
)
def test_illegal_moves(order, reason):
    game = play(pw.new_game("truk_raid", seed=1), "done", "done")
    with pytest.raises(pw.IllegalAction, match=reason):
        game.act(order)


def test_ships_move_once_and_not_over_land():
    game = play(pw.new_game("truk_raid", seed=1), "done", "done", "move ca 25 20")
    with pytest.raises(pw.IllegalAction, match="has moved"):
        game.act("move ca 26 20")
    game.act("done")
    for order, reason in (("move jca 58 6", "aground"), ("move dock 66 20", "cannot move")):
        with pytest.raises(pw.IllegalAction, match=reason):
            game.act(order)


@pytest.mark.parametrize("spacing", [3, 6, 8, 10, 12])
def test_minimum_spacing_holds_from_set_up_to_the_end(spacing):
    game = pw.new_game("truk_raid", seed=2, min_spacing=spacing, turn_limit=4)
    while game.to_act:
        for side in game.sides:
            ships = [unit.at for unit in game.position.state.in_action(side) if unit.moves]
            assert all(dist(a, b) >= spacing - 1e-6 for a, b in combinations(ships, 2))
        game.act(game.suggest())


def test_gunnery_uses_the_current_column_and_damage_waits_for_the_end_of_the_turn(battle):
    game = play(battle(("a", "cruiser", 20, 5, 3), ("j", "destroyer", 25, 5, 5)), "done", "done")
    with pytest.raises(pw.IllegalAction, match="whose guns reach 15"):
        game.act("fire a dock")
    play(game, "fire a j", "roll 70", "roll 56")
    assert outcomes(game, "surface_fire") == [1, 0]
    play(game, "fire j a", "roll 45", "roll 99", "roll 99")
    assert [unit.columns_left for unit in game.position.state.units] == [12, 6, 0]


def test_the_docks_cover_comes_off_a_batterys_chance(battle):
    game = play(battle(("a", "cruiser", 46, 20, 0)), "done")
    assert game.odds("fire a dock")[0] == pytest.approx(1 - (80 - 70) / 100)
    with pytest.raises(pw.IllegalAction, match="cover of 70"):
        game.act("fire a dock secondary")
    assert outcomes(play(game, "fire a dock", "roll 21"), "surface_fire") == [0]


def test_the_allies_win_by_crossing_off_the_last_column(battle):
    game = play(battle(("a", "cruiser", 45, 20, 0), dock_crossed=11, turn_limit=1), "done", "fire a dock", "roll 1")
    assert game.result is None
    assert play(game, "roll 1").result.winner == "allies"


def test_the_log_crosses_off_no_more_columns_than_are_left(battle):
    game = play(battle(("a", "cruiser", 45, 20, 0), dock_crossed=11), "done", "fire a dock", "roll 1", "roll 1")
    (damage,) = (event for event in game.log if "damage" in event.rules)
    assert (damage.outcome, damage.side) == (1, "allies")
    assert "calls for 3" in damage.working[-1]


def test_the_forces_are_the_report_s():
    units = pw.new_game("truk_raid", seed=1).position.state.units
    allies, japan = (Counter(unit.kind for unit in units if unit.side == side) for side in ("allies", "japan"))
    assert allies == {"carrier": 2, "battleship": 2, "cruiser": 1, "destroyer": 3}
    assert japan == {"docked_carrier": 1, "airfield": 2, "battleship": 1, "cruiser": 1, "destroyer": 1}
    assert {unit.kind: unit.sheet.planes for unit in units if unit.sheet.planes} == {"carrier": 3, "airfield": 4}


def test_the_active_side_assigns_first_and_every_plane_stands_down():
    game, assigning = pw.new_game("truk_raid", seed=1, turn_limit=2), []
    while game.to_act:
        state = game.position.state
        if state.phase == "Assignment" and state.ready[game.to_act]:
            assigning.append((game.to_act, len(state.flights)))
            game.act("attack dock all" if game.to_act == "allies" else "attack ca all")
        game.act("done")
    assert assigning == [("allies", 0), ("japan", 1), ("japan", 0), ("allies", 1)]


def test_a_spacing_that_the_table_cannot_hold_is_refused(battle):
    with pytest.raises(pw.Error, match="no room"):
        battle(*[(f"a{n}", "destroyer", 5 + n, 5, 0) for n in range(30)], min_spacing=12)
