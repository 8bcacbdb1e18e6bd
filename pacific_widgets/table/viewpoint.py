"""Whose view of a game is on show, and what the person at the table may do."""

from ..engine.errors import Error
from ..model.game import Game
from ..model.seat import Seat


class Viewpoint:
    """With an `own_seat`, the table is that side's alone. Otherwise it is the host's, and may be passed round."""

    def __init__(self, game: Game, own_seat: Seat | None, served: bool) -> None:
        self.game, self.own_seat, self.served = game, own_seat, served
        self._unveiled: tuple[object, str] | None = None  # The game, and the side that lifted its curtain.

    def check_hosts(self) -> None:
        if self.own_seat:
            raise Error("A seat can give only its own orders.")

    @property
    def hosted_game(self) -> Game:
        self.check_hosts()
        return self.game

    @property
    def is_watching(self) -> bool:
        """A facilitator's link shows everything, and gives no orders."""
        return self.served and self.own_seat is not None and self.own_seat.side is None

    @property
    def is_umpiring(self) -> bool:
        return bool(self.game.position.paused and not self.own_seat and self.game.definition.umpire)

    @property
    def is_unveiled(self) -> bool:
        """Once play has passed to another, the curtain stays drawn even if it comes back."""
        if self._unveiled != (self.game.identity, self.game.to_act) or self.is_umpiring:
            self._unveiled = None
        return self._unveiled is not None

    @property
    def player(self) -> Seat | None:
        """The view that needs no curtain, if there is one."""
        return self.own_seat or self.game.shown_seat

    @property
    def seat(self) -> Seat | None:
        """None while the curtain is drawn between two players."""
        unveiled = self.is_unveiled
        if self.is_umpiring:
            return self.game.umpire
        return self.player or (self.game.seat(self.game.to_act) if unveiled else None)

    def unveil(self) -> None:
        self._unveiled = self.game.identity, self.game.to_act

    def veil(self) -> None:
        self._unveiled = None
