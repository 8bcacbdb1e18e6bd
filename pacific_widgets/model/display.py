"""The model's one door to the widgets, which are imported only when something is shown."""

from types import ModuleType
from typing import Any

from ..scene.scene import Scene


def _widgets() -> ModuleType:
    from ..widgets import hosts

    return hosts


def serve(game: Any, path: object, host: str, port: int | None) -> Any:
    return _widgets().serve(game, path, host, port)


def seat_view(game: Any, seat: Any) -> Any:
    return _widgets().view_of(game, seat)


def board_of(game: Any, seat: Any, layout: dict[str, Any]) -> Any:
    return _widgets().board_of(game, seat, layout)


class Displayable:
    """Shows itself when it is last in a notebook cell, and drops into Panel and ipywidgets layouts."""

    def panel(self) -> Any:
        """A new live view, as a Panel object."""
        return _widgets().view_of(self)

    def __panel__(self) -> Any:
        return self.panel()

    def to_ipywidget(self) -> Any:
        """A new live view, as an ipywidget."""
        return _widgets().as_ipywidget(self.panel())

    def _repr_mimebundle_(self, include: Any = None, exclude: Any = None) -> Any:
        return self.panel()._repr_mimebundle_(include, exclude)

    def _display_(self) -> Any:
        """What marimo shows."""
        return self.panel()

    def still(self) -> Scene | None:
        """The picture for readers who have no kernel, unless text will do."""
        return None


def load_widgets() -> None:
    """Put the widgets' scripts into this cell's output.

    The first display does this by itself. Call it only if you have deleted or cleared that cell.
    """
    _widgets().load(again=True)
