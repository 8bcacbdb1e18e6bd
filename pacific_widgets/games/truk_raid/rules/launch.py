"""Charts 1 and 2: how many planes take off, and how many of them are bombers."""

from ....engine.dice import Dice
from ....engine.events import Event, Modifier
from ....engine.frames import Play, Step
from ....engine.open_table import about
from ....engine.wording import capitalised, counted
from ..rulebook import BOMBER_CHART, BOMBER_LIMIT, BOMBERS, GROUNDED, LAUNCH
from ..state import State, describe, planes_of, unassigned_id
from .figures import Tables
from .units import ADJECTIVES


def take_off(dice: Dice, tables: Tables, planes: int, base: str = "The base", side: str | None = None) -> int:
    behind = dice.roll(tables.chart.launch.left_behind, 1, f"{base} launches", side)
    aloft = max(0, planes - behind)
    dice.report(
        lambda: Event(
            f"{base} launches {aloft} of its {counted(planes, 'plane')}.",
            (LAUNCH.id, GROUNDED.id),
            side,
            aloft,
            (
                Modifier(planes, "planes at the base"),
                Modifier(-behind, f"toss of {tables.chart.launch.tosses[behind]}"),
            ),
        )
    )
    return aloft


def count_bombers(dice: Dice, tables: Tables, aloft: int, side: str | None = None) -> int:
    whose = f"{ADJECTIVES[side]} planes" if side else "Planes"
    chart = dice.roll(tables.chart.bombers.bombers, 1, f"{whose}, how many are bombers", side)
    bombers = min(chart, aloft)

    def event() -> Event:
        cited = {BOMBERS.id: True, BOMBER_CHART.id: chart == 1, BOMBER_LIMIT.id: chart > aloft}
        text = f"{whose} aloft: {describe(planes_of(aloft - bombers, bombers))}."
        working = f"A toss of {tables.chart.bombers.tosses[chart]} calls for {counted(chart, 'bomber')}."
        return Event(text, tuple(rule for rule, applies in cited.items() if applies), side, bombers, working=(working,))

    dice.report(event)
    return bombers


class Launch(Step, frozen=True, tag="launch/1"):
    side: str

    def run(self, state: State, play: Play) -> State:
        aloft = 0
        for base in state.in_action(self.side):
            if base.sheet.planes:
                about(play, base.id, origin=base.at)
                aloft += take_off(play, state.tables, base.sheet.planes, capitalised(base.called), self.side)
        about(play, unassigned_id(self.side))
        bombers = count_bombers(play, state.tables, aloft, self.side) if aloft else 0
        return state.with_ready(self.side, planes_of(aloft - bombers, bombers))
