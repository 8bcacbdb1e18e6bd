"""An order drawn on the board: a ring on what it is aimed at, and an arrow from what it moves or fires."""

from collections.abc import Iterable, Iterator

from msgspec import Struct
from msgspec.structs import replace

from ..engine.actions import Action, in_turn
from ..engine.frames import Play
from ..engine.geometry import Box, Point, bearing, centre, distance
from ..model.mistakes import Mistake
from ..scene.art import FRIENDLY, PAPER, TARGET
from ..scene.scene import Scene
from ..scene.shapes import Line, Shape, Text, arrow
from .layers import Sight

Orders = Iterable[tuple[Sight, Action]]  # Each with the position in which it was given.


class _Stroke(Struct, frozen=True):
    start: Point | None
    end: Point
    outline: tuple[Point, ...] = ()


def _named(sight: Sight, order: Action) -> Iterator[_Stroke]:
    """From the first piece or place that each part of an order names, to the last."""
    umpire, known = sight.definition.umpire, sight.known
    landmarks = [*umpire.pieces(known), *umpire.places(known)] if umpire else []
    outlines = {each.word: each.outline for each in reversed(landmarks)}
    for part in in_turn(order):
        words = Action(part.partition(" via ")[0]).words
        if named := [outlines[word] for word in words if word in outlines]:
            yield _Stroke(centre(named[0]) if named[1:] else None, centre(named[-1]), named[-1])


def _moves_on_an_open_table(sight: Sight, order: Action) -> list[_Stroke]:
    decision, pieces, known = sight.position.decision, sight.definition.pieces, sight.known
    before = {piece.id: piece.at for piece in pieces(known) if piece.place is None}
    if not (before and decision):
        return []
    after = pieces(decision.apply(known, order, Play((), None, narrate=False)))
    moves = [(before[each.id], each.at) for each in after if before.get(each.id, each.at) != each.at]
    # One arrow serves all that go the same way, since an arrow for each would bury a formation.
    ways: dict[int, _Stroke] = {}
    for start, end in moves:
        ways.setdefault(round(bearing(start, end)), _Stroke(start, end))
    return list(ways.values())


def _strokes(sight: Sight, order: Action) -> list[_Stroke]:
    return list(dict.fromkeys(_moves_on_an_open_table(sight, order) or _named(sight, order)))


def _all_strokes(orders: Orders) -> list[_Stroke]:
    return list(dict.fromkeys(stroke for sight, order in orders for stroke in _strokes(sight, order)))


def _drawn(strokes: list[_Stroke], label: str, colour: str, dashed: bool, size: float) -> Iterator[Shape]:
    for stroke in strokes:
        for ink, width, broken in ((PAPER, 7, False), (colour, 4, dashed)):
            if stroke.outline:
                yield Line((*stroke.outline, stroke.outline[0]), ink, width - 1, broken)
            if stroke.start and (length := distance(stroke.start, stroke.end)):
                yield from arrow(stroke.start, stroke.end, ink, min(size * 1.2, length / 3), width, broken)
    for stroke in strokes[:1] if label else ():
        # Beyond the arrow's head, so that it lies across neither arrow.
        heights = [y for _, y in stroke.outline or (stroke.end,)]
        is_climbing = stroke.start is not None and stroke.end[1] < stroke.start[1] - size
        height = min(heights) - size if is_climbing else max(heights) + size
        yield Text((stroke.end[0], height), label, size, PAPER, colour, bold=True, rank=99)


def _around(points: list[Point], margin: float) -> Box:
    across, down = [x for x, _ in points], [y for _, y in points]
    return min(across) - margin, min(down) - margin, max(across) + margin, max(down) + margin


def with_mistake(scene: Scene, sight: Sight, mistake: Mistake) -> Scene:
    """The order that was given and the better one, with the camera on them. `sight` is from before either."""
    return with_orders(scene, [(sight, mistake.order)], [(sight, mistake.better)], "Your order", "Better")


def with_orders(scene: Scene, worse: Orders, better: Orders, worse_label: str = "", better_label: str = "") -> Scene:
    """Two ways of playing, with the camera on them. What they have in common is drawn as the better's."""
    good = _all_strokes(better)
    bad = [stroke for stroke in _all_strokes(worse) if stroke not in good]
    left, top, right, bottom = scene.bounds
    size = 11 / scene.reading_scale if scene.reading_scale else (right - left) / 70
    marks = (*_drawn(bad, worse_label, TARGET, True, size), *_drawn(good, better_label, FRIENDLY, False, size))
    points = [point for stroke in (*bad, *good) for point in (stroke.start, stroke.end) if point]
    look = _around(points, min(14 * size, (bottom - top) / 3)) if points else scene.look
    return replace(scene, pieces=(*scene.pieces, *marks), look=look)
