"""Turns a game's history into a lesson's steps, with every die written down."""

from collections.abc import Iterator
from itertools import groupby, takewhile

from msgspec import Struct
from msgspec.structs import replace

from ..engine.actions import ASK_FOR_DICE, ROLL, ROLL_FOR_ME, Action
from ..engine.errors import Error
from ..engine.position import Position
from ..engine.umpire_orders import RESUME, UMPIRE
from ..model.history import History
from ..model.scenarios import Scenario
from .lesson_data import LessonData, StepData


class _Given(Struct, frozen=True):
    before: Position
    order: str


def with_faces(history: History) -> Iterator[_Given]:
    """The orders, as they would be given in a game that asks for every roll."""
    referee, faces = history.referee, list[int]()
    position = replace(history.setup, script=(), fixed=()).open()[1].position
    for index, record in enumerate(history.records[: history.cursor + 1]):
        # The log has each face once, however it came: from the seed, a script, the umpire or the players.
        faces += [face for event in record.events for face in event.faces]
        orders = [Action(order) for _, order in record.orders]
        for order in [ROLL, *orders] if index == 0 else orders:
            if not _only_of_dice(order):
                yield _Given(position, str(order))
                position = referee.act(position, order).position
            while (wanted := position.wanted) and len(faces) >= wanted.count:
                roll, faces = Action.of(ROLL, *faces[: wanted.count]), faces[wanted.count :]
                yield _Given(position, str(roll))
                position = referee.act(position, roll).position
    if position.state != history.position.state:
        raise Error("its orders no longer lead to its position.")


def _only_of_dice(order: Action) -> bool:
    return order.verb == ROLL or order in (ROLL_FOR_ME, ASK_FOR_DICE) or order.startswith(f"{UMPIRE} dice")


def recorded(history: History, title: str) -> LessonData:
    """A step for each side's part in each phase. What the umpire did before anyone played is the prelude."""
    setup = history.setup
    definition = setup.definition
    try:
        played = list(with_faces(history))
    except Error as error:
        raise Error(f"This game cannot become a lesson, since a rule has changed since it was saved: {error}") from None
    set_up = takewhile(lambda each: Action(each.order).verb in (ROLL, UMPIRE), played)
    begins = max((n + 1 for n, each in enumerate(set_up) if each.order.startswith(UMPIRE)), default=0)
    if history.position.paused:
        if begins == len(played):
            begins += 1
        played.append(_Given(history.position, str(RESUME)))
    steps = [StepData("The situation")]
    heading = ""

    def heading_of(given: _Given) -> str:
        nonlocal heading
        if (decision := given.before.decision) or not heading:
            chooser = f" ({definition.side_names[decision.side]})" if decision else ""
            heading = definition.status(given.before.state) + chooser
        return heading

    for name, group in groupby(played[begins:], heading_of):
        steps.append(StepData(name, play=tuple(each.order for each in group)))
    scenario, prelude = Scenario(setup.scenario_name, setup.scenario), tuple(each.order for each in played[:begins])
    return LessonData(title, scenario, tuple(steps), dict(setup.options), seed=history.referee.deal, prelude=prelude)
