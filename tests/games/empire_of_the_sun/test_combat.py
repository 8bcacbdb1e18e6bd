"""Air, naval and ground combat."""

import pytest

import pacific_widgets as pw

from .helpers import play, unit


@pytest.mark.parametrize(
    ("name", "inputs", "hits"),
    [
        ("air_naval", {"strength": 21}, [6, 6, 6, 11, 11, 11, 21, 21, 21, 21]),
        ("air_naval", {"strength": 8, "modifier": -9}, [2] * 9 + [8]),
        ("ground", {"strength": 9, "modifier": 1}, [5, 5, 9, 9, 9, 9, 14, 14, 18, 18]),
        ("intelligence", {"value": 8, "reconnaissance": True}, ["intercept"] * 9 + ["surprise"]),
    ],
)
def test_the_tables(name, inputs, hits):
    resolver = pw.resolver(f"empire_of_the_sun.{name}", **inputs)
    assert [resolver.resolve([face]).outcome for face in range(10)] == hits


def test_nothing_is_sunk_while_a_ship_is_at_full_strength_unless_the_hit_is_critical(theatre):
    for die, offered in ((8, {"hit kongo"}), (9, {"hit kongo", "hit jintsu"})):
        game = theatre("south_pacific:4828 washington:4828 kongo:4423 jintsu:4423r", allies=(1, 2), chitose=False)
        play(game, "ops 1", "move washington to 4423", "done", 9, die)
        placed = {f"hit {name}" for name in ("kongo",) if unit(game, name).reduced}
        assert placed | {order for order in game.legal_actions() if order.verb == "hit"} == offered


@pytest.mark.parametrize("die", [8, 9])
def test_japan_shifts_a_step_between_carriers_unless_the_hit_is_critical(theatre, die):
    game = theatre("south_pacific:4828 washington:4828 akagi:4423 hiryu:4423", allies=(1, 2), chitose=False)
    play(game, "ops 1", "move washington to 4423", "done", 9, die, "hit akagi")
    assert ("shift akagi to hiryu" in game.legal_actions()) == (die == 8)
    if die == 8:
        play(game, "shift akagi to hiryu")
        assert (unit(game, "akagi").reduced, unit(game, "hiryu").reduced) == (False, True)
