"""Scrambles and kamikaze."""

from random import Random

from ....engine.actions import DONE, Action
from ..rules.kamikaze import Kamikaze
from ..rules.scramble import Scramble
from ..rules.sight import believed
from ..rules.units import FACILITY, LAND, Unit
from ..state import State
from .threats import strength


def scramble(known: State, decision: Scramble, random: Random) -> Action:
    """It goes if it should beat what is there. Under fog that is the largest fleet lately seen nearby, if any."""
    for blip, base, flight, against in reversed(list(decision.sorties(known))):
        planes = [Unit(kind, known.owners[base]) for kind in flight.elements()]
        friends = [unit for unit in known.at(blip.zone) if unit.side == decision.side]
        reach = 3 if known.options.fog else 0
        near = [place for place, moves in known.board.distances(blip.zone, "sea").items() if moves <= reach]
        fleets = (
            [u for u in believed(known, place, decision.side)[0] if u.domain not in (LAND, FACILITY)] for place in near
        )
        feared = max(strength(known.tables, fleet, True) for fleet in fleets)
        # Some chance either way keeps a decoy from always working.
        if against != "air" and strength(known.tables, [*planes, *friends], False) * random.uniform(0.8, 2) >= feared:
            return decision.order(blip.zone, base, flight, against)
        if against == "air" and flight.total() > 1:
            return decision.order(blip.zone, base, flight, against)
    return DONE


def kamikaze(known: State, decision: Kamikaze) -> Action:
    """Three at the dearest ship that one hit would sink."""
    targets = [
        (known.tables.unit[kind].cost, kind, zone)
        for zone in decision.zones
        for kind in decision.ships(known, zone)
        if known.tables.unit[kind].hits == 1
    ]
    if not (targets and decision.left(known)):
        return DONE
    _, kind, zone = max(targets)
    return Action.of("kamikaze", min(3, decision.left(known)), "at", kind, "in", zone)
