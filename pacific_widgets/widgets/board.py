"""The Bokeh renderer: one figure that paints any scene from three sources to a layer."""

from typing import Any

from bokeh.models import ColumnDataSource, MultiLine, Patches, Plot, Range1d
from bokeh.models import Text as TextGlyph

from ..table.layer_columns import layer_columns
from .bokeh_pane import BokehPane

LAYERS = ("ground", "marks", "pieces")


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
        for layer in LAYERS:
            glyphs = {
                "polygons": Patches(**stroke, line_join="round", fill_color="fill", fill_alpha="opacity"),
                "lines": MultiLine(**stroke, line_join="round"),
                "texts": TextGlyph(
                    text_font_size={"field": "font_size"},
                    text_font_style={"field": "weight"},
                    text_align={"field": "align"},
                    text_color="colour",
                    text_baseline="middle",
                    background_fill_color="plate",
                    padding=(2, 0),
                    border_radius=2,
                ),
            }
            # The overlay has a canvas of its own, so a move does not repaint the map beneath it.
            level = "glyph" if layer == "ground" else "overlay"
            for kind, glyph in glyphs.items():
                source = ColumnDataSource(layer_columns(())[kind], syncable=False)
                plot.add_glyph(source, glyph, name=f"{layer} {kind}", level=level)
        return plot
