import pytest

from ...helpers import outcomes
from .helpers import added, end_turn, markers, play, refused, unit, where

GUN = 'gun gun_47mm c1 facing = "se"'
ARTILLERY = 'artillery = [{ side = "usa", firepower = 5 }]'


@pytest.mark.parametrize(("facing", "armour"), [("ne", 4), ("e", 3), ("sw", 2)])
def test_facing_decides_the_plate(skirmish, facing, armour):
    game = skirmish(GUN, f'tank sherman c4 facing = "{facing}"', first="japan", dice=[2, 3, 1, 6, 1, 1])
    game.act("fire gun at tank")
    assert added(game, "penetration") == [armour]


def test_a_turret_turns_to_bear_and_then_shows_its_own_front(skirmish):
    game = skirmish(GUN, 'tank sherman c4 facing = "sw"', dice=[6, 6, 2, 2, 1, 6, 1, 1])
    game.act("fire tank at c1")
    assert added(game, "ordnance") == [-1, 1]
    game.act("fire gun at tank")
    assert (outcomes(game, "ordnance")[-1], added(game, "penetration")) == ("turret", [4])


def test_acquisition_builds_up_and_is_lost_when_the_target_moves(skirmish):
    game = skirmish(
        GUN, "tank sherman c4", first="japan", dice=[6, 6, 6, 1] * 3, corrections="to_hit = { miss_acquires = true }"
    )
    for expected in ([], [-1]):
        game.act("fire gun at tank")
        assert added(game, "ordnance") == expected
        end_turn(game)
    assert unit(game, "gun").acquiring.shots == 2
    play(game, "pass", "move tank to c5", "fire gun at tank")
    assert added(game, "ordnance") == [1]


@pytest.mark.parametrize(
    ("faces", "shaken", "crew"),
    [
        ([1, 1, 3, 4], False, False),
        ([1, 1, 4, 4], True, False),
        ([2, 1, 3, 3], True, False),
        ([2, 1, 3, 4], None, True),
        ([3, 1, 2], None, True),
        ([3, 1, 5], None, False),
    ],
)
def test_bounces_ties_and_kills(skirmish, faces, shaken, crew):
    game = skirmish(GUN, 'tank sherman c4 facing = "ne"', "a m h8", first="japan", dice=[2, 3, *faces])
    tank = unit(play(game, "fire gun at tank"), "tank")
    assert (tank and tank.shaken, bool(unit(game, "crew1")), len(game.position.state.wrecks)) == (
        shaken,
        crew,
        not tank,
    )


def test_high_explosive_counts_cover_once(skirmish):
    game = skirmish('tank sherman c1 facing = "se"', "x j c4", dice=[3, 3, 1, 6], layout='bunkers = ["c4"]')
    game.act("fire tank at c4")
    assert (added(game, "ordnance"), added(game, "direct_fire"), added(game, "defence")) == ([2, -1], [4], [])


def test_a_bazooka_fires_at_a_tank_that_rifles_cannot_harm(skirmish):
    game = skirmish('a m c1 weapons = ["bazooka"]', "b m c1", "tank type_97 c3 buttoned = true", dice=[3, 3, 6, 1, 1])
    refused(game, "fire b at c3", "hatches")
    assert play(game, "fire a at tank").result.winner == "usa"


def test_a_failed_close_assault_leaves_the_squad_outside_and_infantry_guards_a_tank(skirmish):
    game = skirmish("x j c1", "tank sherman c3", first="japan", dice=[2, 2, 1, 6])
    play(game, "move x", "to c2", "hold", "close_assault x at tank")
    assert (where(game, "x"), markers(game, "x"), where(game, "tank")) == ("C2", ["Moved"], "C3")
    refused(
        skirmish("x j c1", "tank sherman c2", "a m c2", first="japan"), "close_assault x at tank", "assault_details"
    )


def test_tanks_keep_out_of_jungle_and_enemy_hexes_and_may_pay_to_turn(skirmish):
    game = skirmish("tank sherman c2", "x j c3", terrain={"c1": "f"})
    refused(game, "move tank to c1", "moving")
    refused(game, "move tank to c3", "facing")
    game = skirmish("tank sherman c2", "x j h8", corrections="movement = { turning = 1 }")
    assert "(3 of 10 MP)" in play(game, "move tank to b2").log[-1].text


def test_a_barrage_lasts_and_strikes_whoever_walks_in(skirmish):
    game = skirmish("leckie leckie c1", "x j c8", dice=[1, 4, 6, 1, 2], extra=ARTILLERY)
    game.act("artillery leckie at c6")
    refused(game, "barrage c4", "drift")
    play(game, "barrage c6", "move x to c7")
    assert unit(game, "x").kind == "remnant"
    refused(game, "artillery leckie at c6", "impulses")


def test_a_round_that_drifts_out_of_sight_is_not_used_up(skirmish):
    game = skirmish("leckie leckie c1", "x j h8", dice=[6, 4], extra=ARTILLERY, terrain={"c5": "f"})
    state = play(game, "artillery leckie at c4").position.state
    assert (state.barrages, len(state.artillery), markers(game, "leckie")) == ((), 1, ["Ops Complete"])


def test_a_close_assault_into_a_barrage_is_shelled(skirmish):
    guns, dice = 'artillery = [{ side = "usa", firepower = 5 }]', [1, 1, 1, 1, 6, 1]
    game = skirmish("l leckie a6", "y j d4", "sh sherman d5 buttoned = true", extra=guns, dice=dice)
    play(game, "artillery l at d6", "barrage d6", "close_assault y at sh")
    assert "The barrage on D5" in game.prompt.text


def test_a_move_that_ends_beside_a_tank_offers_the_assault(skirmish):
    game = skirmish("y j d2", "sh sherman d5", first="japan", opportunity_fire="hold")
    assert "close_assault y at sh" in play(game, "move y to d4").legal_actions()


def test_a_bazooka_fires_at_infantry(skirmish):
    game = play(skirmish("a m d4 weapons = ['bazooka']", "y j d6", dice=[2, 3]), "rocket a at d6")
    assert "The shell" in game.prompt.text


@pytest.mark.parametrize(("faces", "shaken"), [([2, 1, 4], False), ([2, 1, 5], True), ([6, 1, 6], True)])
def test_a_gun_survives_a_check_of_less_than_twice_its_morale(skirmish, faces, shaken):
    game = play(skirmish("a m c4", GUN, dice=faces), "fire a at c1")
    assert unit(game, "gun").shaken == shaken


def test_a_gun_is_eliminated_at_twice_its_morale(skirmish):
    assert unit(play(skirmish("a m c2", GUN, dice=[6, 1, 5]), "fire a at c1"), "gun") is None


def test_a_shaken_gun_holds_its_fire_until_it_rallies_unaided(skirmish):
    game = skirmish(f"{GUN}, shaken = true", "a m c4", first="japan", dice=[6, 1, 3, 4])
    refused(game, "fire gun at c4", "casualties")
    end_turn(game)
    assert "fire gun at c4" in game.legal_actions()


def test_a_tank_spots_only_when_open_and_its_leader_helps(skirmish):
    tank, terrain = 'tank sherman c1 facing = "se", commander = "dredd"', {"c4": "k"}
    assert skirmish(tank, "x j c4", terrain=terrain).odds("spot tank at c4")["spotted"] == pytest.approx(3 / 6)
    refused(skirmish(f"{tank}, buttoned = true", "x j c4", terrain=terrain), "spot tank at c4", "harder_spotting")
