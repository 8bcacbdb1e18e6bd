import pytest

import pacific_widgets as pw
from pacific_widgets import games

from ...helpers import outcomes
from .test_rules import play

RAID = games.definition("truk_raid").scenarios["raid"].read_text()


def umpired(*decrees, **settings):
    game = pw.new_game("truk_raid", seed=1, **settings)
    for decree in decrees:
        game.act(f"umpire {decree}")
    return game


def reopened(game, tmp_path, **settings):
    game.save_scenario(tmp_path / "mine.toml")
    return pw.new_game("truk_raid", scenario=tmp_path / "mine.toml", **settings)


def test_a_strike_is_set_up_saved_and_played_out(tmp_path):
    planes = ("add allies_bomber 63 20", "change dock-strike fighters 1", "change dock-strike hits 3")
    game = umpired("pause", "phase anti_aircraft", "set turn 4", *planes, "change dock markers 2")
    again = reopened(game, tmp_path, dice="manual")
    again.act("roll " + "9 " * again.prompt.dice.count)
    play(again, "roll 71", "roll 75", "roll 3 9 9")
    assert outcomes(again, "reaction") == ["0 of 1 at 70%", "1 of 1 at 75%"]
    assert (again.position.state.unit("dock").markers, again.position.state.turn) == (5, 4)


def test_moves_and_shots_already_made_are_saved(tmp_path):
    game = umpired("phase movement", "change ca moved on")
    with pytest.raises(pw.IllegalAction, match="has moved"):
        reopened(game, tmp_path).act("move ca 20 20")
    game = umpired("move ca 50 20", "phase surface_fire", "change ca primary_fired on")
    with pytest.raises(pw.IllegalAction, match="has fired"):
        reopened(game, tmp_path).act("fire ca jbb primary")


def test_ships_placed_close_together_stay_so(tmp_path):
    game = umpired("pause", "phase launch", "add allies_destroyer 15 21")
    assert reopened(game, tmp_path).position.state.unit("dd4").at == (15, 21)


def test_an_island_blocks_ships_until_it_is_sunk():
    game = umpired("phase movement", "paint island 20 20")
    with pytest.raises(pw.IllegalAction, match="aground"):
        game.act("move ca 25 20")
    play(game, "umpire paint sea 21 20", "move ca 25 20")
    assert game.position.state.unit("ca").at == (25, 20)


@pytest.mark.parametrize("decree", ["remove jbb", "change jbb crossed 12"])
def test_planes_go_with_their_target(decree):
    game = umpired("add allies_fighter 50 20", "add japan_fighter 53 20", decree)
    assert game.position.state.flights == ()


def test_the_computer_finishes_the_turn_with_no_enemy_left():
    game = umpired(*(f"remove {ship}" for ship in ("cv1", "cv2", "bb1", "bb2", "ca", "dd1", "dd2", "dd3")))
    game.act("done")
    while game.to_act:
        game.act(game.suggest())
    assert game.result.winner == "japan"


@pytest.mark.parametrize(
    ("decrees", "cause"),
    [
        (["remove dock"], "is the objective"),
        (["move ca 60 5"], "on land"),
        (["move ca 90 5"], "off the table"),
        (["move ca 9"], "two numbers"),
        (["paint island 15 20"], "put CA on land"),
        (["paint sea 30 20"], "no island"),
        (["add allies_bomber 35 5"], "within 5 inches"),
        (["add allies_bomber 63 20", "move dock-strike 30 20"], "within 5 inches"),
        (["add japan_fighter 66 20", "move dock-guard 65 20"], "Guards stay"),
        (["phase movement", "add allies_bomber 63 20"], "from assignment to bombing"),
        (["add japan_airfield 30 5", "add japan_airfield 30 15"], "at most 12 planes"),
        (["change ca crossed 11"], "from 0 to 10"),
    ],
)
def test_refusals(decrees, cause):
    game = umpired(*decrees[:-1])
    with pytest.raises(pw.IllegalAction, match=cause):
        game.act(f"umpire {decrees[-1]}")


@pytest.mark.parametrize(
    ("phase", "flight", "cause"),
    [
        ("bombign", 'target = "dock"', "Did you mean 'bombing'"),
        ("Bombing", 'target = "dok"', r"Did you mean 'dock'\? \(at flights\[0\]\)"),
        ("launch", 'target = "dock"', "from assignment to bombing"),
        ("bombing", 'target = "DOCK", hits = [1]', "a number for each plane"),
        ("bombing", 'target = "dock", at = [5, 5]', "within 5 inches"),
        ("bombing", "bombers = 1", "no target"),
    ],
)
def test_bad_flights_in_a_file(tmp_path, phase, flight, cause):
    (tmp_path / "bad.toml").write_text(
        f'phase = "{phase}"\nflights = [{{side = "allies", fighters = 2, {flight}}}]\n{RAID}'
    )
    with pytest.raises(pw.FileError, match=cause):
        pw.new_game("truk_raid", scenario=tmp_path / "bad.toml")
