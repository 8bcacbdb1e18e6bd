"""One simulated game, with no param, scenes or log text in the way."""

import math
import zlib
from collections.abc import Callable, Mapping
from functools import lru_cache
from numbers import Real
from random import Random
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from .. import games
from ..engine.actions import Action
from ..engine.definition import GameDefinition, at_random
from ..engine.dice import seeded_number
from ..engine.errors import Error, SimulationError, brief, look_up
from ..engine.events import Event
from ..engine.frames import Decision, Frame, Play
from ..engine.odds import Odds
from ..engine.playout import play_on
from ..engine.position import Position
from .game import Game
from .history import History, Setup
from .lines import Record
from .listings import Listing
from .players import NORMAL, STRONG, TABLE_SEARCH, Policy, Search, can_search, carelessly
from .seat import Prompt, View

SIMULATED_SEARCH = Search(trials=8)
MOST_ORDERS = 50_000
Player = str | Search | Callable[["Turn"], str]


class Turn:
    """What a player of your own is given: one side's view of one decision, and nothing that the side cannot know."""

    def __init__(
        self,
        definition: GameDefinition,
        known: Any,
        decision: Decision,
        log: list[Event],
        random: Random,
        memory: dict[Any, Any],
    ) -> None:
        self._definition, self._known, self._decision = definition, known, decision
        self._log, self._random, self._memory = log, random, memory

    @property
    def side(self) -> str:
        return self._decision.side

    @property
    def random(self) -> Random:
        """Draw on this, so that the same seed gives the same games."""
        return self._random

    @property
    def memory(self) -> dict[Any, Any]:
        """Yours to fill. It starts empty for each side in each game, on whichever worker plays it."""
        return self._memory

    @property
    def prompt(self) -> Prompt:
        return Prompt(self.side, f"{self._definition.side_names[self.side]}: {self._decision.ask(self._known)}")

    @property
    def log(self) -> Listing[Event]:
        return Listing(self._log)

    @property
    def view(self) -> View:
        status = self._definition.status(self._known)
        return View(self._definition.name, self.side, status, self._known, self.prompt, None, tuple(self._log))

    def legal_actions(self) -> list[Action]:
        return list(self._decision.choices(self._known))

    def odds(self, action: str) -> Odds | None:
        order = Action.parse(action)
        if order not in self.legal_actions():
            self._decision.apply(self._known, order, Play((), None, narrate=False))
        return self._decision.odds(self._known, order)

    def suggest(self) -> Action:
        """The order that the computer would give."""
        return Action.parse(self._definition.opponent(self._known, self._decision, self._random))


def checked_player(definition: GameDefinition, player: object) -> Player:
    if isinstance(player, str):
        named: dict[str, Player] = {"search": SIMULATED_SEARCH, NORMAL: "computer", STRONG: TABLE_SEARCH}
        name = look_up("player", player, ("random", "easy", "computer", *named))
        player = named.get(name, name)
    if isinstance(player, Search) and not can_search(definition):
        raise Error(f"{definition.title} has no search player. Use 'computer'.")
    if not (isinstance(player, str | Search) or callable(player)):
        raise Error(f"A player is a name, a Search, or a function of a turn, not {brief(player)}.")
    return player


class Played(Struct, frozen=True):
    """`orders` are compressed, and replay the game exactly, whoever chose them."""

    number: int
    winner: str | None
    decisions: int
    orders: bytes
    measured: float | None = None


class Match(Struct, frozen=True, eq=False):
    """All that a worker needs. One of our games goes by its name, and any other goes whole."""

    game: str | GameDefinition
    scenario_name: str
    scenario: Any
    options: Mapping[str, Any]
    seed: int
    players: Mapping[str, Player]
    measure: Callable[[Game], float] | None = None

    @property
    def definition(self) -> GameDefinition:
        return games.definition(self.game) if isinstance(self.game, str) else self.game

    def setup(self, number: int) -> Setup:
        return Setup(
            self.definition, self.scenario_name, self.scenario, self.options, seeded_number(self.seed, "games", number)
        )

    def play(self, numbers: list[int]) -> list[Played]:
        opening = _opening(self)
        return [self._play(number, opening.state, opening.stack) for number in numbers]

    def _play(self, number: int, state: Any, stack: tuple[Frame, ...]) -> Played:
        definition, seed, orders = self.definition, self.setup(number).seed, list[str]()
        randoms = {side: Random(seeded_number(seed, f"player {side}", 0)) for side in self.players}
        log: list[Event] | None = [] if any(map(callable, self.players.values())) else None
        pending: list[Frame] = []
        policies = {side: self._policy(side, log, pending) for side in self.players}
        asked: tuple[Any, Decision, int] | None = None

        def choose(known: Any, decision: Decision) -> Action | None:
            nonlocal asked
            asked = known, decision, len(orders)
            orders.append(order := policies[decision.side](known, decision, randoms[decision.side]))
            return order if len(orders) < MOST_ORDERS else None

        try:
            state, stack = play_on(definition, state, stack, seed, choose, log, pending)
            if stack:
                raise Error(f"It has not ended after {MOST_ORDERS:,} orders. A player must be going in circles.")
        except Exception as error:
            doing = "at its start"
            if asked:
                known, decision, given = asked
                answer = f"answered {brief(orders[-1])} to" if given < len(orders) else "was asked"
                doing = f'{definition.status(known)}, {decision.side} {answer} "{decision.ask(known)}"'
            raise self._failure(number, doing, error) from error
        played = Played(
            number, definition.result(state).winner, len(orders), zlib.compress("\n".join(orders).encode(), 1)
        )
        return replace(played, measured=self._measured(self.measure, played)) if self.measure else played

    def _measured(self, measure: Callable[[Game], float], played: Played) -> float:
        try:
            value: object = measure(self.replayed(played))
            if not (isinstance(value, Real) and math.isfinite(value)):
                raise Error(f"It must give one number, not {brief(value)}.")
            return float(value)
        except Exception as error:
            raise self._failure(played.number, "in the measure", error) from error

    def _failure(self, number: int, doing: str, error: Exception) -> SimulationError:
        cause = error if isinstance(error, Error) else f"{type(error).__name__}: {error}"
        return SimulationError(f"In game {number} of seed {self.seed}, {doing}: {cause}")

    def _policy(self, side: str, log: list[Event] | None, pending: list[Frame]) -> Policy:
        definition, player = self.definition, self.players[side]
        if isinstance(player, str):
            return {"random": at_random, "easy": carelessly(definition), "computer": definition.opponent}[player]
        if isinstance(player, Search):
            return lambda known, decision, random: (
                player._rank(definition, known, (decision, *reversed(pending)), random)[0].idea.order
            )
        seen, read, memory = list[Event](), 0, dict[Any, Any]()

        def own(known: Any, decision: Decision, random: Random) -> Action:
            nonlocal read
            assert log is not None
            seen.extend(event for event in log[read:] if event.visible_to(side))
            read = len(log)
            return Action.parse(player(Turn(definition, known, decision, seen, random, memory)))

        return own

    def replayed(self, played: Played) -> Game:
        history = History.begin(self.setup(played.number))
        for order in zlib.decompress(played.orders).decode().splitlines():
            side = history.referee.to_act(history.position) or ""
            transition = history.referee.act(history.position, Action(order))
            history.append(Record().followed_by(side, order, transition), transition.position)
        game = Game(history)
        game._face_up = True
        return game


@lru_cache(maxsize=8)
def _opening(match: Match) -> Position:
    """No seed has touched it yet, so every game starts from it."""
    return match.setup(0).position()
