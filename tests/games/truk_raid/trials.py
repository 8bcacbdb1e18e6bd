"""Plays an order out many times, under the policy that its odds state."""

import pacific_widgets as pw
from pacific_widgets.engine.playout import play_on
from pacific_widgets.games.truk_raid import DEFINITION
from pacific_widgets.games.truk_raid.rules.assignment import Assign
from pacific_widgets.games.truk_raid.rules.hits import SpreadHits
from pacific_widgets.games.truk_raid.rules.movement import Move
from pacific_widgets.games.truk_raid.rules.surface_fire import Fire, bearing_on
from pacific_widgets.games.truk_raid.rules.turn import EndTurn

SETTINGS = {"spread_hits": "by_hand"}
PLAYED = {
    *("Assign attack", "Assign guard", "Assign approach", "Assign done", "SpreadHits hit", "SpreadHits evenly"),
    *("Move move", "Move done", "Fire fire"),
}
# All but the last have odds only where a plane or a gun can then reach.
WITHOUT_ODDS = {"Assign guard", "Assign done", "Move move", "Move done", "Fire done"}


def _answer(game, order, target, known, decision):
    """The side gives no other order this turn, and the enemy only those that the odds assume."""
    asked, enemy = game.position.decision, decision.side != game.to_act
    if isinstance(decision, SpreadHits):
        return "evenly"
    if enemy and isinstance(decision, Assign):
        if order.verb != "guard":
            return DEFINITION.opponent(known, decision, None)
        return f"attack {target.id} all" if known.ready[decision.side] else "done"
    if enemy and isinstance(asked, Move) and isinstance(decision, Fire):
        guns = bearing_on(known.in_action(decision.side), known.unit(target.id))
        return f"fire all {target.id}" if guns else "done"
    return "done"


def results(game, order, odds, trials):
    before, asked, *pending = game.position.state, *game.position.stack
    targets = [unit for unit in before.units if unit.id in odds.details or odds.of.endswith(f"off {unit.called}")]
    frames = (asked, *(frame for frame in pending if not isinstance(frame, EndTurn)))

    def play(seed):
        orders = [order]

        def choose(known, decision):
            if not targets and isinstance(decision, Move):  # The guards are still on the table.
                return None
            return pw.Action(orders.pop() if orders else _answer(game, order, targets and targets[0], known, decision))

        end = play_on(DEFINITION, before, frames, seed, choose)[0]
        if not targets:
            return len(asked.flight(before).planes) - len(asked.flight(end).planes)
        return sum(end.unit(unit.id).crossed - unit.crossed for unit in targets)

    return list(map(play, range(trials)))
