"""The table's parts for hints, and for the computer's thinking."""

from collections.abc import Sequence
from html import escape
from typing import Any

from ..engine.position import Position
from ..model.game import Game
from ..model.hints import Hint
from ..model.lines import Record
from ..model.players import player_name
from ..scene.art import PICKED
from ..scene.scene import Scene, ringed
from . import markup, page_parts
from .markup import button
from .updates import Growing


def hint_list(hints: Sequence[Hint]) -> str:
    items = (
        "<li>"
        + button(
            hint.order,
            {"do": "order", "text": str(hint.order)},
            "" if place else "primary",
            markup.odds(hint.odds) if hint.odds else "",
        )
        + f"<p>{escape(hint.why)}</p><small>{escape(hint.prospect)} {escape(hint.trials)}</small></li>"
        for place, hint in enumerate(hints)
    )
    basis = "Ranked by the computer's rules of thumb." if len(hints) > 1 else ""
    if any(hint.trials for hint in hints):
        basis = "Ranked by playing each forward."
    return f'<ol class="hints">{"".join(items)}</ol><small>{basis} Press one to give that order.</small>'


def with_hint(scene: Scene, game: Game, side: str | None, hint: Hint) -> Scene:
    """Rings the pieces and places that the order names."""
    umpire, known = game.definition.umpire, game.definition.view(game.position.state, side)
    named = (*umpire.pieces(known), *umpire.places(known)) if umpire else ()
    return ringed(scene, (each.outline for each in named if each.word in hint.order.words), PICKED)


def thinking_parts(game: Game, side: str | None, record: Record, position: Position, live: bool) -> dict[str, Any]:
    """The game so far, which is not yet on the timeline."""
    setup, log = game.history.setup, page_parts.log_part(game, side, live)
    who = f"The computer ({player_name(setup.level)})" if callable(setup.level) else "The computer"
    whose = f", for {game.definition.side_names[setup.opponent]}" if setup.opponent else ""
    move_now = "" if callable(setup.level) else button("Move now", {"do": "hurry"})
    return {
        **page_parts.position_parts(setup, position, side),
        "stage": "thinking",
        "epoch": "",
        "prompt": escape(f"{who} is thinking{whose}."),
        "hint": "",
        "quiz": "",
        "note": "",
        "orders": move_now + button("Take my order back", {"do": "hurry", "take_back": True}),
        "log": Growing([*log.items, record], log.render),
    }
