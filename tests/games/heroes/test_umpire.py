import pytest

import pacific_widgets as pw
from pacific_widgets import games
from pacific_widgets.games.heroes.rules.board import hex_named

from .helpers import markers, play, unit, where

PATROL = games.definition("heroes").scenarios["patrol"].read_text()


def decreed(game, *orders):
    return play(game, *(f"umpire {order}" for order in orders))


def test_a_position_made_by_decree_is_saved_whole(tmp_path):
    game = decreed(
        pw.new_game("heroes", seed=1, corrections="counter.sherman.movement = 3"),
        *("pause", "phase usa_impulse", "add sherman c4", "change sherman1 commander dredd"),
        *("change sherman1 turret nw", "change sherman1 shaken on", "change a strength half_squad"),
        *("change hiro wounded on", "change b marker assault_move", "change b marker fired", "change z arrives 5"),
        *("paint marsh a1", "paint level_2 a2", "paint bunker h3", "paint smoke e4", "paint wreck f4"),
        *("paint spotted i5", "paint objective_usa d4", "set turn 3", "set passes 1", "set japan_missions 2"),
    )
    assert markers(game, "b") == ["Assault Move", "Fired"]
    game.save_scenario(tmp_path / "mine.toml")
    again = pw.new_game("heroes", scenario=tmp_path / "mine.toml")
    game.act("umpire resume")
    ours, theirs = game.position.state, again.position.state
    assert (again.to_act, theirs.turn, unit(again, "sherman1").counter.movement) == ("usa", 3, 3)
    for field in set(ours.__struct_fields__) - {"corrections"}:
        assert getattr(theirs, field) == getattr(ours, field), field


def test_painted_terrain_changes_the_odds(skirmish):
    game = skirmish("a m b2", "x j b4")
    in_the_open = game.odds("fire a at b4")["unharmed"]
    assert decreed(game, "paint foxholes b4", "paint spotted b4").odds("fire a at b4")["unharmed"] > in_the_open


@pytest.mark.parametrize(
    ("orders", "message"),
    [
        (["paint water b2"], "cannot be in deep water"),
        (["move a z9"], "off the map"),
        (["add marine_squad b2"] * 3, "only 3 squads"),
        (["add marine_sqad b2"], "Did you mean 'marine_squad'"),
        (["change x shaken on"], "no trait"),
        (["set turn 4"], "from 1 to 3"),
        (["paint spotted a1"], "with a unit"),
    ],
)
def test_a_bad_decree_says_why(skirmish, orders, message):
    with pytest.raises(pw.IllegalAction, match=message):
        decreed(skirmish("a m b2", "x j b4"), *orders)


def test_the_umpire_can_step_in_while_real_dice_are_awaited():
    game = decreed(pw.new_game("heroes", dice="manual"), "change a shaken on")
    play(game, "roll 6", "roll 1")
    assert "A tries to rally" in game.prompt.text
    assert "rally" not in decreed(game, "remove a").prompt.text


def test_giving_away_the_initiative_leaves_the_impulse_where_it_is(skirmish, tmp_path):
    game = decreed(skirmish("a m b2", "x j b4"), "set initiative japan", "move a c2")
    game.save_scenario(tmp_path / "mine.toml")
    again = pw.new_game("heroes", scenario=tmp_path / "mine.toml")
    assert (game.to_act, again.to_act, where(again, "a")) == ("usa", "usa", "C2")


def test_changing_the_attacker_leaves_objectives_in_the_same_hands():
    state = decreed(pw.new_game("heroes", seed=1), "paint objective_japan a1", "set attacker japan").position.state
    assert (state.holder(hex_named("a1")), state.mission.needed) == ("japan", 3)


@pytest.mark.parametrize(
    ("head", "message"),
    [
        ('phase = "raly"', "Did you mean 'rally'"),
        ("turn = 7", "only 6 turns"),
        ('taken = ["A1"]', "not an objective"),
        ('marks = { smoke = ["Z9"] }', "Z9 is off the map"),
        ('marks = { dropped = [{ weapon = "bazoka", at = "A1" }] }', "Did you mean 'bazooka'"),
        ('phase = "Rally"\nin_operations = true', "not both"),
    ],
)
def test_a_bad_mid_game_key_names_its_cause(tmp_path, head, message):
    (path := tmp_path / "mine.toml").write_text(f"{head}\n{PATROL}")
    with pytest.raises(pw.FileError, match=message):
        pw.new_game("heroes", scenario=path)


def test_a_scenarios_house_values_change_the_odds(skirmish):
    plain = skirmish("a m b2", "x j b4").odds("fire a at b4")["unharmed"]
    game = skirmish("a m b2", "x j b4", layout="[house.counter.marine_squad]\nfirepower = 6")
    assert game.odds("fire a at b4")["unharmed"] < plain
    assert "house value" in game.log[0].text
