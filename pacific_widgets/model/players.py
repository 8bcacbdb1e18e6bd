"""Who gives a side's orders when no person does."""

import time
from collections.abc import Callable, Sequence
from random import Random
from threading import Event as Signal
from typing import Any

from msgspec import Struct

from ..engine.actions import Action
from ..engine.definition import GameDefinition, at_random
from ..engine.errors import Error, brief, look_up, whole
from ..engine.events import counted
from ..engine.frames import Decision, Frame
from ..engine.search import Tried, ranked
from ..engine.strategy import SearchStrategy

EASY, NORMAL, STRONG = LEVELS = ("easy", "normal", "strong")
_BLUNDERS = 0.3  # How often the easy level picks an order at random.


class Search(Struct, frozen=True, kw_only=True):
    """A player that tries its best few orders on the real rules. Give it `seconds` for each order, or `trials`.

    With `trials`, which is how often each order is tried, the same seed always gives the same game.
    """

    seconds: float | None = None
    trials: int | None = None

    def __post_init__(self) -> None:
        if self.trials is not None:
            whole("trials", self.trials)
        given = [limit for limit in (self.seconds, self.trials) if limit is not None]
        if not given or not all(isinstance(limit, int | float) and 0 < limit < 1e6 for limit in given):
            raise Error(f"Search takes seconds or trials above 0, such as Search(seconds=0.2), not {brief(given)}.")

    def __str__(self) -> str:
        limits = [counted(self.trials, "trial")] if self.trials else []
        return f"search ({', '.join(limits + ([f'{self.seconds:g} s'] if self.seconds else []))})"

    def _rank(
        self,
        definition: GameDefinition,
        state: Any,
        stack: tuple[Frame, ...],
        random: Random,
        hurry: Signal | None = None,
        keep: int = 1,
    ) -> list[Tried]:
        deadline = time.monotonic() + (self.seconds or 1e9)
        decision, strategy = stack[0], definition.strategy
        assert isinstance(decision, Decision) and strategy is not None

        def spent(rounds: int) -> bool:
            return rounds >= (self.trials or 1e9) or time.monotonic() > deadline or bool(hurry and hurry.is_set())

        ideas = strategy.ideas(state, decision, Action.parse(definition.opponent(state, decision, random)))
        return ranked(definition, state, stack, ideas, random, spent, keep)


TABLE_SEARCH, HINT_SEARCH = Search(seconds=0.4), Search(seconds=1, trials=200)


def can_search(definition: GameDefinition) -> bool:
    return isinstance(definition.strategy, SearchStrategy)


def levels_of(definition: GameDefinition) -> Sequence[str]:
    return LEVELS if can_search(definition) else LEVELS[:2]


def checked_level(definition: GameDefinition, level: object) -> str:
    if (name := look_up("level", level, LEVELS)) not in levels_of(definition):
        raise Error(f"{definition.title} has no {name} level: choose {' or '.join(levels_of(definition))}.")
    return name


Policy = Callable[[Any, Decision, Random], Action]


def carelessly(definition: GameDefinition) -> Policy:
    def choose(known: Any, decision: Decision, random: Random) -> Action:
        return (at_random if random.random() < _BLUNDERS else definition.opponent)(known, decision, random)

    return choose
