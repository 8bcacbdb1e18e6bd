"""Turns a game's history into a lesson's steps, with every die written down."""

from collections.abc import Iterator
from itertools import groupby

from msgspec.structs import replace

from ..engine.actions import ASK_FOR_DICE, ROLL, ROLL_FOR_ME, Action
from ..engine.errors import Error
from ..engine.position import Position
from ..engine.umpire_orders import RESUME, UMPIRE
from ..model.history import History
from ..model.scenarios import Scenario
from .lesson_data import LessonData, StepData


def _with_faces(history: History) -> Iterator[tuple[Position, str]]:
    """Each order with the position before it, in a game that asks for every roll."""
    referee, faces = history.referee, list[int]()
    position = replace(history.setup, script=(), fixed=()).open()[1].position
    for index, record in enumerate(history.records[: history.cursor + 1]):
        # The log has each face once, however it came: from the seed, a script, the umpire or the players.
        faces += [face for event in record.events for face in event.faces]
        for order in (*[ROLL] * (index == 0), *(Action(order) for _, order in record.orders)):
            if not _only_of_dice(order):
                yield position, str(order)
                position = referee.act(position, order).position
            while (wanted := position.wanted) and len(faces) >= wanted.count:
                roll, faces = Action.of(ROLL, *faces[: wanted.count]), faces[wanted.count :]
                yield position, str(roll)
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
        played = list(_with_faces(history))
    except Error as error:
        raise Error(f"This game cannot become a lesson, since a rule has changed since it was saved: {error}") from None
    first_choice = next((n for n, (_, order) in enumerate(played) if Action(order).verb not in (ROLL, UMPIRE)), None)
    begins = max((n + 1 for n, (_, order) in enumerate(played[:first_choice]) if order.startswith(UMPIRE)), default=0)
    if history.position.paused:
        played.append((history.position, str(RESUME)))
        begins += begins == len(played) - 1
    heading = ""

    def heading_of(entry: tuple[Position, str]) -> str:
        nonlocal heading
        position, _ = entry
        if (decision := position.decision) or not heading:
            chooser = f" ({definition.side_names[decision.side]})" if decision else ""
            heading = definition.status(position.state) + chooser
        return heading

    steps = [
        StepData(name, play=tuple(order for _, order in group)) for name, group in groupby(played[begins:], heading_of)
    ]
    return LessonData(
        "",
        title,
        Scenario(setup.scenario_name, setup.scenario),
        (StepData("The situation"), *steps),
        dict(setup.options),
        seed=history.referee.deal,
        prelude=tuple(order for _, order in played[:begins]),
    )
