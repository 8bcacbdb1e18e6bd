"""Works out an exercise's answers by putting each to the rules."""

import re
from collections import Counter
from collections.abc import Iterable

from msgspec import Struct, to_builtins
from msgspec.structs import replace

from ..engine.actions import DONE, Action
from ..engine.errors import Error, IllegalAction, brief, no_such
from ..engine.frames import Decision
from ..engine.odds import Odds
from ..engine.position import Position
from ..engine.umpire import Landmark
from ..engine.wording import capitalised, spoken
from ..games.definition import GameDefinition
from .lesson_data import Among, Exercise, ExerciseKind
from .playthrough import Playthrough
from .predictions import prediction
from .question import Choice, Question, tidy_word

BLANK = "{}"
GAP = "___"
_ORDERS_BEFORE_A_ROLL = 10
_OWN_KEYS = {"predict": {"nth"}, "click": {"order", "among"}, "order": {"choices", "aim"}, "choice": {"answers"}}


def question_for(exercise: Exercise, played: Playthrough, index: int) -> Question:
    if unused := to_builtins(exercise).keys() - {"kind", "question", "rule"} - _OWN_KEYS[exercise.kind]:
        raise Error(f"A {exercise.kind} exercise has no use for {', '.join(sorted(unused))}.")
    if exercise.kind == ExerciseKind.PREDICT:
        if index + 1 == len(played.stops):
            raise Error("A prediction is about the next step, and this is the last.")
        return prediction(exercise, played.stops[index + 1], played, played.viewer)
    if exercise.rule and exercise.rule not in played.definition.rules_by_id:
        raise Error(no_such("rule", exercise.rule, played.definition.rules_by_id))
    if exercise.kind == ExerciseKind.CHOICE:
        return _own_question(exercise)
    position = played.stops[index].position
    if position.decision is None:
        raise Error("Nobody has a choice to make at the end of this step.")
    if exercise.kind == ExerciseKind.CLICK:
        return _clicking(exercise, position, position.decision, played)
    return _best_order(exercise, position, played)


def _own_question(exercise: Exercise) -> Question:
    answers = [each for each in exercise.answers if each.text]
    if not exercise.question:
        raise Error("Write its question.")
    if len(answers) < 2:
        raise Error("Write two or more answers.")
    if len({tidy_word(each.text) for each in answers}) < len(answers):
        raise Error("Two of its answers are the same.")
    if not (right := sum(each.right for each in answers)):
        raise Error("Mark at least one answer as right.")
    choices = []
    for each in answers:
        verdict = "is wrong" if not each.right else "is the answer" if right == 1 else "is one of the answers"
        reason = f"“{each.text}” {verdict}. {each.reason}".strip()
        choices.append(Choice(tidy_word(each.text), each.text, each.right, reason))
    given = ("Pick every answer that is right.",) if right > 1 else ()
    return Question(exercise.question, given, tuple(choices), exercise.rule, several=right > 1)


def landmarks(definition: GameDefinition, known: object, among: Among = Among.EITHER) -> list[Landmark]:
    if (umpire := definition.umpire) is None:
        return []
    pieces = () if among == Among.PLACES else umpire.pieces(known)
    places = () if among == Among.PIECES else umpire.places(known)
    return [*pieces, *places]


def _tried(template: str, candidates: Iterable[Landmark], position: Position, played: Playthrough) -> list[Choice]:
    choices: dict[str, Choice] = {}
    for each in candidates:
        if each.word in template.lower().split():
            continue
        if earlier := choices.get(each.word):
            choices[each.word] = replace(earlier, outlines=(*earlier.outlines, each.outline))
            continue
        order = Action.parse(template.replace(BLANK, each.word))
        try:
            played.referee.apply(position, order)
            right, reason, rule = True, f"You missed {each.label}: the rules allow that too.", ""
        except IllegalAction as refusal:
            right, reason, rule = False, f"Not {each.label}. {refusal}", refusal.rule
        choices[each.word] = Choice(each.word, each.label, right, reason, rule, (each.outline,))
    return list(choices.values())


def _in_words(position: Position, played: Playthrough, order: Action) -> str:
    assert position.decision is not None
    definition = played.definition
    return definition.narrator.order_label(definition.view(position.state, position.decision.side), order)


def _by_names(position: Position, played: Playthrough, order: Action) -> str:
    labels = {each.word: each.label for each in landmarks(played.definition, position.state)} | {GAP: GAP}
    return capitalised(" ".join([spoken(order.verb), *(labels.get(word, spoken(word)) for word in order.words)]))


def _with_a_gap(template: str, example: Choice, position: Position, played: Playthrough) -> str:
    """In the game's own words, if the example's name can be taken out of them."""
    words = _in_words(position, played, Action.parse(template.replace(BLANK, example.word)))
    gapped, found = re.subn(rf"(?<!\w){re.escape(example.label)}(?!\w)", GAP, words)
    return gapped if found == 1 else _by_names(position, played, Action.parse(template.replace(BLANK, GAP)))


def _clicking(exercise: Exercise, position: Position, decision: Decision, played: Playthrough) -> Question:
    if exercise.order.count(BLANK) != 1:
        raise Error(f"A click exercise needs an order with one {BLANK} in it, such as 'fire bb1 {BLANK}'.")
    known = played.definition.view(position.state, decision.side)
    for among in (Among.PIECES, Among.PLACES) if exercise.among == Among.EITHER else (exercise.among,):
        noun = among.removesuffix("s")
        choices = _tried(exercise.order, landmarks(played.definition, known, among), position, played)
        if choices and all(choice.right for choice in choices):
            raise Error(f"Every {noun} makes the order {brief(exercise.order)} legal, so there is nothing to choose.")
        if any(choice.right for choice in choices):
            cited = Counter(choice.rule for choice in choices if choice.rule).most_common(1)
            words = _with_a_gap(exercise.order, next(choice for choice in choices if choice.right), position, played)
            text = f"Click every {noun} for which this order is legal: {words}"
            rule = exercise.rule or (cited[0][0] if cited else "")
            return Question(exercise.question or text, (), tuple(choices), rule, several=True)
    raise Error(f"No piece or place makes the order {brief(exercise.order)} legal here.")


def odds_at(position: Position, played: Playthrough, order: Action) -> Odds | None:
    if (decision := position.decision) is None:
        raise IllegalAction(f"Dice are rolled before {brief(order)} can be given.")
    played.referee.apply(position, order)
    return decision.odds(played.definition.view(position.state, decision.side), order)


def is_own_harm(position: Position, played: Playthrough, order: Action, odds: Odds) -> bool:
    assert position.decision is not None
    return played.definition.aims.is_own_harm(position.state, position.decision.side, order, odds)


def worth(odds: Odds, aim: tuple[str, ...]) -> float | None:
    """None if these odds say nothing of the aim."""
    chances = {_spelt(outcome): chance for outcome, chance in (*odds.details.items(), *odds.items())}
    if not aim:
        return odds.mean
    return sum(chances.get(_spelt(each), 0) for each in aim) if odds.mean is None or aim[0].isdigit() else None


def _spelt(outcome: object) -> str:
    return tidy_word(spoken(str(outcome)))


def _rule_of(position: Position, played: Playthrough, order: Action) -> str:
    """That of the first roll which the order leads to, if nothing more is added to it."""
    position = replace(position, manual=False)
    for _ in range(_ORDERS_BEFORE_A_ROLL):
        transition = played.referee.act(position, order)
        rolls = [event.rules[0] for event in transition.events if event.dice and event.rules]
        if rolls or not (legal := played.referee.legal_actions(position := transition.position)):
            return rolls[0] if rolls else ""
        order = DONE if DONE in legal else legal[0]
    return ""


def _described(position: Position, played: Playthrough, order: Action) -> str:
    """As the log would put it, or else with the names of its pieces and places."""
    if told := [event.text for event in played.referee.apply(position, order)[1].events if event.rules]:
        return told[0].rstrip(".")
    return _by_names(position, played, order)


class _Option(Struct, frozen=True):
    """One of the choices of an order exercise. A higher `value` is better, even where it `is_harm`."""

    label: str
    in_full: str  # For when two have one label.
    odds: Odds
    value: float
    is_harm: bool
    rule: str


def _weighed(text: str, exercise: Exercise, position: Position, played: Playthrough) -> _Option:
    """The odds are those of the last of the orders, which semicolons may join."""
    try:
        *first, order = map(Action.parse, text.split(";"))
        steps = []
        for earlier in first:
            before, position = position, played.referee.act(position, earlier).position
            if before.decision:
                steps.append(_in_words(before, played, earlier))
        odds = odds_at(position, played, order)
    except IllegalAction as refusal:
        raise Error(f"The choice {brief(text)} is not legal here: {refusal}") from None
    if odds is None:
        raise Error(f"The choice {brief(text)} commits to no roll, so it has no odds to compare.")
    if (value := worth(odds, exercise.aim)) is None:
        raise Error(f"The choice {brief(text)} needs an aim from its outcomes: {', '.join(map(str, odds))}.")
    is_harm = not exercise.aim and is_own_harm(position, played, order, odds)
    in_full = "; ".join([*steps, _in_words(position, played, order)])
    label = in_full if first else _described(position, played, order)
    rule = exercise.rule or _rule_of(position, played, order)
    return _Option(label, in_full, odds, -value if is_harm else value, is_harm, rule)


def _best_order(exercise: Exercise, position: Position, played: Playthrough) -> Question:
    if len(set(exercise.choices)) < 2:
        raise Error("An order exercise needs two or more choices.")
    options = {tidy_word(text): _weighed(text, exercise, position, played) for text in exercise.choices}
    outcomes = dict.fromkeys(_spelt(outcome) for option in options.values() for outcome in option.odds)
    if unknown := next((each for each in exercise.aim if _spelt(each) not in outcomes), None):
        raise Error(no_such("outcome", unknown, outcomes))
    if len({option.is_harm for option in options.values()}) > 1:
        raise Error("Some of these choices do harm and others ward it off, so their odds cannot be compared.")
    if len({option.label for option in options.values()}) < len(options):
        options = {word: replace(option, label=option.in_full) for word, option in options.items()}
    if len({option.label for option in options.values()}) < len(options):
        options = {word: replace(option, label=word) for word, option in options.items()}
    names, best = played.definition.outcome_names, max(options.values(), key=lambda option: option.value)
    aim = " or ".join(names.get(each, _spelt(each)) for each in exercise.aim)
    choices = []
    for word, option in options.items():
        reason = f"{option.label}. {option.odds.in_a_line(names)} {option.odds.assumes}".strip()
        if right := option.value >= best.value - 2 * option.odds.margin - 1e-9:
            reason = f"{'Likeliest' if aim else 'Best'}: {reason}"
        choices.append(Choice(word, option.label, right, reason))
    if aim:
        text = f"Which order is likeliest to have this result: {aim}?"
    elif best.is_harm:
        text = "Which order leaves the least damage, on average?"
    else:
        text = "Which order does most, on average?"
    rule = next((option.rule for option in options.values() if option.rule), "")
    return Question(exercise.question or text, (), tuple(choices), rule)
