"""The box for a note on the position on show, and who may read one."""

from html import escape

from ..engine.errors import Error
from ..model.game import Game
from ..model.lines import Point
from ..model.saves import LONGEST_NOTE


def keeps_secrets(game: Game) -> bool:
    return game.history.setup.has_secrets and game.to_act is not None


def may_read(game: Game, point: Point, side: str | None) -> bool:
    """Where there are secrets, a note is for whoever is shown its position: the side to act, or the umpire."""
    if not keeps_secrets(game):
        return True
    if not point.has_position:
        return False
    acting = None if point.position.paused else game.history.referee.to_act(point.position)
    return side == acting or (acting is not None and acting == game.opponent)  # The person rolls its real dice.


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
            words = "" if keeps_secrets(game) else f" It read: {text}"
            raise Error(f"That note was about another game, so it was not kept.{words}")
        game.annotate(text, point)
