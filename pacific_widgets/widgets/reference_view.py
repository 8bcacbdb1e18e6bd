"""A game's rules with a search box, outside a table."""

from typing import Any

from ..model.reference import Reference
from . import markup
from .view import ShellView


class ReferenceView(ShellView):
    has_board = False

    def __init__(self, reference: Reference) -> None:
        super().__init__(reference)
        self._reference = reference

    def draw(self, live: bool) -> dict[str, Any]:
        return {"rules": markup.rulebook(self._reference._definition, self._reference._search)}
