"""The map as anyone would see it: stacks, markers, smoke and shellfire, and what hovering tells of each."""

import math
from collections.abc import Iterator, Sequence
from functools import lru_cache

from ....engine.geometry import Point, ahead, bearing, circle, distance, placed, rectangle
from ....engine.hexes import Hex
from ....scene import art
from ....scene.panels import Card
from ....scene.shapes import Line, Polygon, Shape, Text, arrow, transformed
from ..rules.board import word_for
from ..rules.caching import for_latest_state
from ..rules.figures import FIGURES, Armament, Kind
from ..rules.spotting import why_spotted
from ..rules.units import FACING_WORDS, JAPAN, SIDE_NAMES, Acquisition, Marker, Unit, enemy_of, leaders_first
from ..state import State
from . import counters
from .counters import SIDE_COLOURS
from .terrain import terrain_line

HALF = 0.6  # Of a counter's side.
_FAN = 0.09
_MARKERS = {
    Marker.MOVED: ("Moved", "#2c5f9e"),
    Marker.LOW_CRAWL: ("Crawl", "#2c5f9e"),
    Marker.ASSAULT_MOVE: ("Assault", "#6a3d9a"),
    Marker.BANZAI: ("Banzai", "#b3261e"),
    Marker.FIRED: ("Fired", "#b3261e"),
    Marker.OPS_COMPLETE: ("Ops", "#4d5560"),
}
_BURST = tuple(ahead((0, 0), 22.5 * n, 0.3 if n % 2 else 0.6) for n in range(16))
_POINTER = ((0, -1.02), (0.2, -0.76), (-0.2, -0.76))


def stack_place(state: State, place: Hex, side: str) -> tuple[Point, float]:
    """Where a side's stack lies in a hex, and its size; two sides share it at a smaller one."""
    x, y = state.field.grid.centre(place)
    if state.at(place, enemy_of(side)) and state.at(place, side):
        return (x + (0.42 if side == JAPAN else -0.42), y), 0.4
    return (x, y), HALF


@for_latest_state
def stack_outline(state: State, place: Hex, side: str) -> tuple[Point, ...]:
    at, half = stack_place(state, place, side)
    return placed(rectangle((-1, -1, 1, 1)), at, 0, half)


@lru_cache(maxsize=512)
def _stack(stack: tuple[Unit, ...], at: Point, half: float, hex_middle: float) -> tuple[Shape, ...]:
    return tuple(_stack_shapes(stack, at, half, at[0] - hex_middle))


def _stack_shapes(stack: Sequence[Unit], at: Point, half: float, side_shift: float) -> Iterator[Shape]:
    x, y = at
    top = min(stack, key=lambda unit: (not unit.is_vehicle, unit.is_single_man, bool(unit.markers), unit.shaken))
    for depth in range(min(len(stack) - 1, 3), 0, -1):
        yield counters.blank(top.side, (x + depth * _FAN, y + depth * _FAN * 0.6), half)
    yield from transformed(counters.counter(top), at, half)
    for unit in stack:
        if unit.counter.ranges:
            yield Polygon(placed(_POINTER, (x, y), unit.facing), SIDE_COLOURS[unit.side], art.PAPER)
    if len(stack) > 1:
        led = any(unit.is_single_man for unit in stack)
        text, plate = (
            f"{len(stack)}L" if led else str(len(stack)),
            "#ffd0cc" if any(unit.shaken for unit in stack) else art.PAPER,
        )
        beside = (x - half - 0.08, y + 0.02) if half == HALF else (x + math.copysign(0.62, side_shift), y + 0.02)
        yield Text(beside, text, 0.34, art.INK, plate, bold=True)
    marked = [unit.markers[-1] for unit in stack if unit.markers]
    if marked:
        word, colour = _MARKERS[marked[0]]
        part = f" {len(marked)}/{len(stack)}" if len(marked) < len(stack) else ""
        below = (x, y + half + 0.17 + (0.36 if side_shift > 0 else 0))  # Two sides' markers take a line each.
        yield Text(below, word + part, 0.3, art.PAPER, colour, bold=True)


def _hex_tags(state: State, place: Hex, aims: Sequence[Acquisition]) -> Iterator[str]:
    here = {unit.id for unit in state.stacks.get(place, ())} | {word_for(place)}
    shots = max((aim.shots for aim in aims if aim.target in here), default=0)
    if place in state.melees or all(state.infantry_at(place, side) for side in SIDE_NAMES):
        yield "Melee"
    if place in state.map.bunkers:
        yield "Bunker"
    yield from dict.fromkeys("Buttoned" if u.buttoned else "Open" for u in state.stacks.get(place, ()) if u.is_vehicle)
    if place in state.spotted:
        yield "Spotted"
    if shots:
        yield f"Acq {state.tables.to_hit.acquisition(shots):+}"


@for_latest_state
def stacks(state: State) -> tuple[Shape, ...]:
    """Kept, as are the texts below, since most clicks change only what is selected."""
    return tuple(_stacks(state))


def _stacks(state: State) -> Iterator[Shape]:
    for place in state.stacks:
        for side in SIDE_NAMES:
            if stack := state.at(place, side):
                yield from _stack(stack, *stack_place(state, place, side), state.field.grid.centre(place)[0])
    aims = [unit.acquiring for unit in state.units if unit.acquiring]
    for place in sorted({*state.stacks, *state.melees}):
        if tags := ", ".join(_hex_tags(state, place, aims)):
            x, y = state.field.grid.centre(place)
            yield Text((x, y - HALF - 0.15), tags, 0.3, art.INK, art.SELECTED, bold=True)


def marks(state: State) -> Iterator[Shape]:
    grid = state.field.grid
    for place in state.shelled:
        yield Polygon(grid.outline(place), "#f07b2a", "#c2410c", 1, 0.3)
    for barrage in state.barrages:
        yield Polygon(placed(_BURST, grid.centre(barrage.centre)), "#ffd23f", "#c2410c")
        yield Text(grid.centre(barrage.centre), "FFE", 0.3, art.INK, bold=True)
    if state.spotting_round:
        yield Polygon(placed(_BURST, grid.centre(state.spotting_round), 0, 1.7), art.PAPER, "#c2410c", 2)
    for place in sorted(state.smoke):
        thickness = 0.9 if place in state.fresh_smoke else 0.6
        puffs = placed(((-0.4, 0.15), (0.4, 0.15), (0, -0.3)), grid.centre(place))
        yield from (Polygon(circle(puff, 0.52, 12), "#f1f1f1", "#9aa0a6", 0.8, thickness) for puff in puffs)
    for place in state.wrecks:
        yield Polygon(placed(counters.HULL, grid.centre(place), 65, 1.55), "#3a3532", "#e8590c", 1.5)
    for place, _ in state.dropped:
        x, y = grid.centre(place)
        yield Text((x + 0.72, y), "W", 0.3, art.PAPER, art.TRAY, bold=True)
    for place in state.mission.objectives:
        colour, (x, y) = SIDE_COLOURS[state.holder(place)], grid.centre(place)
        yield Polygon(grid.outline(place, 0.97), None, "#ffc400", 4)
        yield Polygon(((x + 0.72, y - 1.15), (x + 1.3, y - 0.93), (x + 0.72, y - 0.7)), colour, art.PAPER)
        yield Line(((x + 0.72, y - 1.15), (x + 0.72, y - 0.3)), art.INK, 1.5)
    for due, unit in state.reserves:
        yield Text(grid.centre(unit.at), f"Turn {due}", 0.36, art.PAPER, SIDE_COLOURS[unit.side])
    if len(state.trail) > 1:
        yield Line(tuple(map(grid.centre, state.trail)), "#2c5f9e", 2.5, dashed=True)
    if state.shot and state.shot[0] != state.shot[1]:
        start, end = map(grid.centre, state.shot)
        yield from arrow(start, ahead(start, bearing(start, end), distance(start, end) - 0.72), art.TARGET, 0.35, 2.5)


@lru_cache(maxsize=1024)
def card(unit: Unit, piece: str | None = None, chosen: bool = False) -> Card:
    notes = [*map(str, unit.markers), *(flag for flag in ("wounded", "buttoned") if getattr(unit, flag))]
    return Card(counters.counter(unit), ", ".join([unit.label, *notes]), piece, chosen)


@for_latest_state
def cards(state: State, place: Hex) -> tuple[Card, ...]:
    return tuple(map(card, leaders_first(state.stacks.get(place, ()))))


def _columns(gun: Armament) -> str:
    columns = zip(gun.ranges, gun.to_hit, gun.penetration, strict=True)
    return ", ".join(f"to {reach}: {needs}/{power}" for reach, needs, power in columns) + " (hit/penetration)"


@lru_cache(maxsize=512)
def _unit_line(unit: Unit) -> str:
    counter = unit.counter
    facts = [f"{unit.label}: {counter.name}"]
    if unit.is_vehicle:
        facts.append(f"{'buttoned' if unit.buttoned else 'open'}, {counter.movement} MP")
    if counter.ranges:
        facts += [f"facing {FACING_WORDS[unit.facing].upper()}", _columns(counter)]
    if unit.kind is Kind.LEADER:
        facts.append(f"leadership {unit.leadership}")
    facts += [f"with {unit.commander.name}"] if unit.commander else []
    for weapon in unit.weapons:
        figures = _columns(weapon) if weapon.ranges else f"firepower {weapon.firepower}, range {weapon.range or 1}"
        facts.append(f"{weapon.name}, {figures}")
    return "; ".join(facts) + "."


@for_latest_state
def hex_lines(state: State, place: Hex) -> tuple[str, ...]:
    """What lies in a hex, other than its units."""
    lines = [terrain_line(state.field, place)]
    if len(cover := state.cover(place)) > 1:
        lines.append(f"Cover for infantry: {', '.join(map(str, cover))}.")
    if place in state.shelled:
        lines.append(f"Under a barrage of {state.shelled[place].firepower} firepower.")
    if place in state.mission.objectives:
        lines.append(f"An objective, held by {'Japan' if state.holder(place) == JAPAN else 'the Marines'}.")
    return (*lines, *(f"The {weapon.name} lies here." for where, weapon in state.dropped if where == place))


@for_latest_state
def stack_lines(state: State, stack: tuple[Unit, ...]) -> tuple[str, ...]:
    reason = why_spotted(state, stack[0].at, enemy_of(stack[0].side))
    unsure = dict.fromkeys(name for unit in stack for name in FIGURES.unsure(state.tables.entry_of(unit.counter)))
    lines = (*map(_unit_line, leaders_first(stack)), f"Spotted: {reason}." if reason else "Not spotted.")
    return (*lines, f"Figures not confirmed, in whole or part: {', '.join(unsure)}.") if unsure else lines
