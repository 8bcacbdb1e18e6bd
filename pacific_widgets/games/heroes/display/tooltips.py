"""What pointing at a hex or a stack tells."""

from functools import lru_cache

from msgspec.structs import replace

from ....engine.hexes import Hex
from ....engine.wording import series
from ....scene.panels import Card
from ..rules.caching import for_latest_state
from ..rules.figures import FIGURES, Armament
from ..rules.spotting import why_spotted
from ..rules.units import FACING_WORDS, Unit, enemy_of, leaders_first
from ..state import State
from .counters import counter
from .names import SIDES, full_name
from .order_labels import COMPASS
from .terrain import effects
from .tokens import acquired, melees


@lru_cache(maxsize=1024)
def card(unit: Unit, piece: str | None = None, chosen: bool = False) -> Card:
    notes = [*map(str, unit.markers), *(flag for flag in ("wounded", "buttoned") if getattr(unit, flag))]
    return Card(counter(unit), ", ".join([unit.label, *notes]), piece, chosen, note=_unit_line(unit))


@for_latest_state
def cards(state: State, place: Hex) -> tuple[Card, ...]:
    """For a tooltip, which cannot itself be pointed at."""
    return tuple(replace(card(unit), note="") for unit in leaders_first(state.stacks.get(place, ())))


def _slashed(figures: tuple[int, ...]) -> str:
    return "/".join(map(str, figures))


def _columns(gun: Armament) -> str:
    return f"ranges {_slashed(gun.ranges)}, to hit {_slashed(gun.to_hit)}, penetration {_slashed(gun.penetration)}"


@lru_cache(maxsize=512)
def _unit_line(unit: Unit) -> str:
    printed = unit.counter
    if unit.is_leader:
        figures = f"leadership {max(0, printed.leadership - unit.wounded)}"
    else:
        figures = _columns(printed) if printed.ranges else f"firepower {printed.firepower}, range {printed.range}"
    facts = [f"{figures}, {printed.movement} MP, morale {unit.morale}"]
    if unit.is_vehicle:
        facts += [f"armour {_slashed(printed.hull)} (front, side, rear)", "buttoned" if unit.buttoned else "hatch open"]
    if printed.ranges:
        facts.append(f"facing {COMPASS[FACING_WORDS[unit.facing]]}")
    if unit.commander:
        facts.append(f"with {unit.commander.name}")
    for weapon in unit.weapons:
        figures = _columns(weapon) if weapon.ranges else f"firepower {weapon.firepower}, range {weapon.range or 1}"
        facts.append(f"{weapon.full_name}, {figures}")
    if unit.shaken:
        facts.append("Shaken")
    return f"{full_name(unit)}: {'; '.join(facts)}."


def littered(state: State) -> set[Hex]:
    """The hexes that hold a marker."""
    places = {*state.shelled, *state.smoke, *state.wrecks, *melees(state), *state.mission.objectives}
    places |= {*dict(state.dropped), *(unit.at for _, unit in state.reserves), *state.spotted, *acquired(state)}
    return places | {state.spotting_round} if state.spotting_round else places


@for_latest_state
def hex_lines(state: State, place: Hex) -> tuple[str, ...]:
    """What lies in a hex, other than its units."""
    lines = [effects(state.field.terrain[place])]
    if len(cover := state.cover(place)) > 1:
        lines.append(f"Cover for infantry: {', '.join(map(str, cover))}.")
    if place in state.shelled:
        lines.append(f"Under a barrage of {state.shelled[place].firepower} firepower.")
    if place == state.spotting_round:
        lines.append("The spotting round landed here.")
    if place in state.spotted:
        lines.append("Marked Spotted, until the turn ends.")
    if place in state.mission.objectives:
        lines.append(f"An objective, held by {SIDES[state.holder(place)]}.")
    if place in melees(state):
        lines.append("This turn's melee has been fought here." if place in state.melees else "There is a melee here.")
    if shots := acquired(state).get(place):
        lines.append(f"Acquired by a gun: {state.tables.to_hit.acquisition(shots):+} on its next roll to hit.")
    lines += [f"The {weapon.full_name} lies here." for where, weapon in state.dropped if where == place]
    for turn in sorted({due for due, unit in state.reserves if unit.at == place}):
        coming = [full_name(unit) for due, unit in state.reserves if (due, unit.at) == (turn, place)]
        lines.append(f"Due here on turn {turn}: {series(coming)}.")
    return tuple(lines)


@for_latest_state
def stack_lines(state: State, stack: tuple[Unit, ...]) -> tuple[str, ...]:
    reason = why_spotted(state, stack[0].at, enemy_of(stack[0].side))
    unsure = dict.fromkeys(name for unit in stack for name in FIGURES.unsure(state.tables.entry_of(unit.counter)))
    lines = (*map(_unit_line, leaders_first(stack)), f"Spotted: {reason}." if reason else "Not spotted.")
    return (*lines, f"May differ from the published game: {', '.join(unsure)}.") if unsure else lines
