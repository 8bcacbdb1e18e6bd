"""A lesson's orders, played through the real rules, with a stop at the end of each step."""

from collections.abc import Iterable

from msgspec import Struct

from ..engine.actions import ASK_FOR_DICE, ROLL, ROLL_FOR_ME, Action
from ..engine.errors import Error, IllegalAction, brief
from ..engine.events import Event
from ..engine.position import Position, Transition
from ..engine.umpire_orders import UMPIRE
from ..model.history import History
from ..model.lines import Record
from ..model.setup import Setup
from ..model.starting import make_setup
from .lesson_data import EVERY_VIEW, UMPIRES_VIEW, LessonData, Outcome, StepData


class Stop(Struct, frozen=True):
    """`positions[0]` is where the step began, and each record leads to the next. `refusal` says why it broke off."""

    records: tuple[Record, ...]
    positions: tuple[Position, ...]
    refusal: str = ""

    @property
    def position(self) -> Position:
        return self.positions[-1]

    @property
    def log(self) -> tuple[Event, ...]:
        return tuple(event for record in self.records for event in record.events)

    @property
    def results(self) -> tuple[tuple[str, Outcome], ...]:
        return tuple((event.rules[0], event.outcome) for event in self.log if event.rules and event.outcome is not None)


def as_orders(play: Iterable[str | tuple[int, ...]]) -> tuple[str, ...]:
    return tuple(each if isinstance(each, str) else str(Action.of(ROLL, *each)) for each in play)


class Board(Struct, frozen=True):
    """A scenario that steps are played on, as it opens."""

    scenario: object
    setup: Setup
    opening: Transition


class Playthrough:
    """Steps that are as they were in `earlier` are not played again, so that editing a long lesson stays quick."""

    def __init__(self, setup: Setup, data: LessonData, earlier: "Playthrough | None" = None) -> None:
        self.setup, self.definition, self.data = setup, setup.definition, data
        self.viewer = None if data.view in (UMPIRES_VIEW, EVERY_VIEW) else data.view
        earlier = earlier if earlier and earlier.setup is setup else None
        self._known = earlier.stops_by_orders if earlier else {}
        self.stops_by_orders: dict[tuple[int, tuple[str, ...]], Stop] = {}
        self.referee = setup.referee()
        self.boards: dict[str, Board] = dict(earlier.boards) if earlier else {}
        self.preludes: list[Stop] = []
        self.stops: list[Stop] = []
        for index, step in enumerate(data.steps):
            start = Stop((), (self.board(index).opening.position,)) if self._opens_board(index) else self.stops[-1]
            unseen = step.prelude if index or step.board else (*data.prelude, *step.prelude)
            self.preludes.append(self._played(start, unseen))
            self.stops.append(self._played(self.preludes[-1], as_orders(step.play)))

    def _opens_board(self, index: int) -> bool:
        return index == 0 or bool(self.data.steps[index].board)

    def first_on_board(self, index: int) -> int:
        """The step at which play last started afresh."""
        return next(each for each in range(index, -1, -1) if self._opens_board(each))

    def board(self, index: int) -> Board:
        name = self.data.steps[self.first_on_board(index)].board
        scenario = self.data.boards[name] if name else None
        if name not in self.boards or self.boards[name].scenario is not scenario:
            setup = (
                make_setup(self.definition.name, scenario, self.data.seed, "manual", None, {}) if name else self.setup
            )
            self.boards[name] = Board(scenario, setup, setup.open()[1])
        return self.boards[name]

    def _played(self, before: Stop, orders: tuple[str, ...]) -> Stop:
        start = before.position
        if before.refusal:
            return Stop((), (start,), _HELD_UP)
        key = id(start), orders
        self.stops_by_orders[key] = self._known.get(key) or self._play(start, orders)
        return self.stops_by_orders[key]

    def _play(self, start: Position, orders: tuple[str, ...]) -> Stop:
        records, positions = list[Record](), [start]
        for text in orders:
            try:
                order = Action.parse(text)
                if order in (ROLL_FOR_ME, ASK_FOR_DICE) or order.startswith(f"{UMPIRE} dice"):
                    raise IllegalAction("A lesson gives each roll its faces, such as 'roll 3 5'.")
                if order.verb == ROLL and not positions[-1].wanted:
                    raise IllegalAction("No dice are wanted at that point any more, so delete this roll.")
                side = UMPIRE if order.verb == UMPIRE else self.referee.to_act(positions[-1]) or ""
                transition = self.referee.act(positions[-1], order)
            except Error as error:
                return Stop(tuple(records), tuple(positions), f"cannot play {brief(text)}: {error}")
            records.append(Record().followed_by(side, order, transition))
            positions.append(transition.position)
        return Stop(tuple(records), tuple(positions))

    def log(self, index: int) -> tuple[Event, ...]:
        shows_opening = self._opens_board(index) and not self.preludes[index].records
        return (self.board(index).opening.events if shows_opening else ()) + self.stops[index].log

    def history(self, index: int, orders: int | None = None) -> History:
        """The game at the end of a step, or after so many of its `orders`."""
        first, board = self.first_on_board(index), self.board(index)
        records = [Record((), board.opening.faces, () if self.preludes[first].records else board.opening.events)]
        positions = [board.opening.position]
        for prelude, stop in zip(self.preludes[first : index + 1], self.stops[first:], strict=False):
            records += [*(Record(record.orders, record.faces) for record in prelude.records), *stop.records]
            positions += [*prelude.positions[1:], *stop.positions[1:]]
        count = len(records) - (0 if orders is None else len(self.stops[index].records) - orders)
        return History.of_line(board.setup, zip(records[:count], positions, strict=False))

    def fault(self, index: int) -> str:
        """What is wrong with a step's orders or results, unless it is only held up by an earlier step."""
        if self.preludes[index].refusal not in ("", _HELD_UP):
            return f"has a prelude that {self.preludes[index].refusal}"
        if refusal := self.stops[index].refusal:
            return "" if refusal == _HELD_UP else refusal
        return _changed_result(self.data.steps[index], self.log(index))


_HELD_UP = "cannot be played until an earlier step is mended."


def _changed_result(step: StepData, log: tuple[Event, ...]) -> str:
    events = iter(log)
    for rule, written in step.expect:
        expected = None if written == "" else written  # TOML has no None.
        event = next((e for e in events if rule in e.rules and (e.outcome is not None or expected is None)), None)
        if event is None or str(event.outcome).lower() != str(expected).lower():
            got = "nothing" if event is None else repr(event.outcome)
            return f"expects {brief(expected)} from the rule {brief(rule)}, which gave {got}."
    return ""
