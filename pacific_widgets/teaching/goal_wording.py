"""What a task is judged by, in words for its teacher."""

from collections.abc import Iterator, Mapping

from msgspec import Struct

from ..engine.actions import Action
from ..engine.odds import whole_percent
from ..engine.wording import spoken
from .exercises import landmarks
from .question import outcome_label
from .task import Task
from .task_data import Condition, OddsGoal


class Requirement(Struct, frozen=True):
    """The `nth` of a task's `key`."""

    key: str
    nth: int
    words: str


class GoalWording:
    def __init__(self, task: Task) -> None:
        self._task, self._definition = task, task.definition
        labels = {each.word: each.label for each in landmarks(task.definition, task.start.position.state)}
        titles = {rule.id: rule.title for rule in task.definition.rules}
        self._names: Mapping[str, str] = titles | labels

    def requirements(self) -> Iterator[Requirement]:
        data = self._task.data
        for nth, pattern in enumerate(data.orders):
            yield Requirement("orders", nth, f"An order: {self.order(pattern)}")
        for key, conditions, when in (("reach", data.reach, "Reach"), ("keep", data.keep, "Throughout")):
            for nth, condition in enumerate(conditions):
                yield Requirement(key, nth, f"{when}: {self._condition(condition)}")
        if data.odds:
            yield Requirement("odds", 0, f"Odds for {self.order(data.odds.order)}: {self._odds(data.odds)}")

    def order(self, pattern: str) -> str:
        """As on a button if it can be given at the start, or else the words of its first alternative."""
        task = self._task
        if pattern.strip() and not set("*?|[~") & set(pattern) and task.is_legal(task.start.position, Action(pattern)):
            return task.label(task.start, Action(pattern))
        order = Action(pattern.partition("|")[0].replace("*", " … ").replace(" …  … ", " … "))
        words = (f"about {word.partition('~')[0]}" if "~" in word else self._name(word) for word in order.split()[1:])
        return " ".join([spoken(order.verb), *words])

    def _name(self, pattern: str) -> str:
        return " or ".join(self._names.get(word) or spoken(word) for word in pattern.split("|"))

    def _odds(self, goal: OddsGoal) -> str:
        bounds = (("at least", goal.at_least), ("at most", goal.at_most))
        said = " and ".join(f"{words} {whole_percent(n) if goal.aim else n}" for words, n in bounds if n is not None)
        aim = " or ".join(outcome_label(self._definition, each) for each in goal.aim)
        return f"{said} for {aim}" if aim else f"{said} on average"

    def _condition(self, condition: Condition) -> str:
        sides = self._definition.side_names
        if condition.winner:
            return f"{sides.get(condition.winner, condition.winner)} has won"
        least, most = condition.at_least, condition.at_most
        if condition.piece and condition.kind and condition.traits.keys() & self._definition.harm_traits:
            return f"{self._name(condition.piece)} is {'unhurt' if most is None else 'hurt or destroyed'}"
        count = [f"{least} or more"] if least and (least > 1 or most is not None) else []
        if most is not None:
            count.append(f"at most {most}" if most else "no")
        described = (
            ("the rule “{}”", condition.rule),
            ("by {}" if condition.rule else "{}", condition.piece),
            ("{}", "" if condition.piece else condition.kind),
            ("against {}", condition.target),
            ("at {}", condition.place),
            ("seen from {}", condition.seen_from),
            ("hidden from {}", condition.hidden_from),
        )
        words = [form.format(self._name(pattern)) for form, pattern in described if pattern] or ["pieces"]
        if condition.side:
            words.append(f"({sides.get(condition.side, condition.side)})")
        for how, far in (("within", condition.within), ("beyond", condition.beyond)):
            if far is not None:
                words.append(f"{how} {far:g} of {self._name(condition.near)}")
        traits = dict(condition.traits) | ({} if condition.outcome is None else {"outcome": condition.outcome})
        if traits:
            said = (f"{spoken(name)} {spoken(value)}".replace("|", " or ") for name, value in traits.items())
            words.append(f"with {', '.join(said)}")
        return " ".join([*count, *words])
