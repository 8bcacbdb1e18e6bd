from random import Random

import pytest
from msgspec.structs import replace

from pacific_widgets.engine.geometry import contains
from pacific_widgets.games.carrier_strike.display.map import camera_box
from pacific_widgets.games.carrier_strike.display.narrator import NARRATOR
from pacific_widgets.games.carrier_strike.display.swivel_ruler import reachable
from pacific_widgets.games.carrier_strike.rules.flight_path import path_of
from pacific_widgets.games.carrier_strike.rules.interception import does_duty, duty_of
from pacific_widgets.scene.narrator import Role, Summary

from .helpers import aloft, plane, play

FAR_OFF = plane("d4", 70, 35, 270, formation="rear")


def tokens(game):
    return {token.id: token for token in game.seat("usa").scene().tokens}


def test_planes_glide_along_their_straight_leg_and_then_turn():
    game = aloft(plane("w1", 50, 18, 270), plane("w2", 50, 21, 270), FAR_OFF)
    before = tokens(game)
    after = tokens(play(game, "fly wildcats 8 90"))
    routes = [NARRATOR.route(game.position.state, game.log, before[name], after[name]) for name in ("w1", "w2", "d4")]
    assert routes == [((42, 18),), ((42, 21),), ()]
    assert (after["w1"].at, after["w1"].heading) == ((42, 14), 0)
    assert NARRATOR.caption(game.log[-1]) == "American Wildcats W1, W2 fly 12 inches, turning 90° right after 8 inches."
    assert [name for name, token in after.items() if token.ready] == ["d4"]
    assert [name for name, token in after.items() if token.spent] == ["w1", "w2"]


def test_a_shot_comes_from_where_it_was_fired_and_leaves_a_wreck():
    game = aloft(plane("w1", 50, 18, 270), plane("z1", 43, 18, 270), FAR_OFF)
    before = game.position.state
    shot = play(game, "fly w1", "fire w1 z1", 6, 1).log[-1]
    x, y = NARRATOR.locate(game.position.state, shot.origin)
    assert 43 < x <= 47 and y == 18
    assert NARRATOR.role(shot, game.log[-2]) is Role.ATTACK
    assert NARRATOR.caption(shot) == "American Wildcat W1 fires at Zero Z1 from behind, and shoots it down."
    assert {"z1", "z1-wreck"} & set(tokens(game)) == {"z1-wreck"}
    assert NARRATOR.summary(before, game.position.state, game.log, "japan") == Summary(("Zero Z1 was shot down.",), ())


def test_a_bomb_run_through_the_flak_is_one_attack():
    game = aloft(plane("d1", 9, 18, 270), FAR_OFF, release_at_once=True)
    before = game.position.state
    flak, bomb = play(game, "fly d1", "release d1", 1, 6, 6, 1).log[-2:]
    assert (NARRATOR.role(flak, None), NARRATOR.role(bomb, flak)) == (Role.ATTACK, Role.SEQUEL)
    assert NARRATOR.caption(bomb) == "American Dauntless D1 bombs the Japanese carrier, and scores 2 hits."
    assert NARRATOR.summary(before, game.position.state, game.log, "usa").theirs == (
        "The Japanese carrier took 2 hits.",
    )
    assert [marker.value for marker in game.seat("usa").scene().tracks[1].markers] == [2, 0]


def test_a_second_click_does_not_fly_the_next_formation():
    game = aloft(plane("w1", 50, 18, 270), FAR_OFF)
    stage = game.seat("usa").stage
    assert play(game, "fly w1").seat("usa").stage not in (stage, "")


@pytest.mark.parametrize("quarry", [(43, 14), (40, 24), (20, 10), (56, 22)])
def test_an_escorts_yellow_area_is_where_it_may_end(quarry):
    game = aloft(plane("w1", 50, 18, 270), plane("z1", *quarry, 90), FAR_OFF, free_escorts=False)
    state, random, agreed = game.position.state, Random(1), []
    escort = state.plane("w1")
    outlines, figures = reachable(state, escort), escort.type
    assert 1 <= len(outlines) <= 2, "whole shapes, and not strips"
    for _ in range(200):
        leg, turn = random.uniform(figures.straight, escort.move), random.uniform(-1, 1) * figures.sharpest
        is_yellow = any(contains(outline, path_of(escort, leg, turn).end) for outline in outlines)
        agreed.append(is_yellow == does_duty(state, duty_of(state, escort), leg, turn))
    assert sum(agreed) >= 190


def test_a_bomb_that_misses_is_in_the_summary():
    game = aloft(plane("d1", 9, 18, 270, flak_turn=1), FAR_OFF)
    before = game.position.state
    play(game, "fly d1", "release d1", 1, 6)
    summary = NARRATOR.summary(before, game.position.state, game.log, "japan")
    assert summary == Summary(("The Japanese carrier was attacked, but not hit.",), ())


def test_the_game_ends_with_the_carrier_in_view():
    state = aloft(plane("w1", 60, 18, 270)).position.state
    left, _, right, _ = camera_box(replace(state, phase="over"))
    assert left < state.carrier_at[0] < right < 36


def test_a_name_keeps_off_the_plane_behind():
    leader, wingman = plane("w1", 50, 18, 0), plane("w2", 51.7, 19.6, 0)
    assert tokens(aloft(leader))["w1"].tags[0].at[0] > 0
    assert tokens(aloft(leader, wingman))["w1"].tags[0].at[0] < 0
