"""The goals that a step's play meets, in plain words, for a teacher to choose from."""

import math
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property

from msgspec import Struct
from msgspec.structs import replace

from ..engine.actions import Action, in_turn
from ..engine.errors import Error
from ..engine.odds import Odds, whole_percent
from ..engine.pieces import Piece
from ..engine.resigning import result_at
from ..engine.wording import counted, series, spoken
from .conditions import Situation, matches
from .exercises import is_own_harm, odds_at, worth
from .played_solution import Given, PlayedSolution, figures_in
from .question import outcome_label
from .task_data import Condition, OddsGoal, TaskData

_MOST_OF_A_KIND = 8
_MOST_KEPT = 4
_MOST_WEIGHED = 4
_MOST_CONDITIONS = 30
_NEAR = 2  # Inches.
_ODDS_SLACK = 0.05


def goals(solution: PlayedSolution) -> list[TaskData]:
    """Each is a whole task. The first is to do just what was played."""
    finder = _Finder(solution)
    kinds = (finder.orders, finder.arrivals, finder.harm, finder.odds, finder.victory, finder.safety, finder.events)
    found = [TaskData(finder.just_this)]
    for kind in kinds:
        found += list({goal.goal: goal for goal in kind()}.values())[:_MOST_OF_A_KIND]
    usual = {"side": solution.side, "within": solution.within, "free": solution.free, "until": solution.until}
    return [replace(goal, rules=goal.rules or solution.rules, **usual) for goal in found]


def joined(task: TaskData, more: TaskData) -> TaskData:
    """A task that must meet another goal too."""

    def added(field: str) -> tuple[object, ...]:
        own = getattr(task, field)
        return (*own, *(each for each in getattr(more, field) if each not in own))

    if task.odds and more.odds:
        raise Error("A task has one goal of odds. Remove the other first.")
    lists = {field: added(field) for field in ("orders", "reach", "keep")}
    return replace(task, goal=f"{task.goal} {more.goal}", odds=task.odds or more.odds, **lists)


def _is_stack(piece: Piece) -> bool:
    """Such units have no names of their own, and are known by their place, owner and kind."""
    return "/" in piece.id


class _Census(Struct, frozen=True):
    pieces: dict[str, Piece]

    def count(self, side: str | None, kind: str, place: str | None = None) -> int:
        alike = (each for each in self.pieces.values() if (each.side, each.kind) == (side, kind))
        return sum(each.count for each in alike if place in (None, each.place))


class _Finder:
    def __init__(self, solution: PlayedSolution) -> None:
        self._solution, self._definition, self._side = solution, solution.definition, solution.side
        views = (self._definition.view(position.state, self._side) for position in solution.positions)
        self._moments = [_Census({each.id: each for each in self._definition.pieces(view)}) for view in views]
        self._start, self._end = self._moments[0], self._moments[-1]

    def _name(self, word: str) -> str:
        return self._solution.names.get(word) or spoken(word)

    def _piece_name(self, piece: Piece) -> str:
        return self._solution.names.get(piece.id, piece.name)

    @cached_property
    def _telling(self) -> list[Given]:
        """Without those that only pick something up."""
        return [each for each in self._solution.given if each.events or not self._solution.is_free(each.order)]

    @property
    def just_this(self) -> str:
        labels = list(dict.fromkeys(each.label for each in self._telling or self._solution.given))
        return ". ".join(labels[:_MOST_OF_A_KIND])[:1000] + "."

    def _aimed(self, order: Action) -> tuple[str, str] | None:
        """A pattern for any order of this kind on the same piece or place, and the word for that."""
        if not (named := [word for word in order.words if word in self._solution.names]):
            return None
        word = order.partition(" via ")[0].split()[-1] if " via " in order else named[-1]
        stepwise = f"|to {word}" if f" to {word}" in f" {order}" and self._solution.is_free(Action("to x")) else ""
        return f"{order.verb}* {word}|{order.verb}* {word} *{stepwise}", word

    def orders(self) -> Iterator[TaskData]:
        for given in self._telling:
            for order in in_turn(given.order):
                if self._solution.is_open_table and figures_in(order):
                    continue  # No two clicks give the same figures.
                is_free = self._solution.is_free(order)
                if not is_free and order == given.order:
                    yield TaskData(f"{given.label}.", orders=(str(order),), rules=given.rules)
                if (aimed := self._aimed(order)) and (is_free or len(order.words) > 1):
                    goal = f"Give any {spoken(order.verb)} order for {self._name(aimed[1])}."
                    yield TaskData(goal, orders=(aimed[0],), rules=given.rules)

    def _arrivals(self) -> dict[str, tuple[str, Condition]]:
        found: dict[str, tuple[str, Condition]] = {}
        for moment in self._moments[1:]:
            for piece in (each for each in moment.pieces.values() if each.side == self._side):
                before, name = self._start.pieces.get(piece.id), self._piece_name(piece)
                if _is_stack(piece) and piece.place:
                    count = moment.count(self._side, piece.kind, piece.place)
                    most = found[piece.id][1].at_least if piece.id in found else None
                    if count > (most or self._start.count(self._side, piece.kind, piece.place)):
                        units = counted(count, f"{spoken(piece.kind)} unit")
                        wanted = Condition(side=self._side, kind=piece.kind, place=piece.place, at_least=count)
                        found[piece.id] = f"{units} to {self._name(piece.place)}", wanted
                elif before is None and piece.place is None:
                    found[piece.id] = f"{piece.count} into {name}", Condition(piece.id, at_least=piece.count)
                elif piece.place and (before is None or piece.place != before.place):
                    found[piece.id] = f"{name} to {self._name(piece.place)}", Condition(piece.id, place=piece.place)
                elif before and not piece.place and (gone := math.dist(before.at, piece.at)) > 1:
                    point, within = Action.of(*(max(0, round(n, 1)) for n in piece.at)), min(_NEAR, round(gone / 2, 1))
                    wanted = Condition(piece.id, near=str(point), within=within)
                    found[piece.id] = f"{name} within {within:g} inches of where the arrow points", wanted
        return found

    def arrivals(self) -> Iterator[TaskData]:
        found = list(self._arrivals().values())
        together = [(words, each) for words, each in found if self._holds_at_end(each)][:_MOST_OF_A_KIND]
        for group in [*([together] if len(together) > 1 else []), *([each] for each in found)]:
            wanted = tuple(each for _, each in group)
            arrows = tuple((each.piece, each.near) for each in wanted if each.near)
            goal = f"Get {series([words for words, _ in group])}."
            if len(arrows) == len(group) > 1:
                goal = f"Get {series([self._name(each.piece) for each in wanted])} to where their arrows point."
            yield TaskData(goal, reach=wanted, arrows=arrows)

    def _holds_at_end(self, condition: Condition) -> bool:
        return not Situation(self._definition, self._solution.positions[-1], self._side, ()).first_unmet([condition])

    def events(self) -> Iterator[TaskData]:
        for event in self._solution.events:
            if event.side == self._side and (rule := self._definition.rules_by_id.get(event.rules[0])):
                wanted, where = Condition(side=self._side, rule=rule.id), ""
                if event.target in self._solution.names:
                    wanted, where = replace(wanted, target=event.target), f", against {self._name(event.target)}"
                elif event.destination in self._solution.names:
                    wanted, where = replace(wanted, place=event.destination), f", at {self._name(event.destination)}"
                elif all(rule.id not in each.rules for each in self._solution.given):
                    continue
                yield TaskData(f"Bring this rule into play: {rule.title}{where}.", reach=(wanted,), rules=(rule.id,))

    def _unhurt(self, piece: Piece) -> Condition:
        if _is_stack(piece):
            return Condition(side=piece.side or "", kind=piece.kind, at_least=self._start.count(piece.side, piece.kind))
        traits = {}
        for name, harmless in self._definition.harm_traits.items():
            if (value := piece.traits.get(name)) is not None:
                traits[name] = harmless or (f"<={value}" if type(value) is int else value)
        return Condition(piece.id, kind=piece.kind, traits=traits, at_least=piece.count)

    def harm(self) -> Iterator[TaskData]:
        for piece in self._start.pieces.values():
            unhurt, name = self._unhurt(piece), self._piece_name(piece)
            if piece.side in (None, self._side) or self._holds_at_end(unhurt):
                continue
            if _is_stack(piece):
                left = self._end.count(piece.side, piece.kind)
                lost = counted(self._start.count(piece.side, piece.kind) - left, f"enemy {spoken(piece.kind)} unit")
                yield TaskData(f"Destroy {lost}.", reach=(replace(unhurt, at_least=None, at_most=left),))
                continue
            yield TaskData(f"Hurt {name}.", reach=(replace(unhurt, at_least=None, at_most=piece.count - 1),))
            if (after := self._end.pieces.get(piece.id)) is None:
                yield TaskData(f"Destroy {name}.", reach=(Condition(piece.id, at_most=0),))
                continue
            for trait in self._definition.harm_traits:
                value = after.traits.get(trait)
                if value and value != piece.traits.get(trait) and not isinstance(value, bool):
                    is_number = isinstance(value, int)
                    words = f"with at least {value} {spoken(trait)}" if is_number else str(value)
                    wanted = Condition(piece.id, traits={trait: f">={value}" if is_number else str(value)})
                    yield TaskData(f"Leave {name} {words}.", reach=(wanted,))

    def safety(self) -> Iterator[TaskData]:
        if len(self._solution.positions) == len(self._solution.given) + 1:
            return  # There was no reply, and no roll.
        own = [each for each in self._start.pieces.values() if each.side == self._side]
        kept: dict[str, Condition] = {}
        for piece in own:
            name = f"your {spoken(piece.kind)} units" if _is_stack(piece) else self._piece_name(piece)
            if self._holds_at_end(unhurt := self._unhurt(piece)):
                kept[name] = replace(unhurt, says=f"Harm came to {name}.")
        if 1 < len(kept) <= _MOST_CONDITIONS and all(self._holds_at_end(self._unhurt(each)) for each in own):
            yield TaskData("Keep all your pieces unhurt through the reply.", keep=tuple(kept.values()))
        concerned = " ".join(f"{each.actor} {each.target}" for each in self._solution.events).split()
        for name, unhurt in sorted(kept.items(), key=lambda each: each[1].piece not in concerned)[:_MOST_KEPT]:
            yield TaskData(f"Keep {name} unhurt through the reply.", keep=(unhurt,))

    def odds(self) -> Iterator[TaskData]:
        latest: dict[str, Given] = {}
        for given in self._telling:
            aimed = self._aimed(given.order) if self._solution.is_free(given.order) else None
            latest[aimed[0] if aimed else f"{given.order.verb}|{given.order.verb} *"] = given
        for pattern, given in list(latest.items())[-_MOST_WEIGHED:]:
            with suppress(Error):
                if matches(pattern, given.order) and (odds := odds_at(given.at, self._solution.played, given.order)):
                    yield from self._bounds(pattern, given, odds)

    def _bounds(self, pattern: str, given: Given, odds: Odds) -> Iterator[TaskData]:
        find = f"Find a {spoken(given.order.verb)} order".replace(" a a", " an a")
        if is_own_harm(given.at, self._solution.played, given.order, odds):
            if odds.mean is not None:
                most = math.ceil(odds.mean * (1 + _ODDS_SLACK) * 100) / 100
                goal = f"{find} that leaves at most {most:g} {odds.of}, on average."
                yield TaskData(goal, odds=OddsGoal(pattern, at_most=most), rules=given.rules)
            return
        if least := math.floor((odds.mean or 0) * (1 - _ODDS_SLACK) * 100) / 100:
            goal = f"{find} worth at least {least:g} {odds.of}, on average."
            yield TaskData(goal, odds=OddsGoal(pattern, at_least=least), rules=given.rules)
        possible = {str(outcome) for outcome, chance in odds.items() if chance}
        for aim in self._definition.aims.wanted(given.at.state, self._side):
            if possible & set(aim) and (least := math.floor((worth(odds, aim) or 0) * (1 - _ODDS_SLACK) * 100) / 100):
                result = " or ".join(outcome_label(self._definition, each) for each in aim if each in possible)
                goal = f"{find} with at least {whole_percent(least)} chance of this: {result}."
                yield TaskData(goal, odds=OddsGoal(pattern, aim, at_least=least), rules=given.rules)

    def victory(self) -> Iterator[TaskData]:
        result = result_at(self._definition, self._solution.positions[-1])
        if result and result.winner == self._side:
            yield TaskData("Win the game.", reach=(Condition(winner=self._side),))
