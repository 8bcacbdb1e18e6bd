"""Rulers, which make a click on open table into an order. The page draws them under the pointer by itself."""

from typing import Protocol

from msgspec import Struct

from ..engine.actions import Action
from ..engine.geometry import Point, distance, rounded, step_toward


class AnyRuler(Protocol):
    """A tagged Struct, which the page draws by its tag."""

    def order_at(self, point: Point) -> Action: ...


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
