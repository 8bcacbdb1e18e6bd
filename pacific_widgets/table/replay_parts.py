"""The table, while a player steps through what happened since their last move."""

from html import escape
from typing import Any

from ..model.game import Game
from ..model.replay import Moment
from . import controls, markup, page_parts
from .markup import button
from .updates import Growing


def replay_parts(game: Game, side: str | None, moments: list[Moment], index: int) -> dict[str, Any]:
    definition, last = game.definition, len(moments) - 1
    known = definition.view(moments[index].position.state, side)
    return {
        **page_parts.BLANK,
        **page_parts.scene_parts(definition.scene(known, None, None), definition, game.history.setup.options),
        "stage": "replay",
        "latest": 1,
        "look": None,
        "status": escape(definition.status(known)),
        "prompt": f"Replay: {index} of {last}" if last else "Nothing has happened since your last move.",
        "timeline": button("Back", {"do": "replay", "value": index - 1}, enabled=index > 0)
        + button("Next", {"do": "replay", "value": index + 1}, "primary", enabled=index < last)
        + controls.slider("Replay", "replay", 0, index, last)
        + button("Return to the game", {"do": "replay", "value": None}),
        "log": Growing(moments[: index + 1], lambda moment: markup.events(moment.events, definition)),
    }
