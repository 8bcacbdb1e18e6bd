"""Getting a view into a notebook with no set-up call and no network, and leaving a picture behind."""

from base64 import b64encode
from functools import cache
from threading import Timer
from time import monotonic
from typing import Any

import panel as pn
from bokeh.models import UIElement
from IPython import get_ipython
from IPython.display import publish_display_data
from msgspec import Struct
from panel.io.notebook import patch_inline_stylesheets

from ..scene.png import scene_to_png
from ..scene.scene import Scene
from ..table.frontend import static
from . import jupyter_host, marimo_host
from .outputs import forget_earlier_extension

CAPTION = "This is a still picture. To make it live, choose Run > Run All Cells."
# The picture gives way as soon as Bokeh draws beside it. An untrusted notebook runs no script, so there it stays.
_STILL = (
    "<style>.pw-output:has([data-root-id] > *) > img {{ display: none }}</style>"
    '<div class="pw-output">{html}<img alt="{caption}" src="data:image/png;base64,{png}"></div>'
)

# Panel's script gives up after 5 seconds, which is just how long its loader waits for a CDN that does not answer.
_PATIENCE = "attempts > 200", "attempts > 2400"


class ListeningClock:
    """Counts the seconds in which no cell has been running, since a running cell may keep a page from being heard."""

    def __init__(self) -> None:
        self._seconds = 0.0
        self._since: float | None = None

    def __call__(self) -> float:
        since = self._since
        return self._seconds if since is None else self._seconds + monotonic() - since

    def stop(self, _: object = None) -> None:
        self._seconds, self._since = self(), None

    def start(self, _: object = None) -> None:
        self._seconds, self._since = self(), monotonic()


@cache
def listening_clock() -> ListeningClock:
    """It is first wanted in a running cell, so it begins stopped. Outside IPython it never starts."""
    clock = ListeningClock()
    if shell := get_ipython():
        shell.events.register("pre_run_cell", clock.stop)
        shell.events.register("post_run_cell", clock.start)
    return clock


class _CellRun(Struct, frozen=True):
    page: str | None
    cell: str | None
    request: str | None


_loaded_by: _CellRun | None = None


def running_request() -> str | None:
    kernel = getattr(get_ipython(), "kernel", None)
    return kernel.get_parent().get("header", {}).get("msg_id") if kernel else None


def outputs_cleared(request: str | None) -> None:
    """If they held the scripts, the next display brings them again, or the saved notebook would have none."""
    global _loaded_by
    if _loaded_by and _loaded_by.request == request:
        _loaded_by = None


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
    if not pn.config.inline:
        forget_earlier_extension()
    with pn.config.set(inline=True):
        pn.extension()
    publish_display_data({"application/javascript": static("after_loading.js")})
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

    def _still(self) -> Scene | None:
        scene: Scene | None = self.subject.still()
        return scene

    def _display_(self) -> Any:
        """What marimo shows."""
        return marimo_host.as_element(self)

    def _repr_mimebundle_(self, include: Any = None, exclude: Any = None) -> Any:
        if jupyter_host.is_voila():  # It cannot load Panel's extension, which carries the messages in JupyterLab.
            return as_ipywidget(self)._repr_mimebundle_()
        still = self._still()
        png = b64encode(scene_to_png(still, CAPTION)).decode() if still else ""
        data, metadata = {}, {}
        if getattr(get_ipython(), "kernel", None):
            load()
            with pn.config.set(inline=True):
                data, metadata = super()._repr_mimebundle_(include, exclude)  # type: ignore[misc]
            if "text/html" in data:
                data["text/html"] = data["text/html"].replace(*_PATIENCE)
            if png and "text/html" in data:
                data["text/html"] = _STILL.format(html=data["text/html"], caption=CAPTION, png=png)
        return {**data, **({"image/png": png} if png else {}), "text/plain": repr(self.subject)}, metadata


def as_ipywidget(view: Any) -> Any:
    import ipywidgets

    fresh = load() or jupyter_host.is_voila()  # Voila draws every cell at once, the scripts among them.
    widget = pn.ipywidget(view)
    widget.layout.width = "100%"
    box = ipywidgets.Box(() if fresh else (widget,), layout={"flex": "1 1 auto", "min_width": "0"})
    if fresh:
        # Panel starts its scripts 100 ms after they reach the page, and a Bokeh widget drawn before then stays blank.
        box._view_count = 0  # noqa: SLF001 - ipywidgets' one way to hear that a widget is on show.
        box.observe(lambda _: Timer(0.4, setattr, (box, "children", (widget,))).start(), "_view_count")
    return box
