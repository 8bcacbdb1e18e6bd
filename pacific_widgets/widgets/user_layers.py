"""The user's own Bokeh glyphs on a board.

A Bokeh model can belong to only one document, so these never join ours. Each page is sent them as JSON, and makes its
own copies in frontend/user_layers.js. So a source may be in another figure too, and a board may be shown many times.
"""

from collections.abc import Callable, Mapping
from typing import Any
from weakref import WeakMethod

import pandas as pd
from bokeh.core.json_encoder import serialize_json
from bokeh.core.property.vectorization import Field
from bokeh.core.serialization import Serializer
from bokeh.models import ColumnDataSource, Glyph, GlyphRenderer

from ..engine.errors import Error, UnknownName, brief, no_such


class UserLayers:
    """`show` is given the JSON of them all, whenever any changes."""

    def __init__(self, show: Callable[[tuple[str, ...]], None]) -> None:
        self._show = show
        self._renderers: list[Any] = []
        self._followed: set[Any] = set()

    def add(self, source: Any, glyph: Any) -> Any:
        if isinstance(source, Mapping | pd.DataFrame):
            source = ColumnDataSource(dict(source) if isinstance(source, Mapping) else source)
        if not isinstance(source, ColumnDataSource):
            raise Error(f"source must be a Bokeh ColumnDataSource, a DataFrame or a dict, not {brief(source)}.")
        if not isinstance(glyph, Glyph):
            raise Error(f"glyph must be a Bokeh glyph, such as bokeh.models.Scatter(x='x', y='y'), not {brief(glyph)}.")
        for value in glyph.properties_with_values(include_defaults=False).values():
            if isinstance(value, Field) and source.data and value.field not in source.data:
                raise UnknownName(no_such("column called", value.field, source.data))
        renderer = GlyphRenderer(data_source=source, glyph=glyph)
        self._send([*self._renderers, renderer])
        return renderer

    def remove(self, renderer: Any) -> None:
        if renderer not in self._renderers:
            raise Error(f"remove_glyph takes what this board's add_glyph returned, not {brief(renderer)}.")
        self._send([each for each in self._renderers if each is not renderer])

    def _changed(self) -> None:
        self._send(self._renderers)

    def _send(self, renderers: list[Any]) -> None:
        texts = tuple(serialize_json(Serializer(deferred=False).encode(each)) for each in renderers)
        self._renderers = renderers
        for model in {model for each in renderers for model in each.references()} - self._followed:
            self._followed.add(model)
            follower = _weakly(self._changed)
            for name in model.properties():
                model.on_change(name, follower)
        self._show(texts)


def _weakly(method: Callable[[], None]) -> Callable[[str, Any, Any], None]:
    """A source that outlives its board must not keep the board alive."""
    reference = WeakMethod(method)

    def changed(attr: str, old: Any, new: Any) -> None:
        if target := reference():
            target()

    return changed
