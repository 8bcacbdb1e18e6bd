"""What a Game and a Seat both answer, each from what it may know."""

from threading import Event as Signal
from threading import RLock
from typing import Any

from ..engine.actions import Action
from ..engine.errors import Error, IllegalAction, whole
from ..engine.odds import Odds
from ..engine.resigning import result_at
from ..engine.ruleset import Result
from ..engine.work import Work, finished
from ..games.definition import GameDefinition
from .board_reader import BoardReader
from .hints import Hint, hinting
from .history import History
from .listings import Listing
from .log import Log, log_of
from .players import HINT_SEARCH, Search
from .view import Prompt


class SideReader(BoardReader):
    """`_side` is None for the umpire, who sees everything and may act for either side."""

    _side: str | None = None
    _lock: RLock

    @property
    def _history(self) -> History:
        raise NotImplementedError

    @property
    def definition(self) -> GameDefinition:
        return self._history.setup.definition

    @property
    def _known(self) -> Any:
        return self.definition.view(self._history.position.state, self._side)

    @property
    def status(self) -> str:
        """The turn and the phase."""
        return self.definition.status(self._known)

    @property
    def log(self) -> Log:
        with self._lock:
            return log_of(self._history, self._side)

    def legal_actions(self) -> list[Action]:
        """Never empty for a side that must act. Where a choice is continuous, these are a representative few."""
        with self._lock:
            history = self._history
            return history.referee.legal_actions(history.position) if is_acting(history, self._side) else []

    def odds(self, action: str) -> Odds | None:
        """The odds of what an order commits to, as far as the acting side knows; None if it commits to no roll."""
        with self._lock:
            history, order = self._history, Action.parse(action)
            position = history.position
            check_turn(history, self._side)
            if decision := position.decision:
                history.referee.apply(position, order)
                return decision.odds(self.definition.view(position.state, decision.side), order)
            if position.paused:
                history.referee.act(position, order)
            else:
                history.referee.check_roll(position, order)
            return None

    def hints(self, count: int = 3, *, search: Search | None = None, hurry: Signal | None = None) -> Listing[Hint]:
        """The best few orders, and why, from what the acting side knows. There are none at a dice prompt.

        In the tactical games they are played forward, for a second unless told, or until `hurry` is set.
        """
        if whole("count", count) < 1 or not isinstance(search, Search | None):
            raise Error("count must be at least 1, and search a pw.Search.")
        return Listing(finished(self.hinting(count, search, hurry)))

    def hinting(self, count: int = 3, search: Search | None = None, hurry: Signal | None = None) -> Work[list[Hint]]:
        with self._lock:
            check_turn(self._history, self._side)
            history = self._history.branched()
        return hinting(history, count, search or HINT_SEARCH, hurry)


def side_to_act(history: History) -> str | None:
    """The computer rolls no real dice, so its rolls fall to the person playing it."""
    side, setup = history.referee.to_act(history.position), history.setup
    if side is not None and side == setup.opponent:
        return next(other for other in setup.definition.sides if other != side)
    return side


def is_acting(history: History, side: str | None) -> bool:
    return side in (None, side_to_act(history))


def check_turn(history: History, side: str | None) -> None:
    acting = side_to_act(history)
    if acting is None:
        raise IllegalAction("The game is over.")
    if side not in (None, acting):
        raise IllegalAction(f"It is not your turn: waiting for {history.setup.definition.side_names[acting]}.")


def result_of(history: History) -> Result | None:
    return result_at(history.setup.definition, history.position)


def prompt_for(history: History, side: str | None) -> Prompt:
    definition, position, acting = history.setup.definition, history.position, side_to_act(history)
    if acting is None:
        return Prompt(None, str(result_of(history)))
    if position.paused:
        return Prompt(acting, "The umpire has stopped play.")
    name = definition.side_names[acting]
    if side not in (None, acting):
        return Prompt(acting, f"Waiting for {name}.")
    if decision := position.decision:
        return Prompt(acting, f"{name}: {decision.ask(definition.view(position.state, acting))}")
    return Prompt(acting, f"{position.wanted}.", "dice", position.wanted)
