"""Where each plane's name goes, so that it hides as little as it can of a dogfight."""

from ....engine.geometry import Box, Point, ahead, distance, rounded
from ..state import Plane

# In inches, as a tag is drawn at the usual zoom.
_HALF_LETTER = 0.32
_HALF_HEIGHT = 0.6
_PADDING = 0.25
_HALF_PLANE = 1.1
_NEAR = 9  # Nothing further from a plane can touch its tag.
_WAYS = (135, 225, 180, 90, 270, 45, 315, 0)  # From its heading. Behind a wing, it hides no plane that is next in line.
_GRAZE = 0.15  # Square inches, which are not worth moving a tag for.


def tag_words(plane: Plane) -> str:
    marks = {"▲": plane.altitude > 0, "▼": plane.altitude < 0, "✱": plane.damaged, " auto": plane.autopilot}
    return plane.label + "".join(mark for mark, applies in marks.items() if applies)


def _box(at: Point, across: float, down: float) -> Box:
    return at[0] - across, at[1] - down, at[0] + across, at[1] + down


def _covered(box: Box, others: list[Box]) -> float:
    left, top, right, bottom = box
    return sum(
        (min(right, other[2]) - max(left, other[0])) * (min(bottom, other[3]) - max(top, other[1]))
        for other in others
        if other[0] < right and left < other[2] and other[1] < bottom and top < other[3]
    )


def tag_offsets(planes: list[Plane], scales: dict[str, float], words: dict[str, str]) -> dict[str, Point]:
    """From each plane that has `words` to the middle of its tag. The first of those has the first choice."""
    at = {plane.id: plane.at for plane in planes}
    headings = {plane.id: plane.heading for plane in planes}
    taken = [(at[name], _box(at[name], _HALF_PLANE * scales[name], _HALF_PLANE * scales[name])) for name in at]
    offsets = {}
    for name, text in words.items():
        (x, y), across, gap = at[name], _HALF_LETTER * len(text) + _PADDING, _HALF_PLANE * scales[name]
        near = [box for owner, box in taken if distance(owner, (x, y)) < _NEAR]
        choices = []
        for way in _WAYS:
            east, south = ahead((0, 0), headings[name] + way, 1)
            reach = max(abs(east), abs(south))
            offset = rounded((east / reach * (gap + across) * 0.85, south / reach * (gap + _HALF_HEIGHT) * 0.9))
            box = _box((x + offset[0], y + offset[1]), across, _HALF_HEIGHT)
            choices.append((_covered(box, near), offset, box))
            if choices[-1][0] < _GRAZE:
                break
        _, offsets[name], box = min(choices, key=lambda choice: choice[0])
        taken.append(((x, y), box))
    return offsets
