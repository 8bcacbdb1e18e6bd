"""Plays an order out many times, under the policy that its odds state."""

import pacific_widgets as pw
from pacific_widgets.engine.frames import Play
from pacific_widgets.engine.playout import play_on
from pacific_widgets.games.carrier_strike import DEFINITION
from pacific_widgets.games.carrier_strike.rules.flak import Flak
from pacific_widgets.games.carrier_strike.rules.opposed_roll import HARMS
from pacific_widgets.games.carrier_strike.state import Fate

SETTINGS = {"scenario": "bomb_run"}
PLAYED = {"Fly fly", "Attack fire", "Attack release"}
# A flight has odds only where it brings a shot, a release or the flak.
WITHOUT_ODDS = {"Deploy form", "Deploy done", "Fly fly", "Fly manual", "Fly done", "Attack hold"}


def _harm(before, after):
    if after.fate is Fate.DESTROYED:
        return "destroyed"
    return "damaged" if after.damaged and not before.damaged else "miss"


def results(game, order, odds, trials):
    """A flight goes on to all of its attacks, or to the flak. Nothing else is rolled."""
    before, start, flak = game.position.state, Play((), None, narrate=False), "flak" in odds.of
    ordered = game.position.decision.apply(before, order, start)
    frames = (Flak(),) if flak else start.pushed[:1] if order.verb == "fly" else start.pushed
    victims = before.flying(before.attacker if flak or game.to_act == before.defender else before.defender)
    answer = pw.Action("fire all") if order.verb == "fly" else None
    for seed in range(trials):
        after = play_on(DEFINITION, ordered, frames, seed, lambda known, decision: answer)[0]
        if odds.mean is not None:
            yield after.hits[before.attacker] - before.hits[before.attacker]
        else:
            harms = (_harm(each, after.plane(each.id)) for each in victims if not flak or each.id in odds.details)
            yield max(harms, key=HARMS.index)
