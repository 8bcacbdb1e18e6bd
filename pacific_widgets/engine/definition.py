"""What a game gives the library. Everything else, the widgets included, is built from this."""

from collections.abc import Callable, Hashable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from random import Random
from typing import Any

from msgspec import Struct

from .actions import Action
from .aid import PlayAid
from .figures import Figures
from .frames import Decision, Frame
from .odds import Odds
from .pieces import Location, Piece
from .rulebook import UMPIRE_RULE, Rule
from .scene import Scene
from .settings import Setting
from .strategy import Strategy
from .umpiring import Umpire


class Procedure(Struct, frozen=True):
    """A rule that can be run by itself: `rule(dice, **inputs)` gives the outcome."""

    name: str
    title: str
    measures: str
    inputs: tuple[Setting, ...]
    rule: Callable[..., Hashable]
    outcomes: tuple[str, ...] = ()
    assumes: str = ""
    odds: Callable[..., Odds] | None = None  # For a long procedure: the same rules, merged stage by stage.
    option_names: Mapping[str, str] = {}  # By input, where a game's option for the same thing has another name.

    def defaults_under(self, options: Mapping[str, Any]) -> dict[str, Any]:
        """The inputs that a game's options settle, its house values among them."""
        names = {setting.name: self.option_names.get(setting.name, setting.name) for setting in self.inputs}
        return {name: options[option] for name, option in names.items() if option in options}


class Result(Struct, frozen=True):
    """How a game ended. `winner` is None for a draw."""

    winner: str | None
    text: str

    def __str__(self) -> str:
        return self.text


Player = Callable[[Any, Decision, Random], Action]
"""Chooses an order from what its side knows, the decision before it, and a generator of its own."""


def open_table(state: Any, side: str | None) -> Any:
    """The view in a game with no secrets."""
    return state


def at_random(known: Any, decision: Decision, random: Random) -> Action:
    return decision.sample(known, random)


def _none(known: Any) -> tuple[()]:
    return ()


class _OnlyScenario(Struct, frozen=True):
    pass


@dataclass(frozen=True, eq=False, kw_only=True)
class GameDefinition:
    """Give one to `register_game`. `docs/new_game.md` says which fields are public."""

    name: str
    title: str
    credit: str
    side_names: Mapping[str, str]
    rules: tuple[Rule, ...]
    options: tuple[Setting, ...] = ()
    scenario_type: type = _OnlyScenario
    # Each is a file or a record, and the first is the default.
    scenarios: Mapping[str, Any] = field(default_factory=lambda: {"standard": _OnlyScenario()})
    state_type: type
    frame_types: tuple[type[Frame], ...]
    set_up: Callable[[Any, Mapping[str, Any]], tuple[Any, tuple[Frame, ...]]]
    result: Callable[[Any], Result]  # Asked once no frame is left.
    status: Callable[[Any], str]  # The turn and phase, from a view.
    scene: Callable[[Any, Decision | None, str | None], Scene]  # From a view, its decision and the selected piece.
    pieces: Callable[[Any], Iterable[Piece]] = _none  # From a view.
    places: Callable[[Any], Iterable[str]] = _none  # Their words in orders. An open table has none.
    distance: Callable[[Any, Location, Location], float] | None = None  # Needed where there are places.
    line_of_sight: Callable[[Any, Location, Location], bool] | None = None
    opponent: Player = at_random
    view: Callable[[Any, str | None], Any] = open_table  # What a side knows; None is the umpire.
    secret_when: str = ""  # An option that must be on for the views to differ.
    whose_turn: Callable[[Any], str] | None = None  # Where the other side may be asked things during a turn.
    import_scenario: Callable[[Path], Any] | None = None  # Reads another program's file; None for one of ours.
    for_simulation: Callable[[Any, Mapping[str, Any]], Mapping[str, Any]] | None = None  # Options that make it end.
    check: Callable[[Any], None] | None = None  # Raises ValueError for a stored state that makes no sense.
    from_format_1: Callable[[Any], Any] | None = None  # Fills in what a state stored in that format lacks.
    strategy: Strategy | None = None
    umpire: Umpire | None = None
    figures: Figures[Any] | None = None  # What its `corrections` option, and a scenario's [house], can change.
    aid: Callable[[Any, Mapping[str, Any]], PlayAid] | None = None  # For a scenario and options, as `set_up` takes.
    procedures: tuple[Procedure, ...] = ()
    examples: Mapping[str, Path] = field(default_factory=dict)  # Lesson files.
    outcome_names: Mapping[str, str] = field(default_factory=dict)  # For those that do not read as a result.
    side_colours: Mapping[str, str] = field(default_factory=dict)

    @property
    def sides(self) -> tuple[str, ...]:
        return tuple(self.side_names)

    @cached_property
    def rules_by_id(self) -> dict[str, Rule]:
        """All that an event may cite."""
        return {rule.id: rule for rule in (*self.rules, UMPIRE_RULE)}

    def has_secrets(self, options: Mapping[str, Any]) -> bool:
        return self.view is not open_table and bool(options.get(self.secret_when, True))
