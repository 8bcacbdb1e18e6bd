"""Chart 3, the filter that turns damage markers into columns crossed off."""

from collections.abc import Mapping
from functools import lru_cache

from msgspec.structs import replace

from ....engine.dice import D100, Dice, Reading
from ....engine.enumeration import outcomes, then
from ....engine.events import Event
from ....engine.frames import Play, Step
from ....engine.odds import Odds
from ....engine.open_table import about
from ....engine.wording import capitalised, counted
from ..rulebook import DAMAGE, DAMAGE_CHART, DATA_SHEETS, MARKER_VALUE
from ..state import State
from .figures import Tables
from .units import enemy_of

MOST_CROSSED = 3  # In one turn.


@lru_cache(maxsize=256)
def _chart(three_columns: int, two_columns: int) -> Reading:
    return Reading(D100, lambda toss: 3 if toss <= three_columns else 2 if toss <= two_columns else 1)


def assess(
    dice: Dice,
    tables: Tables,
    markers: int,
    points_per_marker: int,
    target: str = "the target",
    side: str | None = None,
    left: int = MOST_CROSSED,
) -> int:
    """How many columns are crossed off a unit that has `left`."""
    if not markers:
        return 0
    points = markers * points_per_marker
    three, two = tables.chart.damage.limits(points)
    tossed = dice.roll(_chart(three, two), 1, f"Damage to {target} at {points} points", side)
    columns = min(tossed, left)

    def event() -> Event:
        crossed = f"{counted(columns, 'column')} crossed off"
        text = f"Damage to {target}: {counted(markers, 'marker')}, {points} points, {crossed}."
        working = [
            f"{counted(markers, 'marker')} × {points_per_marker} = {points} points.",
            f"A toss up to {three} crosses off 3, up to {two} crosses off 2, and higher crosses off 1.",
        ]
        if tossed > left:
            working.append(f"The toss calls for {tossed}, but it had only {left} left.")
        return Event(text, (DAMAGE.id, DAMAGE_CHART.id, MARKER_VALUE.id), side, columns, working=tuple(working))

    dice.report(event)
    return columns


@lru_cache(maxsize=512)
def column_chances(tables: Tables, markers: int, points_per_marker: int) -> dict[int, float]:
    return outcomes(assess, tables, markers, points_per_marker)


def damage_odds(
    tables: Tables,
    markers: Mapping[int, float],
    already: int,
    points_per_marker: int,
    of: str = "",
    assumes: str = "",
    most: int = MOST_CROSSED,
) -> Odds:
    """The columns that follow from a distribution of new markers, on a unit with `most` columns left."""
    columns = then(markers, lambda placed: column_chances(tables, already + placed, points_per_marker))
    return Odds(
        then(columns, lambda count: {min(count, most): 1.0}), of, assumes, {"markers": Odds(markers, "markers placed")}
    )


class AssessDamage(Step, frozen=True, tag="assess_damage/1"):
    unit: str

    def run(self, state: State, play: Play) -> State:
        unit = state.unit(self.unit)
        attacker, left = enemy_of(unit.side), unit.columns_left
        about(play, target=unit.id, destination=unit.at)
        columns = assess(play, state.tables, unit.markers, state.options.points_per_marker, unit.called, attacker, left)
        if columns == left:
            text = f"{capitalised(unit.called)} has no columns left, and is knocked out."
            play.report(lambda: Event(text, (DATA_SHEETS.id,), attacker, "knocked out"))
        return state.with_unit(replace(unit, crossed=unit.crossed + columns, just_crossed=columns, markers=0))
