"""Resigning at the table, which is asked about before it is done."""

from html import escape

from ..engine.errors import Error
from .markup import button
from .viewpoint import Viewpoint


class Resigning:
    def __init__(self, viewpoint: Viewpoint) -> None:
        self._viewpoint, self._game = viewpoint, viewpoint.game
        self._side: str | None = None  # Who has been asked, about the game `_asked_about`.
        self._asked_about: object = None

    @property
    def _sides(self) -> list[str]:
        """Those for which this table may resign now."""
        game, own_seat = self._game, self._viewpoint.own_seat
        if game.to_act is None or game.position.paused:
            return []
        if own_seat:
            return [own_seat.side] if own_seat.side else []
        return [side for side in game.sides if side != game.opponent]

    @property
    def _doubter(self) -> str | None:
        if self._asked_about is not self._game.identity or self._side not in self._sides:
            self._side = None
        return self._side

    def buttons(self) -> str:
        sides, names = self._sides, self._game.definition.side_names
        return "".join(
            button(f"Resign for {names[side]}" if len(sides) > 1 else "Resign", {"do": "ask_to_resign", "side": side})
            for side in sides
        )

    def question(self) -> str:
        """Its buttons lie apart from the first, so that no double click resigns."""
        if (side := self._doubter) is None:
            return ""
        name = self._game.definition.side_names[side]
        return (
            f'<span class="resigning" role="alert">Resign for {escape(name)}, and lose the game?</span>'
            + '<div class="row">'
            + button("Yes, resign", {"do": "resign"})
            + button("Play on", {"do": "play_on"}, "primary")
            + "</div>"
        )

    def section(self) -> str:
        """For the Game tab, where the question takes the buttons' place."""
        buttons = self.buttons()
        return self.question() or (f'<div class="row">{buttons}</div>' if buttons else "")

    def do_ask_to_resign(self, side: str) -> None:
        if side not in self._sides:
            raise Error("This table cannot resign for that side now.")
        self._side, self._asked_about = side, self._game.identity

    def do_play_on(self) -> None:
        self._side = None

    def do_resign(self) -> None:
        if side := self._doubter:
            self._side = None
            self._game.seat(side).resign()
