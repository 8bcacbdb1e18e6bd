"""Reading orders such as "move 2 infantry 1 tank from korea to manchuria"."""

from collections import Counter
from collections.abc import Sequence

from ....engine.actions import Action
from ....engine.errors import IllegalAction
from .units import read_force


class Clauses:
    """An order's words, divided at its keywords. `head` is what comes before the first."""

    def __init__(self, action: Action, usage: str, keywords: Sequence[str]) -> None:
        self._usage = usage
        parts: list[tuple[str, list[str]]] = [("", [])]
        for word in action.words:
            if word in keywords:
                parts.append((word, []))
            else:
                parts[-1][1].append(word)
        self._parts = [(keyword, " ".join(words)) for keyword, words in parts]
        self.head = self._parts[0][1]

    def all(self, keyword: str) -> list[str]:
        return [text for found, text in self._parts if found == keyword]

    def one(self, keyword: str) -> str:
        if len(found := self.all(keyword)) != 1 or not found[0]:
            raise IllegalAction(f"Write this order as: {self._usage}")
        return found[0]

    def force(self, keyword: str = "") -> Counter[str]:
        if not (counts := read_force(self.one(keyword))):
            raise IllegalAction(f"Write this order as: {self._usage}")
        return counts
