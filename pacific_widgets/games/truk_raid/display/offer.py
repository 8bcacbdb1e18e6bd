"""A scene under construction."""

from dataclasses import dataclass, field

from msgspec.structs import replace

from ....engine.actions import Action
from ....engine.odds import Odds
from ....scene import art
from ....scene.panels import Battle, Button, Tray
from ....scene.rulers import Ruler
from ....scene.scene import Spot
from ....scene.shapes import Polygon, Shape
from ..rules.units import Unit
from ..state import State
from .map import (
    FRIEND_PLATE,
    TARGET_PLATE,
    UNIT_RADIUS,
    Figure,
    disc,
)

TARGET_TINT = "#ffe2c4"


@dataclass
class Offer:
    """Spots are keyed by the id of a unit, a flight or a plane."""

    state: State
    selected: str | None
    spots: dict[str, Spot]
    marks: list[Shape] = field(default_factory=list)
    pieces: list[Shape] = field(default_factory=list)
    buttons: list[Button] = field(default_factory=list)
    ready: set[str] = field(default_factory=set)
    figures: dict[str, Figure] = field(default_factory=dict)
    ruler: Ruler | None = None
    tray: Tray | None = None
    battle: Battle | None = None
    hint: str = ""
    in_sight: list[Unit] = field(default_factory=list)  # With none, all that are in action.

    def target(self, unit: Unit, order: Action, odds: Odds | None, line: str, friendly: bool = False) -> None:
        spot, outline = self.spots[unit.id], disc(unit.at, UNIT_RADIUS + 0.3, 32)
        self.spots[unit.id] = replace(spot, order=order, odds=odds, lines=(line, *spot.lines))
        if friendly:
            self.marks.append(Polygon(outline, None, art.FRIENDLY + "99", 1, dashed=True))
        else:
            self.marks.append(Polygon(outline, TARGET_TINT, art.TARGET, 2, 0.4))
        if odds:
            self.figures[unit.id] = Figure(odds.mean or 0, FRIEND_PLATE if friendly else TARGET_PLATE)

    def selectable(self, unit: Unit, line: str) -> None:
        spot = self.spots[unit.id]
        self.spots[unit.id] = replace(spot, piece=unit.id, lines=(line, *spot.lines))
        self.ready.add(unit.id)
        if self.selected == unit.id:
            self.marks.append(Polygon(disc(unit.at, UNIT_RADIUS + 0.3, 32), art.SELECTED, opacity=0.6))
