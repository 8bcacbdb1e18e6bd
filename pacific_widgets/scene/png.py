"""Draws a scene as PNG, the one kind of picture that Jupyter shows in a notebook that it does not yet trust."""

from collections.abc import Sequence
from functools import lru_cache
from io import BytesIO
from itertools import pairwise

from PIL import Image, ImageColor, ImageDraw, ImageFont, ImageOps

from ..engine.geometry import Box, Point, ahead, bearing, distance
from .scene import Scene
from .shapes import Line, Polygon, Text
from .still import still_shapes

WIDTH = 760
_OVERSAMPLE = 2  # Pillow does not smooth edges, so draw large and shrink.
_CAPTION_HEIGHT = 30
_DASH = 5 * _OVERSAMPLE
_FIRST_SYMBOL = "\u2190"  # Pillow's font has none of these, and would draw boxes.
_ANCHORS = {"left": "lm", "center": "mm", "right": "rm"}


def _frame(scene: Scene) -> Box:
    """Where the action is, in the shape of the whole board, since a large board is not legible at this size."""
    left, top, right, bottom = scene.bounds
    west, north, east, south = scene.look or scene.bounds
    share = min(1, max((east - west) / (right - left), (south - north) / (bottom - top)))
    width, height = share * (right - left), share * (bottom - top)
    x = min(max((west + east - width) / 2, left), right - width)
    y = min(max((north + south - height) / 2, top), bottom - height)
    return x, y, x + width, y + height


def _drawn(scene: Scene) -> Image.Image:
    """Too large by `_OVERSAMPLE`."""
    left, top, right, bottom = _frame(scene)
    width = WIDTH * _OVERSAMPLE
    scale = width / (right - left)
    height = round((bottom - top) * scale)
    image = Image.new("RGB", (width, height), scene.backdrop)
    draw = ImageDraw.Draw(image, "RGBA")

    def pixel(point: Point) -> Point:
        return (point[0] - left) * scale, (point[1] - top) * scale

    for shape in still_shapes(scene, scale / _OVERSAMPLE):
        if isinstance(shape, Text):
            _text(draw, shape, pixel(shape.at), shape.size * scale)
            continue
        points = [pixel(point) for point in shape.points]
        if isinstance(shape, Polygon):
            if shape.fill:
                *colour, alpha = ImageColor.getcolor(shape.fill, "RGBA")  # type: ignore[misc]
                draw.polygon(points, (*colour, round(alpha * shape.opacity)))
            points.append(points[0])
        _stroke(draw, shape, points)
    return image


def scene_to_thumbnail(scene: Scene) -> bytes:
    """A JPEG of a strip across the action."""
    file = BytesIO()
    ImageOps.fit(_drawn(scene), (WIDTH, WIDTH * 2 // 5)).save(file, "JPEG", quality=75)
    return file.getvalue()


def scene_to_png(scene: Scene, caption: str) -> bytes:
    board = _drawn(scene)
    image = ImageOps.expand(board, (0, 0, 0, _CAPTION_HEIGHT * _OVERSAMPLE), "#fff3c4")
    middle = board.width / 2, (board.height + image.height) / 2
    ImageDraw.Draw(image).text(middle, caption, "#222222", _font(15 * _OVERSAMPLE), "mm")
    file = BytesIO()
    image.reduce(_OVERSAMPLE).quantize(128, Image.Quantize.FASTOCTREE).save(file, "PNG")
    return file.getvalue()


@lru_cache(maxsize=32)
def _font(size: int) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    return ImageFont.load_default(size)


def _text(draw: ImageDraw.ImageDraw, text: Text, at: Point, size: float) -> None:
    font, anchor = _font(max(1, round(size))), _ANCHORS[text.align]
    words = "".join(letter for letter in text.text.replace("″", '"').replace("×", "x") if letter < _FIRST_SYMBOL)
    if text.plate:
        left, _, right, _ = draw.textbbox(at, words, font, anchor)
        plate = (left - size / 5, at[1] - size * 0.62, right + size / 5, at[1] + size * 0.62)
        draw.rounded_rectangle(plate, size / 4, text.plate)
    if text.halo:
        draw.text(at, words, text.halo, font, anchor, stroke_width=size / 8)
    draw.text(at, words, text.colour, font, anchor, stroke_width=0.5 * text.bold)


def _stroke(draw: ImageDraw.ImageDraw, shape: Polygon | Line, points: Sequence[Point]) -> None:
    if not shape.stroke:
        return
    width = max(1, round(shape.width * _OVERSAMPLE))
    if not shape.dashed:
        draw.line(points, shape.stroke, width, "curve")
        return
    for start, end in pairwise(points):
        length, heading = distance(start, end), bearing(start, end)
        for offset in range(0, int(length), 2 * _DASH):
            dash = ahead(start, heading, offset), ahead(start, heading, min(offset + _DASH, length))
            draw.line(dash, shape.stroke, width)
