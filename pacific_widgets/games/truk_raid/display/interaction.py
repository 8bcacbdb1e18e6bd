"""What the picture offers to the side that must decide: selections, targets, rulers and odds."""

from dataclasses import dataclass, field

from msgspec.structs import replace

from ....engine.actions import DONE, Action
from ....engine.errors import IllegalAction
from ....engine.frames import Decision
from ....engine.geometry import box_around
from ....engine.odds import Odds
from ....engine.wording import capitalised
from ....scene import art, sea
from ....scene.panels import Battle, Button, Card, Tray
from ....scene.rulers import Apart, Body, Inside, Ruler
from ....scene.scene import Scene, Spot
from ....scene.shapes import Line, Polygon, Shape, Text, transformed
from ..rules.assignment import Assign
from ..rules.forecast import odds_against, strike_forecast
from ..rules.hits import SpreadHits
from ..rules.movement import Move
from ..rules.orders import ALL, FLEET, selections
from ..rules.surface_fire import Fire, Gun, bearing_on
from ..rules.units import ADJECTIVES, Unit, enemy_of
from ..state import Flight, Planes, State, describe
from . import battle, sea_room
from .counters import plane_model
from .ground import ground, island_spots
from .legend import LEGEND
from .map import (
    LABEL_SIZE,
    UNIT_RADIUS,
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
from .planes import PLANE_SIZE, flight_outline, plane_places, plane_tokens, untasked

_MARGIN = 1
_WARM = "#ffe2c4"
_READING_SCALE = 5  # A phone shows the whole table, since planes cross all of it.
_IN_SIGHT = 5  # Inches of sea that the camera keeps around the units.


@dataclass
class _Offer:
    """A scene under construction. Spots are keyed by the id of a unit, a flight or a plane."""

    state: State
    selected: str | None
    spots: dict[str, Spot]
    marks: list[Shape] = field(default_factory=list)
    pieces: list[Shape] = field(default_factory=list)
    buttons: list[Button] = field(default_factory=list)
    ready: set[str] = field(default_factory=set)
    ruler: Ruler | None = None
    tray: Tray | None = None
    battle: Battle | None = None
    hint: str = ""
    in_sight: list[Unit] = field(default_factory=list)  # With none, all that are in action.

    def target(self, unit: Unit, order: Action, odds: Odds | None, line: str, friendly: bool = False) -> None:
        spot, outline = self.spots[unit.id], disc(unit.at, UNIT_RADIUS + 0.3, 32)
        self.spots[unit.id] = replace(spot, order=order, odds=odds, lines=(line, *spot.lines))
        if friendly:
            self.marks.append(Polygon(outline, None, art.FRIENDLY + "99", 1, dashed=True))
        else:
            self.marks.append(Polygon(outline, _WARM, art.TARGET, 2, 0.4))
        if odds:
            at = (unit.at[0] + 2.7, unit.at[1] + 1.5)
            self.pieces.append(Text(at, f"{odds.mean:.1f}", LABEL_SIZE, art.INK, "#ffe9a8", bold=True))

    def selectable(self, unit: Unit, line: str) -> None:
        spot = self.spots[unit.id]
        self.spots[unit.id] = replace(spot, piece=unit.id, lines=(line, *spot.lines))
        self.ready.add(unit.id)
        if self.selected == unit.id:
            self.marks.append(Polygon(disc(unit.at, UNIT_RADIUS + 0.3, 32), art.SELECTED, opacity=0.6))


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
    offer = _Offer(known, selected, _spots(known))
    match decision:
        case Assign():
            _assignment(offer, decision)
        case SpreadHits():
            _spreading(offer, decision)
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
        tokens=(*unit_tokens(known, offer.ready), *planes, *smoke_tokens(known)),
        reading_scale=_READING_SCALE,
        battle=offer.battle,
        tracks=tracks(known),
        legend=LEGEND,
    )


def _card(side: str, word: str, planes: Planes, ready: Planes, chosen: bool) -> Card:
    if word != ALL:
        number = ready.count(planes[0])
        label = f"1 of {number} {word}s" if number > 1 else f"1 {word}"
        return Card(plane_model(side, planes[0].bomber), label, word, chosen, note=f"Each click sends one {word}.")
    first, last = (plane_model(side, planes[n].bomber) for n in (0, -1))
    pair = (*transformed(first, (-0.35, -0.35), 0.62), *transformed(last, (0.35, 0.35), 0.62))
    return Card(pair, f"All {len(planes)} planes", word, chosen, note="One click sends them all.")


def _assignment(offer: _Offer, decision: Assign) -> None:
    state, side = offer.state, decision.side
    ready = state.ready[side]
    groups = selections(ready)
    strikes = {f"strike {strike.target}": strike for strike in decision.strikes(state)}
    if offer.selected not in (*groups, *strikes):
        offer.selected = next(iter(groups), None)
    if ready:
        cards = tuple(_card(side, word, planes, ready, word == offer.selected) for word, planes in groups.items())
        waiting = state.ready[enemy_of(side)]
        lines = (f"The enemy has {describe(waiting)} still to assign.",) if waiting else ()
        offer.tray = Tray("Planes with no task", lines, cards)
    for berth, plane in untasked(state, side):
        lines = ("Click it and then a unit, or drag it there.",)
        offer.spots[berth.id] = replace(offer.spots[berth.id], piece=plane.name, lines=lines)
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
    offer.buttons.insert(0, Button("Leave the rest idle" if ready else "Done", DONE, primary=not ready))


def _approach(offer: _Offer, strike: Flight) -> None:
    state, target = offer.state, offer.state.unit(strike.target)
    gun_range, bombing_range = state.tables.ships.anti_aircraft_range, state.tables.planes.bombing_range
    offer.marks += [ring(unit.at, gun_range, art.TARGET, 0.06) for unit in state.in_action(target.side)]
    offer.marks.append(ring(target.at, bombing_range, sea.FOAM, 0.3, dashed=False))
    offer.marks.append(Polygon(flight_outline(state, strike), art.SELECTED, opacity=0.6))
    offer.ruler = Ruler(
        target.at,
        bombing_range,
        Action.of("approach", target.id),
        bodies=(Body("The strike", target.at),),
        limits=(Inside((0, 0, *state.size), "would be off the table."),),
    )
    offer.hint = "Click inside the white ring to move this strike. Each shaded circle adds its A/A."


def _tasks(offer: _Offer, decision: Assign, sent: Planes) -> None:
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
    offer.hint = "Click one. An enemy's figure is the columns that it can expect to lose."


def _spreading(offer: _Offer, decision: SpreadHits) -> None:
    flight = decision.flight(offer.state)
    for number, (plane, at) in enumerate(zip(flight.planes, plane_places(offer.state, flight), strict=True), 1):
        order = Action.of("hit", number)
        lines = ("Click to put a hit on it.", battle.cost_of_a_hit(offer.state, flight, plane))
        offer.spots[order] = Spot(disc(at, 1, 8), f"{plane.name.capitalize()} {number}", lines, order)
        offer.marks.append(Polygon(disc(at, 1, 12), art.TARGET, art.TARGET, 2, 0.2))
    offer.battle = battle.spreading(offer.state, decision)
    offer.selected, offer.hint = None, "Click a plane to put one hit on it."


def _movement(offer: _Offer, decision: Move) -> None:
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
    offer.buttons.insert(0, Button("Done moving", DONE, primary=True))


def _gunnery(offer: _Offer, decision: Fire) -> None:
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
