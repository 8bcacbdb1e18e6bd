"""What a player of your own is given."""

from collections.abc import Callable
from random import Random
from typing import Any

from ..engine.actions import Action
from ..engine.errors import IllegalAction
from ..engine.events import Event
from ..engine.frames import Decision, Frame, Play
from ..engine.odds import Odds
from ..engine.playout import play_on
from ..engine.ruleset import no_secrets
from ..games.definition import GameDefinition
from .board_reader import BoardReader
from .log import Log, When
from .view import Prompt, View


class Turn(BoardReader):
    """One side's view of one decision, and nothing that the side cannot know."""

    def __init__(
        self,
        definition: GameDefinition,
        side: str,
        known: Any,
        pending: tuple[Frame, ...],
        log: Callable[[], Log],
        random: Random,
        memory: dict[Any, Any],
    ) -> None:
        """`pending` is the decision, or in a trial whatever is left of the work that the tried order began."""
        self._definition, self._side, self._state, self._pending = definition, side, known, pending
        self._log, self._random, self._memory = log, random, memory

    @property
    def definition(self) -> GameDefinition:
        return self._definition

    @property
    def _known(self) -> Any:
        return self._state

    @property
    def _decision(self) -> Decision | None:
        top = self._pending[0] if self._pending else None
        return top if isinstance(top, Decision) and top.side == self._side else None

    @property
    def side(self) -> str:
        return self._side

    @property
    def random(self) -> Random:
        """Draw on this, so that the same seed gives the same games."""
        return self._random

    @property
    def memory(self) -> dict[Any, Any]:
        """Yours to fill. It starts empty for each side in each game, on whichever worker plays it."""
        return self._memory

    @property
    def status(self) -> str:
        return self._definition.status(self._state)

    @property
    def prompt(self) -> Prompt:
        if decision := self._decision:
            return Prompt(self.side, f"{self._definition.side_names[self.side]}: {decision.ask(self._state)}")
        return Prompt(None, _TRIAL_OVER)

    @property
    def log(self) -> Log:
        return self._log()

    @property
    def view(self) -> View:
        return View(self._definition.name, self.side, self.status, self._state, self.prompt, None, tuple(self.log))

    def legal_actions(self) -> list[Action]:
        return list(decision.choices(self._state)) if (decision := self._decision) else []

    def odds(self, action: str) -> Odds | None:
        decision, order = self._asked(), Action.parse(action)
        if order not in self.legal_actions():
            decision.apply(self._state, order, Play((), None, narrate=False))
        return decision.odds(self._state, order)

    def suggest(self) -> Action:
        """The order that the computer would give."""
        return Action.parse(self._definition.opponent(self._state, self._asked(), self._random))

    def try_order(self, action: str) -> "Turn":
        """What an order leads to on this side's own copy of the board. Its `log` holds only what the order brought.

        It stops at the next choice, having rolled other dice than the game's. Where there are secrets it stops before
        any roll too, since what follows may turn on them.
        """
        decision, order, definition, side = self._asked(), Action.parse(action), self._definition, self._side
        told: list[tuple[Event, Any]] = []

        def listen(events: list[Event], state: Any) -> None:
            told.extend((event, state) for event in events if event.visible_to(side))

        def times() -> list[When]:
            return [When(0, definition.status(definition.view(state, side))) for _, state in told]

        play = Play((), None)
        state = decision.apply(self._state, order, play)
        pending = play.pushed + self._pending[1:]
        listen(play.events, state)
        if definition.view is no_secrets:
            state, pending = play_on(definition, state, pending, self._random.getrandbits(64), lambda *_: None, listen)
        log = Log.of((event for event, _ in told), times)
        return Turn(definition, side, definition.view(state, side), pending, lambda: log, self._random, self._memory)

    def _asked(self) -> Decision:
        if decision := self._decision:
            return decision
        raise IllegalAction(_TRIAL_OVER)

    def __repr__(self) -> str:
        return f"<{self.status}. {self.prompt}>"


_TRIAL_OVER = "The trial ends here, since what comes next is not this side's choice."
