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
    for flight in reversed(list(decision.sorties(known))):
        planes = [Unit(kind, known.owners[flight.base]) for kind in flight.planes.elements()]
        friends = [unit for unit in known.at(flight.zone) if unit.side == decision.side]
        reach = 3 if known.options.fog else 0
        near = [place for place, moves in known.board.distances(flight.zone, "sea").items() if moves <= reach]
        fleets = ([u for u in believed(known, p, decision.side) if u.domain not in (LAND, FACILITY)] for p in near)
        feared = max(strength(known.tables, fleet, True) for fleet in fleets)
        ours = strength(known.tables, [*planes, *friends], False)
        # Some chance either way keeps a decoy from always working.
        if len(planes) > 1 if flight.against == "air" else ours * random.uniform(0.8, 2) >= feared:
            return flight.order
    return DONE


def kamikaze(known: State, decision: Kamikaze) -> Action:
    """Three at the dearest ship that one hit would sink."""
    targets = [
        (known.cost(kind), kind, zone)
        for zone in decision.zones
        for kind in decision.ships(known, zone)
        if known.tables.unit[kind].hits == 1
    ]
    if not (targets and decision.left(known)):
        return DONE
    _, kind, zone = max(targets)
    return Action.of("kamikaze", min(3, decision.left(known)), "at", kind, "in", zone)
