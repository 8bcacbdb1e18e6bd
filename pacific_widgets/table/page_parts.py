"""The parts of the page that show a scene and a log, for tables and lessons alike."""

import re
from collections.abc import Mapping
from functools import lru_cache
from html import escape
from typing import Any

import msgspec

from ..engine.geometry import Point
from ..engine.position import Position
from ..games.definition import GameDefinition
from ..model.game import Game
from ..model.lines import Record
from ..model.scenarios import HOUSE_OPTION
from ..model.setup import Setup
from ..scene.scene import Scene, Spot
from ..scene.svg import shapes_to_svg
from . import markup
from .layer_columns import layer_columns
from .updates import Growing

_svg = lru_cache(maxsize=512)(shapes_to_svg)
_RECORDS_WITHOUT_A_KERNEL = 10
# Every region of the table's frame, empty.
BLANK: dict[str, Any] = dict.fromkeys(re.findall(r'data-part="(\w+)"', markup.static("table.js")), "")


@lru_cache(maxsize=2048)
def _short(points: tuple[Point, ...]) -> list[Point]:
    return [(round(x, 2), round(y, 2)) for x, y in points]


def _spot(spot: Spot) -> dict[str, Any]:
    return {
        "outline": _short(spot.outline),
        "tip": markup.tooltip(spot),
        "overlay": _svg(spot.on_hover),
        "sheet": spot.sheet,
        "piece": spot.piece,
        "active": bool(spot.order or spot.piece),
    }


@lru_cache(maxsize=8)
def _places(places: tuple[Spot, ...]) -> list[dict[str, Any]]:
    return [_spot(place) | {"piece": None, "active": False} for place in places]


def scene_parts(scene: Scene, definition: GameDefinition, options: Mapping[str, Any] | None = None) -> dict[str, Any]:
    return {
        "frame": {"bounds": scene.bounds, "backdrop": scene.backdrop},
        **{name: layer_columns(shapes) for name, shapes in scene.layers.items()},
        "spots": list(map(_spot, scene.spots)),
        "places": _places(scene.places),
        "tray": markup.tray(scene.tray) if scene.tray else "",
        "ruler": msgspec.to_builtins(scene.ruler, enc_hook=str),
        "selected": scene.selected,
        "strips": markup.strips(scene.sheets, definition),
        "sheets": "".join(map(markup.full_sheet, scene.sheets)),
        "rules": markup.rulebook(definition, house=(options or {}).get(HOUSE_OPTION, "")),
    }


def position_parts(setup: Setup, position: Position, side: str | None) -> dict[str, Any]:
    """A position other than the game's own, as one side knows it."""
    definition, known = setup.definition, setup.definition.view(position.state, side)
    scene = definition.scene(known, None, None)
    return scene_parts(scene, definition, setup.options) | {"status": escape(definition.status(known))}


def log_part(game: Game, side: str | None, live: bool) -> Growing:
    """Records with nothing to show are left out, or their number would count the other side's secret orders."""
    records = game.history.records_seen_by(side)

    def render(record: Record) -> str:
        seen = (event for event in record.events if event.visible_to(side))
        return markup.events(seen, game.definition, umpire=side is None)

    return Growing(records if live else records[-_RECORDS_WITHOUT_A_KERNEL:], render)
