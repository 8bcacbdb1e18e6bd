"""How the map shows what a stack can do: its reach, the ground under fire, and its targets."""

from collections.abc import Collection, Iterator, Sequence
from functools import lru_cache

from ....engine.geometry import Point, ahead, bearing, circle, distance
from ....engine.hexes import Grid, Hex
from ....scene import art
from ....scene.curves import curved, smoothed
from ....scene.shapes import Line, Polygon, Shape, Text, arrow
from ..state import State
from .regions import Loop, exact, hatched, solid

REACH, DANGER, TARGET, SPOTTING = "#1560a8", "#c2410c", "#d61f1f", "#6a3d9a"


def reach(grid: Grid, places: Collection[Hex]) -> Iterator[Shape]:
    loops = exact(grid, places)
    yield from (Polygon(patch, "#ffffff", opacity=0.24) for patch in solid(loops))
    for loop in loops:
        yield Polygon(smoothed(loop, 1), None, REACH, 3)


def hatching(loops: Sequence[Loop]) -> Iterator[Line]:
    """Over the ground where the enemy could fire. Unlike a tint, it leaves the terrain its colours."""
    return (Line(stroke, "#d61f1f59", 1.1) for stroke in hatched(loops, 0.7))


def cost(at: Point, points: int) -> Text:
    return Text(at, str(points), 0.28, "#173f66", bold=True, halo=art.PAPER, rank=-1)


def path(points: Sequence[Point], under_fire: bool) -> tuple[Polygon | Line, ...]:
    colour, line = DANGER if under_fire else REACH, tuple((round(x, 2), round(y, 2)) for x, y in points)
    return (Line(line, colour, 4),)


@lru_cache(maxsize=512)
def crosshairs(at: Point, colour: str, radius: float = 0.98) -> tuple[Shape, ...]:
    ring = circle(at, radius, 28)
    ticks = (
        Line((ahead(at, turn, radius * 0.76), ahead(at, turn, radius * 1.2)), colour, 4) for turn in range(0, 360, 90)
    )
    return Polygon(ring, None, art.PAPER, 7), Polygon(ring, None, colour, 4), *ticks


def shellfire(state: State) -> Iterator[Shape]:
    loops = exact(state.field.grid, state.shelled)
    yield from (Polygon(patch, "#f07b2a", opacity=0.35) for patch in solid(loops))
    yield from (Polygon(loop, None, DANGER, 2, dashed=True) for loop in loops)


def history(state: State) -> Iterator[Shape]:
    """The latest move and the latest shot."""
    centre = state.field.grid.centre
    if len(state.trail) > 1:
        yield Line(curved([centre(place) for place in state.trail], 1), REACH, 2, dashed=True)
    if state.shot and state.shot[0] != state.shot[1]:
        start, end = map(centre, state.shot)
        yield from arrow(start, ahead(start, bearing(start, end), distance(start, end) - 0.8), TARGET, 0.3, 2)
