"""How planes are picked out and made clickable, at any decision."""

from msgspec.structs import replace

from ....engine.geometry import Point
from ....scene.art import INK, PAPER
from ....scene.panels import Card
from ....scene.scene import Spot
from ....scene.shapes import Polygon, Shape
from ..rules.formations import BOMBERS, formations
from ..state import Plane, State
from .counters import plane_model
from .map import disc, scales, spots


def card(plane: Plane, chosen: bool, piece: str | None) -> Card:
    model, note = plane_model(plane.kind, plane.loaded, plane.damaged), f"{plane.name} must fly {plane.move} inches."
    return Card(model, plane.label, piece, chosen, note=note)


def ring(state: State, plane: Plane) -> tuple[Point, ...]:
    return disc(plane.at, 1.5 * scales(state.planes).get(plane.id, 1))  # It may attack as it leaves the table.


def leaders(planes: list[Plane]) -> set[str]:
    """One ring to a formation, since a ring on each plane would hide its ranks. One that has split off leads itself."""
    following = {plane.id for word, group in formations(planes).items() if word != BOMBERS for plane in group[1:]}
    return {plane.id for plane in planes} - following


def halos(state: State, planes: list[Plane]) -> list[Shape]:
    """For the planes in hand. They are white, since yellow marks both where they can go and the others that can act."""
    discs = [disc(plane.at, 2 * scales(state.planes).get(plane.id, 1)) for plane in planes]
    # The rims come first, so that a formation has one outline.
    return [*(Polygon(each, None, INK, 6) for each in discs), *(Polygon(each, PAPER) for each in discs)]


def clickable(state: State, changes: dict[str, dict[str, object]]) -> tuple[Spot, ...]:
    """Every plane and the carrier, some with a click added."""
    return tuple(replace(spot, **changes.get(spot.sheet or "", {})) for spot in spots(state))
