"""Events say who did what to whom, and where."""

from random import Random

import pytest

import pacific_widgets as pw
from pacific_widgets.engine.playout import play_on

from .helpers import end_turn, play

ABOUT_NOBODY = {"initiative", "passing", "administration", "victory"}


def told(game):
    return [
        (e.actor, e.target, e.origin, e.destination) for e in game.log if e.rules and e.rules[0] not in ABOUT_NOBODY
    ]


@pytest.mark.parametrize("scenario", ["patrol", "ridge", "sherman_ambush"])
def test_every_result_names_real_pieces_and_places(scenario):
    game, random = pw.new_game("heroes", scenario=scenario, seed=4), Random(4)
    definition, start = game.definition, game.position
    places, latest = set(definition.places(start.state)), start.state

    def choose(known, decision):
        return decision.sample(known, random) if random.random() < 0.3 else definition.opponent(known, decision, random)

    def listen(events, state):
        nonlocal latest
        pieces = {piece.id for each in (latest, state) for piece in definition.pieces(each)}
        for event in events:
            named = f"{event.actor or ''} {event.target or ''}".split()
            assert named or event.destination or not event.rules or event.rules[0] in ABOUT_NOBODY, event
            assert set(named) <= pieces or "crew" in event.rules, event  # A crew rolls after its tank has gone.
            assert {event.origin, event.destination} <= places | {None}, event
        latest = state

    assert play_on(definition, start.state, start.stack, 4, choose, listen)[1] == ()


def test_a_move_names_only_the_hexes_entered_and_a_loss_names_the_firer(skirmish):
    game = skirmish("a m c1", "b m c1", 'x j c6 weapons = ["type_96"]', dice=[6, 1, 6, 6])
    play(game, "move a b to c2 c3 c4", "fire x at c2")
    move, fire, defence, *checks = told(game)[:5]
    assert move == ("a b", None, "c1", "c2")
    assert fire == defence == ("x", "a b", "c6", "c2")
    assert checks == [("x", "a", "c6", "c2"), ("x", "b", "c6", "c2")]
    assert not {"c3", "c4"} & {word for row in told(game) for word in row}


def test_a_failed_withdrawal_does_not_say_where_it_was_going(skirmish):
    game = play(skirmish("a m c1", "x j c1", dice=[6, 6]), "withdraw a to c2")
    assert told(game) == [("a", None, "c1", None)]


def test_an_arrival_has_no_origin(skirmish):
    game = skirmish("a m c1", "x j h8", "late m a5 arrives = 2", dice=[1, 2])
    end_turn(game)
    assert told(game) == [("late", None, None, "a5")]
