from collections import Counter, defaultdict
from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import pacific_widgets as pw
from pacific_widgets.engine.enumeration import outcomes
from pacific_widgets.games.fog_of_war.resolvers import PROCEDURES
from pacific_widgets.games.fog_of_war.rules.combat_dice import deadlocked
from pacific_widgets.games.fog_of_war.rules.combat_endings import land_endings, sea_endings
from pacific_widgets.games.fog_of_war.rules.combat_resolver import one_round
from pacific_widgets.games.fog_of_war.rules.figures import FIGURES
from pacific_widgets.games.fog_of_war.rules.hits import Hits, absorb, force_of
from pacific_widgets.model.computer import handed_over

from ...helpers import assert_frequencies_match
from ...helpers import outcomes as logged

USUAL = FIGURES.corrected("")
HOUSE = FIGURES.corrected("""
[unit]
infantry = { attack = 0, defence = 0, cost = 20 }
artillery = { attack = 0 }
tactical_bomber = { attack = 6 }
transport = { defence = 1 }
submarine = { attack = 0 }
battleship = { hits = 1 }
""")
BIG = (
    "20 infantry, 8 artillery, 4 tanks, 4 fighters, 3 tactical bombers, 1 strategic bomber",
    "28 infantry, 4 artillery, 3 tanks, 5 fighters",
)


def battle(attacker, defender, **more):
    return pw.resolver("fog_of_war.battle", attacker=attacker, defender=defender, **more)


@pytest.mark.parametrize(
    ("attacker", "defender", "expected"),
    [
        ({"infantry": 1}, {"infantry": 1}, (0.25, 0.625, 0.125)),
        ({"infantry": 3, "artillery": 2}, {"infantry": 4}, (0.7260, 0.2490, 0.0250)),
        ({"destroyer": 1}, {"fighter": 1}, (1 / 7, 4 / 7, 2 / 7)),
        ({"submarine": 3}, {"battleship": 1}, (0.8048, 0.1952, 0)),
        (*BIG, (0.4165, 0.5736, 0.0099)),
    ],
)
def test_published_odds(attacker, defender, expected):
    odds = battle(attacker, defender).odds()
    assert [odds[outcome] for outcome in ("attacker", "defender", "both_destroyed")] == pytest.approx(
        expected, abs=6e-5
    )


@cache
def enumerated(tables, attacker, defender):
    if not (attacker and defender) or deadlocked(tables, attacker, defender):
        return {(attacker, defender): 1.0}
    chances, endings = outcomes(one_round, tables, attacker, defender), defaultdict(float)
    again = chances.pop((attacker, defender), 0)
    for state, chance in chances.items():
        for ending, share in enumerated(tables, *state).items():
            endings[ending] += chance * share / (1 - again)
    return endings


def forces(*kinds):
    return st.lists(st.sampled_from(kinds), min_size=1, max_size=3)


AT_SEA = forces("submarine", "destroyer", "carrier", "battleship", "transport", "fighter", "tactical_bomber")
ASHORE = forces("infantry", "artillery", "mechanized_infantry", "tank", "fighter", "tactical_bomber")


@pytest.mark.parametrize("tables", [USUAL, HOUSE], ids=["usual", "house"])
@settings(max_examples=120)
@given(case=st.tuples(AT_SEA, AT_SEA, st.just(sea_endings)) | st.tuples(ASHORE, ASHORE, st.just(land_endings)))
def test_the_fast_odds_equal_the_enumeration_of_the_rule(tables, case):
    *sides, solve = case
    attacker, defender = (force_of(tables, Counter(units), units) for units in sides)
    fast, slow = solve(tables, attacker, defender), enumerated(tables, attacker, defender)
    assert all(fast.get(ending, 0) == pytest.approx(slow.get(ending, 0), abs=1e-9) for ending in {*fast, *slow})


def test_as_many_hits_as_possible_are_taken():
    assert absorb(force_of(USUAL, {"battleship": 1, "submarine": 2}), Hits(1, 2, 0))[0] == ("submarine",)


def test_a_landing_with_a_sea_battle_flak_and_bombardment_matches_its_rolls():
    for scrambled in ({}, {"fighter": 1}):
        resolver = battle("3 infantry, tank, fighter, 2 transports, cruiser", "2 infantry, aaa", scrambled=scrambled)
        assert_frequencies_match(resolver.odds(), [resolver.resolve(seed=seed).outcome for seed in range(1500)])


def test_survivors_and_losses():
    details = battle("infantry", "infantry").odds().details
    assert (details["attacker_loss"], details["defender_loss"]) == pytest.approx((0.75 * 3, 0.375 * 3))
    assert details["defender_survivors"] == pytest.approx({"infantry": 0.625})
    assert (
        battle("infantry, tank", "tank", attacker_order=["tank"]).odds()["attacker"]
        < battle("infantry, tank", "tank").odds()["attacker"]
    )


def test_battles_in_play_match_their_odds(war):
    game = war(
        japan={"sz16": "2 submarines, cruiser", "iwo_jima": "fighter"}, usa={"sz21": "submarine, carrier, fighter"}
    )
    game.act("move all from sz16 to sz21")
    odds = game.odds("move fighter from iwo_jima to sz21")
    game.act("move fighter from iwo_jima to sz21")
    results, history = [], game.history
    for seed in range(300):
        again = pw.Game(handed_over(history, history.setup.reseeded(None, seed)))
        again.act("done")
        while again.position.state.battle:
            again.act(again.legal_actions()[0])
        results.append(logged(again, "combat")[-1])
    assert_frequencies_match(odds, results)


@pytest.mark.parametrize(
    ("attacker", "cause"),
    [
        ({"infantree": 1}, "'infantry'"),
        (7, "Give a force"),
        ({"air_base": 1}, "facility"),
        ("201 infantry", "at most 200"),
    ],
)
def test_a_bad_force_is_refused(attacker, cause):
    with pytest.raises(pw.Error, match=cause):
        battle(attacker, "infantry")


@pytest.mark.parametrize("edition", ["first_edition", "second_edition"])
@pytest.mark.parametrize("house", ["", "interception.first_edition.interceptors = 0"])
def test_the_quick_odds_of_interception_are_those_of_the_whole_rule(edition, house):
    procedure = next(each for each in PROCEDURES if each.name == "interception")
    inputs = {"escorts": 2, "bombers": 1, "interceptors": 5, "edition": edition, "corrections": house}
    assert dict(procedure.odds(**inputs)) == pytest.approx(outcomes(lambda dice: procedure.rule(dice, **inputs)))
