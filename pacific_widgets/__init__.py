"""Pacific-war tabletop rule sets, playable in Jupyter. Start with `new_game`, `example` or `resolver`."""

from importlib import import_module as _import_module
from typing import TYPE_CHECKING as _TYPE_CHECKING

from . import kit
from .engine import errors as _errors
from .engine.actions import Action
from .engine.errors import Error, FileError, IllegalAction, SimulationError
from .engine.events import Event
from .engine.odds import Odds
from .engine.rulebook import Rule
from .engine.ruleset import Result
from .games import register_game
from .games.definition import GameDefinition
from .model.display import load_widgets
from .model.game import Game
from .model.hints import Hint
from .model.lines import Line
from .model.log import Log
from .model.mistakes import Mistake
from .model.players import Search
from .model.post_mortem import PostMortem, TurningPoint
from .model.reference import Reference, rules
from .model.resolver import Resolution, Resolver, available_resolvers, resolver
from .model.seat import Seat
from .model.starting import available_games, load, new_game
from .model.turn import Turn
from .model.view import Prompt, View
from .teaching.attempt import Attempt
from .teaching.course import Course, course
from .teaching.lesson import Lesson, available_examples, example, load_lesson, new_lesson
from .teaching.lesson_data import Exercise
from .teaching.puzzles import Puzzles, puzzles
from .teaching.question import Mark, Question
from .teaching.task import Task

if _TYPE_CHECKING:
    from .experiments.estimates import Estimate
    from .experiments.findings import Comparison, Simulation
    from .experiments.simulation import compare, simulate
    from .publishing.binder import Publication, publish
    from .publishing.publication_check import check_published
    from .publishing.site import site
    from .teaching.class_report import ClassReport, merge_progress
    from .teaching.drill import Drill, drill
    from .teaching.own_puzzle import puzzle_from

# A table needs none of these, so they are imported when they are first used.
_LATER = {
    "Estimate": ".experiments.estimates",
    "Comparison": ".experiments.findings",
    "Simulation": ".experiments.findings",
    "compare": ".experiments.simulation",
    "simulate": ".experiments.simulation",
    "Publication": ".publishing.binder",
    "publish": ".publishing.binder",
    "check_published": ".publishing.publication_check",
    "site": ".publishing.site",
    "ClassReport": ".teaching.class_report",
    "merge_progress": ".teaching.class_report",
    "Drill": ".teaching.drill",
    "drill": ".teaching.drill",
    "puzzle_from": ".teaching.own_puzzle",
}

__version__ = "0.1.0"

__all__ = [
    "Action",
    "Attempt",
    "ClassReport",
    "Comparison",
    "Course",
    "Drill",
    "Error",
    "Estimate",
    "Event",
    "Exercise",
    "FileError",
    "Game",
    "GameDefinition",
    "Hint",
    "IllegalAction",
    "Lesson",
    "Line",
    "Log",
    "Mark",
    "Mistake",
    "Odds",
    "PostMortem",
    "Prompt",
    "Publication",
    "Puzzles",
    "Question",
    "Reference",
    "Resolution",
    "Resolver",
    "Result",
    "Rule",
    "Search",
    "Seat",
    "Simulation",
    "SimulationError",
    "Task",
    "Turn",
    "TurningPoint",
    "View",
    "available_examples",
    "available_games",
    "available_resolvers",
    "check_published",
    "compare",
    "course",
    "drill",
    "example",
    "kit",
    "load",
    "load_lesson",
    "load_widgets",
    "merge_progress",
    "new_game",
    "new_lesson",
    "publish",
    "puzzle_from",
    "puzzles",
    "register_game",
    "resolver",
    "rules",
    "simulate",
    "site",
]

if not _TYPE_CHECKING:  # A type checker would take any name for a real one.

    def __getattr__(name: str) -> object:
        if name in _LATER:
            return getattr(_import_module(_LATER[name], __name__), name)
        raise _errors.UnknownName(_errors.no_such("name in pacific_widgets called", name, __all__))

    def __dir__() -> list[str]:
        return sorted({*globals(), *_LATER})
