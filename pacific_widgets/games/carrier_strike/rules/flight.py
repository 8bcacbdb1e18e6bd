"""Which paths a plane may fly, and which planes can fly as one."""

import math
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from ....engine.errors import IllegalAction, no_such
from ....engine.geometry import TOLERANCE, Box, Point, ahead, bearing, distance, within
from ....engine.swivel_paths import Path, turn_between
from ..rulebook import BOMBER_TURN, FIGHTER_TURN, FORMATION, FULL_MOVE, INTERCEPT, TURN_ORDER
from ..state import FLYING, Fate, Plane, State
from .figures import FIGHTERS, KINDS_OF
from .sides import ADJECTIVES, ENEMY

BOMBERS, ALL = "bombers", "all"
FORMATION_SPREAD = 12
INTERCEPT_SLACK = 2
_ONE_HEADING = 0.01  # Degrees.
_GRAIN = 1e9  # Positions and headings are rounded, so that they are the same on every machine.


def path_of(plane: Plane, leg: float, turn: float) -> Path:
    """A wingman too slow to reach its leader's turning point turns at the end of its own move."""
    move = plane.move
    return Path(plane.at, plane.heading, leg if leg <= move else move, turn, move)


def after_flying(state: State, plane: Plane, path: Path) -> Plane:
    trail = path.cut_at_edge(state.table)
    x, y = trail.point_at(trail.length)
    return replace(
        plane,
        at=(round(x * _GRAIN) / _GRAIN, round(y * _GRAIN) / _GRAIN),
        heading=round(trail.final_heading * _GRAIN) / _GRAIN % 360,
        altitude=0,
        flown=True,
        trail=trail,
        fate=FLYING if trail is path else Fate.LEFT,
    )


def turn_toward(plane: Plane, goal: Point) -> float:
    """The earliest turn that it may make toward a point, as an order can write it."""
    figures = plane.type
    turn = turn_between(plane.heading, bearing(ahead(plane.at, plane.heading, figures.straight), goal))
    return round(turn, 2) if abs(turn) < figures.sharpest else math.copysign(figures.sharpest, turn)


def nearest_of(plane: Plane, others: list[Plane]) -> list[Plane]:
    if len(others) < 2:
        return others
    at = plane.at
    gaps = [distance(at, other.at) for other in others]
    least, second, *_ = sorted(gaps)
    if second > least + TOLERANCE:
        return [others[gaps.index(least)]]
    return [other for other, gap in zip(others, gaps, strict=True) if gap <= least + TOLERANCE]


class Interception(Struct, frozen=True):
    """An escort must pass, or end, within `reach` of one of the nearest CAP fighters."""

    escort: Plane
    quarries: tuple[Plane, ...]
    direct_turn: float
    reach: float
    at_end: bool

    @property
    def text(self) -> str:
        must, quarry = f"{self.escort.label} is an escort, and must", self.quarries[0].name
        if self.at_end:
            return f"{must} close to {self.reach:.1f} inches of {quarry}, the nearest of the CAP."
        return f"{must} pass within {self.reach} inches of {quarry}."

    def done_by(self, flown: Path) -> bool:
        for quarry in self.quarries:
            gap = distance(flown.end, quarry.at) if self.at_end else flown.nearest(quarry.at)[0]
            if gap <= self.reach + TOLERANCE:
                return True
        return False


def duty_of(state: State, plane: Plane) -> Interception | None:
    """What an escort must do about the nearest CAP fighter."""
    if plane.kind not in FIGHTERS or plane.kind not in KINDS_OF[state.attacker] or state.options.free_escorts:
        return None
    quarries = nearest_of(plane, state.flying(ENEMY[state.attacker]))
    return _interception(plane, tuple(quarries), state.table, state.tables.chart.guns.range) if quarries else None


@lru_cache(maxsize=32)
def _interception(plane: Plane, quarries: tuple[Plane, ...], table: Box, gun_range: int) -> Interception | None:
    """It is wanted again and again while one plane's course is chosen and checked."""
    quarry = quarries[0]
    turn = turn_toward(plane, quarry.at)
    direct = path_of(plane, plane.type.straight, turn)
    flown = direct.cut_at_edge(table)
    if flown.nearest(quarry.at)[0] <= gun_range + TOLERANCE:
        return Interception(plane, quarries, turn, gun_range, False)
    if flown is not direct:
        return None
    return Interception(plane, quarries, turn, distance(direct.end, quarry.at) + INTERCEPT_SLACK, True)


def does_duty(state: State, duty: Interception | None, leg: float, turn: float) -> bool:
    if duty is None or (turn == duty.direct_turn and leg == duty.escort.type.straight):
        return True
    return duty.done_by(path_of(duty.escort, leg, turn).cut_at_edge(state.table))


def check_course(state: State, leader: Plane, leg: float, turn: float) -> None:
    figures, rule = leader.type, FIGHTER_TURN if leader.kind in FIGHTERS else BOMBER_TURN
    if leg > leader.move + TOLERANCE:
        raise FULL_MOVE.refusal(f"{leader.label} flies exactly {leader.move} inches, so it cannot go {leg:g}.")
    if leg < 0 or (turn and leg < figures.straight - TOLERANCE):
        raise rule.refusal(f"{leader.label} must fly {figures.straight} inches before it turns, not {leg:g}.")
    if abs(turn) > figures.sharpest + TOLERANCE:
        raise rule.refusal(f"{leader.label} can turn {figures.sharpest} degrees at most, not {abs(turn):g}.")
    if (duty := duty_of(state, leader)) and not does_duty(state, duty, leg, turn):
        raise INTERCEPT.refusal(duty.text)


def _can_follow(plane: Plane, leader: Plane) -> bool:
    """House values may give two kinds of bomber different turns, and only the leader's course is checked."""
    ours, theirs = plane.type, leader.type
    same_turn = ours.straight == theirs.straight and ours.sharpest == theirs.sharpest
    return same_turn and within(leader.at, plane.at, FORMATION_SPREAD)


def _formed(planes: list[Plane]) -> list[Plane]:
    """The most of these that can fly as one, their leader first."""
    best = planes[:1]
    for leader in planes:
        if len(best) == len(planes):
            break
        heading, following = leader.heading, [leader]
        for plane in planes:
            alike = not _ONE_HEADING <= abs(plane.heading - heading) <= 360 - _ONE_HEADING
            if alike and plane is not leader and _can_follow(plane, leader):
                following.append(plane)
        if len(following) > len(best):
            best = following
    return best


def formation(planes: list[Plane], word: str) -> list[Plane]:
    """Those among these planes that a word would fly as one, if there are several."""
    if word == BOMBERS:
        bombers = [plane for plane in planes if plane.kind not in FIGHTERS]
        members = _formed(bombers)
        return members if len({plane.formation for plane in members}) > 1 else []
    members = [plane for plane in planes if plane.formation == word]
    return members if len(members) > 1 and len(members := _formed(members)) > 1 else []


def group_words(planes: list[Plane]) -> list[str]:
    return [BOMBERS, *{plane.formation: None for plane in planes}]


def formations(planes: list[Plane]) -> dict[str, list[Plane]]:
    """Those among these planes that can take one order, by the word for them. The widest come first."""
    return {word: members for word in group_words(planes) if (members := formation(planes, word))}


def named(state: State, side: str, word: str) -> list[Plane]:
    """The side's planes that a word names, whether or not they have flown."""
    own = state.flying(side)
    found = [p for p in own if word in (p.id, p.formation, ALL) or (word == BOMBERS and not p.fighter)]
    if found:
        return found
    for plane in state.planes:
        if word in (plane.id, plane.formation):
            if plane.side != side:
                raise TURN_ORDER.refusal(f"{plane.name} is {ADJECTIVES[plane.side]}.")
            assert plane.fate is not Fate.FLYING
            raise IllegalAction(f"{plane.name} is {plane.fate}.")
    words = dict.fromkeys([*(plane.formation for plane in own), *(plane.id for plane in own)])
    raise IllegalAction(no_such("plane or formation called", word, words))


def flyers(state: State, side: str, word: str) -> list[Plane]:
    """The planes that an order to fly moves, their leader first. A formation leaves out those on autopilot."""
    for plane in state.planes:
        if plane.id == word and not plane.flown and plane.fate is FLYING and plane.kind in KINDS_OF[side]:
            return [plane]
    if word == ALL:
        raise FORMATION.refusal("Fighters and bombers take separate orders.")
    unflown = [plane for plane in named(state, side, word) if not plane.flown]
    if not unflown:
        raise TURN_ORDER.refusal(f"{word.upper()} has flown this turn.")
    return _formed([plane for plane in unflown if not plane.autopilot] or unflown)
