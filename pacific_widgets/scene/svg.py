"""Draws a scene as SVG."""

from collections.abc import Iterable
from functools import lru_cache
from html import escape

from .scene import Scene
from .shapes import Line, Polygon, Shape
from .still import still_shapes, text_box

WIDTH = 900
_ANCHORS = {"left": "start", "center": "middle", "right": "end"}


def scene_to_svg(scene: Scene, title: str = "") -> str:
    left, top, right, bottom = scene.bounds
    width, height = right - left, bottom - top
    body = shapes_to_svg(still_shapes(scene, WIDTH / width))
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" role="img" width="{WIDTH}" height="{WIDTH * height / width:.0f}" '
        f'viewBox="{left:g} {top:g} {width:g} {height:g}" font-family="Helvetica, Arial, sans-serif">'
        f"<title>{escape(title)}</title>"
        f'<rect x="{left:g}" y="{top:g}" width="{width:g}" height="{height:g}" fill="{escape(scene.backdrop)}"/>'
        f"{body}</svg>"
    )


def shapes_to_svg(shapes: Iterable[Shape]) -> str:
    return "".join(map(_element, shapes))


@lru_cache(maxsize=2048)
def symbol_to_svg(shapes: tuple[Shape, ...]) -> str:
    """A page is sent each of these once, wherever it is used."""
    return f"<g data-art>{shapes_to_svg(shapes)}</g>"


def _outline(shape: Polygon | Line) -> str:
    points = " ".join(f"{round(x, 2):g},{round(y, 2):g}" for x, y in shape.points)
    stroke = ""
    if shape.stroke:
        stroke = f' stroke="{escape(shape.stroke)}" stroke-width="{shape.width:g}" stroke-linejoin="round"'
        stroke += ' vector-effect="non-scaling-stroke"' + (' stroke-dasharray="5 4"' if shape.dashed else "")
    if isinstance(shape, Line):
        return f'<polyline points="{points}" fill="none"{stroke}/>'
    opacity = "" if shape.opacity == 1 else f' fill-opacity="{shape.opacity:g}"'
    return f'<polygon points="{points}" fill="{escape(shape.fill or "none")}"{opacity}{stroke}/>'


def _element(shape: Shape) -> str:
    if isinstance(shape, Polygon | Line):
        return _outline(shape)
    x, y = shape.at
    plate = ""
    if shape.plate:
        left, top, right, bottom = text_box(shape)
        plate = (
            f'<rect x="{left:.2f}" y="{top:.2f}" width="{right - left:.2f}" height="{bottom - top:.2f}" '
            f'rx="{shape.size / 4:.2f}" fill="{escape(shape.plate)}"/>'
        )
    style = ' font-style="italic"' if shape.italic else ""
    if shape.halo:
        style += f' stroke="{escape(shape.halo)}" stroke-width="{shape.size / 4:.3g}" paint-order="stroke"'
    return (
        f'{plate}<text x="{x:.2f}" y="{y + shape.size * 0.35:.2f}" font-size="{shape.size:.3g}" '
        f'text-anchor="{_ANCHORS[shape.align]}" font-weight="{"bold" if shape.bold else "normal"}" '
        f'fill="{escape(shape.colour)}"{style}>{escape(shape.text)}</text>'
    )
