"""Which decisions make puzzles, and how they are put."""

from collections.abc import Hashable, Iterator
from functools import partial

from ....engine.actions import Action
from ....engine.frames import Decision
from ....engine.puzzle_setter import PuzzleSetter, Wording
from ..rules.attack import Attack
from ..rules.flight_path import after_flying, path_of
from ..rules.guns import shots
from ..rules.movement import Fly
from ..rules.orders import ALL, course_of, flyers
from ..state import Plane, State, trail_of
from .evaluation import at_stake

_TURN_STEP = 15  # Degrees.
_ROOM = 5  # Inches shown beyond a plane's move.


def _plane_asked(known: State, decision: Decision, order: Action) -> Plane:
    if isinstance(decision, Attack):
        return known.plane(order.words[0] if order.words[0] in decision.planes else decision.planes[0])
    return flyers(known, decision.side, order.words[0])[0]


class CarrierSetter(PuzzleSetter):
    margin = 0.01
    shortcuts = "autopilot *"

    def is_fair(self, known: State, decision: Decision) -> bool:
        """While other planes have yet to go, any of them could as well go first."""
        if isinstance(decision, Attack):
            return len(decision.able(known)) == 1
        return isinstance(decision, Fly) and len(known.waiting(decision.side)) == 1

    def settles(self, known: State, decision: Decision, order: Action) -> bool:
        return order.verb not in ("autopilot", "manual")

    def is_aside(self, known: State, decision: Decision, order: Action, solution: Action) -> bool:
        if order.verb == "fly" and solution.verb == "fly":
            return _plane_asked(known, decision, solution) not in flyers(known, decision.side, order.words[0])
        if isinstance(decision, Attack) and order.words[0] != ALL:
            return _plane_asked(known, decision, order) != _plane_asked(known, decision, solution)
        return False

    def answers(self, known: State, decision: Decision) -> Iterator[Action]:
        yield from decision.choices(known)
        if isinstance(decision, Fly):
            plane = known.waiting(decision.side)[0]
            sharpest = plane.type.sharpest
            for leg in range(plane.type.straight, plane.move, 2):
                turns = range(-sharpest, sharpest + 1, _TURN_STEP)
                yield from (Action.of("fly", plane.id, leg, turn) for turn in turns if turn)

    def idea(self, known: State, decision: Decision, order: Action) -> Hashable:
        """A course is known by the best shot that it gives."""
        if order.verb != "fly":
            return order
        plane = _plane_asked(known, decision, order)
        flown = after_flying(known, plane, path_of(plane, *course_of(plane, order.words[1:])))
        best = max(shots(known, plane, trail_of(flown)), key=partial(at_stake, known), default=None)
        return best and (best.target.id, best.behind)

    def wording(self, known: State, decision: Decision, solution: Action) -> Wording:
        plane = _plane_asked(known, decision, solution)
        (x, y), reach = plane.at, plane.move + _ROOM
        look_at = round(x - reach), round(y - reach), round(x + reach), round(y + reach)
        defending = decision.side == known.defender
        aim = "Keep the loaded bombers off your carrier." if defending else "Get your bombers through to the carrier."
        brief = f"It is turn {known.turn}. {aim}"
        if isinstance(decision, Attack):
            title, goal = f"A target for {plane.name}", f"{plane.name} has flown. Make the best use of its attack."
            hint = "The likeliest kill is not always the best. Ask which plane will matter most if it lives."
        else:
            title, goal = f"A course for {plane.name}", f"Find the best course for {plane.name}."
            if plane.loaded:
                hint = "Count the moves, and the rounds of flak, between the end of this move and the release."
            elif self.idea(known, decision, solution):
                hint = "There is a shot to be had. Ask which enemy matters most, and whether you can get on its tail."
            else:
                hint = "Think of where the enemy will be after his move, and not of where he is now."
        return Wording(title, goal, hint, brief, (plane.id,), look_at)


SETTER = CarrierSetter()
