import pytest

from ...helpers import outcomes
from .helpers import added, end_turn, markers, play, refused, unit, where

FAR = "far j h8"
HIDDEN = {"h8": "f", "g7": "f", "g8": "f", "h7": "f"}


def test_terrain_costs_double_time_and_the_one_hex_that_is_always_allowed(skirmish):
    game = skirmish("a m a1", "stryker stryker a1", "b m c1", FAR, terrain=HIDDEN | {"a2": "b", "c2": "o", "d1": "w"})
    refused(game, "move a to a5", "moving")
    refused(game, "move b to d1", "moving", "deep water")
    refused(game, "crawl b to c2", "low_crawl")
    game.act("move a stryker to a2 a6")
    assert (where(game, "a"), markers(game, "a")) == ("A6", ["Moved"])
    slow = skirmish("gun gun_47mm a1", "a m h8", first="japan", terrain=HIDDEN | {"a2": "m"})
    assert where(play(slow, "move gun to a2"), "gun") == "A2"


def test_stacking(skirmish):
    game = skirmish("a m a1", "b m a2", "c m a2", "d m a2", FAR)
    refused(game, "move a to a2", "stacking", "3 squads")


def test_a_leader_activates_his_neighbours_and_is_spent_by_it(skirmish):
    game = skirmish("stryker stryker c3", "a m c3", "b m c4", "c m c6", FAR, terrain=HIDDEN)
    game.act("move a to c2")
    refused(game, "move c to c5", "leaders")
    game.act("move b to b4")
    assert (markers(game, "stryker"), game.to_act) == (["Ops Complete"], "japan")


def test_three_passes_end_a_turn_and_a_tie_keeps_the_initiative(skirmish):
    game = play(skirmish("a m a1", FAR, dice=[2, 2], terrain=HIDDEN), "pass", "pass")
    assert game.position.state.turn == 1
    game.act("pass")
    assert (game.position.state.turn, outcomes(game, "initiative")) == (2, ["usa"])


def test_opportunity_fire_interrupts_each_hex_and_stops_only_the_shaken(skirmish):
    game = skirmish("a m a1", "b m a1", "x j c4", "y j d4", dice=[4, 1, 2, 6])
    play(game, "move a b to a2 a3 a4", "hold")
    assert (game.to_act, where(game, "a")) == ("japan", "A3")
    game.act("fire x at a3")
    assert added(game, "direct_fire") == [1, 1]
    assert "opportunity" not in game.prompt.text  # One MP spent allows one attack, so Y is not asked.
    assert (unit(game, "a").shaken, unit(game, "b").shaken) == (True, True)
    game = play(skirmish("a m a1", "b m a1", "x j c4", dice=[3, 2, 2, 6]), "move a b to a2 a3", "fire x at a2", "on")
    assert (where(game, "a"), where(game, "b"), unit(game, "b").shaken) == ("A3", "A2", True)


def test_standing_orders_stop_the_asking(skirmish):
    units = "a m a1", "b m h1", "x j c4"
    assert where(play(skirmish(*units), "move a to a4", "hold move"), "a") == "A4"
    assert where(play(skirmish(*units), "move a to a4", "standing hold"), "a") == "A4"
    game = play(skirmish(*units, opportunity_fire="good_shots", terrain={"a2": "s"}), "move a to a2 a3")
    assert (game.to_act, where(game, "a")) == ("japan", "A3")
    game = play(skirmish(*units, opportunity_fire="at_will", dice=[1, 6]), "move a to b2 b3 b4")
    assert markers(game, "x") == ["Fired"]


def test_a_crawler_in_cover_cannot_be_shot_and_a_walker_can(skirmish):
    units, terrain = ("a m a1", "x j a5"), {"a2": "b"}
    assert "opportunity" not in play(skirmish(*units, terrain=terrain), "crawl a to a2").prompt.text
    assert "opportunity" in play(skirmish(*units, terrain=terrain), "move a to a2").prompt.text


def test_assault_move_halves_movement_and_costs_firepower(skirmish):
    game = skirmish("a m a1", "x j a8", dice=[1, 6], terrain={"a8": "."})
    refused(game, "assault a to a4", "moving")
    play(game, "assault a to a3", "fire a at a8")
    assert added(game, "direct_fire") == [2, -2]
    refused(skirmish("a m a1", FAR, first="japan"), "assault far to h7", "assault_move")


def test_a_fire_group_and_its_modifiers(skirmish):
    group = 'a m a1 weapons = ["m1919a6"]', "b m a1", "c m a1", "leckie leckie a1"
    game = skirmish(*group, "x j a4", dice=[1, 6, 2], terrain={"a2": "b"}, layout='bunkers = ["a4"]')
    game.act("fire a1 at a4")
    assert (added(game, "direct_fire"), added(game, "defence")) == ([2, 2, 2, 1, -1], [0, 2])


def test_a_machine_gun_fires_beyond_its_owner_and_a_hex_says_why_it_cannot_be_fired_on(skirmish):
    game = skirmish(
        'a m a1 weapons = ["m1919a6"]',
        "b m c1",
        "x j a8",
        "y j c4",
        "z j f1",
        "w j c8",
        dice=[1, 6],
        terrain={"c4": "j", "c6": "k"},
    )
    refused(game, "fire b at c4", "spotted")
    refused(game, "fire b at c8", "line_of_sight", "kunai grass in C6")
    refused(game, "fire b at a8", "direct_fire", "range of 8")
    assert added(play(game, "fire a at a8"), "direct_fire") == [2]


def test_one_spotting_attempt_an_impulse_and_a_failed_spotter_fires_weakly(skirmish):
    game = skirmish('a m a1 weapons = ["m1919a6"]', "b m b1", "x j a4", dice=[4, 1, 6], terrain={"a4": "j"})
    game.act("spot a at a4")
    refused(game, "spot b at a4", "spotting")
    play(game, "done", "move x to a5", "fire a at a5")
    assert added(game, "direct_fire") == [1, 1, -1, 1]


@pytest.mark.parametrize(
    ("counter", "faces", "kind", "shaken", "wounded"),
    [
        ("m", [1, 1, 3], "squad", False, False),
        ("m", [1, 1, 4], "squad", True, False),
        ("m", [6, 1, 4], "half_squad", True, False),
        ("j", [1, 1, 2], "half_squad", False, False),
        ("j", [6, 1, 2], "remnant", False, False),
        ("stryker", [6, 1, 4], "leader", True, True),
        ("hiro", [1, 1, 4], "leader", False, True),
        ("marine_hero", [1, 1, 4], "hero", False, True),
    ],
)
def test_both_damage_tables(skirmish, counter, faces, kind, shaken, wounded):
    japanese = counter in ("j", "hiro")
    game = skirmish(
        f"t {counter} a2", f"f {'m' if japanese else 'j'} a1", dice=faces, first="usa" if japanese else "japan"
    )
    target = unit(play(game, "fire f at a2"), "t")
    assert (target.kind, target.shaken, target.wounded) == (kind, shaken, wounded)


def test_a_one_may_make_a_hero_who_lets_troops_rally(skirmish):
    game = skirmish("a m a2", "x j a1", dice=[6, 1, 1, 2, 1, 2, 3, 3], first="japan")
    game.act("fire x at a2")
    assert (where(game, "hero1"), unit(game, "a").shaken) == ("A2", True)
    end_turn(game)
    assert outcomes(game, "rally") == ["rallies"]


def test_rally_needs_a_leader_who_rolls_first_and_cover_helps(skirmish):
    shaken = "a m a1 shaken = true", "leckie leckie a1 shaken = true", "b m c1 shaken = true"
    game = skirmish(*shaken, FAR, dice=[1, 2, 4, 5, 4, 5], terrain=HIDDEN | {"a1": "j"})
    end_turn(game)
    assert added(game, "rally") == [-2, -1]
    assert [unit(game, each).shaken for each in ("leckie", "a", "b")] == [False, False, True]


def test_a_shaken_unit_will_not_close_or_fire(skirmish):
    game = skirmish("a m a2 shaken = true", "x j a5")
    refused(game, "move a to a3", "moving", "will not close")
    refused(game, "fire a at a5", "casualties")


def test_smoke_blocks_sight_for_two_turns(skirmish):
    game = play(skirmish("a m a1", "x j a4", dice=[2, 6, 1, 6, 1]), "smoke a at a2", "done")
    refused(game, "fire x at a1", "line_of_sight", "smoke")
    end_turn(game)
    refused(game, "fire x at a1", "line_of_sight")
    end_turn(game)
    assert "fire x at a1" in game.legal_actions()


def test_melee_picks_locks_and_withdrawal(skirmish):
    game = skirmish("a m a1", "x j a2", "y j a2", "z japanese_remnant a2", dice=[4, 2, 2, 2, 1, 6, 2, 2])
    game.act("move a to a2")
    assert game.odds("strike x y z")["eliminated"] == pytest.approx(6 / 36)  # 2 to 3 rounds down to 1-2.
    game.act("strike x")
    assert (unit(game, "x"), unit(game, "a").shaken) == (None, False)
    end_turn(game)
    refused(game, "move a to a1", "locked")
    assert "melee a2" in game.legal_actions()
    play(game, "withdraw a to a1")
    assert where(game, "a") == "A1"


def test_shaken_units_alone_fall_without_a_roll_and_drop_their_weapons(skirmish):
    game = skirmish(
        'a m a1 shaken = true, weapons = ["m1919a6"]', "b m h8", "x j a2", first="japan", dice=[6, 1], terrain=HIDDEN
    )
    game.act("move x to a1")
    assert unit(game, "a") is None
    end_turn(game)
    assert unit(play(game, "take x m1919a6"), "x").weapons[0].name == "M1919A6"


def test_a_charge_gathers_neighbours_and_is_not_stopped_by_losses(skirmish):
    game = skirmish(
        "hiro hiro c1", "x j c1", "y j d2", "w j a1", "a m c4", first="japan", dice=[2, 1, 1, 3, 6, 5, 1, 2]
    )
    refused(game, "banzai hiro w to c4", "charge")
    play(game, "banzai hiro to c4", "fire a at c2", "strike x y")
    assert (unit(game, "x").kind, where(game, "x"), where(game, "y"), unit(game, "a")) == (
        "half_squad",
        "C4",
        "C4",
        None,
    )
    assert "Firepower 4 against 2" in next(e for e in game.log if "melee_round" in e.rules).working[0]


def test_a_satchel_charge_is_used_once(skirmish):
    game = play(skirmish('a m a1 weapons = ["satchel"]', "x j a2", FAR, dice=[1, 6, 2]), "satchel a at a2")
    assert (added(game, "direct_fire"), unit(game, "a").weapons) == ([6], ())


def test_objectives_decide_the_game_and_reinforcements_arrive(skirmish):
    def ending(*orders):
        game = skirmish(
            "a m a1", "b m b1 arrives = 2", FAR, dice=[1, 2] * 2, terrain=HIDDEN, extra='objectives = ["a2"]'
        )
        assert unit(game, "b") is None
        play(game, *orders)
        while game.to_act:
            game.act("pass")
        assert where(game, "b") == "B1"
        return game.result.winner

    assert (ending(), ending("move a to a2 a3")) == ("japan", "usa")


def test_each_stack_of_a_charge_draws_fire_from_its_target(skirmish):
    game = skirmish("hiro hiro d4", "x j d4", "y j d3", "a m d5", first="japan")
    game.act("banzai hiro to d5")
    assert "fire a at d4" in game.legal_actions()


def test_troops_with_no_firepower_may_still_shoot(skirmish):
    game = play(skirmish("r japanese_remnant d4", "a m d5", first="japan", dice=[1, 6]), "fire r at d5")
    assert added(game, "fire") == [0, 2]


@pytest.mark.parametrize("bunker", ["c3", "c4"])
def test_a_leaders_word_does_not_pass_a_bunkers_wall(skirmish, bunker):
    game = skirmish("stryker stryker c3", "a m c3", "c m c3", "b m c4", FAR, layout=f'bunkers = ["{bunker}"]')
    refused(play(game, "move a to c2"), "move b to c5", "leaders", "leaves out B")
