"""How the computer tasks its planes. A strike's odds expect the same answer from an enemy that has yet to assign."""

from msgspec import Struct
from msgspec.structs import replace

from ....engine.actions import Action
from ....engine.odds import Odds
from ....engine.wording import counted
from ..state import Flight, Planes, State, fighters_and_bombers
from .anti_aircraft import flak_against
from .figures import Kind
from .strike import mean_columns, odds_against
from .units import ALLIES, JAPAN, Unit, enemy_of


class Task(Struct, frozen=True):
    """A guard by the first of a side's ready planes, or, with no `guards`, an attack by them all."""

    unit: str
    guards: Planes = ()

    @property
    def order(self) -> Action:
        if not self.guards:
            return Action.of("attack", self.unit, "all")
        counts = zip(fighters_and_bombers(self.guards), ("fighter", "bomber"), strict=True)
        return Action.of("guard", self.unit, *(counted(count, name) for count, name in counts if count))


def worth(state: State, unit: Unit) -> float:
    """What crossing off one of a unit's columns is worth, where one of the docked carrier's is 1."""
    if unit.kind is Kind.DOCKED_CARRIER:
        return 1.0
    turns_left = state.options.turn_limit - state.turn
    power = unit.sheet.planes + sum(battery.markers for battery in unit.sheet.batteries)
    return 0.001 + 0.04 * power * min(turns_left, 6) / unit.columns_left


def _strike_value(state: State, unit: Unit, planes: Planes, guards: int) -> float:
    return worth(state, unit) * mean_columns(state, unit, planes, guards, flak_against(state, unit))


def best_attack(state: State, targets: list[Unit], planes: Planes) -> tuple[float, str]:
    """What the planes' best strike is worth, and its target."""
    if not planes:
        return 0, ""
    return max(
        (_strike_value(state, unit, planes, len(state.planes_at(unit.side, unit.id))), unit.id) for unit in targets
    )


def _threats(state: State, side: str) -> list[tuple[Unit, Planes]]:
    if side == JAPAN and state.ready[ALLIES] and state.objective.columns_left:
        # An enemy that has yet to assign is assumed to throw everything at the dock.
        return [(state.objective, state.ready[ALLIES])]
    return [(unit, raiders) for unit in state.in_action(side) if (raiders := state.planes_at(enemy_of(side), unit.id))]


def next_task(state: State, side: str) -> Task | None:
    """Try each number of guards over each threatened unit, with the other planes sent at their best target."""
    ready, targets = state.ready[side], state.in_action(enemy_of(side))
    if not (ready and targets):
        return None
    best, target = best_attack(state, targets, ready)
    task = Task(target)
    for unit, raiders in _threats(state, side):
        posted = len(state.planes_at(side, unit.id))
        risk = _strike_value(state, unit, raiders, posted)
        for count in range(1, len(ready) + 1):
            saved = risk - _strike_value(state, unit, raiders, posted + count)
            value = saved + best_attack(state, targets, ready[count:])[0]
            if value > best + 1e-9:
                best, task = value, Task(unit.id, ready[:count])
    return task


def expected_guards(state: State, target: Unit) -> int:
    """The guards over a unit once its side has answered the strikes that are on the table."""
    side = target.side
    state = replace(state, ready=state.ready | {enemy_of(side): ()})
    while (task := next_task(state, side)) and task.guards:
        guards = state.planes_at(side, task.unit) + task.guards
        state = state.with_flight(Flight(side, task.unit, guards, state.unit(task.unit).at))
        state = replace(state, ready=state.ready | {side: state.ready[side][len(task.guards) :]})
    return len(state.planes_at(side, target.id))


def strike_forecast(state: State, target: Unit) -> Odds:
    """The odds of the strike on `target`, while planes are being assigned."""
    if not (reserve := len(state.ready[target.side])):
        return odds_against(state, target)
    guards = expected_guards(state, target)
    odds = odds_against(state, target, guards=guards)
    joining = guards - len(state.planes_at(target.side, target.id))
    answer = (
        f"The enemy has {counted(reserve, 'plane')} yet to assign, and is taken to send {joining or 'none'} here, as "
        "the computer would."
    )
    return Odds(odds, odds.of, f"{answer} {odds.assumes}", odds.details)
