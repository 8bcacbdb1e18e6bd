"""The parts of the page that show a scene and a log, for tables and lessons alike."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from ..engine.events import Event
from ..games.definition import GameDefinition
from ..model.game import Game
from ..model.lines import Record
from ..model.scenarios import HOUSE_OPTION
from ..scene.scene import Scene
from . import markup, panel_markup, sheet_markup
from .battle_board import battle_board, latest_fight
from .frontend import static
from .picture import board_parts, picture_parts
from .updates import Growing

_RECORDS_WITHOUT_A_KERNEL = 10
# Every region of the table's frame, empty.
BLANK: dict[str, Any] = dict.fromkeys(re.findall(r'data-part="(\w+)"', static("frame.js")), "") | {"epoch": ""}


def passing_parts(scene: Scene, definition: GameDefinition) -> dict[str, Any]:
    """Those that change from beat to beat in a playback."""
    return {
        **picture_parts(scene),
        "strips": sheet_markup.strips(scene.sheets, definition),
        "tracks": panel_markup.tracks(scene.tracks),
    }


def scene_parts(
    scene: Scene, definition: GameDefinition, options: Mapping[str, Any] | None = None, fight: Sequence[Event] = ()
) -> dict[str, Any]:
    return {
        **board_parts(scene),
        **passing_parts(scene, definition),
        "tray": panel_markup.tray(scene.tray) if scene.tray else "",
        "battle": battle_board(scene.battle, fight, definition) if scene.battle else "",
        "shop": panel_markup.shop(scene.shop) if scene.shop else "",
        "hand": panel_markup.hand(scene.hand),
        "legend": panel_markup.legend(scene.legend),
        "sheets": "".join(map(sheet_markup.full_sheet, scene.sheets)),
        "rules": markup.rulebook(definition, house=(options or {}).get(HOUSE_OPTION, "")),
    }


def game_parts(scene: Scene, game: Game, side: str | None) -> dict[str, Any]:
    """A scene of the game as it stands, whose battle takes its rolls from the side's log."""
    fight = latest_fight(game.history.records_seen_by(side), side, game.definition) if scene.battle else ()
    return scene_parts(scene, game.definition, game.history.setup.options, fight)


def log_part(game: Game, side: str | None, live: bool) -> Growing:
    """Records with nothing to show are left out, or their number would count the other side's secret orders."""
    records = game.history.records_seen_by(side)

    def render(record: Record) -> str:
        seen = (event for event in record.events if event.visible_to(side))
        return markup.events(seen, game.definition, umpire=side is None)

    return Growing(records if live else records[-_RECORDS_WITHOUT_A_KERNEL:], render)
