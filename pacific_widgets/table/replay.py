"""The table, while a player steps through what happened since their last move."""

from typing import Any

from ..model.game import Game
from ..model.replay import moments
from ..model.seat import Seat
from . import controls, markup, page_parts
from .updates import Growing


class Replay:
    def __init__(self, game: Game, seat: Seat) -> None:
        with game.lock:
            self._moments = moments(game.history, seat.side or "")
        self._setup, self._side = game.history.setup, seat.side
        self.revision = seat.revision
        self.go_to(1)

    def go_to(self, at: int) -> None:
        self._at = max(0, min(len(self._moments) - 1, at))

    def parts(self) -> dict[str, Any]:
        definition, at, last = self._setup.definition, self._at, len(self._moments) - 1
        return {
            **page_parts.BLANK,
            **page_parts.position_parts(self._setup, self._moments[at].position, self._side),
            "stage": "replay",
            "latest": 1,
            "look": None,
            "prompt": f"Replay: {at} of {last}" if last else "Nothing has happened since your last move.",
            "timeline": controls.stepper("Replay", "replay", at, last, "primary") + controls.way_back("replay"),
            "log": Growing(self._moments[: at + 1], lambda moment: markup.events(moment.events, definition)),
        }
