"""The odds of a strike, and the best tasks for planes, by which an enemy that has yet to assign is taken to answer.

The attackers' reply in air-to-air combat is left out: the guards have fired by then, so it cannot change the result.
"""

from functools import lru_cache, partial

from msgspec import Struct

from ....engine.actions import Action
from ....engine.dice import Dice
from ....engine.enumeration import outcomes, then
from ....engine.odds import Odds
from ....engine.wording import counted
from ..rulebook import AIR_TO_AIR, ANTI_AIRCRAFT
from ..state import Flight, Phase, Plane, Planes, State, describe, planes_of
from .anti_aircraft import flak_against
from .bombing import bomb_load
from .damage import MOST_CROSSED, assess, damage_odds
from .figures import Kind, Tables
from .hits import Volley, report_spread, score_hits, spread_evenly
from .reaction import react
from .units import ALLIES, JAPAN, Unit, enemy_of

EVEN_SPREAD = "Hits on planes are spread evenly."


def _gauntlet(tables: Tables, guards: int, aa_dice: int) -> list[Volley]:
    """The fire that a strike flies through. A reaction test follows each."""
    guards_dice = guards * tables.planes.air_to_air_dice
    volleys = (Volley(guards_dice, "Air-to-air", (AIR_TO_AIR,)), Volley(aa_dice, "A/A", (ANTI_AIRCRAFT,)))
    return [volley for volley in volleys if volley.dice]


def fly_through(dice: Dice, tables: Tables, planes: Planes, volley: Volley, percentage_dice: bool) -> Planes:
    """The planes that hold their position after a volley."""
    if not (planes and volley.dice):
        return planes
    if hits := score_hits(dice, tables, volley, percentage_dice):
        planes = spread_evenly(planes, hits)
        report_spread(dice, planes)
    return react(dice, tables, planes)


def fly_strike(
    dice: Dice,
    tables: Tables,
    fighters: int,
    bombers: int,
    guards: int,
    aa_dice: int,
    points_per_marker: int,
    percentage_dice: bool,
) -> int:
    planes = planes_of(fighters, bombers)
    for volley in _gauntlet(tables, guards, aa_dice):
        planes = fly_through(dice, tables, planes, volley, percentage_dice)
    markers = score_hits(dice, tables, bomb_load(tables, planes), percentage_dice) if planes else 0
    return assess(dice, tables, markers, points_per_marker)


@lru_cache(maxsize=256)
def _hits(tables: Tables, count: int) -> dict[int, float]:
    return outcomes(score_hits, tables, Volley(count))


@lru_cache(maxsize=1024)
def _alike_holding(tables: Tables, plane: Plane, count: int) -> dict[Planes, float]:
    return outcomes(react, tables, (plane,) * count)


@lru_cache(maxsize=1 << 14)
def _holding(tables: Tables, planes: Planes) -> dict[Planes, float]:
    """Each group of like planes tests by itself, so the groups' odds multiply."""
    if not planes:
        return {(): 1.0}
    count = planes.count(planes[0])
    others = _holding(tables, tuple([plane for plane in planes if plane != planes[0]]))
    return {
        first + rest: chance * share
        for first, chance in _alike_holding(tables, planes[0], count).items()
        for rest, share in others.items()
    }


def _through(tables: Tables, flights: dict[Planes, float], volley: Volley) -> dict[Planes, float]:
    hits = sorted(_hits(tables, volley.dice).items())

    def hit(planes: Planes) -> dict[Planes, float]:
        # One hit at a time, because different flights soon pass through the same cached spreads.
        after, taken = {}, 0
        for count, chance in hits:
            planes, taken = spread_evenly(planes, count - taken), count
            after[planes] = chance
        return after

    return then(then(flights, lambda planes: hit(planes) if planes else {(): 1.0}), partial(_holding, tables))


@lru_cache(maxsize=4096)
def marker_chances(tables: Tables, planes: Planes, guards: int, aa_dice: int) -> dict[int, float]:
    return _markers_placed(tables, {planes: 1.0}, _gauntlet(tables, guards, aa_dice))


def _markers_placed(tables: Tables, flights: dict[Planes, float], gauntlet: list[Volley]) -> dict[int, float]:
    for volley in gauntlet:
        flights = _through(tables, flights, volley)
    return then(then(flights, lambda holding: {bomb_load(tables, holding).dice: 1.0}), partial(_hits, tables))


def strike_odds(
    tables: Tables,
    fighters: int,
    bombers: int,
    guards: int,
    aa_dice: int,
    points_per_marker: int,
    percentage_dice: bool,
) -> Odds:
    markers = marker_chances(tables, planes_of(fighters, bombers), guards, aa_dice)
    return damage_odds(tables, markers, 0, points_per_marker, "columns crossed off", EVEN_SPREAD)


def mean_columns(state: State, target: Unit, planes: Planes, guards: int, aa_dice: int) -> float:
    """The mean of `odds_against`, kept for the opponent, which weighs many strikes for each order."""
    most = min(target.columns_left, MOST_CROSSED)
    return _mean_columns(state.tables, planes, guards, aa_dice, target.markers, state.options.points_per_marker, most)


@lru_cache(maxsize=1 << 13)
def _mean_columns(
    tables: Tables, planes: Planes, guards: int, aa_dice: int, already: int, points_per_marker: int, most: int
) -> float:
    markers = marker_chances(tables, planes, guards, aa_dice)
    return damage_odds(tables, markers, already, points_per_marker, most=most).mean or 0.0


def odds_against(state: State, target: Unit, planes: Planes | None = None, guards: int | None = None) -> Odds:
    """The odds of the strike on `target` as things stand on the table, or with other planes or guards."""
    planes = state.planes_at(enemy_of(target.side), target.id) if planes is None else planes
    guards = len(state.planes_at(target.side, target.id)) if guards is None else guards
    aa_dice = flak_against(state, target)
    return damage_odds(
        state.tables,
        marker_chances(state.tables, planes, guards, aa_dice),
        target.markers,
        state.options.points_per_marker,
        f"columns crossed off {target.called}",
        f"Planes: {len(planes)}, guards: {guards}, A/A dice: {aa_dice}. No other plane or gun joins in. {EVEN_SPREAD}",
        target.columns_left,
    )


class Task(Struct, frozen=True):
    """A guard by the first of a side's ready planes, or, with no `guards`, an attack by them all."""

    unit: str
    guards: Planes = ()

    @property
    def order(self) -> Action:
        if not self.guards:
            return Action.of("attack", self.unit, "all")
        return Action.of("guard", self.unit, describe(self.guards).replace(" and", ""))


def worth(state: State, unit: Unit) -> float:
    """What crossing off one of a unit's columns is worth, where one of the docked carrier's is 1."""
    if unit.kind is Kind.DOCKED_CARRIER:
        return 1.0
    turns_left = state.options.turn_limit - state.turn
    power = unit.sheet.planes + sum(battery.markers for battery in unit.sheet.batteries)
    return 0.001 + 0.04 * power * min(turns_left, 6) / unit.columns_left


def _strike_value(state: State, unit: Unit, planes: Planes, guards: int) -> float:
    return worth(state, unit) * mean_columns(state, unit, planes, guards, flak_against(state, unit))


class Attack(Struct, frozen=True, order=True):
    value: float
    target: str


def best_attack(state: State, targets: list[Unit], planes: Planes) -> Attack:
    if not planes:
        return Attack(0, "")
    return max(
        Attack(_strike_value(state, unit, planes, len(state.planes_at(unit.side, unit.id))), unit.id)
        for unit in targets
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
    attack = best_attack(state, targets, ready)
    best, task = attack.value, Task(attack.target)
    for unit, raiders in _threats(state, side):
        posted = len(state.planes_at(side, unit.id))
        risk = _strike_value(state, unit, raiders, posted)
        for count in range(1, len(ready) + 1):
            saved = risk - _strike_value(state, unit, raiders, posted + count)
            value = saved + best_attack(state, targets, ready[count:]).value
            if value > best + 1e-9:
                best, task = value, Task(unit.id, ready[:count])
    return task


def expected_guards(state: State, target: Unit) -> int:
    """The guards over a unit once its side has answered the strikes that are on the table."""
    side = target.side
    state = state.with_ready(enemy_of(side), ())
    while (task := next_task(state, side)) and task.guards:
        guards = state.planes_at(side, task.unit) + task.guards
        state = state.with_flight(Flight(side, task.unit, guards, state.unit(task.unit).at))
        state = state.with_ready(side, state.ready[side][len(task.guards) :])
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


def guard_forecast(state: State, target: Unit) -> Odds | None:
    """The odds of the strike that a guard may meet. None if no plane attacks the unit, and none still could."""
    enemy = enemy_of(target.side)
    if not (reserve := state.ready[enemy]):
        return odds_against(state, target) if state.flight(enemy, target.id) else None
    odds = odds_against(state, target, tuple(sorted(state.planes_at(enemy, target.id) + reserve)))
    worst = f"The enemy has {counted(len(reserve), 'plane')} yet to assign, and is taken to send all that he has here."
    return Odds(odds, odds.of, f"{worst} {odds.assumes}", odds.details)


def raid_forecast(state: State, strikes: list[Flight]) -> Odds:
    """The columns that a side's strikes cross off between them. `details` has each target's own, by its id."""
    each = {strike.target: strike_forecast(state, state.unit(strike.target)) for strike in strikes}
    totals = {0: 1.0}
    for odds in each.values():
        totals = then(totals, partial(_added, odds))
    answer = "The enemy is taken to guard as the computer would. " if state.ready[enemy_of(strikes[0].side)] else ""
    return Odds(totals, "columns crossed off by your strikes", f"{answer}No gun joins in. {EVEN_SPREAD}", each)


def _added(odds: Odds, before: int) -> dict[int, float]:
    return {before + more: chance for more, chance in odds.items()}


def odds_after_hits(state: State, flight: Flight) -> Odds:
    """For a flight that has taken its hits and has yet to test: a strike's damage, or the guards that go home."""
    tables, target, planes = state.tables, state.unit(flight.target), flight.planes
    holding = _holding(tables, planes)
    if not state.is_strike(flight):
        gone = then(holding, lambda left: {len(planes) - len(left): 1.0})
        return Odds(gone, "guards that go home", "Any other hits are spread evenly. The guards have fired already.")
    aa_dice = flak_against(state, target) if state.phase is Phase.AIR_TO_AIR else 0
    to_come = f" The strike then faces {counted(aa_dice, 'A/A die', 'A/A dice')}." if aa_dice else ""
    return damage_odds(
        tables,
        _markers_placed(tables, holding, _gauntlet(tables, 0, aa_dice)),
        target.markers,
        state.options.points_per_marker,
        f"columns crossed off {target.called}",
        f"Any other hits are spread evenly.{to_come} No gun joins in.",
        target.columns_left,
    )
