"""Orders that were clearly worse than another, whatever the dice then did."""

from collections.abc import Iterator
from threading import Lock

from msgspec import Struct
from msgspec.structs import replace

from ..engine.actions import ASK_FOR_DICE, ROLL_FOR_ME, Action, in_turn
from ..engine.critic import Critic, Trials
from ..engine.errors import IllegalAction
from ..engine.position import Position
from ..engine.umpire_orders import UMPIRE
from ..engine.wording import counted
from ..engine.work import Work, finished
from .computer import suggestion
from .history import History
from .judgement import Judge, Verdict, can_judge, critic_of, gap
from .lines import Point

_FINALISTS = 3
_AS_GOOD = 0.85  # Of the best lead. Among rivals so close, the one that the game lists first is taken.
_LOOKS = ((range(8), 0.5), (range(8, 28), 0.8))  # The trials of each, and the share of the least cost that it asks.
_PROOFS = tuple(range(first, first + 16) for first in range(100, 164, 16))
_PRICING = range(200, 212)
_BEYOND_NOISE = 2.75  # Standard errors.


class Mistake(Struct, frozen=True):
    """`game.go_to(index)` goes back to just before `order`. `cost` is the chances that it gave up, from 0 to 1.

    `fault` says what was wrong with it, and `merit` what is good in `better`. `rules` has the ids of those at stake.
    `cost` is 0 for an order that throws forces away, if trials cannot tell what that does to the chances.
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
    is_computers_too: bool = False  # The computer would have given this order, and may have, for the player.

    @property
    def why(self) -> str:
        return f"{self.fault} Better: {self.better_label}. {self.merit}".strip()

    @property
    def points(self) -> str:
        return counted(max(1, round(100 * self.cost)), "point") if self.cost else "forces thrown away"

    def __str__(self) -> str:
        return f"{self.status}: {self.order_label} ({self.side}, {self.points}). {self.why}"

    __repr__ = __str__


def mistake_in(history: History, before: Point, order: Action, gravity: float = 1) -> Mistake | None:
    """For an order given, or about to be, at a point. Unless it is a folly, it must cost `gravity` times the least."""
    return finished(examining(history, before, order, gravity))


def examining(history: History, before: Point, order: Action, gravity: float = 1) -> Work[Mistake | None]:
    definition, critic = history.setup.definition, critic_of(history.setup.definition)
    if critic is None or not _settles_something(history, critic, before, order):
        return None
    before, order = _whole_plan(history, critic, before, order)
    if not can_judge(definition, before.position):
        return None
    glance, least = Judge(definition, critic.at_a_glance, before.position), gravity * critic.least_cost
    if not glance.is_legal(order):
        return None

    def outplayed() -> Work[Mistake | None]:
        if not (better := (yield from _likeliest_rival(glance, order))):
            return None
        judge = Judge(definition, critic, before.position)
        judge.merits = glance.merits
        return (yield from _proved(judge, before, order, better, least))

    # A warning has little time, so it takes the quicker finding. A post-mortem wants the costlier.
    if gravity > 1:
        return (yield from _folly(glance, before, order)) or (yield from outplayed())
    return (yield from outplayed()) or (yield from _folly(glance, before, order))


def _folly(judge: Judge, before: Point, order: Action) -> Work[Mistake | None]:
    """A few trials put a cost on it if they can, and excuse a sacrifice that clearly pays."""
    folly = judge.critic.folly(judge.known, judge.decision, order)
    if folly is None or not judge.is_legal(better := folly.better.order):
        return None
    judge.merits[better] = folly.better.why
    priced = yield from judge.running([order, better], _PRICING)
    trials = {each.order: each for each in priced}
    given = judge.verdict(trials[order], trials[better])
    noise = _BEYOND_NOISE * given.error
    if given.cost + noise < -judge.critic.least_cost:
        return None
    given = replace(given, cost=given.cost if given.cost > noise else 0.0, fault=folly.fault)
    return _worded(judge, before, given, judge.verdict(trials[better], trials[better]))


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


def _likeliest_rival(judge: Judge, order: Action) -> Work[Action | None]:
    """Most orders are cleared by a first look, and most of the rest by a second."""
    listed = judge.rivals(order)
    leads = dict.fromkeys(listed, 0.0)
    for numbers, share in _LOOKS:
        if not leads:
            return None
        tried = yield from judge.running([order, *leads], numbers)
        ranked = {each.order: each for each in tried}
        gaps = [(rival, *gap(each, ranked[order])) for rival, each in ranked.items()][:_FINALISTS]
        enough = share * judge.critic.least_cost
        leads = {rival: lead for rival, lead, error in gaps if lead > 0 and lead + error / 2 >= enough}
    as_good = _AS_GOOD * max(leads.values(), default=0)
    return next((rival for rival in listed if rival in leads and leads[rival] >= as_good), None)


def _proved(judge: Judge, before: Point, order: Action, better: Action, least: float) -> Work[Mistake | None]:
    """On new dice, since the rival was picked for doing well on the old."""
    given, rival = Trials(order), Trials(better)
    for numbers in _PROOFS:
        for trials in (given, rival):
            (more,) = yield from judge.running([trials.order], numbers)
            trials.ends += more.ends
            trials.results += more.results
        cost, error = gap(rival, given)
        if cost + error / 2 < least:
            return None
        # A few trials can miss a rare event altogether, and so seem to have no error.
        if numbers is not _PROOFS[0] and cost >= least and cost > _BEYOND_NOISE * error:
            verdict = judge.verdict(given, rival)
            return _worded(judge, before, verdict, judge.verdict(rival, rival)) if verdict.fault else None
    return None


def _label_of_the_change(judge: Judge, given: Action, better: Action) -> str:
    """A plan that only adds to the one that was given is not spelt out again."""
    *shared, _ = in_turn(given)
    parts, label = list(in_turn(better)), judge.definition.narrator.order_label
    if shared and parts[: len(shared)] == shared and (added := parts[len(shared) : -1]):
        return f"The same, with one change. {label(judge.known, Action('; '.join(added)))}"
    return label(judge.known, better)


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
        _label_of_the_change(judge, given.order, better.order),
    )


def _peoples_orders(history: History) -> Iterator[tuple[Point, Action]]:
    """Each, up to the cursor, with the point at which it was given. A record's later orders are the computer's."""
    for point in history.line[history.start + 1 : history.cursor + 1]:
        assert point.parent is not None
        yield point.parent, Action(point.record.orders[0][1])


class MistakeSearch:
    """Goes through the people's orders, once. The work may be dropped, and taken up again."""

    def __init__(self, history: History) -> None:
        self._history, self._orders = history, list(_peoples_orders(history))
        self._found: list[Mistake] = []
        self._lock = Lock()
        self.examined = 0

    @property
    def total(self) -> int:
        return len(self._orders)

    @property
    def is_done(self) -> bool:
        return self.examined == self.total

    @property
    def so_far(self) -> list[Mistake]:
        """The costliest first."""
        return sorted(self._found, key=lambda mistake: -mistake.cost)

    def seeking(self) -> Work[list[Mistake]]:
        while (at := self.examined) < self.total:
            before, order = self._orders[at]
            if mistake := (yield from examining(self._history, before, order)):
                mistake = replace(mistake, is_computers_too=order == suggestion(self._history, before))
            with self._lock:
                if self.examined == at:  # A cell and a table may both be seeking.
                    if mistake:
                        self._found.append(mistake)
                    self.examined += 1
            yield
        return self.so_far
