import pytest

import pacific_widgets as pw
from benchmarks.peers.carrier_strike import CASES, strike_hits

from ...helpers import assert_frequencies_match, assert_same_odds

AMERICANS = {"vals": 0, "kates": 0, "dauntlesses": 4, "avengers": 4}


@pytest.mark.parametrize(
    ("offense", "defense", "ways"), [(3, 1, (10, 14, 12)), (3, 2, (15, 15, 6)), (1, 1, (21, 9, 6))]
)
def test_air_attack(offense, defense, ways):
    odds = pw.resolver("carrier_strike.air_attack", offense=offense, defense=defense).odds()
    assert [36 * odds[harm] for harm in ("miss", "damaged", "destroyed")] == pytest.approx(ways)
    crippled = pw.resolver("carrier_strike.air_attack", offense=offense, defense=defense, damaged=True).odds()
    assert 36 * crippled["destroyed"] == pytest.approx(36 - ways[0])


@pytest.mark.parametrize(("offense", "ways"), [(1, (21, 9, 6)), (0, (26, 6, 4))])
def test_bomb_run(offense, ways):
    odds = pw.resolver("carrier_strike.bomb_run", offense=offense).odds()
    assert [36 * odds[hits] for hits in range(3)] == pytest.approx(ways)


@pytest.mark.parametrize(("planes", "sinks"), [(AMERICANS, 0.7354), ({}, 0.8902)])
def test_a_whole_strike_that_gets_through(planes, sinks):
    strike = pw.resolver("carrier_strike.strike", **planes, flak_rounds=0)
    assert strike.odds()["sunk"] == pytest.approx(sinks, abs=5e-5)


@pytest.mark.parametrize(("name", "inputs", "peer"), CASES)
def test_every_resolver_agrees_with_icepool(name, inputs, peer):
    assert_same_odds(pw.resolver(f"carrier_strike.{name}", **inputs).odds(), peer(**inputs))


def test_a_strike_through_flak_has_icepools_hits_and_the_frequencies_of_play():
    strike = pw.resolver("carrier_strike.strike", **AMERICANS, flak_rounds=2)
    assert_same_odds(strike.odds().details["hits"], strike_hits(**AMERICANS, flak_rounds=2))
    assert_frequencies_match(strike.odds(), [strike.resolve(seed=seed).outcome for seed in range(300)])


def test_the_example_sinks_the_carrier_and_hands_over():
    lesson = pw.example("carrier_strike_bomb_run")
    assert lesson.game.position.state.hits == {"usa": 3, "japan": 0}
    lesson.step = len(lesson.steps) - 1
    assert lesson.take_over("japan", seed=1).prompt.text.startswith("USA: set up your CAP")
