"""Asks what a roll gives. The wrong answers are what the same rule makes of other faces."""

import re
from collections.abc import Mapping
from random import Random

from ..engine.actions import ROLL, Action
from ..engine.errors import Error, no_such
from ..engine.events import Event
from ..engine.position import Position
from ..engine.wording import series
from .lesson_data import Exercise
from .playthrough import Playthrough, Stop
from .question import Choice, Question, outcome_label, rolled_text

MOST_CHOICES = 5
_TRIES = 80
_NUMBER = re.compile(r"\d+")
_NOUN = re.compile(r" (?!(?:of|against|to|at|on|and)\b)[A-Za-z]+")


def rolls(stop: Stop) -> list[tuple[int, Event]]:
    """The results that dice decided, each with the index of its record."""
    found = ((index, event) for index, record in enumerate(stop.records) for event in record.events)
    return [(index, event) for index, event in found if event.dice and event.rules and event.outcome is not None]


def _rerolled(played: Playthrough, position: Position, rule: str, random: Random) -> Event | None:
    while wanted := position.wanted:
        faces = random.choices(wanted.die.faces, k=wanted.count)
        transition = played.referee.act(position, Action.of(ROLL, *faces))
        if event := next((event for event in transition.events if event.dice), None):
            return event if rule in event.rules and event.outcome is not None else None
        position = transition.position
    return None


def nearest(outcomes: Mapping[object, object], truth: object, random: Random) -> list[object]:
    """A few of the outcomes in order, among which the true one may stand anywhere."""
    ordered = sorted(outcomes, key=lambda each: (isinstance(each, str), each))
    place = ordered.index(truth)
    start = random.randint(max(0, place - MOST_CHOICES + 1), min(place, max(0, len(ordered) - MOST_CHOICES)))
    return ordered[start : start + MOST_CHOICES]


def _gap_fill(event: Event, others: list[Event]) -> str:
    """The event's sentence up to its outcome, if that is one of the numbers in it."""
    if not isinstance(event.outcome, int):
        return ""
    largest = max(others, key=lambda each: int(each.outcome or 0))
    for place, number in enumerate(_NUMBER.finditer(event.text)):
        found = [(each, list(_NUMBER.finditer(each.text))[place : place + 1]) for each in (event, largest)]
        if (
            all(match and match[0][0] == str(each.outcome) for each, match in found)
            and largest.outcome != event.outcome
        ):
            return f"{event.text[: number.start()]}___{_noun([event, *others], place)}"
    return ""


def _noun(events: list[Event], place: int) -> str:
    """What the number at this place counts, in a form that fits every outcome: " hit(s)"."""
    forms = set()
    for event in events:
        for number in list(_NUMBER.finditer(event.text))[place : place + 1]:
            if number[0] == str(event.outcome) and (noun := _NOUN.match(event.text, number.end())):
                forms.add(noun[0])
    if len(forms) < 2:
        return "".join(forms)
    singular, plural = min(forms, key=len), max(forms, key=len)
    return f"{singular}({plural.removeprefix(singular)})" if plural.startswith(singular) and len(forms) == 2 else ""


def _other_roll(event: Event, other: Event) -> str:
    rolled, needed = (series(map(str, each.faces)) for each in (event, other))
    return f"That would be right if the roll had been {needed}, but it was {rolled}."


def prediction(exercise: Exercise, stop: Stop, played: Playthrough, viewer: str | None) -> Question:
    """`stop` is the step that follows the exercise, and `viewer` the side whose secrets alone may be told."""
    every = rolls(stop)
    matching = [(index, event) for index, event in every if exercise.rule in ("", *event.rules)]
    if not every:
        raise Error("The next step rolls no dice, so there is nothing to predict.")
    if not matching:
        raise Error(no_such("roll in the next step under the rule", exercise.rule, {e.rules[0]: 0 for _, e in every}))
    if exercise.nth > len(matching):
        raise Error(f"The next step has only {len(matching)} such rolls, so nth cannot be {exercise.nth}.")
    last, event = matching[exercise.nth - 1]
    first = last
    while first and sum(len(record.faces) for record in stop.records[first : last + 1]) < len(event.dice):
        first -= 1
    random, rule = Random(event.text), event.rules[0]
    tried = (_rerolled(played, stop.positions[first], rule, random) for _ in range(_TRIES))
    others = {each.outcome: each for each in tried if each and each.outcome != event.outcome}
    if not others:
        raise Error("That roll comes out the same on any dice, so there is nothing to predict.")
    by_outcome: dict[object, Event] = {**others, event.outcome: event}  # type: ignore[dict-item]
    sentence = _gap_fill(event, list(others.values()))

    def choice(outcome: object) -> Choice:
        other = by_outcome[outcome]
        label = outcome_label(played.definition, outcome)
        if isinstance(outcome, int) and not sentence:
            label = re.split(r"[:,] ", other.text)[-1].rstrip(".")
        reason = "" if other is event else _other_roll(event, other)
        return Choice(str(outcome), label, other is event, reason)

    choices = list(map(choice, nearest(by_outcome, event.outcome, random)))
    if len({each.label for each in choices}) < len(choices):
        choices = [Choice(each.word, each.word, each.right, each.reason) for each in choices]
    earlier = (each for record in stop.records[:first] for each in record.events)
    before = [each for each in earlier if each.rules and each.visible_to(viewer)][-3:]
    thrown = [
        rolled_text(wanted.purpose, stop.records[index].faces)
        for index in range(first, last + 1)
        if (wanted := stop.positions[index].wanted)
    ]
    text = exercise.question or (f"Complete the result. {sentence}" if sentence else "What is the result?")
    given = (*(each.text for each in before), *thrown)
    return Question(text, given, tuple(choices), rule, working=(event,))
