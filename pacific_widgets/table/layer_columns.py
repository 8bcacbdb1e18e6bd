"""A scene's layers as columns of data, which the page puts into the board's sources."""

from functools import lru_cache
from typing import Any

from ..scene.shapes import Line, Polygon, Shape, Text

Columns = dict[str, list[Any]]
_CLEAR = "#00000000"


@lru_cache(maxsize=16)
def layer_columns(shapes: tuple[Shape, ...]) -> dict[str, Columns]:
    """A layer as the data of its three sources. The page sizes the text, since that depends on the zoom."""
    polygons = [shape for shape in shapes if isinstance(shape, Polygon)]
    lines = [shape for shape in shapes if isinstance(shape, Line)]
    texts = [shape for shape in shapes if isinstance(shape, Text)]
    return {
        "polygons": {
            **_strokes(polygons),
            "fill": [polygon.fill or _CLEAR for polygon in polygons],
            "opacity": [polygon.opacity if polygon.fill else 0 for polygon in polygons],
        },
        "lines": _strokes(lines),
        "texts": {
            "x": [round(text.at[0], 2) for text in texts],
            "y": [round(text.at[1], 2) for text in texts],
            "text": [text.text for text in texts],
            "size": [text.size for text in texts],
            "font_size": ["10px"] * len(texts),
            "colour": [text.colour for text in texts],
            "plate": [text.plate or _CLEAR for text in texts],
            "weight": ["bold" if text.bold else "normal" for text in texts],
            "align": [text.align for text in texts],
        },
    }


def _strokes(shapes: list[Polygon] | list[Line]) -> Columns:
    return {
        "xs": [[round(x, 2) for x, _ in shape.points] for shape in shapes],
        "ys": [[round(y, 2) for _, y in shape.points] for shape in shapes],
        "stroke": [shape.stroke or _CLEAR for shape in shapes],
        "width": [shape.width if shape.stroke else 0 for shape in shapes],
        "dash": ["dashed" if shape.dashed else "solid" for shape in shapes],
    }
