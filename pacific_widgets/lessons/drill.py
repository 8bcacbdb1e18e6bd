"""Fresh questions on a rule, without end: new inputs and new dice for one of the resolvers."""

from collections.abc import Hashable
from contextlib import suppress
from random import Random
from typing import Any

import param

from .. import games
from ..engine.definition import GameDefinition, Procedure
from ..engine.dice import Reading, seed_from, seeded_number
from ..engine.errors import Error, look_up
from ..engine.roller import Roller
from ..engine.settings import Setting
from ..model.display import Displayable
from ..model.parameters import Strict
from ..model.resolver import available_resolvers
from .predictions import nearest
from .progress import Gradebook
from .question import Choice, Mark, Question, faces_text, rolled_text

_MOST_ROLLS = 4
_MOST_ALTERNATIVES = 3  # A longer list is of counters, which may not belong together.
_DRAWS = 60


class _Announcer(Roller):
    """Says what each roll was for."""

    def __init__(self, seed: int) -> None:
        super().__init__((), seed)
        self.lines: list[str] = []

    def roll(self, reading: Reading, count: int, purpose: str, side: str | None = None) -> int:
        total = super().roll(reading, count, purpose, side)
        self.lines += [rolled_text(purpose, tuple(self.faces[-count:]))] * bool(count)
        return total


def _varied(setting: Setting, random: Random) -> Any:
    default = setting.default
    if setting.parse and isinstance(default, dict) and default:
        return setting.parse({kind: random.randint(1, max(1, count - 1)) for kind, count in default.items()})
    if 0 < len(setting.choices) <= _MOST_ALTERNATIVES and random.random() < 0.5:
        return random.choice(setting.choices)
    if isinstance(default, bool):
        return default != (random.random() < 0.2)
    if isinstance(default, int) and setting.bounds:
        reach, (lowest, highest) = max(2, abs(default) * 2 // 3), setting.bounds
        return random.randint(int(max(lowest, default - reach)), int(min(highest, default + reach)))
    return default


def _shown(setting: Setting, value: Any) -> str:
    text = ("yes" if value else "no") if isinstance(value, bool) else setting.show(value)
    return f"{setting.title}: {text.replace('_', ' ')}." if text and not setting.from_file else ""


def _drawn(procedure: Procedure, options: set[str], random: Random) -> tuple[int, Question] | None:
    """A question and how many rolls it takes, unless these inputs leave nothing to chance.

    Inputs that are among the game's `options` stay as usual, so that a variant is not drilled as if it were the rule.
    """
    varied = [setting for setting in procedure.inputs if setting.name not in options]
    inputs = {each.name: _varied(each, random) if each in varied else each.default for each in procedure.inputs}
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
            str(outcome).replace("_", " "),
            outcome == truth,
            f"That would take other dice, such as {faces_text(others[outcome])}." * (outcome != truth),
        )
        for outcome in nearest(others, truth, random)
    )
    inputs_text = " ".join(filter(None, (_shown(setting, inputs[setting.name]) for setting in varied)))
    given = (
        f"{procedure.title}{'.' * (procedure.title[-1] != '?')} {inputs_text} {procedure.assumes}".strip(),
        *dice.lines,
    )
    rule = next((event.rules[0] for event in dice.events if event.dice and event.rules), "")
    asked = f"Work out the {procedure.measures.removeprefix('the ')}."
    return len(dice.lines), Question(asked, given, choices, rule, working=tuple(dice.events))


class Drill(Displayable, Strict):
    """Make one with `drill`."""

    question: Any = param.Parameter(constant=True, doc="The question on show.")
    mark: Any = param.Parameter(constant=True, doc="How it was answered; None until it has been.")
    score: Any = param.Parameter(default=(0, 0), constant=True, doc="Right at the first try, and answered.")

    def __init__(self, definition: GameDefinition, procedures: tuple[Procedure, ...], seed: int) -> None:
        super().__init__()
        self._definition, self._procedures, self._seed = definition, procedures, seed
        self._count = 0
        self._gradebook = Gradebook()
        self.next()

    def next(self) -> None:
        """Draw another question. Of those that take too many rolls to work by hand, only the shortest is asked."""
        self._count += 1
        random = Random(seeded_number(self._seed, "drill", self._count))
        options = {setting.name for setting in self._definition.options}
        found: list[tuple[int, Question]] = []
        for _ in range(_DRAWS):
            with suppress(Error, ValueError):  # Inputs that are each in bounds may not go together.
                found += filter(None, [_drawn(random.choice(self._procedures), options, random)])
            if found and found[-1][0] <= _MOST_ROLLS:
                break
        if not found:
            raise Error("This rule leaves nothing to the dice, so there is nothing to drill.")
        self._publish(question=min(found, key=lambda each: each[0])[1], mark=None)

    def answer(self, answer: object) -> Mark:
        """Mark one of the question's choices."""
        mark: Mark = self.question.mark([answer])
        right, answered = self.score
        if self.mark is None:
            key = f"{seeded_number(self._seed, 'question', self._count):x}"
            self._gradebook.note(self._definition, "Drill", key, mark)
            right, answered = right + mark.correct, answered + 1
        self._publish(mark=mark, score=(right, answered))
        return mark

    def panel(self) -> Any:
        """A new live view, as a Panel object."""
        from .drill_view import DrillView

        return DrillView(self).viewable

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
