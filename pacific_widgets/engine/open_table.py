"""Places on a table with no grid. A place is "x y": inches east and south of the north-west corner."""

from .actions import Action, number
from .errors import IllegalAction
from .geometry import Point, rounded
from .roller import Roller
from .umpire import Umpire


def point_of(x: str, y: str) -> Point:
    return number(x) + 0, number(y) + 0  # Never -0.


def place_of(point: Point) -> str:
    return str(Action.of(*point))


def on_table(size: Point, point: Point) -> bool:
    return 0 <= point[0] <= size[0] and 0 <= point[1] <= size[1]


def point_on_table(size: Point, place: str) -> Point:
    words = place.split()
    if len(words) != 2:
        raise IllegalAction("A place is two numbers: inches east and south of the north-west corner.")
    point = rounded(point_of(*words))
    if not on_table(size, point):
        raise IllegalAction(f"That is off the table, which is {size[0]:g} by {size[1]:g} inches.")
    return point


def about(
    play: Roller,
    actor: str | None = None,
    target: str | None = None,
    origin: Point | None = None,
    destination: Point | None = None,
) -> None:
    """`Dice.about` for points, which are written out only if someone is reading."""
    if play.narrate:
        play.about(actor, target, place_of(origin) if origin else None, place_of(destination) if destination else None)


class OpenTableUmpire(Umpire):
    def place_at(self, state: object, point: Point) -> str:
        """A click is no finer than a tenth of an inch."""
        return place_of((round(point[0], 1), round(point[1], 1)))
