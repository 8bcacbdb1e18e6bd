"""The defender chooses his opportunity fire knowing only the hexes that have been entered."""

import pytest

import pacific_widgets as pw
from pacific_widgets.games.heroes.ai.hints import STRATEGY

from .helpers import play

UNITS = "stryker stryker c1", "a m c1", 'x j c6 weapons = ["type_96"]', "y j f4"
ROUTES = "c2", "c2 b2 a2", "c2 c3 c4 c5 c6"


def game_with(skirmish, route, **options):
    game = skirmish(*UNITS, terrain={"b2": "b"}, extra='objectives = ["c6"]', dice=None, seed=3, **options)
    return play(game, f"move c1 to {route}")


def all_that_japan_has(game):
    seat = game.seat("japan")
    orders = seat.legal_actions()
    return {
        "view": seat.view.to_dict(),
        "replay": list(seat.replay()),
        "scene": repr(seat.scene()),
        "revision": seat.revision,
        "odds": [(order, repr(seat.odds(order))) for order in orders],
        "hints": list(map(str, seat.hints(search=pw.Search(trials=4)))),
        "computer": game.suggest(),
    }


def test_routes_that_part_later_look_alike(skirmish):
    first, *others = (all_that_japan_has(game_with(skirmish, route)) for route in ROUTES)
    assert "opportunity fire" in first["view"]["prompt"]["text"]
    assert others == [first, first]


def test_hints_try_both_firing_and_holding(skirmish):
    hints = game_with(skirmish, ROUTES[1]).seat("japan").hints(search=pw.Search(trials=4))
    assert {"hold", "fire x at c2"} <= {hint.order for hint in hints}


def test_a_search_cannot_tell_a_move_by_steps_from_a_whole_one(skirmish):
    whole = game_with(skirmish, "c2 c3 c4").position
    stepped = play(skirmish(*UNITS, dice=None), "move c1", "to c2").position
    assert whole.stack != stepped.stack
    assert STRATEGY.known_frames(whole.state, whole.stack) == STRATEGY.known_frames(stepped.state, stepped.stack)


def test_the_strong_computer_answers_them_alike(skirmish):
    games = [game_with(skirmish, route, opponent="japan", level="strong") for route in ROUTES]
    assert len({game.history.records[1].orders[1] for game in games}) == 1


def test_a_shared_screen_does_not_name_the_destination_and_needs_no_curtain(skirmish):
    game = play(skirmish(*UNITS, dice=[1, 6]), "move c1 to c2 c3 c4", "fire x at c2")
    assert "on" in game.legal_actions()
    assert "C4" not in repr(game) + repr(game.umpire.scene().buttons)
    assert not game.history.setup.has_secrets


@pytest.mark.parametrize(
    ("answers", "told"),
    [
        (["fire x at c2"], ["C1, C2 (1 of 4 MP)."]),
        (["hold", "hold move"], ["C1, C2 (1 of 4 MP).", "C2, C3 (2 of 4 MP).", "C3, C4, C5 (4 of 4 MP)."]),
    ],
)
def test_the_log_tells_only_the_hexes_entered(skirmish, answers, told):
    game = play(skirmish("a m c1", UNITS[2], dice=[6, 1, 6]), "move a to c2 c3 c4 c5", *answers)
    assert [event.text.removeprefix("Move by A: ") for event in game.log if event.text.startswith("Move")] == told
