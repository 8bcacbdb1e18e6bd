"""Against icepool."""

import icepool
import pytest
from icepool import d6

import pacific_widgets as pw
from pacific_widgets.games.heroes.rules.damage_checks import FATES

from ...helpers import assert_same_odds


def test_direct_fire():
    resolver = pw.resolver("heroes.direct_fire", firepower=2, modifier=2, terrain=1)
    assert_same_odds(resolver.odds(), (d6 + 4 - d6 - 1).map(lambda margin: max(0, margin)))
    assert pw.resolver("heroes.direct_fire", firepower=2, modifier=2).resolve(dice=[3, 5]).outcome == 2


@pytest.mark.parametrize(("attacker", "defender", "needs"), [(4, 1, 4), (1, 4, 11), (2, 2, 8), (5, 2, 6), (5, 3, 7)])
def test_melee(attacker, defender, needs):
    odds = pw.resolver("heroes.melee", attacker=attacker, defender=defender, leadership=1).odds()
    assert odds["eliminated"] == pytest.approx(float((2 @ d6 + 1 >= needs).probability(True)))


def test_fire_through_a_leader_and_his_squad():
    def result(attack, defence, leader, squad):
        if (number := attack + 4 - defence) <= 0:
            return "unharmed"
        total = squad + number - 2 * (leader + number <= 6)
        return FATES[(total > 6) + (total >= 12) + (total >= 18)]

    odds = pw.resolver("heroes.fire_result", firepower=4, leader="stryker").odds()
    assert_same_odds(odds, icepool.map(result, d6, d6, d6, d6))


def test_a_gun_against_a_tank():
    def result(roll, shell, plate, nerve):
        if roll > 7:
            return "miss"
        shortfall = plate + (5 if roll in (4, 6) else 3) - shell - 3
        return (
            "destroyed"
            if shortfall < 0
            else ("unharmed", "shaken", "abandoned")[(nerve - shortfall > 6) + (not shortfall)]
        )

    assert_same_odds(
        pw.resolver("heroes.ordnance", hull=3, turret=5).odds(), icepool.map(result, 2 @ d6, d6, d6, 2 @ d6)
    )


@pytest.mark.parametrize(("target", "rolls_again"), [("marine_squad", True), ("stryker", False)])
def test_the_fire_resolver_rolls_for_a_hero_on_a_squads_one(target, rolls_again):
    result = pw.resolver("heroes.fire_result", target=target).resolve(dice=[5, 2, 1, 4][: 3 + rolls_again])
    assert ("one steps up" in str(result)) == rolls_again
