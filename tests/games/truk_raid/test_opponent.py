from math import dist

import pytest

import pacific_widgets as pw

from ...helpers import play_until


@pytest.mark.parametrize(("side", "other"), [("allies", "japan"), ("japan", "allies")])
def test_the_computer_beats_random_play(side, other):
    found = pw.simulate("truk_raid", 30, seed=1, players={side: "computer", other: "random"}, workers=1)
    assert found.interval(side)[0] > 0.5


def test_the_computer_varies_its_air_orders():
    orders = set()
    for seed in range(6):
        game = pw.new_game("truk_raid", seed=seed)
        while game.to_act:
            order = game.suggest()
            orders.add((game.to_act, order.verb))
            game.act(order)
    assert {("japan", "attack"), ("japan", "guard"), ("allies", "attack")} <= orders


@pytest.mark.parametrize("spacing", [6, 8, 10, 12])
def test_a_spaced_fleet_leads_with_its_heavy_ships_and_does_not_wall_them_in(spacing):
    game = pw.new_game("truk_raid", seed=1, min_spacing=spacing)
    start = game.position.state
    heavy, carriers = ("bb1", "bb2", "ca"), ("cv1", "cv2")
    assert min(start.unit(ship).at[0] for ship in heavy) > max(start.unit(ship).at[0] for ship in carriers)
    state = play_until(game, "Turn 6 of").position.state
    assert all(dist(state.unit(ship).at, state.objective.at) < 20 for ship in heavy)


def test_a_low_toss_is_lucky_at_launch():
    game = pw.new_game("truk_raid", dice=[1, 1, 1, 100, 100, 100])
    found = game.post_mortem()
    assert found.luck("allies") > 1 and found.luck("japan") < -1
