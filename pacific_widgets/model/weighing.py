"""Holds any order up against one that is known to be good, with no more trials than it takes to tell them apart."""

from collections.abc import Sequence
from statistics import fmean

from msgspec import Struct

from ..engine.actions import Action
from ..engine.critic import Trials
from ..engine.position import Position
from ..games.definition import GameDefinition
from .judgement import Judge, critic_of, gap

_BEYOND_NOISE = 2.75  # Standard errors.


class Shortfall(Struct, frozen=True):
    """`cost` is the chances that an order gives up against the solution. `fault` is why, if the game can say."""

    order: Action
    cost: float
    is_worse: bool
    fault: str = ""


class Weighing:
    """`depths` are the numbers of trials after which it looks for an answer. Another `seed` has other dice."""

    def __init__(
        self,
        definition: GameDefinition,
        position: Position,
        solution: Action,
        margin: float,
        depths: Sequence[int],
        seed: int,
    ) -> None:
        self._definition, self._position, self._margin = definition, position, margin
        self._depths, self._seed = depths, seed
        self._solution, self._judge = Trials(solution), self._judge_at(position)
        self._may_wait = definition.setter.can_wait(self._judge.decision, solution)

    def _judge_at(self, position: Position) -> Judge:
        critic = critic_of(self._definition)
        assert critic is not None
        return Judge(self._definition, critic, position, self._seed)

    @property
    def chances(self) -> float:
        """The solution's."""
        _deepen(self._judge, self._solution, self._depths[0])
        return fmean(self._solution.results)

    def of(self, order: Action, at: Position | None = None) -> Shortfall:
        """`at` is where it is given, if other orders have prepared it."""
        judge = self._judge_at(at or self._position)
        if not judge.is_legal(order):  # It is legal in truth, so the side cannot have known better.
            return Shortfall(order, 0, is_worse=False)
        if self._may_wait:
            judge.intention = self._solution.order
        tried = Trials(order)
        for depth in self._depths:
            _deepen(self._judge, self._solution, depth)
            _deepen(judge, tried, depth)
            cost, error = gap(self._solution, tried)
            is_last = depth == self._depths[-1]
            if cost >= self._margin and cost - _BEYOND_NOISE * error > (0 if is_last else self._margin / 2):
                return Shortfall(order, cost, True, self._fault(judge, tried) if at is None else "")
            if cost + error < self._margin:
                break
        return Shortfall(order, cost, is_worse=False)

    def _fault(self, judge: Judge, tried: Trials) -> str:
        critic, known, decision = judge.critic, judge.known, judge.decision
        if not (critic.can_judge(known, decision) and critic.commits(known, decision, tried.order)):
            return ""
        return critic.fault(known, decision, tried, self._solution)


def _deepen(judge: Judge, trials: Trials, depth: int) -> None:
    if numbers := range(len(trials.results), depth):
        (more,) = judge.run([trials.order], numbers)
        trials.ends += more.ends
        trials.results += more.results
