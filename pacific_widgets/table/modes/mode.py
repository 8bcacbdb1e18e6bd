"""What the table asks of the mode that it is in."""

from collections.abc import Sequence
from typing import Any, Protocol

from ..shell_view import Parts


class Mode(Protocol):
    """Each method stands in for the `ShellView` method of the same name."""

    def draw(self, live: bool) -> Parts: ...

    def foresee(self, piece: str | None) -> Parts | None: ...

    def answerers(self) -> Sequence[object]: ...

    def admits(self, request: dict[str, Any]) -> bool: ...

    def is_stale(self, request: str, stage: object) -> bool: ...
