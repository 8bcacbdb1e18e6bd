import pytest

import pacific_widgets as pw
from pacific_widgets import games

from ...helpers import outcomes
from .helpers import now, play

BOMB_RUN = games.definition("carrier_strike").scenarios["bomb_run"].read_text()


def umpired(*decrees, **settings):
    game = pw.new_game("carrier_strike", scenario="bomb_run", seed=1, **settings)
    return play(game, *(f"umpire {decree}" for decree in decrees))


def reopened(game, tmp_path, **settings):
    game.save_scenario(tmp_path / "mine.toml")
    return pw.new_game("carrier_strike", scenario=tmp_path / "mine.toml", **settings)


def finished(game):
    while game.to_act:
        game.act(game.suggest())
    return game


def test_the_middle_of_a_strike_is_saved_and_played_on(tmp_path):
    game = umpired(
        *("phase usa_strike_attackers", "set turn 4", "change carrier hits 2", "remove w1", "change z1 shot_down on"),
        *(
            "move d1 6 12",
            "change d1 damaged on",
            "change d1 flak_turn 3",
            "change d2 flown on",
            "change a1 loaded off",
        ),
    )
    again = reopened(game, tmp_path, dice="manual")
    assert again.position.state == game.position.state
    with pytest.raises(pw.IllegalAction, match="has flown"):
        again.act("fly d2")
    assert outcomes(play(again, "fly d1", "release d1", 4, 3), "bomb") == [1, "sunk"]


def test_a_position_saved_before_an_attack_is_chosen_keeps_the_attack(tmp_path):
    decrees = "phase usa_strike_cap", "move z1 16 10", "move z2 16 13"
    game = play(umpired(*decrees), "fly first 6 5", "hold z1")
    again = reopened(game, tmp_path)
    assert again.legal_actions() == game.legal_actions()
    assert "hold z2" in again.legal_actions()
    assert "hold z1" not in again.legal_actions()
    assert play(game, "umpire phase usa_strike_cap").prompt.text.startswith("USA: fly")


@pytest.mark.parametrize(
    ("decrees", "strikes"),
    [(["set strike 2"], 1), (["phase japan_strike_cap"], 2), (["phase usa_strike_cap", "set strike 2"], 1)],
)
def test_the_game_ends_after_strike_two(decrees, strikes):
    assert len(outcomes(finished(umpired(*decrees)), "strike_ends")) == strikes


def test_a_new_plane_joins_a_formation_that_has_room_and_flies_in_both_strikes():
    game = umpired("phase usa_strike_cap", "move d1 18 2", "add dauntless 19 3", "move w1 18 20", "add wildcat 19 20")
    assert (now(game, "d3").formation, now(game, "w3").formation) == ("dauntlesses", "group1")
    assert now(play(game, "umpire phase japan_strike_cap"), "w3").side == "usa"


def test_damage_that_carries_over_is_saved_before_the_cap_comes_on(tmp_path):
    bombers = (f"remove {name}" for name in ("d1", "d2", "a1", "a2"))
    game = umpired(
        "phase usa_strike_cap", "change w1 damaged on", *bombers, "phase usa_strike_flak", losses_carry_over=True
    )
    assert now(play(reopened(game, tmp_path), "done"), "w1").damaged


@pytest.mark.parametrize(
    ("decrees", "cause"),
    [
        (["remove carrier"], "carrier stays"),
        (["move w1 40 5"], "off the table"),
        (["move w1 4"], "two numbers"),
        (["add val 5 5"], "only in the Japanese strike"),
        (["phase usa_strike_set_up", "add zero 5 5"], "CAP comes on"),
        (["pause", "phase first_roll", "add zero 5 5"], "No strike"),
        (["change w1 loaded on"], "no trait"),
        (["set turn 16"], "from 1 to 15"),
    ],
)
def test_refusals(decrees, cause):
    game = umpired("phase usa_strike_cap", *decrees[:-1])
    with pytest.raises(pw.IllegalAction, match=cause):
        game.act(f"umpire {decrees[-1]}")


def from_file(tmp_path, strike):
    (tmp_path / "mine.toml").write_text(f'{BOMB_RUN}\n[strike]\nattacker = "USA"\n{strike}')
    return pw.new_game("carrier_strike", scenario=tmp_path / "mine.toml")


def test_a_strike_with_no_planes_listed_starts_in_the_ready_made_plans(tmp_path):
    assert from_file(tmp_path, 'phase = "CAP"').prompt.text == "Japan: fly your CAP (3 planes to go)."


@pytest.mark.parametrize(
    ("plane", "cause"),
    [
        ('id = "w11"', r"Did you mean 'w1'\? \(at strike.planes\[0\]\)"),
        ('id = "W1"', "leaves out w2, d1"),
        ('id = "z1"', "not on the table in this phase"),
        ('id = "w1", loaded = true', "carries no load"),
        ('id = "w1", flown = true', "side that is moving"),
        ('id = "d1", altitude = "above"', "altitude is for a fighter"),
    ],
)
def test_bad_planes_in_a_file(tmp_path, plane, cause):
    with pytest.raises(pw.FileError, match=cause):
        from_file(tmp_path, f"planes = [{{{plane}, at = [30, 5], heading = 270}}]")
