"""Whether a position has one clearly best order: a quick look at all of them, and then a deep one on other dice."""

from collections.abc import Callable, Iterable
from random import Random
from statistics import fmean

from msgspec import Struct

from ..engine.actions import DONE, Action, in_turn
from ..engine.critic import Trials
from ..engine.position import Position
from ..engine.search import chances_of
from ..games.definition import GameDefinition
from ..model.judgement import Judge, can_judge, critic_of, gap
from ..model.weighing import Shortfall, Weighing
from .task_data import Difficulty

_FEWEST_ANSWERS, _MOST_ANSWERS = 3, 150
_GLANCED_AT = 5
_FIRST_LOOK, _SECOND_LOOK = range(3), range(3, 15)
_DEPTHS, _OTHER_DICE = (8, 32, 96, 240), 1
_MOST_IDEAS = 2
_AS_GOOD = 0.15  # The share of the other answers that may be as good as the solution.
_UNDECIDED = (0.08, 0.92)  # A side's chances, in a game that is still worth playing.
_NEEDLE = 20  # Wrong answers to each right one, in a puzzle that is not easy.
_DOING_NOTHING = (DONE, Action("pass"))


class Finding(Struct, frozen=True):
    """`accepted` begins with the solution. `refuted` has the most tempting first."""

    accepted: tuple[Action, ...]
    refuted: tuple[Shortfall, ...]
    merit: str
    chances: float
    difficulty: Difficulty = ""

    @property
    def solution(self) -> Action:
        return self.accepted[0]


class Search:
    """At a position where `is_worth_a_look`."""

    def __init__(self, definition: GameDefinition, position: Position) -> None:
        critic = critic_of(definition)
        assert critic is not None
        self._definition, self._position, self._setter = definition, position, definition.setter
        judge = self._judge = Judge(definition, critic, position)
        self._plain = Action.parse(definition.opponent(judge.known, judge.decision, Random(0)))
        self._ideas = [order for order in judge.rivals(None) if self._is_an_answer(order)]

    def _is_an_answer(self, order: Action) -> bool:
        setter, known, decision = self._setter, self._judge.known, self._judge.decision
        return setter.settles(known, decision, order) and not setter.is_aside(known, decision, order, order)

    def _answers(self) -> list[Action]:
        """Each in one wording only."""
        judge, found, effects = self._judge, list[Action](), list[object]()
        for order in dict.fromkeys([*self._ideas, *self._setter.answers(judge.known, judge.decision)]):
            if judge.is_legal(order) and self._is_an_answer(order) and judge.effect(order) not in effects:
                found.append(order)
                effects.append(judge.effect(order))
        return found

    def _contenders(self, ranked: list[Trials], doubt: float) -> list[Action]:
        """Those that may be as good as the first, given so many standard errors."""
        gaps = ((each.order, *gap(ranked[0], each)) for each in ranked)
        return [order for order, cost, error in gaps if cost - doubt * error < self._setter.margin]

    def _stands_out(self, orders: Iterable[Action], most: int) -> list[Action] | None:
        ranked = self._judge.run(dict.fromkeys(orders), _SECOND_LOOK)
        contenders = self._contenders(ranked, self._setter.doubt)
        is_clear = len(contenders) <= min(most, len(ranked) - 1) and self._are_few_ideas(contenders)
        if not is_clear or fmean(ranked[0].results) < _UNDECIDED[0]:
            return None
        # Of two that are as good, the computer's is the plainer way to put it.
        usual = self._plain if self._plain in contenders else None
        return sorted((each.order for each in ranked), key=lambda order: order != usual)

    def likeliest(self, is_wanted: Callable[[Action], bool] = lambda order: True) -> list[Action] | None:
        """Every answer, the best first, if a quick look finds that one stands out. Each look costs more."""
        judge, answers = self._judge, self._answers()
        if not _FEWEST_ANSWERS <= len(answers) <= _MOST_ANSWERS:
            return None
        most, listed = _most_accepted(answers), list(judge.decision.choices(judge.known))
        if len(listed) <= _FEWEST_ANSWERS and set(answers) <= set(listed):  # A guess would do too well.
            return None
        few = dict.fromkeys([*answers[:_GLANCED_AT], *Random(0).sample(answers, min(len(answers), _GLANCED_AT))])
        glance = judge.run(few, _FIRST_LOOK)
        if len(self._contenders(glance, doubt=0)) > len(few) / 2 or not is_wanted(glance[0].order):
            return None
        if not (leaders := self._stands_out((each.order for each in glance[:_GLANCED_AT]), most)):
            return None
        ranked = [each.order for each in judge.run(answers, _FIRST_LOOK)]
        if not set(ranked[:_GLANCED_AT]) <= set(leaders):
            leaders = self._stands_out([*leaders[:2], *ranked[:_GLANCED_AT]], most)
        return list(dict.fromkeys([*leaders, *ranked])) if leaders and is_wanted(leaders[0]) else None

    def _are_few_ideas(self, orders: list[Action]) -> bool:
        """Nor may doing nothing be among them, unless it is the whole point."""
        ideas = {self._setter.idea(self._judge.known, self._judge.decision, order) for order in orders}
        return len(ideas) <= _MOST_IDEAS and not any(order in _DOING_NOTHING for order in orders[1:])

    def confirmed(self, answers: list[Action]) -> Finding | None:
        """None unless the first answer is clearly better than all but a few like it."""
        solution, *others = answers
        judge, margin = self._judge, self._setter.margin
        ideas = judge.critic.rivals(judge.known, judge.decision, solution, None)
        if not (merit := next((idea.why for idea in ideas if idea.order == solution), "")):
            return None
        weighing = Weighing(self._definition, self._position, solution, margin, _DEPTHS, _OTHER_DICE)
        accepted, refuted = [solution], list[Shortfall]()
        for order in sorted(others, key=lambda order: order not in _DOING_NOTHING):
            if (shortfall := weighing.of(order)).is_worse:
                refuted.append(shortfall)
                continue
            accepted.append(order)
            is_better = shortfall.cost < -margin
            if is_better or len(accepted) > _most_accepted(answers) or not self._are_few_ideas(accepted):
                return None
        if fmean(each.cost for each in refuted) < 2 * margin:
            return None
        refuted.sort(key=lambda each: (each.order != self._plain, each.order not in self._ideas, each.cost))
        return Finding(tuple(accepted), tuple(refuted), merit, weighing.chances, self._difficulty(accepted, refuted))

    def _difficulty(self, accepted: list[Action], refuted: list[Shortfall]) -> Difficulty:
        if self._plain not in _DOING_NOTHING and any(each.order == self._plain for each in refuted):
            return "hard"
        has_parts = len(list(in_turn(accepted[0]))) > 1
        return "medium" if has_parts or len(refuted) >= _NEEDLE * len(accepted) else "easy"


def _most_accepted(answers: list[Action]) -> int:
    return 1 + int(_AS_GOOD * len(answers))


def is_worth_a_look(definition: GameDefinition, position: Position) -> bool:
    if (decision := position.decision) is None or not can_judge(definition, position):
        return False
    is_fair = definition.setter.is_fair(definition.view(position.state, decision.side), decision)
    return is_fair and _UNDECIDED[0] <= chances_of(definition, position.state, over=False) <= _UNDECIDED[1]
