"""A game's rules with a search box, outside a table."""

from typing import Any

from ..model.reference import Reference
from .rules_tab import rulebook
from .shell_view import ShellView


class ReferenceView(ShellView):
    has_board = False

    def __init__(self, reference: Reference) -> None:
        super().__init__()
        self._definition, self._search = reference.definition, reference.search

    def search(self, words: str) -> None:
        self._search = words
        self.redraw()

    def draw(self, live: bool) -> dict[str, Any]:
        return {"rules": rulebook(self._definition, self._search)}
