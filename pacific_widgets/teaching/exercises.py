"""Works out an exercise's answers by putting each to the rules."""

from collections import Counter
from collections.abc import Iterable

from msgspec import to_builtins
from msgspec.structs import replace

from ..engine.actions import DONE, Action
from ..engine.errors import Error, IllegalAction, brief, no_such
from ..engine.frames import Decision
from ..engine.odds import Odds
from ..engine.position import Position
from ..engine.referee import Referee
from ..engine.umpire import Landmark
from ..games.definition import GameDefinition
from .lesson_data import Exercise, ExerciseKind
from .playthrough import Playthrough
from .predictions import prediction
from .question import Choice, Question

BLANK = "{}"
_ORDERS_BEFORE_A_ROLL = 10
_OWN_KEYS = {"predict": {"nth"}, "click": {"order", "among"}, "order": {"choices", "aim"}}


def question_for(exercise: Exercise, played: Playthrough, index: int) -> Question:
    if unused := to_builtins(exercise).keys() - {"kind", "question", "rule"} - _OWN_KEYS[exercise.kind]:
        raise Error(f"A {exercise.kind} exercise has no use for {', '.join(sorted(unused))}.")
    if exercise.kind == ExerciseKind.PREDICT:
        if index + 1 == len(played.stops):
            raise Error("A prediction is about the next step, and this is the last.")
        return prediction(exercise, played.stops[index + 1], played.referee, played.viewer)
    if exercise.rule and exercise.rule not in played.setup.definition.rules_by_id:
        raise Error(no_such("rule", exercise.rule, played.setup.definition.rules_by_id))
    position = played.stops[index].position
    if position.decision is None:
        raise Error("Nobody has a choice to make at the end of this step.")
    ask = _clicking if exercise.kind == ExerciseKind.CLICK else _best_order
    return ask(exercise, position, position.decision, played.referee)


def landmarks(definition: GameDefinition, known: object) -> tuple[list[Landmark], list[Landmark]]:
    """The pieces, and the places."""
    umpire = definition.umpire
    return (list(umpire.pieces(known)), list(umpire.places(known))) if umpire else ([], [])


def _tried(template: str, candidates: Iterable[Landmark], position: Position, referee: Referee) -> list[Choice]:
    choices: dict[str, Choice] = {}
    for each in candidates:
        if each.word in template.lower().split():
            continue
        if earlier := choices.get(each.word):
            choices[each.word] = replace(earlier, outlines=(*earlier.outlines, each.outline))
            continue
        order = Action.parse(template.replace(BLANK, each.word))
        try:
            referee.apply(position, order)
            right, reason, rule = True, f"{each.label} qualifies too: the rules allow '{order}'.", ""
        except IllegalAction as refusal:
            right, reason, rule = False, f"Not {each.label}. {refusal}", refusal.rule
        choices[each.word] = Choice(each.word, each.label, right, reason, rule, (each.outline,))
    return list(choices.values())


def _clicking(exercise: Exercise, position: Position, decision: Decision, referee: Referee) -> Question:
    if exercise.order.count(BLANK) != 1:
        raise Error(f"A click exercise needs an order with one {BLANK} in it, such as 'fire bb1 {BLANK}'.")
    known = referee.definition.view(position.state, decision.side)
    for noun, candidates in zip(("piece", "place"), landmarks(referee.definition, known), strict=True):
        choices = _tried(exercise.order, candidates * (exercise.among in ("either", f"{noun}s")), position, referee)
        if choices and all(choice.right for choice in choices):
            raise Error(f"Every {noun} makes the order {brief(exercise.order)} legal, so there is nothing to choose.")
        if any(choice.right for choice in choices):
            cited = Counter(choice.rule for choice in choices if choice.rule).most_common(1)
            text = f"Click every {noun} for which this order is legal: {exercise.order.replace(BLANK, '___')}"
            rule = exercise.rule or (cited[0][0] if cited else "")
            return Question(exercise.question or text, (), tuple(choices), rule, several=True)
    raise Error(f"No piece or place makes the order {brief(exercise.order)} legal here.")


def odds_at(position: Position, referee: Referee, text: str) -> tuple[Position, Action, Odds | None]:
    """The odds of the last of some orders, which semicolons may join, and the position in which it is given."""
    *first, last = (Action.parse(part) for part in text.split(";"))
    for order in first:
        position = referee.act(position, order).position
    if (decision := position.decision) is None:
        raise IllegalAction(f"Dice are rolled before {brief(last)} can be given.")
    referee.apply(position, last)
    return position, last, decision.odds(referee.definition.view(position.state, decision.side), last)


def is_own_harm(position: Position, referee: Referee, order: Action, odds: Odds) -> bool:
    assert position.decision is not None
    return referee.definition.aims.is_own_harm(position.state, position.decision.side, order, odds)


def worth(odds: Odds, aim: tuple[str, ...]) -> float | None:
    """None if these odds say nothing of the aim."""
    chances = {_spelt(outcome): chance for outcome, chance in odds.items()}
    if not aim:
        return odds.mean
    return sum(chances.get(_spelt(each), 0) for each in aim) if odds.mean is None or aim[0].isdigit() else None


def _spelt(outcome: object) -> str:
    return " ".join(str(outcome).lower().replace("_", " ").split())


def _rule_of(position: Position, referee: Referee, order: Action) -> str:
    """That of the first roll which the order leads to, if nothing more is added to it."""
    position = replace(position, manual=False)
    for _ in range(_ORDERS_BEFORE_A_ROLL):
        transition = referee.act(position, order)
        rolls = [event.rules[0] for event in transition.events if event.dice and event.rules]
        if rolls or not (legal := referee.legal_actions(position := transition.position)):
            return rolls[0] if rolls else ""
        order = DONE if DONE in legal else legal[0]
    return ""


def _described(position: Position, referee: Referee, order: Action) -> str:
    """As the log would put it, or else with the names of its pieces and places."""
    if told := [event.text for event in referee.apply(position, order)[1].events if event.rules]:
        return told[0].rstrip(".")
    labels = {each.word: each.label for kind in landmarks(referee.definition, position.state) for each in kind}
    return " ".join(
        [order.verb.replace("_", " ").capitalize(), *(labels.get(w, w.replace("_", " ")) for w in order.words)]
    )


def _best_order(exercise: Exercise, position: Position, decision: Decision, referee: Referee) -> Question:
    if len(set(exercise.choices)) < 2:
        raise Error("An order exercise needs two or more choices.")
    names, labels, harms = referee.definition.outcome_names, dict[str, str](), set[bool]()
    aim, rule = " or ".join(names.get(each, _spelt(each)) for each in exercise.aim), exercise.rule
    valued: dict[str, tuple[float, Odds]] = {}
    for text in exercise.choices:
        try:
            at, order, odds = odds_at(position, referee, text)
        except IllegalAction as refusal:
            raise Error(f"The choice {brief(text)} is not legal here: {refusal}") from None
        if odds is None:
            raise Error(f"The choice {brief(text)} commits to no roll, so it has no odds to compare.")
        if (value := worth(odds, exercise.aim)) is None:
            raise Error(f"The choice {brief(text)} needs an aim from its outcomes: {', '.join(map(str, odds))}.")
        harms.add(harm := not exercise.aim and is_own_harm(at, referee, order, odds))
        if harm:
            value = -value
        word = " ".join(text.lower().split())
        valued[word], labels[word] = (value, odds), word if ";" in word else _described(at, referee, order)
        rule = rule or _rule_of(at, referee, order)
    outcomes = {_spelt(outcome): 0 for _, odds in valued.values() for outcome in odds}
    if unknown := next((each for each in exercise.aim if _spelt(each) not in outcomes), None):
        raise Error(no_such("outcome", unknown, outcomes))
    if len(harms) > 1:
        raise Error("Some of these choices do harm and others ward it off, so their odds cannot be compared.")
    best = max(value for value, _ in valued.values())

    if len(set(labels.values())) < len(labels):
        labels = {text: text for text in labels}

    def choice(text: str) -> Choice:
        value, odds = valued[text]
        right = value >= best - 2 * odds.margin - 1e-9
        reason = f"{labels[text]}. {odds.in_a_line(names)} {odds.assumes}".strip()
        if right:
            reason = f"{'Likeliest' if aim else 'Best'}: {reason}"
        return Choice(text, labels[text], right, reason)

    if aim:
        text = f"Which order is likeliest to have this result: {aim}?"
    elif True in harms:
        text = "Which order leaves the least damage, on average?"
    else:
        text = "Which order does most, on average?"
    return Question(exercise.question or text, (), tuple(map(choice, valued)), rule)
