"""Makes a puzzle of a player's own mistake."""

from msgspec.structs import replace

from ..engine.actions import Action
from ..engine.errors import Error, brief
from ..model.game import Game
from ..model.history import History
from ..model.mistakes import Mistake
from ..model.weighing import Shortfall, Weighing
from .lesson import Lesson
from .puzzle_lesson import puzzle_lesson
from .puzzle_search import Finding
from .puzzle_start import Start
from .recording import with_faces

_TRIALS = 32
_ELSEWHERE = "That mistake was not made in this game, on the line that is on show."


def puzzle_from(game: Game, mistake: Mistake) -> Lesson:
    """A lesson of one task, from one of `game.post_mortem().mistakes`. Its file holds the game so far, secrets too."""
    if not isinstance(game, Game):
        raise Error(f"puzzle_from takes a game and then one of its mistakes, not {brief(game)}.")
    if not isinstance(mistake, Mistake):
        raise Error(f"mistake is one of game.post_mortem().mistakes, not {brief(mistake)}.")
    with game.lock:
        return puzzle_at(game.history.branched(), mistake)


def puzzle_at(history: History, mistake: Mistake) -> Lesson:
    if not mistake.cost:
        raise Error("That mistake cannot be a puzzle, since it changes the chances of winning too little to be marked.")
    start = _before(history.branched(), mistake)
    definition = start.setup.definition
    margin = min(definition.setter.margin, round(mistake.cost / 2, 3))
    chances = Weighing(definition, start.position, mistake.better, margin, (_TRIALS,), seed=0).chances
    refuted = Shortfall(mistake.order, mistake.cost, True, mistake.fault)
    finding = Finding((mistake.better,), (refuted,), mistake.merit, chances)
    return Lesson(puzzle_lesson(start, finding, margin, mistake.rules))


def _before(history: History, mistake: Mistake) -> Start:
    definition, referee = history.setup.definition, history.referee
    try:
        history.go_to(mistake.index, undo_rolls=True)
        for order in (mistake.order, mistake.better):
            referee.apply(history.position, order)
    except Error:
        raise Error(_ELSEWHERE) from None
    if definition.status(definition.view(history.position.state, mistake.side)) != mistake.status:
        raise Error(_ELSEWHERE)
    try:
        orders = tuple(Action(each.order) for each in with_faces(history))
    except Error as error:
        raise Error(f"This game cannot give a puzzle, since a rule has changed since it was saved: {error}") from None
    position = replace(history.position, manual=True, given=())
    return Start(replace(history.setup, script=(), fixed=()), orders, position)
