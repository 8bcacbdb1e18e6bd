"""Rulers, which make a click on open table into an order. The page draws them under the pointer by itself."""

from typing import Protocol

from msgspec import Struct

from ..engine.actions import Action
from ..engine.geometry import Box, Point, distance, rounded, step_toward


class AnyRuler(Protocol):
    """A tagged Struct, which the page draws by its tag."""

    def order_at(self, point: Point) -> Action: ...


class Body(Struct, frozen=True):
    """A piece that a ruler moves. It goes as far, and the same way, as the ruler's origin does."""

    name: str
    at: Point


class Inside(Struct, frozen=True, tag="inside"):
    """Each body must end in the box. Every limit's `reason` follows the name of the body that breaks it."""

    box: Box
    reason: str


class Shore(Struct, frozen=True, tag="shore"):
    """No body may cross the coast."""

    coast: tuple[Point, ...]
    reason: str


class Apart(Struct, frozen=True, tag="apart"):
    """Each body must end at least `gap` from the point."""

    at: Point
    gap: float
    reason: str


class Near(Struct, frozen=True, tag="near"):
    """Each body must end within `gap` of the point."""

    at: Point
    gap: float
    reason: str


Limit = Inside | Shore | Apart | Near


class Ruler(Struct, frozen=True, tag="straight"):
    """Gives `order` followed by the point. The page shows a move that breaks one of `limits` as illegal."""

    origin: Point
    reach: float
    order: Action
    ghosts: tuple[tuple[Point, ...], ...] = ()  # Outlines that follow the pointer, as drawn at the origin.
    snap: float = 1.3  # A click within this many times the reach means the limit.
    bodies: tuple[Body, ...] = ()
    limits: tuple[Limit, ...] = ()

    def order_at(self, point: Point) -> Action:
        """A click too far out to snap stands as it is, so that the rules can refuse it with their reason."""
        near_enough = distance(self.origin, point) <= self.reach * self.snap
        return Action.of(self.order, *(step_toward(self.origin, point, self.reach) if near_enough else rounded(point)))
