"""The map as anyone would see it: stacks, markers, smoke and shellfire, and what hovering tells of each."""

from collections.abc import Iterator
from functools import lru_cache

from ....engine.hexes import Hex
from ....scene.panels import Card
from ....scene.shapes import Polygon, Shape
from ..rules.caching import for_latest_state
from ..rules.figures import FIGURES, Armament, Kind
from ..rules.spotting import why_spotted
from ..rules.units import FACING_WORDS, JAPAN, Unit, enemy_of, leaders_first
from ..state import State
from . import counters
from .terrain import terrain_line


def marks(state: State) -> Iterator[Shape]:
    grid = state.field.grid
    for place in state.shelled:
        yield Polygon(grid.outline(place), "#f07b2a", "#c2410c", 1, 0.3)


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
