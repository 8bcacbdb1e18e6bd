"""Getting a view into a notebook with no set-up call and no network, and leaving a picture behind."""

from base64 import b64encode
from threading import Timer
from typing import Any

import panel as pn
from bokeh.models import UIElement
from IPython import get_ipython
from msgspec import Struct
from panel.io.notebook import patch_inline_stylesheets

from ..scene.png import scene_to_png

CAPTION = "This is a still picture. To make it live, choose Run > Run All Cells."
# The picture gives way as soon as Bokeh draws beside it. An untrusted notebook runs no script, so there it stays.
_STILL = (
    "<style>.pw-output:has([data-root-id] > *) > img {{ display: none }}</style>"
    '<div class="pw-output">{html}<img alt="{caption}" src="data:image/png;base64,{png}"></div>'
)


class _CellRun(Struct, frozen=True):
    page: str | None
    cell: str | None
    request: str | None


_loaded_by: _CellRun | None = None


def load(again: bool = False) -> bool:
    """Put Panel's and Bokeh's scripts into the running cell's output, unless the page already has them.

    They live in one cell's output, so they are lost if that cell is re-run or deleted, and a new page may lack them.
    Says whether they are in the output of the cell now running.
    """
    global _loaded_by
    kernel = getattr(get_ipython(), "kernel", None)
    if kernel is None:
        return False
    request = kernel.get_parent()
    header, metadata = request.get("header", {}), request.get("metadata", {})
    run = _CellRun(header.get("session"), metadata.get("cellId"), header.get("msg_id"))
    if _loaded_by and not again:
        cleared = run.cell, *metadata.get("deletedCells", ())
        lost = run.cell is not None and (run.page != _loaded_by.page or _loaded_by.cell in cleared)
        if run.request == _loaded_by.request or not lost:
            return run.request == _loaded_by.request
    _loaded_by = run
    with pn.config.set(inline=True):
        pn.extension()
    return True


class Live:
    """Mixed into the root of each view. `subject` is the game, seat, lesson or resolver that it shows."""

    subject: Any

    def get_root(self, *args: Any, **kwargs: Any) -> Any:
        root = super().get_root(*args, **kwargs)  # type: ignore[misc]
        # Panel inlines its style sheets for its own comms only; inside ipywidgets it would ask a CDN.
        for model in root.select({"type": UIElement}):
            patch_inline_stylesheets(model)
        return root

    def _repr_mimebundle_(self, include: Any = None, exclude: Any = None) -> Any:
        still = self.subject.still()
        png = b64encode(scene_to_png(still, CAPTION)).decode() if still else ""
        data, metadata = {}, {}
        if getattr(get_ipython(), "kernel", None):
            load()
            with pn.config.set(inline=True):
                data, metadata = super()._repr_mimebundle_(include, exclude)  # type: ignore[misc]
            if png and "text/html" in data:
                data["text/html"] = _STILL.format(html=data["text/html"], caption=CAPTION, png=png)
        return {**data, **({"image/png": png} if png else {}), "text/plain": repr(self.subject)}, metadata


def as_ipywidget(view: Any) -> Any:
    import ipywidgets

    fresh = load()
    widget = pn.ipywidget(view)
    widget.layout.width = "100%"
    box = ipywidgets.Box(() if fresh else (widget,), layout={"flex": "1 1 auto", "min_width": "0"})
    if fresh:
        # Panel starts its scripts 100 ms after they reach the page, and a Bokeh widget drawn before then stays blank.
        box._view_count = 0  # noqa: SLF001 - ipywidgets' one way to hear that a widget is on show.
        box.observe(lambda _: Timer(0.4, setattr, (box, "children", (widget,))).start(), "_view_count")
    return box
