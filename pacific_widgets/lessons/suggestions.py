"""The exercises that could be set at a step, for a teacher to choose from."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from ..engine.actions import Action
from ..engine.errors import Error
from ..engine.examples import Among, Exercise, ExerciseKind
from ..engine.odds import Odds
from ..engine.position import Position, Referee
from .exercises import BLANK, landmarks, odds_at, question_for, worth
from .playthrough import Playthrough
from .predictions import MOST_CHOICES, rolls

_MOST_OF_A_KIND = 40
_MOST_SELECTIONS = 30
_MOST_TO_CLICK = 25
_MOST_ODDS = 120


def suggestions(played: Playthrough, index: int) -> Iterator[tuple[str, Exercise]]:
    """Each with a line that describes it."""
    for label, exercise in _candidates(played, index):
        with suppress(Error):
            question_for(exercise, played, index)
            yield label, exercise


def _candidates(played: Playthrough, index: int) -> Iterator[tuple[str, Exercise]]:
    seen = Counter[str]()
    for _, event in rolls(played.stops[index + 1])[:_MOST_OF_A_KIND] if index + 1 < len(played.stops) else ():
        seen.update(event.rules)
        rule = event.rules[0]
        yield f"Predict: {event.text}", Exercise(ExerciseKind.PREDICT, rule=rule, nth=seen[rule])
    position = played.stops[index].position
    orders = _offered(position, played.referee)
    yield from islice(_clicks(position, played.referee, orders), _MOST_OF_A_KIND)
    yield from islice(_comparisons(position, played.referee, orders), _MOST_OF_A_KIND)


def _offered(position: Position, referee: Referee) -> list[Action]:
    """The legal orders, and those that the board offers once a piece has been selected."""
    if (decision := position.decision) is None:
        return []
    definition = referee.definition
    known = definition.view(position.state, decision.side)
    pieces = dict.fromkeys(spot.piece for spot in definition.scene(known, decision, None).spots if spot.piece)
    scenes = (definition.scene(known, decision, piece) for piece in islice(pieces, _MOST_SELECTIONS))
    clicked = (spot.order for scene in scenes for spot in scene.spots if spot.order)
    return list(dict.fromkeys([*referee.legal_actions(position), *clicked]))


def _clicks(position: Position, referee: Referee, orders: list[Action]) -> Iterator[tuple[str, Exercise]]:
    pieces, places = landmarks(referee.definition, position.state)
    words = {each.word: Among.PIECES for each in pieces} | {each.word: Among.PLACES for each in places}
    templates = Counter[tuple[str, Among]]()
    for order in orders:
        parts = order.split()
        if named := [place for place, word in enumerate(parts) if place and word in words]:
            templates[" ".join([*parts[: named[-1]], BLANK, *parts[named[-1] + 1 :]]), words[parts[named[-1]]]] += 1
    for (template, among), count in sorted(templates.items()):
        if count <= _MOST_TO_CLICK and not any("." in word for word in template.split()):
            label = f"Click the {among}: {template.replace(BLANK, '___')}"
            yield label, Exercise(ExerciseKind.CLICK, order=template, among=among)


def _comparisons(position: Position, referee: Referee, orders: list[Action]) -> Iterator[tuple[str, Exercise]]:
    by_verb: dict[str, dict[str, Odds]] = {}
    for order in orders:
        with suppress(Error):
            if sum(map(len, by_verb.values())) < _MOST_ODDS and (odds := odds_at(position, referee, order)[2]):
                by_verb.setdefault(order.verb, {})[str(order)] = odds
    for verb, chances in by_verb.items():
        named = {str(outcome): 0 for odds in chances.values() if odds.mean is None for outcome in odds}
        aims: list[tuple[str, ...]] = [(each,) for each in named]
        for aim in aims or [()]:
            values = {order: value for order, odds in chances.items() if (value := worth(odds, aim)) is not None}
            distinct = list(
                {round(value, 6): order for order, value in sorted(values.items(), key=lambda e: e[1])}.values()
            )
            if len(distinct) > 1:
                last = len(distinct) - 1
                spread = sorted({distinct[round(last * n / (MOST_CHOICES - 1))] for n in range(MOST_CHOICES)})
                goal = (
                    f"for: {referee.definition.outcome_names.get(aim[0], aim[0].replace('_', ' '))}"
                    if aim
                    else "that does most"
                )
                yield f"Best order: the '{verb}' {goal}", Exercise(ExerciseKind.ORDER, choices=tuple(spread), aim=aim)
