"""The goal of a puzzle: an answer that is as good as the solution."""

from collections.abc import Sequence
from functools import cached_property

from msgspec import Struct

from ..engine.actions import Action
from ..engine.errors import Error
from ..engine.position import Position
from ..engine.wording import counted
from ..games.definition import GameDefinition
from ..model.judgement import can_judge
from ..model.weighing import Weighing
from .conditions import matches
from .task_data import TaskData

_DEPTHS, _OWN_DICE = (16, 48, 128), 2


class Ruling(Struct, frozen=True):
    is_good: bool
    says: str


class BestOrder:
    """Orders that the task lists are ruled on as it says. The coach weighs any other against the solution."""

    def __init__(self, definition: GameDefinition, data: TaskData, written: Sequence[tuple[Position, Action]]) -> None:
        """`written` has the learner's orders in the step, each with the position that it is given in."""
        self._definition, self._data = definition, data
        if data.reach or data.keep or data.odds:
            raise Error("as_good is a goal by itself, so it cannot go with reach, keep or odds.")
        whole = next(
            (n for n, (position, order) in enumerate(written) if self._settles(position, order)), len(written) - 1
        )
        if not can_judge(definition, written[whole][0]):
            raise Error("as_good needs a solution that the coach can judge.")
        self._position, self._solution = written[whole]
        self._rulings = {tuple(order for _, order in written[: whole + 1]): Ruling(True, "That is the best answer.")}

    def _settles(self, position: Position, order: Action) -> bool:
        decision = position.decision
        assert decision is not None
        return self._definition.setter.settles(self._definition.view(position.state, decision.side), decision, order)

    def puts_off(self, position: Position, order: Action) -> bool:
        """Whether an order is beside the point, and the task has nothing to say of it."""
        decision, definition = position.decision, self._definition
        assert decision is not None
        known = definition.view(position.state, decision.side)
        is_aside = decision == self._position.decision and definition.setter.is_aside(
            known, decision, order, self._solution
        )
        return is_aside and order != self._solution and not self._listed((order,))

    @cached_property
    def _weighing(self) -> Weighing:
        return Weighing(self._definition, self._position, self._solution, self._data.as_good or 0, _DEPTHS, _OWN_DICE)

    def ruling(self, position: Position, orders: tuple[Action, ...], is_last: bool) -> Ruling | None:
        """On the last of `orders`, which is given at `position`. None while the answer is still being put together."""
        if orders not in self._rulings:
            if (ruling := self._listed(orders)) is None:
                if not (is_last or self._settles(position, orders[-1])):
                    return None
                ruling = self._weighed(position, orders[-1])
            self._rulings[orders] = ruling
        return self._rulings[orders]

    def _listed(self, orders: tuple[Action, ...]) -> Ruling | None:
        """After other orders the same words may mean something else, so then only a shortcut is ruled on."""
        order, data = orders[-1], self._data
        if len(orders) > 1 and not matches(self._definition.setter.shortcuts, order):
            return None
        if any(matches(pattern, order) for pattern in data.orders):
            return _AS_GOOD
        return next((Ruling(False, each.says) for each in data.wrong if matches(each.order, order)), None)

    def _weighed(self, position: Position, order: Action) -> Ruling:
        shortfall = self._weighing.of(order, None if position is self._position else position)
        if not shortfall.is_worse:
            return _AS_GOOD
        points = counted(max(1, round(100 * shortfall.cost)), "point")
        cost = f"It gives up about {points} in 100 of your chance of winning."
        return Ruling(False, " ".join(filter(None, [shortfall.fault, cost, self._data.failure])))


_AS_GOOD = Ruling(True, "The coach cannot tell that from the best answer.")
