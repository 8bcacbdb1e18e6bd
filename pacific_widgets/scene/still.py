"""A scene as plain shapes at one size, for pictures that cannot be zoomed. The live table sets its own labels."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from ..engine.geometry import Box, Point
from .scene import Scene
from .shapes import SMALLEST_TEXT, Shape, Text, in_drawing_order, transformed
from .tokens import Token

_SMALLEST_WORD = 7  # Pixels. A counter's text is left out below this.
_NUDGES = (0, -0.6, 0.6, -1.2, 1.2)  # In lines.


def text_box(text: Text) -> Box:
    """The width is an estimate, since the font is the reader's."""
    (x, y), width, height = text.at, text.size * (0.58 * len(text.text) + 0.4), text.size * 1.2
    left = x - width * {"left": 0, "center": 0.5, "right": 1}[text.align]
    return left, y - height / 2, left + width, y + height / 2


def _overlap(a: Box, b: Box) -> bool:
    return a[0] < b[2] and b[0] < a[2] and a[1] < b[3] and b[1] < a[3]


def _legible(texts: Iterable[Text], taken: list[Box], scale: float) -> Iterator[Text]:
    for text in sorted(texts, key=lambda text: -text.rank):
        if scale < text.shown_from or 0 < text.shown_until <= scale:
            continue
        (x, y), size = text.at, max(text.size, SMALLEST_TEXT / scale)
        for nudge in _NUDGES:
            moved = replace(text, at=(x, y + nudge * size), size=size)
            if not any(_overlap(text_box(moved), box) for box in taken):
                taken.append(text_box(moved))
                yield moved
                break


def _parted(layer: Iterable[Shape]) -> tuple[list[Shape], list[Text]]:
    shapes = in_drawing_order(layer)
    return [each for each in shapes if not isinstance(each, Text)], [each for each in shapes if isinstance(each, Text)]


def still_shapes(scene: Scene, scale: float) -> list[Shape]:
    """In the order of drawing, for `scale` pixels to the board unit."""
    (ground, names), (marks, mark_labels), (pieces, labels) = map(_parted, (scene.ground, scene.marks, scene.pieces))
    close = scale >= scene.reading_scale
    tops = {token.stack: token for token in scene.tokens}
    counters: list[Shape] = []
    tags: list[Text] = []
    taken: list[Box] = []

    def place_of(token: Token) -> Point:
        return token.beside if close and token.beside else token.at

    for token in scene.tokens:
        at, buried = place_of(token), token.stack and tops[token.stack] is not token and not (close and token.beside)
        for shape in transformed(token.symbol, at, token.size, token.heading):
            if not isinstance(shape, Text):
                counters.append(shape)
            elif not buried and shape.size * scale >= _SMALLEST_WORD:
                counters.append(shape)
                taken.append(text_box(shape))
        if not buried:
            tags += [replace(tag, at=(at[0] + tag.at[0], at[1] + tag.at[1])) for tag in token.tags]
    above = [*_legible(labels, taken, scale), *_legible(tags, taken, scale)]
    for token in scene.tokens:
        x, y = place_of(token)
        taken.append((x - token.size * 0.8, y - token.size * 0.8, x + token.size * 0.8, y + token.size * 0.8))
    beneath = [*_legible(mark_labels, taken, scale), *_legible(names, taken, scale)]
    return [*ground, *marks, *beneath, *counters, *pieces, *above]
