"""The risk of a noncombat move under fog, past an air base that the mover knows of."""

from collections.abc import Iterator

from ....engine.odds import Odds
from ..state import State
from .combat_resolver import ATTACKER, assuming
from .forecast import TO_THE_END, battle_over
from .forecast_defence import shot_down
from .forecast_replies import Sortie, after_contact, pictured, scrambled, scramblers
from .radar import passing
from .sight import believed
from .units import AIR, SEA, Role, Unit


def _watched(known: State, zone: str) -> bool:
    """A quick test, since most moves pass no air base."""
    pictures = ((*believed(known, shore, known.side), *_seen(known, shore)) for shore in known.board.shores[zone])
    return any(unit.kind == "air_base" for units in pictures for unit in units)


def _seen(known: State, place: str) -> tuple[Unit, ...]:
    sighting = known.sightings[known.side].get(place)
    return sighting.units if sighting else ()


def _risks(state: State, zones: list[str], afloat: bool) -> Iterator[tuple[float, Odds]]:
    """For each zone, how bad a scramble there would be, and its odds."""
    for zone in zones:
        role = Role.SCRAMBLED if afloat else Role.INTERCEPTING
        flown = [Sortie(base, zone, role, planes) for base, planes in scramblers(state, zone).items()]
        if not flown:
            continue
        reply = f"This is if the enemy scrambles {'; '.join(sortie.told(state) for sortie in flown)}. He may not."
        if not afloat:
            planes = [unit for _, unit in passing(state, zone)]
            odds = shot_down(state, [plane for sortie in flown for plane in sortie.planes], planes, False)
            yield odds.mean or 0, assuming(odds, reply)
        elif (branches := scrambled(state, flown))[0][0].own(zone):
            odds = battle_over(state, branches, zone, [zone])
            yield 1 - odds[ATTACKER], assuming(odds, reply, "Your ships are then the attacker.", TO_THE_END)


def risk_of_passage(known: State, origin: str, end: str) -> Odds | None:
    """Of the worst scramble in sight against the units that have just been plotted from one space to another."""
    movers = [unit for unit in known.own(end) if origin in unit.route] if known.viewer else []
    ships = [unit for unit in movers if unit.domain == SEA and unit.kind != "submarine"]
    exposed = ships or [unit for unit in movers if unit.domain == AIR]
    crossed = dict.fromkeys(zone for unit in exposed for zone in unit.route[1:] if zone in known.board.seas)
    if not (zones := [zone for zone in crossed if _watched(known, zone)]):
        return None
    risks = _risks(after_contact(pictured(known)), zones, bool(ships))
    return max(risks, key=lambda risk: risk[0], default=(0, None))[1]
