import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import pacific_widgets as pw
from benchmarks.peers import truk_raid as peer

from ...helpers import assert_same_odds


@pytest.mark.parametrize("percentage_dice", [False, True])
def test_hit_dice(percentage_dice):
    one, five = (pw.resolver("truk_raid.hits", count=n, percentage_dice=percentage_dice).odds() for n in (1, 5))
    assert one.mean == pytest.approx(0.6)
    assert (five[0], five[6]) == pytest.approx((0.16807, 1443 / 20000))


@pytest.mark.parametrize(("points", "chances"), [(10, [0.4, 0.3, 0.3]), (20, [0, 0.4, 0.6])])
def test_six_markers(points, chances):
    odds = pw.resolver("truk_raid.damage", markers=6, points_per_marker=points).odds()
    assert [odds[columns] for columns in (1, 2, 3)] == pytest.approx(chances)


@pytest.mark.parametrize(("name", "inputs", "in_icepool"), peer.CASES[:-1], ids=[case[0] for case in peer.CASES[:-1]])
def test_every_resolver_agrees_with_icepool(name, inputs, in_icepool):
    assert_same_odds(pw.resolver(f"truk_raid.{name}", **inputs).odds(), in_icepool(**inputs))


@settings(max_examples=25)
@given(st.integers(0, 4), st.integers(0, 2), st.integers(0, 4), st.integers(0, 9), st.sampled_from([10, 20]))
def test_a_whole_strike_agrees_with_icepool(fighters, bombers, guards, aa_dice, points):
    inputs = {
        "fighters": fighters,
        "bombers": bombers,
        "guards": guards,
        "aa_dice": aa_dice,
        "points_per_marker": points,
    }
    assert_same_odds(pw.resolver("truk_raid.strike", **inputs).odds(), peer.strike(**inputs))
