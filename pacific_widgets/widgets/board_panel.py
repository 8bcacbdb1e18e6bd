"""What `game.board()` gives: the board alone, as a Panel component."""

from typing import Any, ClassVar

import param
from panel.custom import Child

from ..engine.errors import UnknownName, no_such
from ..scene.scene import Scene
from ..table.board_view import BoardView
from ..table.frontend import bundle, static
from .board import Board
from .notebook import load
from .shell import Shell
from .user_layers import UserLayers

_HEIGHT = 460


class _PieceId(param.Parameter[Any]):
    def __set__(self, board: Any, value: Any) -> None:
        super().__set__(board, value if value is None or board is None else board._view.piece_called(value))  # noqa: SLF001


class BoardPanel(Shell):
    """Follows its game, and gives no orders. Board units are the `x` and `y` of `pieces()`, and y grows southward."""

    selected: Any = _PieceId(default=None, doc="The id of the piece that was clicked last, or None. You may set it.")
    clicked: Any = param.Parameter(
        default=None, doc='The place that was clicked last, as orders give it: "e6", or "22.5 20" on an open table.'
    )
    board = Child()

    _esm = bundle("bare_board.js")
    _stylesheets: ClassVar[list[str]] = [
        static("common.css", "controls.css", "panels.css", "board/board.css", "bare_board.css")
    ]
    _view: BoardView

    def __init__(self, subject: Any, view: BoardView, **layout: Any) -> None:
        for name in layout:
            if name not in self.param:
                raise UnknownName(no_such("parameter called", name, self.param))
        load()
        selected = layout.pop("selected", None)
        sizes = {"height": _HEIGHT, "sizing_mode": "fixed" if "width" in layout else "stretch_width"}
        if layout.get("sizing_mode") in ("stretch_both", "stretch_height"):
            sizes = {"min_height": _HEIGHT // 2}
        super().__init__(subject, view, False, **sizes | layout)
        self.board = Board()
        self._layers = UserLayers(self._show_layers)
        view.redraw, view.report = self.conversation.refresh, self._report
        self.param.watch(self._show_selected, "selected")
        self.selected = selected

    @property
    def places(self) -> list[str]:
        """The words that `shade` takes and `clicked` gives. An open table has none."""
        return self._view.place_words()

    def shade(self, values: Any, *, label: str = "", low: float | None = None, high: float | None = None) -> None:
        """Show a heat map of a dict or Series from places to numbers, in place of the last. None or {} clears it.

        The colours run from `low` to `high`, which are the least and the greatest value unless given.
        """
        self._view.shade(values, label, low, high)

    def add_glyph(self, source: Any, glyph: Any) -> Any:
        """Draw a Bokeh glyph over the map and beneath the pieces. It follows its source. Returns its renderer."""
        return self._layers.add(source, glyph)

    def remove_glyph(self, renderer: Any) -> None:
        self._layers.remove(renderer)

    def _report(self, **values: str | None) -> None:
        """Another click on the same place is news too."""
        again = values.get("clicked") is not None and values["clicked"] == self.clicked
        self.param.update(**values)
        if again:
            self.param.trigger("clicked")

    def _show_selected(self, event: Any) -> None:
        self._view.selected = self.selected
        self._view.redraw()

    def _show_layers(self, layers: tuple[str, ...]) -> None:
        self._view.layers = layers
        self._view.redraw()

    def _still(self) -> Scene:
        return self._view.still()

    def __repr__(self, depth: int = 0) -> str:
        return f"<The board of {self.subject.definition.title}>"
