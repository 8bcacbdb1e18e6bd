"""Setting the planes up in their zones."""

from collections.abc import Iterator
from functools import lru_cache

from msgspec.structs import replace

from ....engine.actions import DONE, Action, number
from ....engine.errors import IllegalAction, no_such
from ....engine.frames import Decision, Play
from ....engine.geometry import TOLERANCE, Box, Point, centre, placed, within
from ....engine.wording import counted
from ..rulebook import FORMATION, PLACEMENT
from ..state import Plane, State
from .altitude import RollAltitude
from .board import ZONE_DEPTH, distance_to_box
from .formations import by_formation
from .orders import named
from .units import ELEMENT_NAMES, JAPAN

SPACING = 2.8
ELEMENT_SPREAD = 6
ATTACK_PLANS = {
    "column": "Bombers in one lane to the carrier, with the escort on their flanks.",
    "screen": "The escort in front, to meet the CAP before it reaches the bombers.",
    "pincer": "Dive bombers and torpedo planes on opposite flanks, to divide the CAP.",
}
CAP_PLANS = {
    "forward": "As far out as allowed, to get the most passes at the bombers.",
    "wide": "Spread across the table, to come in on the bombers' tails.",
    "close": "Over the carrier, where its guns will fire at the escort.",
}


def plans_for(state: State, side: str) -> dict[str, str]:
    return ATTACK_PLANS if side == state.attacker else CAP_PLANS


def _shape(planes: list[Plane]) -> list[Point]:
    """Places about the leader, facing north: fighters in a V, and bombers in ranks of up to three."""
    if planes[0].fighter:
        return [(0, 0), (SPACING, SPACING / 2), (-SPACING, SPACING / 2)][: len(planes)]
    abreast = 2 if len(planes) in (2, 4) else min(3, len(planes))
    return [((n % abreast - (abreast - 1) / 2) * SPACING, n // abreast * SPACING) for n in range(len(planes))]


def _stations(half: float, plan: str, fighters: int, bombers: list[list[Plane]]) -> list[Point]:
    """Each formation's leader, as (inches to the right of the middle, inches back from the front of the zone)."""
    rank = [n - (fighters - 1) / 2 for n in range(fighters)]
    if plan in CAP_PLANS:
        gap = (2 * half - 9) / max(1, fighters - 1) if plan == "wide" else 9
        return [(place * gap, 8 if plan == "close" else 0) for place in rank]
    if plan == "pincer":
        flanks = [(max(8, half - 6) * (-1) ** n, n // 2 * 2 * SPACING) for n in range(len(bombers))]
        return [(0, n * 4.2) for n in range(fighters)] + flanks
    back, lane = 3.5 if plan == "screen" else 0.0, []
    for formation in bombers:
        lane.append((0.0, back))
        back += _shape(formation)[-1][1] + SPACING
    if plan == "screen":
        return [(place * 9, 0) for place in rank] + lane
    return [((9 if n % 2 else -9), n // 2 * 4.5) for n in range(fighters)] + lane


@lru_cache(maxsize=64)
def _laid_out(force: tuple[Plane, ...], side: str, zone: Box, plan: str) -> tuple[Plane, ...]:
    groups = sorted(by_formation(list(force)).values(), key=lambda planes: not planes[0].fighter)
    bombers = [planes for planes in groups if not planes[0].fighter]
    left, top, right, bottom = zone
    front, heading = ((right, bottom / 2), 90) if side == JAPAN else ((left, bottom / 2), 270)
    stations, moved = _stations(bottom / 2, plan, len(groups) - len(bombers), bombers), []
    for planes, (across, back) in zip(groups, stations, strict=True):
        points = placed([(across + x, back + y) for x, y in _shape(planes)], front, heading)
        for plane, (x, y) in zip(planes, points, strict=True):
            at = round(min(right, max(left, x)), 2), round(min(bottom, max(top, y)), 2)
            moved.append(replace(plane, at=at, heading=heading))
    return tuple(moved)


def formed_up(state: State, side: str, plan: str) -> State:
    return state.with_planes(*_laid_out(tuple(state.flying(side)), side, state.zone(side), plan))


def arrived(state: State, side: str) -> State:
    """With a side's planes for this strike brought on in its first ready-made plan."""
    others = [plane for plane in state.planes if plane.side != side]
    planes = [plane for plane in state.roster if plane.side == side and (plane.fighter or side == state.attacker)]
    state = replace(state, planes=(*others, *planes), awaiting_cap=side == state.attacker)
    return formed_up(state, side, next(iter(plans_for(state, side))))


class Deploy(Decision, frozen=True, tag="deploy/1"):
    """The planes start in a ready-made plan, so `done` alone is enough."""

    def ask(self, known: State) -> str:
        what = "strike" if self.side == known.attacker else "CAP"
        return f"set up your {what} within {ZONE_DEPTH} inches of your edge."

    def stage(self, known: State) -> str:
        return f"Deploy {self.side}"

    def choices(self, known: State) -> Iterator[Action]:
        yield from (Action.of("form", plan) for plan in plans_for(known, self.side))
        yield DONE

    def only_answer(self, known: State) -> Action | None:
        return None if known.flying(self.side) else DONE

    def apply(self, state: State, action: Action, play: Play) -> State:
        verb = action.check_verb(("form", "place", "face", DONE))
        if verb == DONE:
            action.unpack(DONE)
            play.then(RollAltitude(self.side))
            return state
        play.then(self)
        if verb == "form":
            (plan,) = action.unpack("form PLAN")
            if plan not in plans_for(state, self.side):
                raise IllegalAction(no_such("plan", plan, plans_for(state, self.side)))
            return formed_up(state, self.side, plan)
        word, *figures = action.unpack("place FORMATION X Y" if verb == "place" else "face FORMATION HEADING")
        planes = named(state, self.side, word)
        middle = centre(plane.at for plane in planes)
        offsets = [(plane.at[0] - middle[0], plane.at[1] - middle[1]) for plane in planes]
        if verb == "place":
            points = placed(offsets, (number(figures[0]), number(figures[1])))
            moved = [replace(plane, at=point) for plane, point in zip(planes, points, strict=True)]
        else:
            heading = number(figures[0]) % 360
            points = self._nudged_in(state, placed(offsets, middle, heading - planes[0].heading))
            moved = [replace(plane, at=point, heading=heading) for plane, point in zip(planes, points, strict=True)]
        for plane in moved:
            if (gap := distance_to_box(plane.at, state.zone(self.side))) > TOLERANCE:
                outside = counted(float(f"{gap:.3g}"), "inch", "inches")
                raise PLACEMENT.refusal(f"{plane.name} would be {outside} outside your zone.")
        state = state.with_planes(*moved)
        self._check_elements(state, {plane.formation for plane in moved})
        return state

    def _nudged_in(self, state: State, points: tuple[Point, ...]) -> tuple[Point, ...]:
        """A formation that wheels at the edge of its zone steps back inside."""
        zone = state.zone(self.side)
        dx, dy = (
            max(0, zone[axis] - min(values)) + min(0, zone[axis + 2] - max(values))
            for axis, values in enumerate(zip(*points, strict=True))
        )
        return placed(points, (dx, dy))

    def _check_elements(self, state: State, moved: set[str]) -> None:
        fighters = [plane for plane in state.flying(self.side) if plane.fighter and plane.formation in moved]
        for leader, *wingmen in by_formation(fighters).values():
            for plane in wingmen:
                if plane.heading != leader.heading or not within(leader.at, plane.at, ELEMENT_SPREAD):
                    raise FORMATION.refusal(
                        f"A {ELEMENT_NAMES[self.side]} sets up together: {plane.label} must be within "
                        f"{ELEMENT_SPREAD} inches of {leader.label}, on the same heading."
                    )
