import pytest

from ...helpers import outcomes
from .helpers import end_turn, play, refused, unit, where

GUN = 'gun gun_47mm c1 facing = "se"'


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
