"""The estimate of who is winning."""

import pytest

import pacific_widgets as pw
from pacific_widgets.games.heroes.ai.evaluation import chances


def test_a_scheduled_arrival_is_no_turning_point():
    game = pw.new_game("heroes", scenario="ridge", seed=1)
    while game.to_act:
        game.act(game.suggest())
    assert any("Stryker arrives" in event.text for event in game.log)
    assert not any("arrives" in point.text for point in game.post_mortem().turning_points)


@pytest.mark.parametrize(("due", "helps"), [(2, True), (4, False)])
def test_a_force_counts_if_it_is_due_before_the_end(skirmish, due, helps):
    units, flag = ("a m a1", "x j h8"), 'objectives = ["h8"]'
    alone, reinforced = skirmish(*units, extra=flag), skirmish(*units, f"b m g6 arrives = {due}", extra=flag)
    assert (chances(reinforced.position.state) < chances(alone.position.state)) == helps
