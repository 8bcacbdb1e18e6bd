"""A scene's board as data for the page: the ground for Bokeh, and the marks, tokens, labels and spots above it."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any

import msgspec

from ..engine.geometry import Box, Point, box_around
from ..scene.scene import Scene, Spot
from ..scene.shapes import Line, Polygon, Shape, Text, in_drawing_order
from ..scene.svg import symbol_to_svg
from ..scene.tokens import Token
from . import markup
from .updates import Pooled


def short(point: Point) -> Point:
    return round(point[0], 2), round(point[1], 2)


def _shape(shape: Polygon | Line) -> list[Any]:
    """Points, stroke, width and dashes; and for a polygon, its fill and opacity too."""
    outline = [[round(value, 2) for point in shape.points for value in point], shape.stroke, shape.width, shape.dashed]
    return [*outline, shape.fill, shape.opacity] if isinstance(shape, Polygon) else outline


_PLAIN_TEXT = msgspec.structs.asdict(Text((0, 0), "", 0, ""))


def _label(text: Text) -> dict[str, Any]:
    unusual = {name: value for name, value in msgspec.structs.asdict(text).items() if value != _PLAIN_TEXT[name]}
    return unusual | {"at": short(text.at), "text": text.text, "size": round(text.size, 3)}


@lru_cache(maxsize=64)
def _parted(layer: tuple[Shape, ...]) -> tuple[Pooled, Pooled]:
    """Its drawing, and its labels with the most important first."""
    texts = sorted((shape for shape in layer if isinstance(shape, Text)), key=lambda text: -text.rank)
    return Pooled([each for each in in_drawing_order(layer) if not isinstance(each, Text)], _shape), Pooled(
        texts, _label
    )


@lru_cache(maxsize=2048)
def _symbol(symbol: tuple[Shape, ...]) -> dict[str, Any]:
    drawn = [shape for shape in symbol if not isinstance(shape, Text)]
    box: Box = box_around(point for shape in drawn for point in shape.points) if drawn else (-1, -1, 1, 1)
    return {
        "art": symbol_to_svg(tuple(drawn)),
        "box": [round(edge, 2) for edge in box],
        "words": [_label(shape) for shape in symbol if isinstance(shape, Text)],
    }


def _token(token: Token) -> dict[str, Any]:
    optional = {
        "tags": list(map(_label, token.tags)),
        "beside": token.beside and short(token.beside),
        **{name: getattr(token, name) for name in ("side", "name", "condition", "stack", "piece", "ready", "spent")},
    }
    return {
        "id": token.id,
        "at": short(token.at),
        "size": round(token.size, 3),
        "heading": round(token.heading, 1),
        "count": token.count,
        **_symbol(token.symbol),
        **{name: value for name, value in optional.items() if value},
    }


def _spot(spot: Spot) -> dict[str, Any]:
    optional = {
        "overlay": list(map(_shape, spot.on_hover)),
        "sheet": spot.sheet,
        "piece": spot.piece,
        "orders": spot.order and str(spot.order),
        "refuses": bool(spot.refusal and not spot.order),
    }
    present = {name: value for name, value in optional.items() if value}
    return {"outline": list(map(short, spot.outline)), "tip": markup.tooltip(spot), **present}


def _spot_or_json(spot: Spot | bytes) -> Any:
    return msgspec.Raw(spot) if isinstance(spot, bytes) else _spot(spot)


def _spots(spots: Iterable[Spot]) -> Pooled:
    """Odds cannot be hashed, so a spot that has any is pooled by its JSON."""
    return Pooled([msgspec.json.encode(_spot(spot)) if spot.odds else spot for spot in spots], _spot_or_json)


def picture_parts(scene: Scene) -> dict[str, Any]:
    ground, names = _parted(scene.ground)
    marks, mark_labels = _parted(scene.marks)
    pieces, piece_labels = _parted(scene.pieces)
    return {
        "ground": ground,
        "names": names,
        "marks": marks,
        "markLabels": mark_labels,
        "tokens": Pooled(scene.tokens, _token),
        "pieces": pieces,
        "pieceLabels": piece_labels,
    }


def board_parts(scene: Scene) -> dict[str, Any]:
    """The picture, and what answers the pointer in it."""
    return {
        "frame": {"bounds": scene.bounds, "backdrop": scene.backdrop, "readingScale": scene.reading_scale},
        **picture_parts(scene),
        "spots": _spots(scene.spots),
        "places": Pooled(scene.places, _spot),
        "ruler": msgspec.to_builtins(scene.ruler, enc_hook=str),
        "selected": scene.selected,
    }
