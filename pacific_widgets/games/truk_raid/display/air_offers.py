"""What can be clicked while planes are assigned, and while hits are spread over them."""

from msgspec.structs import replace

from ....engine.actions import DONE, Action
from ....engine.geometry import distance
from ....scene import art, sea
from ....scene.panels import Button, Card, Tray
from ....scene.rulers import Body, Inside, Ruler
from ....scene.scene import Spot
from ....scene.shapes import Polygon, transformed
from ..rules.assignment import Assign
from ..rules.forecast import odds_against, strike_forecast
from ..rules.hits import SpreadHits
from ..rules.orders import ALL, selections
from ..rules.units import enemy_of
from ..state import Flight, Planes, describe
from . import battle
from .counters import plane_model
from .map import (
    FRIEND_PLATE,
    danger_areas,
    disc,
)
from .offer import Offer
from .planes import flight_outline, plane_places, untasked


def _card(side: str, word: str, planes: Planes, ready: Planes, chosen: bool) -> Card:
    if word != ALL:
        number = ready.count(planes[0])
        label = f"1 of {number} {word}s" if number > 1 else f"1 {word}"
        return Card(plane_model(side, planes[0].bomber), label, word, chosen, note=f"Each click sends one {word}.")
    first, last = (plane_model(side, planes[n].bomber) for n in (0, -1))
    pair = (*transformed(first, (-0.35, -0.35), 0.62), *transformed(last, (0.35, 0.35), 0.62))
    return Card(pair, f"All {len(planes)} planes", word, chosen, note="One click sends them all.")


def assignment(offer: Offer, decision: Assign) -> None:
    state, side = offer.state, decision.side
    ready = state.ready[side]
    groups = selections(ready)
    strikes = {f"strike {strike.target}": strike for strike in decision.strikes(state)}
    if offer.selected not in (*groups, *strikes):
        offer.selected = next(iter(groups), None)
    if ready:
        cards = tuple(_card(side, word, planes, ready, word == offer.selected) for word, planes in groups.items())
        waiting = state.ready[enemy_of(side)]
        to_come = (f"The enemy has {describe(waiting)} still to assign.",) if waiting else ()
        offer.tray = Tray("Planes with no task", to_come, cards)
    for berth, plane in untasked(state, side):
        how = "Click it and then a unit, or drag it there."
        offer.spots[berth.id] = replace(offer.spots[berth.id], piece=plane.name, lines=(how,))
    for piece, strike in strikes.items():
        spot, target = offer.spots[state.id_of(strike)], state.unit(strike.target)
        odds = strike_forecast(state, target)
        lines = (*spot.lines, "Drag it to change the approach")
        offer.spots[state.id_of(strike)] = replace(spot, piece=piece, odds=odds, lines=lines)
        offer.buttons.append(Button(f"Strike on {target.called}", piece=piece, odds=odds))
    if offer.selected in strikes:
        _approach(offer, strikes[offer.selected])
    elif offer.selected:
        _tasks(offer, decision, groups[offer.selected])
    else:
        offer.hint = "Point at a strike for its odds, or drag it to change its approach."
    label = "Leave the rest idle" if ready else "Done"
    offer.buttons.insert(0, Button(label, DONE, odds=decision.odds(state, DONE), primary=not ready))


def _approach(offer: Offer, strike: Flight) -> None:
    state, target = offer.state, offer.state.unit(strike.target)
    gun_range, bombing_range = state.tables.ships.anti_aircraft_range, state.tables.planes.bombing_range
    offer.marks.append(Polygon(disc(target.at, bombing_range), sea.FOAM, sea.FOAM, 3, 0.55))
    # Guns that cover every approach, or none, make no difference to the choice.
    guns = [u for u in state.in_action(target.side) if abs(distance(u.at, target.at) - gun_range) < bombing_range]
    offer.marks += danger_areas([(unit.at, gun_range) for unit in guns])
    offer.marks.append(Polygon(flight_outline(state, strike), art.SELECTED, opacity=0.6))
    offer.ruler = Ruler(
        target.at,
        bombing_range,
        Action.of("approach", target.id),
        bodies=(Body("The strike", target.at),),
        limits=(Inside((0, 0, *state.size), "would be off the table."),),
    )
    offer.hint = "Click inside the white ring to move this strike. Each red circle is A/A that it can avoid."


def _tasks(offer: Offer, decision: Assign, sent: Planes) -> None:
    state, side = offer.state, decision.side
    for unit in state.in_action():
        verb = "guard" if unit.side == side else "attack"
        order = Action.of(verb, unit.id, str(offer.selected))
        line = f"Click to {verb} it with {describe(sent)}."
        if verb == "attack" and (reserve := len(state.ready[unit.side])):
            planes = tuple(sorted(state.planes_at(side, unit.id) + sent))
            worst = odds_against(state, unit, planes, reserve).mean
            line += f" If every enemy plane then guards it, expect {worst:.1f} columns."
        offer.target(unit, order, decision.odds(state, order), line, friendly=unit.side == side)
    offer.hint = "Click a ringed unit. A yellow tag ends with the columns that it can expect to lose"
    guarding = any(figure.plate == FRIEND_PLATE for figure in offer.figures.values())
    offer.hint += "; up close, a pale one has your own loss if you guard there." if guarding else "."


def spreading(offer: Offer, decision: SpreadHits) -> None:
    flight = decision.flight(offer.state)
    for number, (plane, at) in enumerate(zip(flight.planes, plane_places(offer.state, flight), strict=True), 1):
        order = Action.of("hit", number)
        odds = decision.odds(offer.state, order)
        lines = ("Click to put a hit on it.", battle.cost_of_a_hit(offer.state, flight, plane))
        offer.spots[order] = Spot(disc(at, 1, 8), f"{plane.name.capitalize()} {number}", lines, order, odds=odds)
        offer.marks.append(Polygon(disc(at, 1, 12), art.TARGET, art.TARGET, 2, 0.2))
    offer.battle = battle.spreading(offer.state, decision)
    offer.selected, offer.hint = None, "Click a plane to put one hit on it."
