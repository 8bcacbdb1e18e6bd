"""Which paths a plane may fly, and which planes can fly as one."""

from ...engine.errors import IllegalAction, no_such
from ...engine.geometry import TOLERANCE, Point, ahead, bearing, distance, within
from ...engine.paths import Path, turn_between
from ...engine.rulers import Duty
from .rulebook import BOMBER_TURN, FIGHTER_TURN, FORMATION, FULL_MOVE, INTERCEPT, TURN_ORDER
from .sides import ADJECTIVES
from .state import Fate, Plane, State

BOMBERS, ALL = "bombers", "all"
FORMATION_SPREAD = 12
INTERCEPT_SLACK = 2


def path_of(plane: Plane, leg: float, turn: float) -> Path:
    """A wingman too slow to reach its leader's turning point turns at the end of its own move."""
    return Path(plane.at, plane.heading, min(leg, plane.move), turn, plane.move)


def turn_toward(plane: Plane, goal: Point) -> float:
    """The earliest turn that it may make toward a point, as an order can write it."""
    corner, sharpest = ahead(plane.at, plane.heading, plane.type.straight), plane.type.sharpest
    return round(max(-sharpest, min(sharpest, turn_between(plane.heading, bearing(corner, goal)))), 2)


def nearest_of(plane: Plane, others: list[Plane]) -> list[Plane]:
    gap = min((distance(plane.at, other.at) for other in others), default=0)
    return [other for other in others if within(plane.at, other.at, gap)]


def duty_of(state: State, plane: Plane) -> Duty | None:
    """What an escort must do about the nearest CAP fighter."""
    if state.options.free_escorts or plane.side != state.attacker or not plane.fighter:
        return None
    quarries = nearest_of(plane, state.flying(state.defender))
    if not quarries:
        return None
    points, quarry = tuple(each.at for each in quarries), quarries[0]
    direct = path_of(plane, plane.type.straight, turn_toward(plane, quarry.at))
    flown = direct.cut_at_edge(state.table)
    escort, gun_range = f"{plane.label} is an escort, and must", state.tables.chart.guns.range
    if flown.nearest(quarry.at)[0] <= gun_range + TOLERANCE:
        return Duty(points, gun_range, False, f"{escort} pass within {gun_range} inches of {quarry.name}.")
    if flown is not direct:
        return None
    reach = distance(direct.end, quarry.at) + INTERCEPT_SLACK
    return Duty(points, reach, True, f"{escort} close to {reach:.1f} inches of {quarry.name}, the nearest of the CAP.")


def does_duty(duty: Duty | None, flown: Path) -> bool:
    return duty is None or any(
        (distance(flown.end, point) if duty.at_end else flown.nearest(point)[0]) <= duty.reach + TOLERANCE
        for point in duty.points
    )


def check_course(state: State, leader: Plane, leg: float, turn: float) -> None:
    figures, rule = leader.type, FIGHTER_TURN if leader.fighter else BOMBER_TURN
    if leg > leader.move + TOLERANCE:
        raise FULL_MOVE.refusal(f"{leader.label} flies exactly {leader.move} inches, so it cannot go {leg:g}.")
    if leg < 0 or (turn and leg < figures.straight - TOLERANCE):
        raise rule.refusal(f"{leader.label} must fly {figures.straight} inches before it turns, not {leg:g}.")
    if abs(turn) > figures.sharpest + TOLERANCE:
        raise rule.refusal(f"{leader.label} can turn {figures.sharpest} degrees at most, not {abs(turn):g}.")
    duty = duty_of(state, leader)
    if duty and not does_duty(duty, path_of(leader, leg, turn).cut_at_edge(state.table)):
        raise INTERCEPT.refusal(duty.text)


def waiting(state: State, side: str) -> list[Plane]:
    return [plane for plane in state.flying(side) if not plane.flown]


def _formed(planes: list[Plane]) -> list[Plane]:
    """The most of these that can fly as one, their leader first."""

    def following(leader: Plane) -> list[Plane]:
        return [leader] + [
            plane
            for plane in planes
            if plane is not leader
            and abs(turn_between(leader.heading, plane.heading)) < 0.01
            and within(leader.at, plane.at, FORMATION_SPREAD)
        ]

    best: list[Plane] = []
    for leader in planes:
        if len(best) < len(planes):
            best = max(best, following(leader), key=len)
    return best


def formations(planes: list[Plane]) -> dict[str, list[Plane]]:
    """Those among these planes that can take one order, by the word for them. The widest come first."""
    names = dict.fromkeys(plane.formation for plane in planes)
    found = {name: _formed([plane for plane in planes if plane.formation == name]) for name in names}
    bombers = _formed([plane for plane in planes if not plane.fighter])
    if len({plane.formation for plane in bombers}) > 1:
        found = {BOMBERS: bombers} | found
    return {name: members for name, members in found.items() if len(members) > 1}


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
    if word == ALL:
        raise FORMATION.refusal("Fighters and bombers take separate orders.")
    unflown = [plane for plane in named(state, side, word) if not plane.flown]
    if not unflown:
        raise TURN_ORDER.refusal(f"{word.upper()} has flown this turn.")
    return _formed([plane for plane in unflown if not plane.autopilot] or unflown)
