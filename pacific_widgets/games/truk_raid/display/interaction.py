"""What the picture offers to the side that must decide: selections, targets, rulers and odds."""

from dataclasses import dataclass, field

from msgspec.structs import replace

from ....engine.actions import DONE, Action
from ....engine.errors import IllegalAction
from ....engine.frames import Decision
from ....engine.geometry import Point, circle, rectangle
from ....engine.odds import Odds
from ....scene import art
from ....scene.panels import Button
from ....scene.rulers import Ruler
from ....scene.scene import Scene, Spot
from ....scene.shapes import Line, Polygon, Shape, Text
from ..rules.assignment import Assign
from ..rules.board import fleet_centre
from ..rules.forecast import odds_against, strike_forecast
from ..rules.hits import EVENLY, SpreadHits
from ..rules.movement import Move
from ..rules.orders import ALL, FLEET, selections
from ..rules.surface_fire import Fire, Gun, bearing_on
from ..rules.units import ADJECTIVES, SIDE_NAMES, Unit, enemy_of
from ..state import State, describe
from .counters import hull_outline
from .map import (
    LABEL_SIZE,
    TRAY_DEPTH,
    UNIT_RADIUS,
    data_sheet,
    flight_outline,
    flight_shapes,
    flight_spot,
    ground,
    plane_places,
    plane_shape,
    ring,
    tracks,
    unit_shapes,
    unit_spot,
)


@dataclass
class _Offer:
    """A scene under construction. Spots are keyed by a unit's id, or by a flight's."""

    state: State
    selected: str | None
    spots: dict[str, Spot]
    marks: list[Shape] = field(default_factory=list)
    pieces: list[Shape] = field(default_factory=list)
    buttons: list[Button] = field(default_factory=list)
    ruler: Ruler | None = None
    hint: str = ""

    def target(self, unit: Unit, order: Action, odds: Odds | None, line: str, colour: str = art.TARGET) -> None:
        spot = self.spots[unit.id]
        self.spots[unit.id] = replace(spot, order=order, odds=odds, lines=(line, *spot.lines))
        self.marks.append(
            Polygon(circle(unit.at, UNIT_RADIUS + 0.3, 24), colour, colour, 1.5, 0.15, colour != art.TARGET)
        )
        if odds:
            at = (unit.at[0] - 1.5, unit.at[1] - 1.5)
            self.pieces.append(Text(at, f"{odds.mean:.1f}", LABEL_SIZE * 0.95, art.INK, "#ffe9a8", bold=True))

    def selectable(self, unit: Unit, line: str) -> None:
        spot = self.spots[unit.id]
        self.spots[unit.id] = replace(spot, piece=unit.id, lines=(line, *spot.lines))
        chosen = self.selected == unit.id
        colour = art.SELECTED if chosen else "#ffffff"
        self.marks.append(Polygon(circle(unit.at, UNIT_RADIUS + 0.3, 24), colour, colour, 1.5, 0.7 if chosen else 0.3))

    def tray(self, slot: int, side: str, text: str, piece: str | None = None) -> Point:
        """A counter below the table. Gives the place for its"""
        left, top = 1 + slot * 14, self.state.size[1] + 0.8
        box = rectangle((left, top, left + 13.2, top + TRAY_DEPTH - 1.6))
        chosen = piece is not None and piece == self.selected
        self.marks.append(Polygon(box, art.SELECTED if chosen else art.PAPER, art.INK, opacity=1 if piece else 0.7))
        self.pieces.append(Text((left + 4.2, top + 2.2), text, LABEL_SIZE * 1.05, art.INK, bold=chosen, align="left"))
        self.spots[f"tray {slot}"] = Spot(box, f"{ADJECTIVES[side]} planes with no task yet", (text,), piece=piece)
        return left + 2.2, top + 2.2


def _one_of(plane: str, count: int) -> str:
    return f"1 of {count} {plane}s" if count > 1 else f"1 {plane}"


def scene(known: State, decision: Decision | None, selected: str | None) -> Scene:
    spots: dict[str, Spot] = {unit.id: unit_spot(known, unit) for unit in known.units}
    airborne = {known.id_of(f): flight_spot(known, f) for f in known.flights if f.planes}
    offer = _Offer(known, selected, airborne | spots)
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
    _waiting_planes(offer, decision.side if isinstance(decision, Assign) else None)
    units = sorted(known.units, key=lambda unit: bool(unit.columns_left))
    return Scene(
        (0, 0, known.size[0], known.size[1] + TRAY_DEPTH),
        art.TRAY,
        ground(known.size, known.islands),
        (*offer.marks, *tracks(known)),
        (
            *(shape for unit in units for shape in unit_shapes(unit)),
            *(shape for flight in known.flights for shape in flight_shapes(known, flight)),
            *offer.pieces,
        ),
        tuple(offer.spots.values()),
        offer.ruler,
        tuple(offer.buttons),
        tuple(map(data_sheet, known.units)),
        offer.selected,
        offer.hint,
    )


def _waiting_planes(offer: _Offer, assigning: str | None) -> None:
    waiting = [(side, planes) for side, planes in offer.state.ready.items() if planes and side != assigning]
    for row, (side, planes) in enumerate(waiting):
        at = (44 if assigning else 1, offer.state.size[1] + 2.1 + row * 1.9)
        lines = [f"{SIDE_NAMES[side]} aloft:", describe(planes).replace(" and", ",")]
        for n, line in enumerate(lines if assigning else [" ".join(lines)]):
            offer.pieces.append(Text((at[0], at[1] + n * 1.9), line, LABEL_SIZE, art.PAPER, align="left"))


def _assignment(offer: _Offer, decision: Assign) -> None:
    state, side = offer.state, decision.side
    ready = state.ready[side]
    groups = selections(ready)
    strikes = {f"strike {strike.target}": strike for strike in decision.strikes(state)}
    if offer.selected not in (*groups, *strikes):
        offer.selected = next(iter(groups), None)
    for slot, (word, planes) in enumerate(groups.items()):
        text = f"All {len(ready)} planes" if word == "all" else _one_of(word, ready.count(planes[0]))
        at = offer.tray(slot, side, text, word)
        for nudge in (-0.6, 0.6) if word == "all" else (0,):
            place = (at[0] + nudge, at[1] + nudge)
            offer.pieces.append(plane_shape(planes[-1 if nudge > 0 else 0], side, place, 0, 2.8 - abs(nudge)))
    for piece, strike in strikes.items():
        spot = offer.spots[state.id_of(strike)]
        odds = strike_forecast(state, state.unit(strike.target))
        lines = (*spot.lines, "Drag it to change the approach")
        offer.spots[state.id_of(strike)] = replace(spot, piece=piece, odds=odds, lines=lines)
        offer.buttons.append(Button(f"Strike on {strike.target.upper()}", piece=piece, odds=odds))
    if offer.selected in strikes:
        strike = strikes[offer.selected]
        target = state.unit(strike.target)
        gun_range, bombing_range = state.tables.ships.anti_aircraft_range, state.tables.planes.bombing_range
        offer.marks += [ring(unit.at, gun_range, art.TARGET, 0.07) for unit in state.in_action(target.side)]
        offer.marks += [ring(target.at, bombing_range, art.INK, dashed=False)]
        offer.marks += [Polygon(flight_outline(state, strike), art.SELECTED, opacity=0.7)]
        offer.ruler = Ruler(target.at, bombing_range, Action.of("approach", target.id))
        offer.hint = "Click inside the solid ring to move this strike. Each shaded circle adds its A/A."
    elif offer.selected:
        for unit in state.in_action():
            verb = "guard" if unit.side == side else "attack"
            order = Action.of(verb, unit.id, offer.selected)
            line = f"Click to {verb} it with {describe(groups[offer.selected])}."
            if verb == "attack" and (reserve := len(state.ready[unit.side])):
                planes = tuple(sorted(state.planes_at(side, unit.id) + groups[offer.selected]))
                worst = odds_against(state, unit, planes, reserve).mean
                line += f" If every enemy plane then guards it, expect {worst:.1f} columns."
            offer.target(
                unit, order, decision.odds(state, order), line, art.FRIENDLY if unit.side == side else art.TARGET
            )
        offer.hint = (
            "Pick planes below the table, then click a unit. The numbers are the columns it can expect to lose."
        )
    else:
        offer.hint = "Hover over a strike for its odds, or drag it to change its approach."
    offer.buttons.insert(0, Button("Leave the rest idle" if ready else "Done", DONE, primary=not ready))


def _spreading(offer: _Offer, decision: SpreadHits) -> None:
    flight = decision.flight(offer.state)
    for number, (plane, at) in enumerate(zip(flight.planes, plane_places(offer.state, flight), strict=True), 1):
        order = Action.of("hit", number)
        title = f"{plane.name.capitalize()} at {offer.state.tables.planes.reaction_level(plane.hits)}%"
        offer.spots[order] = Spot(circle(at, 1, 8), title, ("Click to put a hit on it",), order)
        offer.marks.append(Polygon(circle(at, 1, 12), art.TARGET, art.TARGET, opacity=0.2))
        offer.buttons.append(Button(f"Hit {title.lower()}", order))
    offer.buttons.insert(0, Button("Spread them evenly", EVENLY, primary=True))
    offer.selected, offer.hint = None, "Click a plane to put one hit on it."


def _movement(offer: _Offer, decision: Move) -> None:
    ships = offer.state.yet_to_move(decision.side)
    starts = {ship.id: ship.at for ship in ships}
    if offer.selected not in starts:
        offer.selected = FLEET if len(ships) > 1 else ships[0].id
    for ship in ships:
        offer.selectable(ship, "Click or drag to move it")
    start, speed = starts.get(offer.selected) or fleet_centre(ships), offer.state.tables.ships.speed
    offer.marks.insert(0, ring(start, speed, "#ffffff", 0.22, dashed=False))
    ghosts = tuple(hull_outline(ship) for ship in ships if offer.selected in (FLEET, ship.id))
    offer.ruler = Ruler(start, speed, Action.of("move", offer.selected), ghosts)
    spacing = offer.state.options.min_spacing
    if offer.selected == FLEET:
        x, y = start
        offer.ruler = replace(offer.ruler, snap=100)  # The ships themselves fill most of the ring.
        offer.pieces += [Line(((x - 0.7, y), (x + 0.7, y)), art.INK, 2), Line(((x, y - 0.7), (x, y + 0.7)), art.INK, 2)]
        offer.hint = "Click the sea to steam that way in formation, or drag one ship."
    else:
        offer.hint = f"Click in the ring to move {offer.selected.upper()}."
        friends = [u for u in offer.state.in_action(decision.side) if u.moves and u.id != offer.selected]
        offer.marks += [ring(friend.at, spacing, art.TARGET, 0.1) for friend in friends if spacing]
        if len(ships) > 1:
            offer.buttons.append(Button("Move all together", piece=FLEET))
    offer.buttons.insert(0, Button("Done moving", DONE, primary=True))


def _gunnery(offer: _Offer, decision: Fire) -> None:
    state = offer.state
    enemies, fleet = state.in_action(enemy_of(decision.side)), state.in_action(decision.side)
    armed = {gun.ship.id: gun.ship for enemy in enemies for gun in bearing_on(fleet, enemy)}
    picks = {f"{ship.id} {each.name}": Gun(ship, each) for ship in armed.values() for each in ship.sheet.batteries}
    picked = picks.get(offer.selected or "")
    ship = picked.ship if picked else armed.get(offer.selected or "")
    battery = picked.battery.name if picked and picked.battery in picked.ship.loaded_batteries else ""
    offer.selected = ship.id if ship else None
    for candidate in armed.values():
        offer.selectable(candidate, "Click to choose its target")
    for enemy in enemies:
        order = Action.of("fire", ship.id if ship else ALL, enemy.id, *filter(None, [battery]))
        try:
            shots, _ = decision.salvo(state, order)
        except IllegalAction as refusal:
            offer.spots[enemy.id] = replace(offer.spots[enemy.id], refusal=str(refusal))
        else:
            guns = ", ".join(f"{gun.ship.label} {gun.battery.name} {gun.chance(enemy)}%" for gun in shots)
            offer.target(enemy, order, decision.odds(state, order), f"Click to fire {guns}")
    offer.buttons.append(Button("Done firing", DONE, primary=True))
    offer.hint = "Click a ringed enemy to fire all that can reach it, or pick one ship first."
    if ship:
        offer.selected = f"{ship.id} {battery}".strip()
        chosen = [gun for gun in ship.loaded_batteries if battery in ("", gun.name)]
        offer.marks += [ring(ship.at, gun.reach, art.INK, 0.05) for gun in chosen]
        offer.hint = f"Click a ringed enemy to fire {ship.label}'s {battery or 'guns'}."
        offer.buttons.append(Button("All ships", piece=ALL))
        if len(ship.loaded_batteries) > 1:
            offer.buttons += [Button(b.name.capitalize(), piece=f"{ship.id} {b.name}") for b in ship.loaded_batteries]
