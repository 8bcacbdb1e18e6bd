"""What the picture offers to the side that must decide: selections, targets, rulers and odds."""

from collections.abc import Iterator

from msgspec.structs import replace

from ....engine.actions import DONE, Action
from ....engine.errors import IllegalAction
from ....engine.frames import Decision
from ....engine.geometry import box_around
from ....engine.open_table import point_of
from ....engine.wording import capitalised
from ....scene import art, sea
from ....scene.panels import Button
from ....scene.rulers import Apart
from ....scene.scene import Scene, Spot
from ....scene.shapes import Line, Polygon, Text
from ..rules.assignment import Assign
from ..rules.hits import SpreadHits
from ..rules.movement import Move
from ..rules.orders import ALL, FLEET
from ..rules.surface_fire import Fire, Gun, bearing_on
from ..rules.units import ADJECTIVES, enemy_of
from ..state import State
from . import air_offers, sea_room
from .ground import ground, island_spots
from .legend import LEGEND
from .map import (
    LABEL_SIZE,
    data_sheet,
    disc,
    flight_name,
    flight_spot,
    ring,
    smoke_tokens,
    spent_strikes,
    traces,
    tracks,
    unit_spot,
    unit_tokens,
)
from .offer import Offer
from .planes import PLANE_SIZE, plane_tokens, untasked

_MARGIN = 3  # Planes and labels overhang the table's edge.
_READING_SCALE = 4  # A phone shows the whole table, since planes cross all of it.
_IN_SIGHT = 5  # Inches of sea that the camera keeps around the units.


def _spots(state: State) -> dict[str, Spot]:
    spots = {word: flight_spot(state, flight) for word, flight in state.aloft.items()}
    for strike in spent_strikes(state):
        line = f"It scored {strike.outcome}, and went home." if strike.planes else "It was driven off."
        spots[state.id_of(strike)] = Spot(disc(strike.at, 1.5, 8), flight_name(state, strike), (line,))
    spots |= {unit.id: unit_spot(unit, state.tables.ships.anti_aircraft_range) for unit in state.units}
    for side in state.ready:
        for berth, plane in untasked(state, side):
            title = f"{ADJECTIVES[side]} {plane.name}, aloft with no task yet"
            spots[berth.id] = Spot(disc(berth.overhead, PLANE_SIZE, 8), title)
    return spots


def scene(known: State, decision: Decision | None, selected: str | None) -> Scene:
    known = sea_room.clear_of_the_shore(known)
    offer = Offer(known, selected, _spots(known))
    match decision:
        case Assign():
            air_offers.assignment(offer, decision)
        case SpreadHits():
            air_offers.spreading(offer, decision)
        case Move():
            _movement(offer, decision)
        case Fire():
            _gunnery(offer, decision)
        case _:
            offer.selected = None
    planes = plane_tokens(known, decision.side if isinstance(decision, Assign) else None)
    return Scene(
        (-_MARGIN, -_MARGIN, known.size[0] + _MARGIN, known.size[1] + _MARGIN),
        sea.OPEN_SEA,
        ground(known),
        (*traces(known), *offer.marks),
        tuple(offer.pieces),
        tuple(offer.spots.values()),
        offer.ruler,
        tuple(offer.buttons),
        tuple(map(data_sheet, known.units)),
        offer.selected,
        offer.hint,
        places=island_spots(known.islands),
        tray=offer.tray,
        look=box_around((unit.at for unit in offer.in_sight or known.in_action() or known.units), _IN_SIGHT),
        tokens=(*unit_tokens(known, offer.ready, offer.figures), *planes, *smoke_tokens(known)),
        reading_scale=_READING_SCALE,
        battle=offer.battle,
        tracks=tracks(known),
        legend=LEGEND,
    )


def _movement(offer: Offer, decision: Move) -> None:
    ships = offer.state.yet_to_move(decision.side)
    moving = [ship for ship in ships if ship.id == offer.selected] or ships
    offer.selected = FLEET if len(moving) > 1 else moving[0].id
    for ship in ships:
        offer.selectable(ship, "Click or drag to move it alone.")
    offer.ruler = ruler = sea_room.ruler(offer.state, offer.selected, moving)
    offer.marks.insert(0, Polygon(sea_room.open_water(ruler), sea.FOAM, sea.FOAM, 1.5, 0.25))
    if len(moving) > 1:
        x, y = ruler.origin
        offer.pieces += [Line(((x - 0.7, y), (x + 0.7, y)), art.INK, 2), Line(((x, y - 0.7), (x, y + 0.7)), art.INK, 2)]
        offer.hint = "Click the sea to steam that way in formation, or drag one ship."
    else:
        offer.hint = f"Click the pale water to move {moving[0].called}."
        offer.marks += [ring(each.at, each.gap, art.TARGET, 0.1) for each in ruler.limits if isinstance(each, Apart)]
        if len(ships) > 1:
            offer.buttons.append(Button("Move all together", piece=FLEET))
    offer.buttons.insert(0, Button("Done moving", DONE, odds=decision.odds(offer.state, DONE), primary=True))
    if danger := sea_room.under_the_guns(offer.state, moving):
        offer.marks[1:1] = danger
        offer.pieces += _gunfire_risks(offer.state, decision, str(offer.selected))
        offer.hint += " Any ship in red water can be shelled. A figure is the columns at risk."


def _gunfire_risks(state: State, decision: Move, word: str) -> Iterator[Text]:
    """At the end of a full move on each of the eight headings."""
    for order in decision.choices(state):
        if order.words[:1] == [word] and (odds := decision.odds(state, order)):
            yield Text(point_of(*order.words[1:]), f"{odds.mean:.1f}", LABEL_SIZE, art.PAPER, art.TARGET, bold=True)


def _gunnery(offer: Offer, decision: Fire) -> None:
    state = offer.state
    enemies, fleet = state.in_action(enemy_of(decision.side)), state.in_action(decision.side)
    armed = {gun.ship.id: gun.ship for enemy in enemies for gun in bearing_on(fleet, enemy)}
    offer.in_sight = [*armed.values(), *(enemy for enemy in enemies if bearing_on(fleet, enemy))]
    picks = {f"{ship.id} {each.name}": Gun(ship, each) for ship in armed.values() for each in ship.sheet.batteries}
    picked = picks.get(offer.selected or "")
    ship = picked.ship if picked else armed.get(offer.selected or "")
    battery = picked.battery.name if picked and picked.battery in picked.ship.loaded_batteries else ""
    offer.selected = ship.id if ship else None
    for candidate in armed.values():
        offer.selectable(candidate, "Click to choose its target.")
    for enemy in enemies:
        order = Action.of("fire", ship.id if ship else ALL, enemy.id, *filter(None, [battery]))
        try:
            shots, _ = decision.salvo(state, order)
        except IllegalAction as refusal:
            offer.spots[enemy.id] = replace(offer.spots[enemy.id], refusal=str(refusal))
        else:
            guns = ", ".join(f"{gun.ship.called}'s {gun.battery.name} ({gun.chance(enemy)}%)" for gun in shots)
            offer.target(enemy, order, decision.odds(state, order), f"Click to fire {guns}.")
    offer.buttons.append(Button("Done firing", DONE, primary=True))
    offer.hint = "Click a ringed enemy to fire all that can reach it, or pick one ship first."
    if ship:
        offer.selected = f"{ship.id} {battery}".strip()
        chosen = [gun for gun in ship.loaded_batteries if battery in ("", gun.name)]
        offer.marks += [ring(ship.at, gun.reach, art.INK, 0.05) for gun in chosen]
        offer.hint = f"Click a ringed enemy to fire {ship.called}'s {battery or 'guns'}."
        offer.buttons.append(Button("All ships", piece=ALL))
        if len(ship.loaded_batteries) > 1:
            offer.buttons += [Button(capitalised(b.name), piece=f"{ship.id} {b.name}") for b in ship.loaded_batteries]
