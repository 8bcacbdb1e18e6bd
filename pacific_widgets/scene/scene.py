"""A picture of a view, with what can be clicked in it. Any renderer draws any scene; sizes are in board units."""

from collections.abc import Iterable, Mapping
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from ..engine.actions import Action
from ..engine.geometry import Box, Point, ahead, bearing, contains, placed
from ..engine.odds import Odds
from .art import INK
from .rulers import AnyRuler


class Polygon(Struct, frozen=True):
    points: tuple[Point, ...]
    fill: str | None = None
    stroke: str | None = None
    width: float = 1  # In pixels.
    opacity: float = 1  # Of the fill.
    dashed: bool = False


class Line(Struct, frozen=True):
    points: tuple[Point, ...]
    stroke: str
    width: float = 1
    dashed: bool = False


class Text(Struct, frozen=True):
    at: Point
    text: str
    size: float
    colour: str
    plate: str | None = None  # A colour behind the text.
    bold: bool = False
    align: Literal["left", "center", "right"] = "center"


Shape = Polygon | Line | Text


class Sheet(Struct, frozen=True):
    """A piece's record: rows of figures whose columns are crossed off from the left."""

    piece: str
    label: str
    title: str
    side: str
    rows: tuple[tuple[str, tuple[int, ...]], ...]
    crossed: int = 0
    just_crossed: int = 0
    note: str = ""


class Card(Struct, frozen=True):
    """A counter seen close up, drawn from -1 to 1 each way. In a tray, a click selects `piece`."""

    shapes: tuple[Shape, ...]
    label: str
    piece: str | None = None
    chosen: bool = False
    steps: tuple["Button", ...] = ()  # Small buttons beneath it, such as one more and one fewer.


class Spot(Struct, frozen=True):
    """A place that answers the pointer. A click gives `order`, or selects `piece`, or explains `refusal`.

    Dragging is selecting a piece and then clicking where it is dropped. `on_hover` is drawn with no round trip.
    """

    outline: tuple[Point, ...]
    title: str
    lines: tuple[str, ...] = ()
    order: Action | None = None
    piece: str | None = None
    refusal: str = ""
    odds: Odds | None = None
    sheet: str | None = None
    on_hover: tuple[Polygon | Line, ...] = ()
    cards: tuple[Card, ...] = ()


class Button(Struct, frozen=True):
    """Gives `order`, or selects `piece`."""

    label: str
    order: Action | None = None
    piece: str | None = None
    odds: Odds | None = None
    primary: bool = False
    note: str = ""


class Tray(Struct, frozen=True):
    """Beside the board: a stack fanned out, and what can be done with it."""

    title: str
    lines: tuple[str, ...] = ()
    cards: tuple[Card, ...] = ()
    buttons: tuple[Button, ...] = ()
    toggles: tuple[Button, ...] = ()  # Ways of looking at the board, in a row of their own.


class Scene(Struct, frozen=True):
    """Layers are listed from the bottom up; within one, polygons lie under lines, and lines under text."""

    bounds: Box
    backdrop: str
    ground: tuple[Shape, ...] = ()
    marks: tuple[Shape, ...] = ()
    pieces: tuple[Shape, ...] = ()
    spots: tuple[Spot, ...] = ()  # Later ones lie on top.
    ruler: AnyRuler | None = None
    buttons: tuple[Button, ...] = ()
    sheets: tuple[Sheet, ...] = ()
    selected: str | None = None
    hint: str = ""  # How to go on with the mouse, given what is selected.
    places: tuple[Spot, ...] = ()  # The map's own details, beneath the spots. They answer hovering.
    probe: str | None = None  # If given, a click on one of the places selects this, followed by its `piece`.
    tray: Tray | None = None
    autopilot: str = "Play this phase for me"
    keeps_selection: bool = True  # After a click on the board has given an order.
    look: Box | None = None  # Where the action is. The camera goes there when the status changes.

    @property
    def layers(self) -> dict[str, tuple[Shape, ...]]:
        return {"ground": self.ground, "marks": self.marks, "pieces": self.pieces}

    def spot_at(self, point: Point, dropping: bool = False) -> Spot | None:
        """The topmost spot here that does anything when clicked, or when a piece is dropped on it."""
        active = (spot for spot in reversed(self.spots) if spot.order or spot.refusal or (spot.piece and not dropping))
        found = next((spot for spot in active if contains(spot.outline, point)), None)
        if found is None and self.probe is not None:
            places = (place for place in self.places if contains(place.outline, point))
            return next((replace(place, piece=f"{self.probe}{place.piece}") for place in places), None)
        return found


CURTAIN = Scene((0, 0, 60, 36), "#2b3a47", (Text((30, 18), "The curtain is drawn", 2.5, "#fffdf5"),))


def in_drawing_order(layer: tuple[Shape, ...]) -> list[Shape]:
    return sorted(layer, key=lambda shape: (Polygon, Line, Text).index(type(shape)))


def transformed(shapes: Iterable[Shape], at: Point, scale: float) -> tuple[Shape, ...]:
    """A drawing made about the origin, put on the board."""
    return tuple(
        replace(shape, at=placed([shape.at], at, 0, scale)[0], size=shape.size * scale)
        if isinstance(shape, Text)
        else replace(shape, points=placed(shape.points, at, 0, scale))
        for shape in shapes
    )


def side_by_side(scenes: Mapping[str, Scene]) -> Scene:
    """Pictures of one board in a row, each under its caption. The tray and the sheets are the last one's."""
    last = list(scenes.values())[-1]
    left, top, right, bottom = last.bounds
    stride, size = (right - left) * 1.04, (right - left) / 13
    layers: dict[str, list[Shape]] = {name: [] for name in last.layers}
    spots: list[Spot] = []
    for index, (caption, scene) in enumerate(scenes.items()):
        shift = (index * stride, 0.0)
        layers["ground"].append(
            Text(((left + right) / 2 + shift[0], top - size * 0.8), caption, size, "#14202b", bold=True)
        )
        for name, shapes in scene.layers.items():
            layers[name] += transformed(shapes, shift, 1)
        spots += [replace(spot, outline=placed(spot.outline, shift), on_hover=()) for spot in scene.spots]
    bounds = left, top - size * 1.6, right + stride * (len(scenes) - 1), bottom
    return replace(
        last, bounds=bounds, spots=tuple(spots), places=(), **{name: tuple(each) for name, each in layers.items()}
    )


def arrow(start: Point, end: Point, colour: str, head: float, width: float = 1.5, dashed: bool = False) -> list[Shape]:
    back = bearing(end, start)
    barbs = (ahead(end, back - 25, head), end, ahead(end, back + 25, head))
    return [Line((start, end), colour, width, dashed), Line(barbs, colour, width)]


def ringed(scene: Scene, outlines: Iterable[tuple[Point, ...]], colour: str) -> Scene:
    rings: list[Shape] = []
    for outline in outlines:
        rings += [Polygon(outline, None, INK, 5), Polygon(outline, colour, colour, 3, 0.15)]
    return replace(scene, pieces=(*scene.pieces, *rings)) if rings else scene
