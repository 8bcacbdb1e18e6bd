"""One side's window on a game. All of it is built up from what that side knows."""

from threading import Event as Signal
from typing import Any, Literal, Protocol

import msgspec
from msgspec import Struct

from ..engine.actions import Action
from ..engine.definition import Result
from ..engine.errors import Error, IllegalAction, whole
from ..engine.events import Event
from ..engine.odds import Odds
from ..engine.roller import DiceWanted
from ..engine.scene import Scene
from ..engine.svg import scene_to_svg
from .display import Displayable
from .hints import Hint, hints
from .history import History, Pace
from .listings import Listing
from .players import HINT_SEARCH, Search
from .replay import Moment, moments


class Prompt(Struct, frozen=True):
    """Who must act, and how. Once the game is over, `side` is None and `text` is the result."""

    side: str | None
    text: str
    kind: Literal["choice", "dice"] = "choice"
    dice: DiceWanted | None = None

    def __str__(self) -> str:
        return self.text

    __repr__ = __str__


class View(Struct, frozen=True):
    """All that one side knows. `state` is the game's own immutable record of it."""

    game: str
    side: str | None
    status: str
    state: Any
    prompt: Prompt
    result: Result | None
    log: tuple[Event, ...]

    def to_dict(self) -> dict[str, Any]:
        """As plain JSON values."""
        return msgspec.json.decode(msgspec.json.encode(self), type=dict[str, Any])

    def __repr__(self) -> str:
        return f"<{self.side or 'umpire'}'s view of {self.game}: {self.status}>"


class _Host(Protocol):
    _history: History
    _lock: Any
    revision: Any

    def _act(self, action: object, side: str | None, revision: int | None, pace: Pace | None = None) -> None: ...

    def _take_back(self, side: str | None) -> None: ...


def side_to_act(history: History) -> str | None:
    """The computer rolls no real dice, so its rolls fall to the person playing it."""
    side, setup = history.referee.to_act(history.position), history.setup
    if side is not None and side == setup.opponent:
        return next(other for other in setup.definition.sides if other != side)
    return side


def result_of(history: History) -> Result | None:
    return (
        None
        if history.position.stack or history.position.paused
        else history.setup.definition.result(history.position.state)
    )


class Seat(Displayable):
    """Plays one side, and sees only what it may. The umpire's seat has `side` None, and sees everything."""

    def __init__(self, game: _Host, side: str | None) -> None:
        self._game, self._side = game, side
        self._changes_seen = 0
        self._seen_while_waiting = self._sight() if side else None

    @property
    def side(self) -> str | None:
        return self._side

    @property
    def revision(self) -> int:
        """Pass this to `act` to have the order refused if the game has moved on. It counts no secret order."""
        return self._changes_seen if self._side and self._history.setup.has_secrets else int(self._game.revision)

    def _sight(self) -> object:
        """All that this side can observe while it waits, in a game with secrets."""
        if self._acting or not self._history.setup.has_secrets:
            return None
        return self._known(self._side), self.prompt, self._history.records_seen_by(self._side)

    def _look_again(self) -> None:
        sight = self._sight()
        if sight is None or sight != self._seen_while_waiting:
            self._changes_seen += 1
        self._seen_while_waiting = sight

    @property
    def _history(self) -> History:
        return self._game._history

    @property
    def _acting(self) -> bool:
        return self._side in (None, side_to_act(self._history))

    def _known(self, side: str | None) -> Any:
        return self._history.setup.definition.view(self._history.position.state, side)

    @property
    def _status(self) -> str:
        return self._history.setup.definition.status(self._known(self._side))

    @property
    def _question(self) -> str:
        """The kind of decision before this side, if there is one."""
        decision = self._history.position.decision
        return decision.stage(self._known(decision.side)) if decision and self._acting else ""

    @property
    def prompt(self) -> Prompt:
        with self._game._lock:
            position, side = self._history.position, side_to_act(self._history)
            if side is None:
                return Prompt(None, str(result_of(self._history)))
            name = self._history.setup.definition.side_names[side]
            if position.paused:
                return Prompt(side, "The umpire has stopped play.")
            if not self._acting:
                return Prompt(side, f"Waiting for {name}.")
            if decision := position.decision:
                return Prompt(side, f"{name}: {decision.ask(self._known(side))}")
            return Prompt(side, f"{position.wanted}.", "dice", position.wanted)

    @property
    def log(self) -> Listing[Event]:
        with self._game._lock:
            records = self._history.records_seen_by(self._side)
        return Listing(event for record in records for event in record.events if event.visible_to(self._side))

    @property
    def view(self) -> View:
        with self._game._lock:
            name, result = self._history.setup.definition.name, result_of(self._history)
            return View(name, self._side, self._status, self._known(self._side), self.prompt, result, tuple(self.log))

    def legal_actions(self) -> list[Action]:
        """Empty unless this side is to act. Where a choice is continuous, these are a representative few."""
        with self._game._lock:
            return self._history.referee.legal_actions(self._history.position) if self._acting else []

    def odds(self, action: str) -> Odds | None:
        """The odds of what an order commits to, as far as the acting side knows; None if it commits to no roll."""
        with self._game._lock:
            history, order = self._history, Action.parse(action)
            position = history.position
            check_turn(history, self._side)
            if decision := position.decision:
                history.referee.apply(position, order)
                return decision.odds(self._known(decision.side), order)
            if position.paused:
                history.referee.act(position, order)
            else:
                history.referee.check_roll(position, order)
            return None

    def hints(self, count: int = 3, *, search: Search | None = None) -> Listing[Hint]:
        """The best few orders, and why, from what the acting side knows. There are none at a dice prompt."""
        if whole("count", count) < 1 or not isinstance(search, Search | None):
            raise Error("count must be at least 1, and search a pw.Search.")
        return Listing(self._hints(count, search or HINT_SEARCH))

    def _hints(self, count: int, search: Search, hurry: Signal | None = None) -> list[Hint]:
        with self._game._lock:
            check_turn(self._history, self._side)
            history = self._history.branched()
        return hints(history, count, search, hurry)

    def act(self, action: str, revision: int | None = None) -> None:
        """Give an order for this side. It returns after the computer's replies."""
        self._game._act(action, self._side, revision)

    def undo(self) -> None:
        """Take back this side's last order, unless it rolled dice, showed a secret or ended its go."""
        self._game._take_back(self._side)

    @property
    def _can_undo(self) -> bool:
        history = self._history
        own = [side for side, _ in history.here.record.orders[:1]] == [self._side]
        return own and self._acting and history.earliest(undo_rolls=False) < history.cursor

    def replay(self) -> Listing[Event]:
        """What this side has learnt since it last moved."""
        return Listing(event for moment in self._moments() for event in moment.events)

    def _moments(self) -> list[Moment]:
        with self._game._lock:
            return moments(self._history, self._side or side_to_act(self._history) or "")

    def _scene(self, selected: str | None = None, interactive: bool = True) -> Scene:
        with self._game._lock:
            decision = self._history.position.decision if interactive and self._acting else None
            return self._history.setup.definition.scene(self._known(self._side), decision, selected)

    def _still(self) -> Scene:
        return self._scene(interactive=False)

    def to_svg(self) -> str:
        return scene_to_svg(self._still(), self._history.setup.definition.title)

    def __repr__(self) -> str:
        return f"<{self._history.setup.definition.title}. {self._status}. {self.prompt}>"


def check_turn(history: History, side: str | None) -> None:
    acting = side_to_act(history)
    if acting is None:
        raise IllegalAction("The game is over.")
    if side not in (None, acting):
        raise IllegalAction(f"It is not your turn: waiting for {history.setup.definition.side_names[acting]}.")
