"""The exercises that could be set at a step, for a teacher to choose from."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from msgspec import Struct

from ..engine.actions import Action
from ..engine.aims import Aim
from ..engine.errors import Error
from ..engine.odds import Odds
from ..engine.position import Position
from .exercises import BLANK, is_own_harm, landmarks, odds_at, question_for, worth
from .lesson_data import Among, Exercise, ExerciseKind
from .playthrough import Playthrough
from .predictions import MOST_CHOICES, rolls
from .question import outcome_label

_MOST_OF_A_KIND = 40
_MOST_SELECTIONS = 30
_MOST_TO_CLICK = 25
_MOST_ODDS = 120


class Suggestion(Struct, frozen=True):
    label: str
    exercise: Exercise


def suggestions(played: Playthrough, index: int) -> Iterator[Suggestion]:
    for candidate in _candidates(played, index):
        with suppress(Error):
            question_for(candidate.exercise, played, index)
            yield candidate


def _candidates(played: Playthrough, index: int) -> Iterator[Suggestion]:
    seen = Counter[str]()
    for _, event in rolls(played.stops[index + 1])[:_MOST_OF_A_KIND] if index + 1 < len(played.stops) else ():
        seen.update(event.rules)
        rule = event.rules[0]
        if event.visible_to(played.viewer):
            yield Suggestion(f"Predict: {event.text}", Exercise(ExerciseKind.PREDICT, rule=rule, nth=seen[rule]))
    position = played.stops[index].position
    orders = _offered(position, played)
    yield from islice(_clicks(position, played, orders), _MOST_OF_A_KIND)
    yield from islice(_comparisons(position, played, orders), _MOST_OF_A_KIND)


def _offered(position: Position, played: Playthrough) -> list[Action]:
    """The legal orders, and those that the board offers once a piece has been selected."""
    if (decision := position.decision) is None:
        return []
    definition = played.definition
    known = definition.view(position.state, decision.side)
    pieces = dict.fromkeys(spot.piece for spot in definition.scene(known, decision, None).spots if spot.piece)
    scenes = (definition.scene(known, decision, piece) for piece in islice(pieces, _MOST_SELECTIONS))
    clicked = (spot.order for scene in scenes for spot in scene.spots if spot.order)
    return list(dict.fromkeys([*played.referee.legal_actions(position), *clicked]))


def _clicks(position: Position, played: Playthrough, orders: list[Action]) -> Iterator[Suggestion]:
    kinds = (Among.PIECES, Among.PLACES)
    words = {each.word: among for among in kinds for each in landmarks(played.definition, position.state, among)}
    templates = Counter[tuple[str, Among]]()
    for order in orders:
        parts = order.split()
        if named := [place for place, word in enumerate(parts) if place and word in words]:
            templates[" ".join([*parts[: named[-1]], BLANK, *parts[named[-1] + 1 :]]), words[parts[named[-1]]]] += 1
    for (template, among), count in sorted(templates.items()):
        if count <= _MOST_TO_CLICK and not any("." in word for word in template.split()):
            label = f"Click the {among}: {template.replace(BLANK, '___')}"
            yield Suggestion(label, Exercise(ExerciseKind.CLICK, order=template, among=among))


def _comparisons(position: Position, played: Playthrough, orders: list[Action]) -> Iterator[Suggestion]:
    """Only aims that the chooser would have. Defences are compared on one target, since each faces its own attack."""
    wanted = played.definition.aims.wanted(position.state, played.referee.to_act(position) or "")
    attacks: dict[str, dict[str, Odds]] = {}
    defences: dict[tuple[str, str], dict[str, Odds]] = {}
    for order, odds in islice(_with_odds(position, played, orders), _MOST_ODDS):
        if is_own_harm(position, played, order, odds):
            defences.setdefault((order.verb, odds.of), {})[str(order)] = odds
        else:
            attacks.setdefault(order.verb, {})[str(order)] = odds
    for (verb, harm), chances in defences.items():
        yield from _comparison(f"the '{verb}' for the fewest {harm}", chances, ())
    for verb, chances in attacks.items():
        yield from _comparison(f"the '{verb}' that does most", chances, ())
        possible = {str(outcome) for odds in chances.values() for outcome, chance in odds.items() if chance}
        aims = (tuple(each for each in aim if each in possible) for aim in wanted)
        for aim in dict.fromkeys(filter(None, aims)):
            goal = " or ".join(outcome_label(played.definition, each) for each in aim)
            alike = {order: odds for order, odds in chances.items() if any(each in odds for each in aim)}
            yield from _comparison(f"the '{verb}' for: {goal}", alike, aim)


def _with_odds(position: Position, played: Playthrough, orders: list[Action]) -> Iterator[tuple[Action, Odds]]:
    for order in orders:
        with suppress(Error):
            if odds := odds_at(position, played, order):
                yield order, odds


def _comparison(label: str, chances: dict[str, Odds], aim: Aim) -> Iterator[Suggestion]:
    """A few orders, from the worst to the best, if they differ by more than sampling could explain."""
    values = {order: value for order, odds in chances.items() if (value := worth(odds, aim)) is not None}
    distinct = list({round(values[order], 6): order for order in sorted(values, key=values.__getitem__)}.values())
    if len(distinct) < 2:
        return
    if values[distinct[-1]] - values[distinct[0]] > 2 * max(odds.margin for odds in chances.values()):
        last = len(distinct) - 1
        spread = sorted({distinct[round(last * n / (MOST_CHOICES - 1))] for n in range(MOST_CHOICES)})
        yield Suggestion(f"Best order: {label}", Exercise(ExerciseKind.ORDER, choices=tuple(spread), aim=aim))
