from .helpers import added, play, refused, unit

FAR = "far j h8"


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


def test_a_satchel_charge_is_used_once(skirmish):
    game = play(skirmish('a m a1 weapons = ["satchel"]', "x j a2", FAR, dice=[1, 6, 2]), "satchel a at a2")
    assert (added(game, "direct_fire"), unit(game, "a").weapons) == ([6], ())


def test_troops_with_no_firepower_may_still_shoot(skirmish):
    game = play(skirmish("r japanese_remnant d4", "a m d5", first="japan", dice=[1, 6]), "fire r at d5")
    assert added(game, "fire") == [0, 2]
