"""Where a lesson's steps start, and how that is kept true as steps come and go."""

from collections.abc import Mapping
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from ..engine.errors import Error
from ..games.definition import GameDefinition
from ..model.scenarios import Scenario, find_scenario
from .lesson_data import LessonData, StepData
from .lesson_file import MOST_BOARDS
from .pictures import free_name
from .playthrough import Playthrough, as_orders


class Start(Struct, frozen=True):
    """A board and what is played on it unseen. `board` is None for the lesson's own scenario."""

    board: str | None
    prelude: tuple[str, ...]


def with_board(definition: GameDefinition, data: LessonData, given: object) -> tuple[str, Mapping[str, Any]]:
    """Its name, and the lesson's boards with it among them. It may be one of those, a game's scenario, or a file."""
    if not given or (isinstance(given, str) and given in data.boards):
        return str(given or ""), data.boards
    scenario = find_scenario(definition, given)
    for name, board in data.boards.items():
        if (board.record, board.options) == (scenario.record, scenario.options):
            return name, data.boards
    if len({step.board for step in data.steps} - {""}) >= MOST_BOARDS:
        raise Error(f"A lesson has at most {MOST_BOARDS} boards.")
    name = free_name(scenario.name, data.boards, "board")
    return name, {**data.boards, name: scenario}


def start_of(played: Playthrough, index: int) -> Start:
    """How to come to the position at which a step's own play begins."""
    data, first = played.data, played.first_on_board(index)
    board = data.steps[first].board
    orders = [] if board else list(data.prelude)
    for step in data.steps[first:index]:
        orders += [*step.prelude, *as_orders(step.play)]
    return Start(board or None, (*orders, *data.steps[index].prelude))


def own_board(played: Playthrough) -> Scenario:
    """The lesson's own scenario, for a later step to start on."""
    setup = played.setup
    return Scenario(setup.scenario_name, setup.scenario, dict(setup.options))


def following_on(gone: StepData, after: StepData) -> StepData:
    """The step after one that is deleted, which must still come to the same position."""
    if after.board:
        return after
    if after.task or after.prelude:  # More orders in a task's play would be more for the learner to give.
        return replace(after, board=gone.board, prelude=(*gone.prelude, *as_orders(gone.play), *after.prelude))
    play, expect = gone.play + after.play, gone.expect + after.expect
    return replace(after, board=gone.board, prelude=gone.prelude, play=play, expect=expect)
