"""A post-mortem by itself, outside a table."""

from typing import Any

from ..model.post_mortem import PostMortem
from .coaching_parts import review_parts
from .shell_view import ShellView


class ReviewView(ShellView):
    def __init__(self, found: PostMortem) -> None:
        super().__init__()
        self._found, self._at = found, len(found.moments) - 1

    def draw(self, live: bool) -> dict[str, Any]:
        return review_parts(self._found, self._at, leave=False, live=live)

    def handle(self, request: dict[str, Any]) -> None:
        if request["do"] == "review":  # A click on the board means nothing here.
            self._at = max(0, min(len(self._found.moments) - 1, request["value"]))
