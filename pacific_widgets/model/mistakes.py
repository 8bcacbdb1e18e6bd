"""Orders that were clearly worse than another, whatever the dice then did."""

from collections.abc import Callable, Iterator

from msgspec import Struct

from ..engine.actions import ASK_FOR_DICE, ROLL_FOR_ME, Action
from ..engine.critic import Critic
from ..engine.errors import IllegalAction
from ..engine.position import Position
from ..engine.umpire_orders import UMPIRE
from ..engine.wording import counted
from .history import History
from .judgement import Judge, Verdict, critic_of, gap, judge_at
from .lines import Point

_FINALISTS = 3
_SECOND_LOOK, _PROOF = 2, 4  # In multiples of the critic's first look.
_MOST_PROOFS = 3
_BEYOND_NOISE = 3.0  # Standard errors.


class Mistake(Struct, frozen=True):
    """`game.go_to(index)` goes back to just before `order`. `cost` is the chances that it gave up, from 0 to 1.

    `fault` says what was wrong with it, and `merit` what is good in `better`. `rules` has the ids of those at stake.
    """

    index: int
    side: str
    order: Action
    better: Action
    cost: float
    error: float  # The standard error of `cost`.
    fault: str
    merit: str
    rules: tuple[str, ...]
    status: str
    order_label: str
    better_label: str

    @property
    def why(self) -> str:
        return f"{self.fault} Better: {self.better_label}. {self.merit}".strip()

    @property
    def points(self) -> str:
        return counted(max(1, round(100 * self.cost)), "point")

    def __str__(self) -> str:
        return f"{self.status}: {self.order_label} ({self.side}, {self.points}). {self.why}"

    __repr__ = __str__


def mistake_in(
    history: History, before: Point, order: Action, gravity: float = 1, breathe: Callable[[], None] = lambda: None
) -> Mistake | None:
    """For an order given, or about to be, at a point. It must cost `gravity` times the least that the game counts."""
    definition, critic = history.setup.definition, critic_of(history.setup.definition)
    if critic is None or not _settles_something(history, critic, before, order):
        return None
    before, order = _whole_plan(history, critic, before, order)
    judge = judge_at(definition, before.position, breathe=breathe)
    if judge is None or not judge.is_legal(order):
        return None
    least = gravity * critic.least_cost
    better = _likeliest_rival(judge, order, least)
    return _proved(judge, before, order, better, least) if better else None


def _is_for_the_table(order: Action) -> bool:
    return order.verb == UMPIRE or order in (ASK_FOR_DICE, ROLL_FOR_ME)


def _settles_something(history: History, critic: Critic, before: Point, order: Action) -> bool:
    if _is_for_the_table(order) or not before.has_position or (decision := before.position.decision) is None:
        return False
    definition, position = history.setup.definition, before.position
    try:
        after, _ = history.referee.apply(position, order)
    except IllegalAction:
        return False
    if isinstance(decision, critic.plans) and _asks_the_same(after, position):
        assert after.decision is not None
        if after.decision.only_answer(definition.view(after.state, decision.side)) is None:
            return False
    return critic.commits(definition.view(position.state, decision.side), decision, order)


def _asks_the_same(one: Position, other: Position) -> bool:
    ours, theirs = one.decision, other.decision
    same = ours and theirs and type(ours) is type(theirs) and ours.side == theirs.side
    return bool(same) and one.stack[1:] == other.stack[1:]


def _whole_plan(history: History, critic: Critic, before: Point, order: Action) -> tuple[Point, Action]:
    """Where the answer that an order completes was begun, and all of it as one order."""
    if not isinstance(before.position.decision, critic.plans):
        return before, order
    orders = [order]
    while (parent := before.parent) and parent.has_position and parent.index >= history.start:
        record, earlier = before.record, Action(before.record.orders[0][1])
        is_draft = len(record.orders) == 1 and not (record.faces or record.revealed or _is_for_the_table(earlier))
        if not (is_draft and _asks_the_same(parent.position, before.position)):
            break
        before, orders = parent, [earlier, *orders]
    return before, critic.as_one(orders)


def _likeliest_rival(judge: Judge, order: Action, least: float) -> Action | None:
    """Most orders are cleared by a first look, and most of the rest by a second."""
    rivals, look = judge.rivals(order), judge.critic.first_look
    for numbers, share in ((range(look), 0.5), (range(look, look * (1 + _SECOND_LOOK)), 0.7)):
        if not rivals:
            return None
        ranked = judge.run([order, *rivals], numbers)
        given = next(each for each in ranked if each.order == order)
        leads = ((each.order, *gap(each, given)) for each in ranked)
        rivals = [rival for rival, lead, error in leads if lead > 0 and lead + error / 2 >= share * least][:_FINALISTS]
    return next(iter(rivals), None)


def _proved(judge: Judge, before: Point, order: Action, better: Action, least: float) -> Mistake | None:
    """On new dice, since the rival was picked for doing well on the old."""
    look = judge.critic.first_look
    first, batch = look * (1 + _SECOND_LOOK), look * _PROOF
    (given,), (rival,) = (judge.run([each], range(first, first + batch)) for each in (order, better))
    for proofs in range(1, _MOST_PROOFS + 1):
        cost, error = gap(rival, given)
        if cost >= least and cost > _BEYOND_NOISE * error:
            return _worded(judge, before, judge.verdict(given, rival), judge.verdict(rival, rival))
        if cost + error < least or proofs == _MOST_PROOFS:
            break
        for trials in (given, rival):
            (more,) = judge.run([trials.order], range(first + proofs * batch, first + (proofs + 1) * batch))
            trials.ends += more.ends
            trials.results += more.results
    return None


def _worded(judge: Judge, before: Point, given: Verdict, better: Verdict) -> Mistake:
    definition, known = judge.definition, judge.known
    return Mistake(
        before.index,
        judge.decision.side,
        given.order,
        better.order,
        given.cost,
        given.error,
        given.fault,
        better.merit,
        tuple(dict.fromkeys(given.rules + better.rules)),
        definition.status(known),
        definition.narrator.order_label(known, given.order),
        definition.narrator.order_label(known, better.order),
    )


def peoples_orders(history: History) -> Iterator[tuple[Point, Action]]:
    """Each, up to the cursor, with the point at which it was given. A record's later orders are the computer's."""
    for point in history.line[history.start + 1 : history.cursor + 1]:
        assert point.parent is not None
        yield point.parent, Action(point.record.orders[0][1])
