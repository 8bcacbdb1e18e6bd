"""The Bokeh figure that paints the ground. The page fills its sources."""

from typing import Any

from bokeh.models import ColumnDataSource, MultiLine, Patches, Plot, Range1d

from .bokeh_pane import BokehPane


class Board(BokehPane):
    def build(self) -> Any:
        plot = Plot(
            name="board",
            x_range=Range1d(0, 1),
            y_range=Range1d(1, 0),
            sizing_mode="stretch_both",
            toolbar_location=None,
            min_border=0,
            outline_line_color=None,
            background_fill_color=None,
            border_fill_color=None,
            lod_threshold=None,
            syncable=False,
        )
        stroke = {"xs": "xs", "ys": "ys", "line_color": "stroke", "line_width": "width", "line_dash": "dash"}
        glyphs = {
            "polygons": Patches(**stroke, line_join="round", fill_color="fill", fill_alpha="opacity"),
            "lines": MultiLine(**stroke, line_join="round", line_cap="round"),
        }
        for name, glyph in glyphs.items():
            empty: dict[str, list[Any]] = {column: [] for column in (*stroke.values(), "fill", "opacity")}
            plot.add_glyph(ColumnDataSource(empty, syncable=False), glyph, name=name)
        return plot
