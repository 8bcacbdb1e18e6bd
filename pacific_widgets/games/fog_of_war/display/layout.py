"""Where each space's name and chips go, so that none covers another."""

import math
from functools import lru_cache
from typing import NamedTuple

from msgspec import Struct

from ....engine.geometry import Box, Point, box_around, distance, rounded
from ..rules.board import Board, Space
from .counters import FIGURE
from .outlines import extents, frame, is_islet, overlap, spaces_under

_CHIP_PIXELS = 11.5  # From a chip's middle to its edge, when its number and its silhouette can be read.
_PITCH = 2.24  # From one chip to the next. This and the rest are in halves of a chip.
PLAQUE = 0.72
_NAME = 0.92
_LETTER = 0.54  # Of the size of the text.
_CITY_LETTER = 0.68  # It is bold, and on a middling board it is enlarged to be read.
SYMBOL = 1.5  # The room for one after a name, likewise.
_SAMPLES = (0.15, 0.5, 0.85)
_NEARBY = 16
_FEW_SPACES = 10
_OVERHANG = 1.1  # Of an islet's chips over its shore, in board units.
_SHIFTS = sorted(((x * 0.7, y * 0.7) for x in range(-9, 10) for y in range(-9, 10)), key=lambda at: math.hypot(*at))


class Scale(Struct, frozen=True):
    half: float  # Of a chip's side, in board units.
    piles: bool  # Whether the board is too large to read whole.

    @property
    def reading(self) -> float:
        return round(_CHIP_PIXELS / self.half, 2)

    @property
    def figures_from(self) -> float:
        """The zoom at which the table begins to show the number on a chip."""
        return round(8.5 / (FIGURE * self.half), 2)

    @property
    def lettering(self) -> float:
        return _NAME * self.half


@lru_cache(maxsize=8)
def scale_of(board: Board) -> Scale:
    """The fewer the spaces, the larger the chips: a lesson shows three small boards in a row."""
    if len(board.spaces) <= _FEW_SPACES:
        return Scale(1.5, False)
    return Scale(1.05, len(board.spaces) > 25)


class Heading(NamedTuple):
    """A space's name with its symbols, and the point from which its chips hang."""

    box: Box
    hook: Point


def lettering(space: Space) -> str:
    return space.name.removeprefix("SZ ") if space.sea else space.name


def symbols_beside(space: Space) -> int:
    return space.convoy + space.kamikaze if space.sea else bool(space.city) + bool(space.value)


def _heading(board: Board, space: Space) -> Heading:
    scale, (x, y), extent = scale_of(board), space.at, extents(board)[space.id]
    size = scale.lettering
    letter = _CITY_LETTER if space.city and not scale.piles and len(board.spaces) > _FEW_SPACES else _LETTER
    reach = (len(lettering(space)) * letter + SYMBOL * symbols_beside(space)) * size / 2
    if not space.sea and is_islet(extent):  # The island is left in view between the two.
        foot, hook = extent[1], extent[3] - _OVERHANG
    else:
        foot = hook = y - 1.1 * scale.half
    return Heading((x - reach, foot - 1.4 * size, x + reach, foot), (x, max(hook, foot + 0.15 * size)))


def _shifted(box: Box, by: Point) -> Box:
    return box[0] + by[0], box[1] + by[1], box[2] + by[0], box[3] + by[1]


def _within(box: Box, limits: Box) -> bool:
    return box[0] >= limits[0] and box[1] >= limits[1] and box[2] <= limits[2] and box[3] <= limits[3]


@lru_cache(maxsize=8)
def _islets(board: Board) -> dict[str, Box]:
    return {place: box for place, box in extents(board).items() if place not in board.seas and is_islet(box)}


def _left_in_view(board: Board, place: str) -> list[Box]:
    """The upper part of an islet, which its own chips must not hide."""
    if scale_of(board).piles or not (box := _islets(board).get(place)):
        return []
    return [(box[0], box[1], box[2], box[3] - _OVERHANG)]


@lru_cache(maxsize=8)
def _cramped_first(board: Board) -> tuple[str, ...]:
    boxes = extents(board)
    return tuple(sorted(boxes, key=lambda place: (place in board.seas, overlap(boxes[place], boxes[place]))))


def _astray(board: Board, place: str, box: Box) -> float:
    """From 0 to 1, how much of a box lies where it would seem to be another space's. Land may overhang its coast."""
    left, top, right, bottom = box
    points = [(left + x * (right - left), top + y * (bottom - top)) for x in _SAMPLES for y in _SAMPLES]
    offshore = () if place in board.seas else board.waters[place]
    under = spaces_under(board, points)
    weights = dict.fromkeys(offshore, 0.1) | {place: 0, "": 1}
    return sum(weights.get(each, 1 if each in board.seas else 1.7) for each in under) / len(points)


@lru_cache(maxsize=8)
def headings(board: Board) -> dict[str, Heading]:
    """Each in turn takes the nearest site that leaves room for two chips, or for a fleet."""
    half, limits = scale_of(board).half, frame(board)
    found: dict[str, Heading] = {}
    taken: dict[str, list[Box]] = {place: [box] for place, box in _islets(board).items()}
    for place in _cramped_first(board):
        name, (x, y) = _heading(board, board[place])
        across, down = (2.5, 2) if place in board.seas else (3, 1.7) if board[place].city else (2, 1)
        chips = x - across * _PITCH * half / 2, y, x + across * _PITCH * half / 2, y + down * _PITCH * half
        first = x - half, y, x + half, y + _PITCH * half
        near = [box for other in taken if other != place and _is_near(board, place, other) for box in taken[other]]
        best, least = (0.0, 0.0), math.inf
        for shift in ((dx * half, dy * half) for dx, dy in _SHIFTS):
            if (cost := math.hypot(*shift) * half * (0.3 if place in board.seas else 1)) >= least:
                break
            boxes = _shifted(name, shift), _shifted(chips, shift)
            cost += sum(4 * overlap(boxes[0], other) + 2 * overlap(boxes[1], other) for other in near)
            cost += sum(8 * overlap(box, shore) for box in boxes for shore in _left_in_view(board, place))
            cost += sum(100 for box in boxes if not _within(box, limits))
            if cost < least:
                cost += half**2 * (60 if place in board.seas else 3) * _astray(board, place, boxes[0])
                cost += half**2 * (10 if place in board.seas else 5) * _astray(board, place, boxes[1])
                cost += half**2 * (30 if place in board.seas else 0) * _astray(board, place, _shifted(first, shift))
            if cost < least:
                best, least = shift, cost
        found[place] = Heading(_shifted(name, best), (x + best[0], y + best[1]))
        taken.setdefault(place, []).extend((found[place].box, _shifted(chips, best)))
    return found


def _is_near(board: Board, place: str, other: str) -> bool:
    return distance(board.at(place), board.at(other)) < _NEARBY * scale_of(board).half


class Block(NamedTuple):
    """A space's chips in rows, with its facilities beneath."""

    box: Box
    chips: tuple[Point, ...]
    plaques: tuple[Point, ...]


def _row(count: int, x: float, y: float, pitch: float) -> list[Point]:
    return [rounded((x + (index - (count - 1) / 2) * pitch, y)) for index in range(count)]


@lru_cache(maxsize=2048)
def _block(hook: Point, half: float, chips: int, plaques: int, across: int) -> Block:
    (x, y), pitch, small = hook, _PITCH * half, 2.1 * PLAQUE * half
    rows = [min(across, chips - first) for first in range(0, chips, across)]
    sites = [at for down, count in enumerate(rows) for at in _row(count, x, y + (down + 0.5) * pitch, pitch)]
    foot, reach = y + len(rows) * pitch, max(min(across, chips) * pitch, plaques * small) / 2
    box = x - reach, y, x + reach, foot + (small if plaques else 0)
    return Block(box, tuple(sites), tuple(_row(plaques, x, foot + small / 2, small)))


@lru_cache(maxsize=4096)
def _fitted(board: Board, place: str, chips: int, plaques: int, others: tuple[Box, ...]) -> Block:
    """The shape and the site nearest to the usual ones that cover nothing."""
    half, (x, y), limits = scale_of(board).half, headings(board)[place].hook, frame(board)
    near = [other for other in board.by_id if _is_near(board, place, other)]
    fixed = [headings(board)[other].box for other in near]
    fixed += [box for other, box in _islets(board).items() if other in near and other != place]
    fixed += _left_in_view(board, place)
    usual = max(1, chips) if chips <= 3 else 2 if chips == 4 else 3 if chips <= 9 else math.ceil(math.sqrt(chips))
    widths = [across for across in (usual, usual + 1, usual - 1, usual + 2) if 0 < across <= max(1, chips)]
    shapes = {across: _block((x, y), half, chips, plaques, across).box for across in widths}
    gaps = [box_around((box[:2], box[2:]), 0.5 * half) for box in others]
    best, least = ((x, y), usual), math.inf
    for dx, dy in _SHIFTS:
        if (stray := math.hypot(dx, dy)) >= least:
            break
        for across, shape in shapes.items():
            box, cost = _shifted(shape, (dx * half, dy * half)), stray + 0.5 * abs(across - usual)
            if cost < least:
                cost += sum(1000 + area for other in others if (area := overlap(box, other)) > 1e-6)
                cost += sum(12 * overlap(box, other) for other in fixed) / half**2 + (0 if _within(box, limits) else 9)
            if cost < least:
                cost += 14 * _astray(board, place, box) + sum(2 * overlap(box, gap) for gap in gaps) / half**2
            if cost < least:
                best, least = ((x + dx * half, y + dy * half), across), cost
    return _block(best[0], half, chips, plaques, best[1])


@lru_cache(maxsize=8)
def _earlier(board: Board) -> dict[str, tuple[str, ...]]:
    order = _cramped_first(board)
    return {place: tuple(o for o in order[:index] if _is_near(board, place, o)) for index, place in enumerate(order)}


def blocks(board: Board, needs: dict[str, tuple[int, int]]) -> dict[str, Block]:
    """From each space's numbers of chips and of facilities. Spaces with least room choose first."""
    found: dict[str, Block] = {}
    for place, earlier in _earlier(board).items():
        if place in needs:
            others = tuple([found[other].box for other in earlier if other in found])
            found[place] = _fitted(board, place, *needs[place], others)
    return found


def middle(board: Board, place: str) -> Point:
    """Where a space's first chip lies, and so where arrows and shots end."""
    x, y = headings(board)[place].hook
    return rounded((x, y + _PITCH * scale_of(board).half / 2))
