"""Fresh questions on a rule, without end: new inputs and new dice for one of the resolvers."""

from collections.abc import Hashable
from contextlib import suppress
from random import Random
from typing import Any

import param

from .. import games
from ..engine.dice import Reading, seed_from, seeded_number
from ..engine.errors import Error, look_up
from ..engine.procedures import Procedure
from ..engine.roller import Roller
from ..engine.settings import Setting
from ..engine.wording import spoken
from ..games.definition import GameDefinition
from ..model.display import Displayable
from ..model.parameters import Strict
from ..model.resolver import available_resolvers
from .drill_inputs import drawn_inputs, varying
from .fingerprints import digest
from .gradebook import Gradebook
from .predictions import nearest
from .progress import DRILL, Asked, rule_title
from .question import Choice, Mark, Question, faces_text, outcome_label, rolled_text

_MOST_ROLLS = 4
_DRAWS = 60


class _Announcer(Roller):
    """Says what each roll was for."""

    def __init__(self, seed: int) -> None:
        super().__init__((), seed)
        self.lines: list[str] = []

    def roll(self, reading: Reading, count: int, purpose: str, side: str | None = None) -> int:
        total = super().roll(reading, count, purpose, side)
        if count:
            self.lines.append(rolled_text(purpose, tuple(self.faces[-count:])))
        return total


def _shown(definition: GameDefinition, setting: Setting, value: Any) -> str:
    text = ("yes" if value else "no") if isinstance(value, bool) else setting.show(value)
    if not text or setting.from_file:
        return ""
    return f"{setting.title}: {definition.side_names.get(text, spoken(text))}."


def _drawn(definition: GameDefinition, procedure: Procedure, random: Random) -> Question | None:
    """None if these inputs leave nothing to chance. It gives a line of figures, and then a line for each roll."""
    inputs = drawn_inputs(definition, procedure, random)
    dice = _Announcer(random.getrandbits(64))
    truth = procedure.rule(dice, **inputs)
    others: dict[Hashable, list[int]] = {truth: dice.faces}
    for _ in range(_DRAWS if len(dice.lines) <= _MOST_ROLLS else _DRAWS // 6):
        other = Roller((), random.getrandbits(64), narrate=False)
        others.setdefault(procedure.rule(other, **inputs), other.faces)
    if len(others) < 2:
        return None
    choices = tuple(
        Choice(
            str(outcome),
            outcome_label(definition, outcome),
            outcome == truth,
            "" if outcome == truth else f"That would take other dice, such as {faces_text(others[outcome])}.",
        )
        for outcome in nearest(others, truth, random)
    )
    title = procedure.title if procedure.title.endswith("?") else f"{procedure.title}."
    shown = (_shown(definition, setting, inputs[setting.name]) for setting in varying(definition, procedure))
    given = (" ".join(filter(None, (title, *shown, procedure.assumes))), *dice.lines)
    rule = next((event.rules[0] for event in dice.events if event.dice and event.rules), "")
    if isinstance(truth, int) or procedure.measures.startswith("result"):
        asked = f"Work out the {procedure.measures.removeprefix('the ')}."
    else:
        asked = "What is the result?"
    return Question(asked, given, choices, rule, working=tuple(dice.events))


class Drill(Displayable, Strict):
    """Make one with `drill`."""

    question: Any = param.Parameter(constant=True, doc="The question on show.")
    mark: Any = param.Parameter(constant=True, doc="How it was answered; None until it has been.")
    score: Any = param.Parameter(default=(0, 0), constant=True, doc="Right at the first try, and answered.")
    number: Any = param.Integer(default=0, constant=True, doc="Of the question on show, counting from 1.")

    def __init__(self, definition: GameDefinition, procedures: tuple[Procedure, ...], seed: int) -> None:
        super().__init__()
        self._definition, self._procedures, self._seed = definition, procedures, seed
        self._gradebook = Gradebook()
        self.next()

    @property
    def definition(self) -> GameDefinition:
        return self._definition

    @property
    def gradebook(self) -> Gradebook:
        return self._gradebook

    def next(self) -> None:
        """Draw another question. Of those that take too many rolls to work by hand, only the shortest is asked."""
        random = Random(seeded_number(self._seed, "drill", self.number + 1))
        found: list[Question] = []
        for _ in range(_DRAWS):
            with suppress(Error, ValueError):  # Inputs that are each in bounds may not go together.
                if question := _drawn(self._definition, random.choice(self._procedures), random):
                    found.append(question)
            if found and len(found[-1].given) <= 1 + _MOST_ROLLS:
                break
        if not found:
            raise Error("This rule leaves nothing to the dice, so there is nothing to drill.")
        self._publish(question=min(found, key=lambda each: len(each.given)), mark=None, number=self.number + 1)

    def answer(self, answer: object) -> Mark:
        """Mark one of the question's choices, or its word or label."""
        mark: Mark = self.question.mark([answer])
        right, answered = self.score
        if self.mark is None:
            self._gradebook.note(self._entry().answered(self.question, mark))
            right, answered = right + int(mark.correct), answered + 1
        self._publish(mark=mark, score=(right, answered))
        return mark

    def _entry(self) -> Asked:
        key = digest(str(self._seed), self.number, self.question.given, self.question.text)
        rules = (rule_title(self._definition, self.question.rule),)
        return Asked(game=self._definition.title, lesson=DRILL, question=key, rules=rules, fingerprint=key, drill=True)

    def next_learner(self) -> None:
        self._gradebook.begin_sitting()
        self._publish(score=(0, 0))
        self.next()

    def __repr__(self) -> str:
        return repr(self.question)

    __str__ = __repr__


def drill(name: str, /, *, seed: int | None = None) -> Drill:
    """Endless questions on one resolver, such as "truk_raid.damage", or on all of a game's."""
    game = str(name).partition(".")[0]
    known = [*games.names(), *available_resolvers(game if game in games.names() else None)]
    game, _, only = look_up("game or resolver", name, known).partition(".")
    definition = games.definition(game)
    procedures = tuple(each for each in definition.procedures if only in ("", each.name))
    if not procedures:
        raise Error(f"{definition.title} has no resolvers to drill.")
    return Drill(definition, procedures, seed_from(seed))
