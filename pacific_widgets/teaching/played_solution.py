"""A step's play, read as one side's solution: what it ordered, and how much room a task must leave for other ways."""

import re
from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import takewhile
from random import Random

from msgspec import Struct

from ..engine.actions import DONE, ROLL, Action, in_turn
from ..engine.errors import Error, IllegalAction
from ..engine.events import Event
from ..engine.position import Position
from ..engine.umpire_orders import UMPIRE
from .conditions import matches
from .exercises import landmarks
from .playthrough import Playthrough
from .task_data import MOST_TASK_ORDERS

_MOST_RULES = 2
_STATUSES_AHEAD = 3
_ORDERS_AHEAD = 40
_GIVING_UP = (DONE, Action("pass"), Action("hold"))
_TURN = re.compile(r"\b(turn|round) (\d+)", re.IGNORECASE)
_COUNTING = re.compile(r"(.*, [a-z]+ )(\d+)")
_FIGURE = re.compile(r"-?\d+(\.\d+)?")
_LEAST_LEEWAY = 2


class Given(Struct, frozen=True):
    """One of the side's orders, with what came of it and of the dice that it called for."""

    at: Position
    order: Action
    label: str
    events: tuple[Event, ...]

    @property
    def rules(self) -> tuple[str, ...]:
        return _rules_of(self.events[:1])


def _rules_of(events: Iterable[Event]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(event.rules[0] for event in events))[:_MOST_RULES]


def figures_in(order: Action) -> list[float]:
    """The numbers that it ends in. On an open table they are a point, or a distance and a turn."""
    return [float(word) for word in takewhile(_FIGURE.fullmatch, reversed(order.words))][::-1]


def set_up_in(played: Playthrough, index: int) -> int:
    """How many of a step's orders come before the umpire has done."""
    records = played.stops[index].records
    return max((n + 1 for n, record in enumerate(records) if record.orders[0][0] == UMPIRE), default=0)


def solutions(played: Playthrough, index: int) -> list["PlayedSolution"]:
    """One for each side that gives an order. A side that only lets play go on comes last."""
    stop = played.stops[index]
    if stop.refusal:
        raise Error("Mend the orders in the Lesson tab first.")
    asked = (position.decision for position in stop.positions[set_up_in(played, index) : -1])
    found = [PlayedSolution(played, index, side) for side in dict.fromkeys(each.side for each in asked if each)]
    return sorted(found, key=lambda solution: all(each.order in _GIVING_UP for each in solution.given))


class PlayedSolution:
    def __init__(self, played: Playthrough, index: int, side: str) -> None:
        self.played, self.definition, self.side = played, played.definition, side
        stop, begins = played.stops[index], set_up_in(played, index)
        own = [
            n for n, at in enumerate(stop.positions[:-1]) if n >= begins and at.decision and at.decision.side == side
        ]
        if not own:
            raise Error("Play its solution first: the step has no order for the learner to give.")
        self.positions = stop.positions[own[0] :]
        orders = [Action(record.orders[0][1]) for record in stop.records]
        heard = [[each for each in record.events if each.rules and each.visible_to(side)] for record in stop.records]
        self.events = [event for events in heard[own[0] :] for event in events]
        self.given: list[Given] = []
        for n in own:
            rolls = len(list(takewhile(lambda order: order.verb == ROLL, orders[n + 1 :])))
            events = tuple(event for events in heard[n : n + rolls + 1] for event in events)
            label = self.definition.narrator.order_label(self._known(stop.positions[n]), orders[n]).rstrip(".")
            self.given.append(Given(stop.positions[n], orders[n], label, events))
        self.free = self.definition.free_orders
        self.is_open_table = not list(self.definition.places(self._known(self.positions[0])))

    def _known(self, position: Position) -> object:
        return self.definition.view(position.state, self.side)

    @cached_property
    def names(self) -> dict[str, str]:
        """Of the pieces and places that the side has seen, by their words."""
        seen = (self.positions[-1], *(each.at for each in reversed(self.given)))
        return {each.word: each.label for at in seen for each in landmarks(self.definition, self._known(at))}

    def is_free(self, order: Action) -> bool:
        return matches(self.free, order)

    @property
    def rules(self) -> tuple[str, ...]:
        return _rules_of(event for given in self.given for event in given.events[:1])

    @property
    def within(self) -> int:
        """What was ordered for a whole group may be ordered piece by piece, and a plan may need a word to end it."""
        counted = [each for each in self.given if not self.is_free(each.order)]
        orders = sum(max(len(list(in_turn(each.order))), self._group_size(each)) for each in counted)
        return min(MOST_TASK_ORDERS, orders + (len(counted) < len(self.given)))

    def _group_size(self, given: Given) -> int:
        """How many pieces an order such as "fire all" was for."""
        if not given.order.words or given.order.words[0] in self.names:
            return 1
        actors = {word for each in given.events if each.side == self.side for word in (each.actor or "").split()}
        return max(1, len(actors))

    @cached_property
    def until(self) -> str:
        """The statuses that come after all that was played. Another way may skip one, so there are several."""
        status = self.definition.status
        passed = [status(position.state).lower() for position in self.positions[:-1]]
        ends: list[str] = []
        position, random = self.positions[-1], Random(0)
        for _ in range(_ORDERS_AHEAD):
            words = status(position.state)
            if words not in ends and not any(words.lower() in each for each in passed):
                ends.append(words)
            if len(ends) == _STATUSES_AHEAD or not position.stack or position.paused:
                break
            position = self._played_on(position, random)
        if beat := _COUNTING.fullmatch(status(self.positions[-2].state)):  # The other side's may have been skipped.
            ends.insert(0, f"{beat[1]}{int(beat[2]) + 1}")
        if turn := _TURN.search(passed[-1]):
            next_turn = f"{turn[1]} {int(turn[2]) + 1}"
            if not any(next_turn in each for each in passed):
                ends = [*(each for each in ends if next_turn not in each.lower()), next_turn]
        return "|".join(dict.fromkeys(ends))

    def _played_on(self, position: Position, random: Random) -> Position:
        """With as little thought as the rules allow."""
        referee = self.played.referee
        if wanted := position.wanted:
            return referee.act(position, Action.of(ROLL, *random.choices(wanted.die.faces, k=wanted.count))).position
        for order in _GIVING_UP:
            try:
                return referee.act(position, order).position
            except IllegalAction:
                continue
        assert position.decision is not None
        known = self.definition.view(position.state, position.decision.side)
        return referee.act(position, Action.parse(self.definition.opponent(known, position.decision, random))).position

    def pattern_for_wrong(self, order: Action) -> str:
        """As wide as it can be without taking in the solution: with other numbers of units, or a click nearby."""
        right = [part for each in self.given for part in (each.order, *in_turn(each.order))]
        order = list(in_turn(order))[-1]
        for pattern in self._widenings(order, right):
            if not any(matches(pattern, each) for each in right):
                return pattern
        raise Error("That order is part of the solution, or too near to tell from it. Play another.")

    def _widenings(self, order: Action, right: Sequence[Action]) -> Iterable[str]:
        if self.is_open_table and (figures := figures_in(order)):
            head = " ".join(order.split()[: -len(figures)])
            alike = [each for each in map(figures_in, right) if len(each) == len(figures)]
            nearest = min(
                alike, key=lambda each: sum(abs(a - b) for a, b in zip(each, figures, strict=True)), default=figures
            )
            leeway = [max(_LEAST_LEEWAY, abs(a - b) / 2) for a, b in zip(nearest, figures, strict=True)]
            for share in (1, 0.5):
                near = (f"{figure:g}~{round(by * share, 1):g}" for figure, by in zip(figures, leeway, strict=True))
                yield " ".join([head, *near])
            return
        if self.is_free(order):
            if whither := re.search(r" to \S+$", f" {order}"):
                stepwise = f"|{whither[0].strip()}" if self.is_free(Action("to x")) else ""
                yield f"{order.verb}*{whither[0]}{stepwise}"
            yield re.sub(r"(?<= )\d{1,2}(?= [a-z])", "*", order)
        yield str(order)
