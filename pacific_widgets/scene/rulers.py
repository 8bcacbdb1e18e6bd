"""Rulers, which make a click on open table into an order. The page draws them under the pointer by itself."""

from msgspec import Struct

from ..engine.actions import Action
from ..engine.geometry import Box, Point, distance, rounded, step_toward
from ..engine.swivel_paths import swivel_toward


class Ruler(Struct, frozen=True, tag="straight"):
    """Gives `order` followed by the point."""

    origin: Point
    reach: float
    order: Action
    ghosts: tuple[tuple[Point, ...], ...] = ()  # Outlines that follow the pointer, as drawn at the origin.
    snap: float = 1.3  # A click within this many times the reach means the limit.

    def order_at(self, point: Point) -> Action:
        """A click too far out to snap stands as it is, so that the rules can refuse it with their reason."""
        near_enough = distance(self.origin, point) <= self.reach * self.snap
        return Action.of(self.order, *(step_toward(self.origin, point, self.reach) if near_enough else rounded(point)))


class Prospect(Struct, frozen=True):
    """What a path makes possible by passing within `reach` of `box`. Of those with one `target`, the last counts."""

    target: str
    box: Box
    reach: float
    label: str  # On the board.
    text: str  # Beside it.
    cone: tuple[float, float] | None = None  # Only on this bearing from the box, give or take this much.
    inbound: bool = False  # And not while flying away along that bearing.
    arc: float | None = None  # Only while the box is within this many degrees of dead ahead.


class Mover(Struct, frozen=True):
    label: str
    at: Point
    length: float
    ghost: tuple[Point, ...]  # Drawn about the origin, facing north.
    prospects: tuple[Prospect, ...] = ()


class Duty(Struct, frozen=True):
    """The first mover must pass, or end, within `reach` of one of `points`."""

    points: tuple[Point, ...]
    reach: float
    at_end: bool
    text: str


class Swivel(Struct, frozen=True, tag="swivel"):
    """Gives `order` followed by a leg and a turn. The first mover follows the pointer, and the rest copy it."""

    origin: Point
    heading: float
    straight: float
    sharpest: float
    order: Action
    movers: tuple[Mover, ...]
    table: Box
    duty: Duty | None = None
    snap: float = 25  # A turn this many degrees too sharp means the limit.

    def order_at(self, point: Point) -> Action:
        leg, turn = swivel_toward(self.origin, self.heading, self.movers[0].length, self.straight, self.sharpest, point)
        if abs(turn) <= self.sharpest + self.snap:
            turn = max(-self.sharpest, min(self.sharpest, turn))
        return Action.of(self.order, leg, turn)
