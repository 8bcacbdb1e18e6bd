"""A question whose every answer has been worked out, so that marking needs no rules."""

from collections.abc import Iterable

from msgspec import Struct

from ..engine.errors import Error, no_such
from ..engine.events import Event
from ..engine.geometry import Point
from ..engine.wording import spoken
from ..games.definition import GameDefinition


class Choice(Struct, frozen=True):
    """`reason` is said if it is picked wrongly, or is right and missed. `rule` is the id of the rule at stake."""

    word: str
    label: str
    right: bool
    reason: str
    rule: str = ""
    outlines: tuple[tuple[Point, ...], ...] = ()


class Mark(Struct, frozen=True):
    """How an answer fared. `rules` are the ids of those that it showed the learner to know, or to have missed."""

    correct: bool
    reasons: tuple[str, ...]
    rules: tuple[str, ...]
    picked: tuple[str, ...]

    def __repr__(self) -> str:
        return "\n".join(["Right." if self.correct else "Not quite.", *self.reasons])


class Question(Struct, frozen=True):
    """`given` is what the learner must be told. With `several`, the answer is every choice that is right."""

    text: str
    given: tuple[str, ...]
    choices: tuple[Choice, ...]
    rule: str
    several: bool = False
    working: tuple[Event, ...] = ()

    def mark(self, answers: Iterable[object]) -> Mark:
        """An answer is one of `choices`, or its word or label."""
        by_name = {choice.label.lower(): choice for choice in self.choices}
        by_name |= {choice.word.lower(): choice for choice in self.choices}
        picked: dict[str, Choice] = {}
        for answer in answers:
            word = answer.word if isinstance(answer, Choice) else answer
            if (name := tidy_word(word)) not in by_name:
                raise Error(no_such("choice", word, [choice.word for choice in self.choices]))
            picked[by_name[name].word] = by_name[name]
        if not self.several and len(picked) != 1:
            raise Error("Give one answer.")
        wrong = [choice for choice in picked.values() if not choice.right]
        missed = [choice for choice in self.choices if choice.right and choice.word not in picked]
        if not self.several:
            missed = missed[:1] if wrong else []
        faults = wrong + missed
        told = faults if faults or self.several else list(picked.values())
        rules = dict.fromkeys(choice.rule or self.rule for choice in wrong) or [self.rule]
        return Mark(not faults, tuple(filter(None, (choice.reason for choice in told))), tuple(rules), tuple(picked))

    def __repr__(self) -> str:
        listed = [] if self.several else [f"  - {choice.label}" for choice in self.choices]
        return "\n".join([*self.given, self.text, *listed])


def tidy_word(text: object) -> str:
    return " ".join(str(text).lower().split())


def outcome_label(definition: GameDefinition, outcome: object) -> str:
    word = str(outcome)
    return definition.outcome_names.get(word) or definition.side_names.get(word) or spoken(word)


def faces_text(faces: Iterable[int]) -> str:
    return " ".join(map(str, faces))


def rolled_text(purpose: str, faces: tuple[int, ...]) -> str:
    return f"{purpose}: rolled {faces_text(faces)}."
