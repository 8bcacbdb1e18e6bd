import pytest

import pacific_widgets as pw
from pacific_widgets.games.fog_of_war.rules.units import described


def play(game, *orders):
    """A tuple is one roll."""
    for order in orders:
        game.act(order if isinstance(order, str) else f"roll {' '.join(map(str, order))}")
    return game


def refused(game, order, rule, words=""):
    with pytest.raises(pw.IllegalAction, match=words or None) as caught:
        game.act(order)
    assert caught.value.rule == rule


def at(game, place, power=None):
    return described(unit for unit in game.position.state.at(place) if power in (None, unit.power))


def owner(game, place):
    return game.position.state.owners[place]


def heard(game, side):
    return " ".join(event.text for event in game.seat(side).log)


def skip_to(game, words):
    for _ in range(40):
        if words in repr(game.umpire):
            return game
        game.act("done")
    raise AssertionError(f"{words!r} never came.")
