"""A side's move: every plane flies, alone or with its formation, and may attack on the way."""

from collections.abc import Iterator

from msgspec.structs import replace

from ...engine.actions import DONE, Action, number
from ...engine.errors import IllegalAction
from ...engine.events import Event, counted
from ...engine.frames import Decision, Play
from ...engine.paths import Path, swivel_toward
from .attacks import Attack
from .autopilot import course_for
from .flight import check_course, does_duty, duty_of, flyers, formations, named, path_of, turn_toward, waiting
from .rulebook import (
    ALTITUDE,
    BOMBER_TURN,
    DAMAGED_MOVE,
    FIGHTER_TURN,
    FORMATION,
    FULL_MOVE,
    LEAVING,
    ONE_TURN,
    PRIORITIES,
)
from .state import Fate, Plane, State

_USAGE = "Write this order as: fly PLANE, fly PLANE INCHES DEGREES (to the right), or fly PLANE to X Y"


def _course(leader: Plane, words: list[str]) -> tuple[float, float]:
    figures = leader.type
    if not words:
        return figures.straight, 0
    if len(words) == 2:
        return number(words[0]), number(words[1])
    if len(words) == 3 and words[0] == "to":
        goal = max(-1e6, min(1e6, number(words[1]))), max(-1e6, min(1e6, number(words[2])))
        return swivel_toward(leader.at, leader.heading, leader.move, figures.straight, figures.sharpest, goal)
    raise IllegalAction(_USAGE)


def after_flying(state: State, plane: Plane, path: Path) -> Plane:
    trail = path.cut_at_edge(state.table)
    x, y = trail.end
    return replace(
        plane,
        at=(round(x, 9), round(y, 9)),
        heading=round(trail.final_heading, 9) % 360,
        altitude=0,
        flown=True,
        trail=trail,
        fate=Fate.FLYING if trail is path else Fate.LEFT,
    )


def _account(planes: list[Plane], leg: float, turn: float) -> Event:
    leader = planes[0]
    how = {1: "dive", -1: "climb", 0: "fly"}[leader.altitude]
    course = f"turning {abs(turn):.0f}° {'right' if turn > 0 else 'left'} after {leg:.3g}" if turn else "straight"
    cited = (
        (True, FULL_MOVE),
        (leader.altitude, ALTITUDE),
        (turn, FIGHTER_TURN if leader.fighter else BOMBER_TURN),
        (turn, ONE_TURN),
        (any(plane.damaged for plane in planes), DAMAGED_MOVE),
        (len(planes) > 1, FORMATION),
        (leader.autopilot and leader.fighter, PRIORITIES),
    )
    lengths = " or ".join(map(str, dict.fromkeys(plane.move for plane in planes)))
    text = f"{', '.join(plane.label for plane in planes)}: {how} {lengths} inches, {course}."
    return Event(text, tuple(rule.id for applies, rule in cited if applies), leader.side, leader.move)


class Fly(Decision, frozen=True, tag="fly/1"):
    """Planes on autopilot fly last. If all are, the side is still asked once, so that it can take one back."""

    begun: bool = False

    def by_hand(self, state: State) -> list[Plane]:
        return [plane for plane in waiting(state, self.side) if not plane.autopilot]

    def ask(self, known: State) -> str:
        if count := len(self.by_hand(known)):
            return f"fly your {'CAP' if self.side == known.defender else 'strike'} ({counted(count, 'plane')} to go)."
        return "let the autopilot fly on, or take a plane back."

    def choices(self, known: State) -> Iterator[Action]:
        planes = self.by_hand(known)
        groups = {word: members[0] for word, members in formations(planes).items()} | {p.id: p for p in planes}
        for word, leader in groups.items():
            straight, sharpest, duty = leader.type.straight, leader.type.sharpest, duty_of(known, leader)
            turns: list[float] = [turn for turn in (0, -45, 45, -90, 90, 180) if abs(turn) <= sharpest]
            if duty:
                turns = list(dict.fromkeys([turn_toward(leader, duty.points[0]), *turns]))
                turns = [t for t in turns if does_duty(duty, path_of(leader, straight, t).cut_at_edge(known.table))]
            yield from (Action.of("fly", word, straight, turn) for turn in turns)
        yield from (Action.of("manual", plane.id) for plane in waiting(known, self.side) if plane.autopilot)
        if not planes:
            yield DONE

    def only_answer(self, known: State) -> Action | None:
        planes = waiting(known, self.side)
        if not planes:
            return DONE
        return course_for(known, planes[0]) if self.begun and all(plane.autopilot for plane in planes) else None

    def apply(self, state: State, action: Action, play: Play) -> State:
        verb = action.check_verb(("fly", "autopilot", "manual", DONE))
        if verb == DONE:
            action.unpack(DONE)
            if left := self.by_hand(state):
                raise FULL_MOVE.refusal(f"Every plane must fly, and {', '.join(p.label for p in left)} did not.")
            if waiting(state, self.side):
                play.then(replace(self, begun=True))
            return state
        if verb == "fly":
            return self._fly(state, action.words, play)
        planes = named(state, self.side, *action.unpack(f"{verb} PLANE"))
        play.then(self)
        return state.with_planes(*(replace(plane, autopilot=verb == "autopilot") for plane in planes))

    def _fly(self, state: State, words: list[str], play: Play) -> State:
        if not words:
            raise IllegalAction(_USAGE)
        planes = flyers(state, self.side, words[0])
        leg, turn = _course(planes[0], words[1:])
        check_course(state, planes[0], leg, turn)
        play.report(lambda: _account(planes, leg, turn))
        flown = [after_flying(state, plane, path_of(plane, leg, turn)) for plane in planes]
        if gone := ", ".join(plane.label for plane in flown if plane.fate is Fate.LEFT):
            play.report(lambda: Event(f"{gone} will end this move off the table.", (LEAVING.id,), self.side))
        play.then(Attack(self.side, tuple(plane.id for plane in planes)), replace(self, begun=True))
        return state.with_planes(*flown)
