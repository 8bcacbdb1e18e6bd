import pytest

from pacific_widgets.engine.dice import D6, Reading
from pacific_widgets.engine.enumeration import odds_of
from pacific_widgets.engine.odds import percent

FACE = Reading(D6)


def best_of_three(dice):
    return max(dice.roll(FACE, 1, "") for _ in range(3))


def test_a_later_roll_may_depend_on_an_earlier_one():
    odds = odds_of(lambda dice: 6 + dice.roll(FACE, 1, "") if dice.roll(FACE, 1, "") == 6 else 0, "")
    assert odds[0] == pytest.approx(5 / 6)
    assert odds[12] == pytest.approx(1 / 36)


def test_odds_past_the_budget_are_sampled_and_say_so():
    exact, sampled = odds_of(best_of_three, ""), odds_of(best_of_three, "", budget=100)
    assert (exact.exact, sampled.exact) == (True, False)
    assert exact[6] == pytest.approx(91 / 216)
    assert sampled[6] == pytest.approx(91 / 216, abs=sampled.margin)
    assert "sampled" in repr(sampled)


def test_a_percentage_never_claims_a_false_certainty():
    assert [percent(chance) for chance in (0, 1e-6, 0.25, 0.99999, 1)] == ["0%", "<0.1%", "25%", ">99.9%", "100%"]
