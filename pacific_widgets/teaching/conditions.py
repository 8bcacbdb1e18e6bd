"""Whether a task's conditions hold, from what the learner's side knows."""

import operator
import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from fnmatch import fnmatchcase
from typing import Any

from ..engine.errors import Error, UnknownName, no_such
from ..engine.events import Event
from ..engine.pieces import Piece
from ..engine.position import Position
from ..engine.resigning import result_at
from ..games.definition import GameDefinition
from ..model.board_reader import BoardReader
from .question import tidy_word
from .task_data import Condition

_COMPARISON = re.compile(r"(<=|>=|<|>|!=) *(-?\d+(?:\.\d+)?)")
_OPERATORS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge, "!=": operator.ne}


def matches(pattern: str, text: object) -> bool:
    return any(_matches_one(tidy_word(each), tidy_word(text)) for each in pattern.split("|"))


def _matches_one(pattern: str, text: str) -> bool:
    """In a pattern, the word 18~2 stands for any number within 2 of 18."""
    if "~" not in pattern:
        return fnmatchcase(text, pattern)
    wanted, words = pattern.split(), text.split()
    return len(wanted) == len(words) and all(map(_matches_word, wanted, words))


def _matches_word(pattern: str, word: str) -> bool:
    middle, _, leeway = pattern.partition("~")
    try:
        return abs(float(word) - float(middle)) <= float(leeway)
    except ValueError:
        return fnmatchcase(word, pattern)


def _fits(pattern: str, text: object) -> bool:
    return not pattern or (text is not None and matches(pattern, text))


def _has_value(wanted: object, value: object) -> bool:
    if not isinstance(wanted, str):
        return value == wanted
    if comparison := _COMPARISON.fullmatch(wanted):
        return isinstance(value, int | float) and _OPERATORS[comparison[1]](value, float(comparison[2]))
    return matches(wanted, "" if value is None else value)


def _names(pattern: str, ids: str | None) -> bool:
    return not pattern or any(matches(pattern, each) for each in (ids or "").split())


def _traits(piece: Piece) -> dict[str, Any]:
    return {"x": piece.at[0], "y": piece.at[1], **piece.traits}


class Situation(BoardReader):
    """A position as one side knows it, and the events that have led there."""

    def __init__(self, definition: GameDefinition, position: Position, side: str, events: Sequence[Event]) -> None:
        self._definition, self._position, self._side, self._events = definition, position, side, events
        self._view = definition.view(position.state, side)

    @property
    def definition(self) -> GameDefinition:
        return self._definition

    @property
    def _known(self) -> Any:
        return self._view

    def first_unmet(self, conditions: Iterable[Condition]) -> Condition | None:
        return next((each for each in conditions if not self._holds(each)), None)

    def _holds(self, condition: Condition) -> bool:
        if condition.winner:
            result = result_at(self._definition, self._position)
            return result is not None and _fits(condition.winner, result.winner)
        if condition.rule:
            count = sum(self._is_event(condition, event) for event in self._events)
        else:
            count = sum(each.count for each in self._definition.pieces(self._view) if self._is_piece(condition, each))
        if condition.at_most is None:
            return count >= (1 if condition.at_least is None else condition.at_least)
        return (condition.at_least or 0) <= count <= condition.at_most

    def _is_event(self, condition: Condition, event: Event) -> bool:
        return (
            event.visible_to(self._side)
            and any(matches(condition.rule, rule) for rule in event.rules)
            and _fits(condition.side, event.side)
            and _names(condition.piece, event.actor)
            and _names(condition.target, event.target)
            and _fits(condition.place, event.destination)
            and (condition.outcome is None or _has_value(condition.outcome, event.outcome))
        )

    def _is_piece(self, condition: Condition, piece: Piece) -> bool:
        return (
            _fits(condition.piece, piece.id)
            and _fits(condition.side, piece.side)
            and _fits(condition.kind, piece.kind)
            and _fits(condition.place, piece.place)
            and all(_has_value(wanted, _traits(piece).get(name)) for name, wanted in condition.traits.items())
            and (not condition.near or self._is_near(condition, piece))
            and (not condition.seen_from or self._is_seen(condition.seen_from, piece))
            and not (condition.hidden_from and self._is_seen(condition.hidden_from, piece))
        )

    def _is_near(self, condition: Condition, piece: Piece) -> bool:
        with suppress(UnknownName):  # The other piece has left the board.
            apart = self.distance(piece.id, condition.near)
            is_within = condition.within is None or apart <= condition.within
            return is_within and (condition.beyond is None or apart > condition.beyond)
        return False

    def _is_seen(self, watchers: str, piece: Piece) -> bool:
        for watcher in watchers.split("|"):
            with suppress(UnknownName):
                if self.line_of_sight(watcher.strip(), piece.id):
                    return True
        return False

    def check(self, condition: Condition) -> None:
        """Refuses one that could never mean anything, such as a misspelt one."""
        definition, pieces = self._definition, list(self._definition.pieces(self._view))
        _check_among("rule", condition.rule, definition.rules_by_id)
        _check_among("side", condition.side or condition.winner, definition.sides)
        if places := list(definition.places(self._view)):
            _check_among("place", condition.place, places)
        traits = {name for piece in pieces for name in _traits(piece)}
        for name in condition.traits:
            _check_among("trait", name, traits)
        if bool(condition.near) == (condition.within is None and condition.beyond is None):
            raise Error("A condition's near goes with within or beyond, which say how far.")
        if not condition.rule and (condition.target or condition.outcome is not None):
            raise Error("A condition's target and outcome are those of an event, so it needs a rule.")
        for other in filter(None, (condition.near, *f"{condition.seen_from}|{condition.hidden_from}".split("|"))):
            self._locations(self._view, other.strip())


def _check_among(noun: str, pattern: str, known: Iterable[str]) -> None:
    known = list(known)
    for word in filter(None, pattern.split("|")):
        if not any(matches(word, each) for each in known):
            raise Error(no_such(noun, word.strip(), known))
