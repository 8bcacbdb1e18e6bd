"""HTML for a game's lines of play, and for the note on the position on show."""

from html import escape

from ..model.game import Game
from ..model.lines import Point, ends
from ..model.saves import LONGEST_NOTE
from .controls import options_of


def keeps_secrets(game: Game) -> bool:
    return game.history.setup.has_secrets and game.to_act is not None


def _label(number: int, first: Point, end: Point, with_order: bool) -> str:
    if number == 0:
        return f"Line 1: as first played, to order {end.index}"
    order = f" ({first.record.orders[0][1]})" if with_order and first.index else ""
    return f"Line {number + 1}: from order {first.index}{order}, to {end.index}"


def line_chooser(game: Game) -> str:
    """A match with secrets has none until it is over: even the number of lines tells of orders taken back."""
    history, secret = game.history, keeps_secrets(game)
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


def note_field(game: Game) -> str:
    return (
        f'<textarea name="note" data-do="note" data-about="{game.history.here.number}" maxlength="{LONGEST_NOTE}" '
        f'rows="{3 if game.note else 1}" aria-label="Note on this position" placeholder="Write a note here">'
        f"{escape(game.note)}</textarea>"
    )
