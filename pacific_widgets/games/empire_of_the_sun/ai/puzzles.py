"""An offensive is a plan of many orders, so no puzzle is mined. A player's own mistake can still become one."""

from ....engine.actions import DONE, Action, in_turn
from ....engine.frames import Decision
from ....engine.puzzle_setter import PuzzleSetter
from ..state import State
from .critic import CRITIC


class EmpireSetter(PuzzleSetter):
    games = ()

    def settles(self, known: State, decision: Decision, order: Action) -> bool:
        return not isinstance(decision, CRITIC.plans) or list(in_turn(order))[-1] == DONE


SETTER = EmpireSetter()
