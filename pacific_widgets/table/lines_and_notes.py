"""The list of a game's lines of play, and the box for a note on the position on show."""

from html import escape

from ..engine.errors import Error
from ..model.game import Game
from ..model.lines import Point, ends
from ..model.saves import LONGEST_NOTE
from .controls import options_of


def _keeps_secrets(game: Game) -> bool:
    return game.history.setup.has_secrets and game.to_act is not None


def _label(number: int, first: Point, end: Point, with_order: bool) -> str:
    if number == 0:
        return f"Line 1: to order {end.index} (as first played)"
    order = f" ({first.record.orders[0][1]})" if with_order and first.index else ""
    span = f"order {end.index}" if first is end else f"orders {first.index} to {end.index}"
    return f"Line {number + 1}: {span}{order}"  # A closed list may cut off the end, so the numbers come first.


def line_chooser(game: Game) -> str:
    """A match with secrets has none until it is over: even the number of lines tells of orders taken back."""
    history, secret = game.history, _keeps_secrets(game)
    last_points = ends(history.points)
    if len(last_points) == 1 or (secret and not game.undo_rolls):
        return ""
    earlier: set[Point] = set()
    choices = []
    for number, end in enumerate(last_points):
        first = end
        earlier.add(first)
        while first.parent and first.parent not in earlier:
            first = first.parent
            earlier.add(first)
        choices.append((number, _label(number, first, end, with_order=not secret)))
    options = options_of(choices, last_points.index(history.line[-1]))
    title = f"This game has {len(choices)} lines of play. Choose one to go to its end."
    return f'<select data-do="follow" aria-label="Line of play" title="{title}">{options}</select>'


class NoteBox:
    """Each box names the position that it was drawn for, since play may move on while a note is being typed."""

    def __init__(self) -> None:
        self._drawn_for: dict[str, Point] = {}

    def field(self, game: Game) -> str:
        about = str(id(game.history.here))
        self._drawn_for[about] = game.history.here
        return (
            f'<textarea data-do="note" data-about="{about}" maxlength="{LONGEST_NOTE}" rows="{3 if game.note else 1}" '
            f'aria-label="Note on this position" placeholder="Write a note here">{escape(game.note)}</textarea>'
        )

    def keep(self, game: Game, about: str, text: str) -> None:
        point = self._drawn_for.get(about)
        if point not in game.history.points:
            words = "" if _keeps_secrets(game) else f" It read: {text}"
            raise Error(f"That note was about another game, so it was not kept.{words}")
        game.annotate(text, point)
