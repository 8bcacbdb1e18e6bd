"""The swivel ruler for the planes in hand: where they may end, and what they could attack on the way."""

from collections.abc import Callable, Iterator
from itertools import groupby

from msgspec import Struct

from ....engine.actions import Action
from ....engine.geometry import Box, Point, ahead, distance, rounded
from ....engine.odds import Odds, percent, whole_percent
from ....engine.wording import counted
from ....scene.art import TARGET
from ....scene.shapes import Line, Polygon, Shape
from ..rules.board import CARRIER, distance_to_box
from ..rules.flak import must_wait
from ..rules.flight_path import path_of
from ..rules.forecast import odds_of_release
from ..rules.formations import called
from ..rules.guns import Shot, arc_of, nearer_bomber
from ..rules.interception import Interception, does_duty, duty_of
from ..rules.opposed_roll import DAMAGED, DESTROYED, MISS
from ..rules.swivel_geometry import swivel_toward
from ..rules.units import ENEMY
from ..state import Plane, State
from .counters import OUTLINES
from .map import disc, tail_wedge

PALE_YELLOW = "#fff08a"
_EDGE = "#8a6d00"
_TURN_STEP = 3  # Degrees.
_LEG_STEPS = 4
_HALVINGS = 4


class Prospect(Struct, frozen=True):
    """What a path makes possible by passing within `reach` of `box`. Of those with one `target`, the last counts."""

    target: str
    box: Box
    reach: float
    label: str  # On the board.
    text: str  # Beside it.
    cone: tuple[float, float] | None = None  # Only on this bearing from the box, give or take this much.
    inbound: bool = False  # And not while flying away along that bearing.
    arc: float | None = None  # Only while the box is within this many degrees of dead ahead.


class Mover(Struct, frozen=True):
    label: str
    at: Point
    length: float
    ghost: tuple[Point, ...]  # Drawn about the origin, facing north.
    prospects: tuple[Prospect, ...] = ()


class Duty(Struct, frozen=True):
    """The first mover must pass, or end, within `reach` of one of `points`."""

    points: tuple[Point, ...]
    reach: float
    at_end: bool
    text: str


class Swivel(Struct, frozen=True, tag="swivel"):
    """Gives `order` followed by a leg and a turn. The first mover follows the pointer, and the rest copy it."""

    origin: Point
    heading: float
    straight: float
    sharpest: float
    order: Action
    movers: tuple[Mover, ...]
    table: Box
    duty: Duty | None = None
    snap: float = 25  # A turn this many degrees too sharp means the limit.

    def order_at(self, point: Point) -> Action:
        leg, turn = swivel_toward(self.origin, self.heading, self.movers[0].length, self.straight, self.sharpest, point)
        if abs(turn) <= self.sharpest + self.snap:
            turn = max(-self.sharpest, min(self.sharpest, turn))
        return Action.of(self.order, leg, turn)


def chance_to_hit(odds: Odds) -> str:
    return whole_percent(1 - odds.get(MISS, odds[0]))


def _in_reach(state: State, plane: Plane) -> list[Plane]:
    reach = plane.move + state.tables.chart.guns.range
    near = [each for each in state.flying(ENEMY[plane.side]) if distance(plane.at, each.at) <= reach]
    return [each for each in near if not nearer_bomber(state, plane, plane.at, each)]


def forbidden_shots(state: State, plane: Plane) -> list[str]:
    """Why a CAP fighter will have no shot at escorts that it could reach."""
    reach = plane.move + state.tables.chart.guns.range
    near = (each for each in state.flying(ENEMY[plane.side]) if distance(plane.at, each.at) <= reach)
    barred = {each: bomber for each in near if (bomber := nearer_bomber(state, plane, plane.at, each))}
    return [
        f"{plane.label} may not fire at {called(list(barred))}, since the loaded {bomber.name} is nearer."
        for bomber in dict.fromkeys(barred.values())
    ]


def _prospects(state: State, plane: Plane) -> tuple[Prospect, ...]:
    found, guns = [], state.tables.chart.guns
    for target in _in_reach(state, plane):
        box: Box = (*target.at, *target.at)
        for behind in (False, True):
            odds = Shot(state.tables, plane, target, 0, behind).odds
            results = ", ".join(f"{percent(odds[harm])} {harm}" for harm in (DESTROYED, DAMAGED) if odds[harm])
            text = f"at {target.label}{' from behind' if behind else ''}: {results}"
            cone = (target.heading + 180, guns.tail_angle) if behind else None
            inbound, arc = behind and state.options.stern_attacks_only, arc_of(state, plane)
            found.append(Prospect(target.id, box, guns.range, chance_to_hit(odds), text, cone, inbound, arc))
    reach = plane.type.release_range
    ready = plane.loaded and not must_wait(state, plane)
    if ready and distance_to_box(plane.at, state.carrier) <= plane.move + reach + 1:
        odds = odds_of_release(state, plane)
        scores = (f"{percent(odds[hits])} {counted(hits, 'hit')}" for hits in sorted(odds) if hits)
        text = f"with a {plane.type.load}: {', '.join(scores) or 'it cannot hit'}"
        found.append(Prospect(CARRIER, state.carrier, reach, chance_to_hit(odds), text))
    return tuple(found)


def ruler(state: State, word: str, planes: list[Plane]) -> Swivel:
    leader = planes[0]
    movers = tuple(
        Mover(plane.label, plane.at, plane.move, tuple(map(rounded, OUTLINES[plane.kind])), _prospects(state, plane))
        for plane in planes
    )
    figures, order, duty = leader.type, Action.of("fly", word), duty_of(state, leader)
    return Swivel(
        leader.at,
        leader.heading,
        figures.straight,
        figures.sharpest,
        order,
        movers,
        state.table,
        Duty(tuple(each.at for each in duty.quarries), duty.reach, duty.at_end, duty.text) if duty else None,
    )


def _envelope(plane: Plane) -> tuple[Point, ...]:
    """Every point on which it can end: the arc of its earliest turns, less what only a sharper turn would reach."""
    straight, sharpest = plane.type.straight, plane.type.sharpest
    arc = tuple(rounded(path_of(plane, straight, turn).end) for turn in range(-sharpest, sharpest + 1, 5))
    return arc if sharpest == 180 else (*arc, ahead(plane.at, plane.heading, plane.move))


def in_envelope(plane: Plane, point: Point, margin: float = 0) -> bool:
    return distance(path_of(plane, plane.type.straight, 0).corner, point) <= plane.move - plane.type.straight + margin


def _last_allowed(allowed: Callable[[float], bool], good: float, bad: float) -> float:
    for _ in range(_HALVINGS):
        middle = (good + bad) / 2
        good, bad = (middle, bad) if allowed(middle) else (good, middle)
    return good


def _dutiful_span(state: State, plane: Plane, duty: Interception, turn: float) -> tuple[Point, Point] | None:
    """Where an escort ends after the earliest and the latest that it may make this turn."""

    def allowed(leg: float) -> bool:
        return does_duty(state, duty, leg, turn)

    straight = plane.type.straight
    legs = [straight + (plane.move - straight) * step / _LEG_STEPS for step in range(_LEG_STEPS + 1)]
    if not (good := [step for step, leg in enumerate(legs) if allowed(leg)]):
        return None
    first, last = good[0], good[-1]
    earliest = _last_allowed(allowed, legs[first], legs[first - 1]) if first else legs[first]
    latest = _last_allowed(allowed, legs[last], legs[last + 1]) if last < _LEG_STEPS else legs[last]
    return rounded(path_of(plane, earliest, turn).end), rounded(path_of(plane, latest, turn).end)


def _dutiful_ends(state: State, plane: Plane, duty: Interception) -> Iterator[tuple[Point, ...]]:
    """The outline of each part of an escort's envelope that the rules allow it."""
    sharpest = plane.type.sharpest
    turns = sorted({*range(-sharpest, sharpest, _TURN_STEP), sharpest, duty.direct_turn})
    if sharpest == 180:  # Begin dead ahead, where the area comes to a point, or a seam would show astern.
        turns = [*sorted(turns, key=lambda turn: turn % 360), 0]
    for legal, run in groupby((_dutiful_span(state, plane, duty, turn) for turn in turns), bool):
        if legal:
            outer, inner = zip(*filter(None, run), strict=True)
            yield tuple(point for point, _ in groupby((*outer, *reversed(inner))))


def reachable(state: State, plane: Plane) -> list[tuple[Point, ...]]:
    """The outlines within which it may end. With no move left after its straight leg, that is one spot."""
    if plane.move <= plane.type.straight:
        return [disc(ahead(plane.at, plane.heading, plane.move), 1.5)]
    duty = duty_of(state, plane)
    return list(_dutiful_ends(state, plane, duty)) if duty else [_envelope(plane)]


def guides(state: State, planes: list[Plane], ends: list[tuple[Point, ...]]) -> list[Shape]:
    leader = planes[0]
    duty = duty_of(state, leader)
    targets = {each.id: each for plane in planes for each in _in_reach(state, plane)}
    shapes: list[Shape] = [
        *(Polygon(outline, PALE_YELLOW, opacity=0.75) for outline in ends),
        *(tail_wedge(state, target.at, target.heading, 0.2) for target in targets.values()),
        Line((leader.at, ahead(leader.at, leader.heading, leader.type.straight)), _EDGE, 2),
    ]
    if duty:
        shapes.append(Polygon(_envelope(leader), None, _EDGE, dashed=True))
        shapes.append(Line((leader.at, duty.quarries[0].at), TARGET, 1, dashed=True))
        if not duty.at_end:
            shapes.append(Polygon(disc(duty.quarries[0].at, duty.reach, 32), None, TARGET, dashed=True))
    return shapes


def edges(ends: list[tuple[Point, ...]]) -> list[Shape]:
    """To go above the planes, since a dogfight hides the sea."""
    return [Polygon(outline, None, *stroke) for outline in ends for stroke in ((_EDGE, 3.5), (PALE_YELLOW, 1.5))]
