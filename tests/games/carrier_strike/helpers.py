from msgspec.structs import replace

import pacific_widgets as pw
from pacific_widgets.engine.position import Position
from pacific_widgets.games.carrier_strike.rules.figures import Kind
from pacific_widgets.games.carrier_strike.rules.turn import Flak, Fly, Judge, StartTurn
from pacific_widgets.games.carrier_strike.state import Plane

KINDS = {kind[0]: kind for kind in Kind}


def plane(name, x, y, heading, **more):
    kind = KINDS[name[0]]
    return Plane(name, kind, more.pop("formation", kind + "s"), (x, y), heading, loaded=name[0] not in "wz", **more)


def aloft(*planes, attacker="usa", **options):
    """A game with real dice in which the first plane's side is about to fly, with the flak to follow."""
    game = pw.new_game("carrier_strike", dice="manual", seed=1, **{"free_escorts": True} | options)
    phase = "attackers" if planes[0].side == attacker else "CAP"
    state = replace(game.position.state, planes=planes, attacker=attacker, strike=1, turn=1, phase=phase)
    stack = (Fly(planes[0].side), Flak(), StartTurn(), Judge())
    game.history.positions[0] = Position(state, stack, manual=True)
    game._announce()
    return game


def now(game, name):
    return game.position.state.plane(name)


def play(game, *orders):
    """A number is a die."""
    for order in orders:
        game.act(order if isinstance(order, str) else f"roll {order}")
    return game
