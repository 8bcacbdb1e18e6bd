import pytest

import pacific_widgets as pw
from pacific_widgets.games.heroes.rules.board import name_of


def unit(game, unit_id):
    return game.position.state.by_id.get(unit_id)


def where(game, unit_id):
    return name_of(unit(game, unit_id).at)


def markers(game, unit_id):
    return list(map(str, unit(game, unit_id).markers))


def play(game, *orders):
    for order in orders:
        game.act(order)
    return game


def refused(game, order, rule, words=""):
    with pytest.raises(pw.IllegalAction, match=words or None) as caught:
        game.act(order)
    assert caught.value.rule == rule


def added(game, rule):
    """What was added to the dice in the latest roll under a rule."""
    return [modifier.value for modifier in [e for e in game.log if rule in e.rules and e.dice][-1].modifiers[1:]]


def end_turn(game):
    turn = game.position.state.turn
    while game.to_act and game.position.state.turn == turn:
        game.act("pass")
