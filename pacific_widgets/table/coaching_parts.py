"""The table's parts for hints, for the computer's thinking, and for a post-mortem."""

from collections.abc import Sequence
from html import escape
from typing import Any

from ..engine.position import Position
from ..model.game import Game
from ..model.hints import Hint
from ..model.lines import Record
from ..model.players import level_name
from ..model.post_mortem import PostMortem
from ..scene.art import PICKED
from ..scene.scene import Scene, ringed
from ..scene.svg import scene_to_svg
from . import controls, markup, page_parts
from .markup import button
from .updates import Growing

_MOMENTS_WITHOUT_A_KERNEL = 10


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
    searched = any(hint.trials for hint in hints)
    basis = (
        "Ranked by playing each forward." if searched else "Ranked by the computer's rules of thumb." * (len(hints) > 1)
    )
    return f'<ol class="hints">{"".join(items)}</ol><small>{basis} Press one to give that order.</small>'


def with_hint(scene: Scene, game: Game, side: str | None, hint: Hint) -> Scene:
    """Rings the pieces and places that the order names."""
    umpire, known = game.definition.umpire, game.definition.view(game.position.state, side)
    named = (*umpire.pieces(known), *umpire.places(known)) if umpire else ()
    return ringed(scene, (each.outline for each in named if each.word in hint.order.words), PICKED)


def thinking_parts(game: Game, side: str | None, record: Record, position: Position, live: bool) -> dict[str, Any]:
    """The game so far, which is not yet on the timeline."""
    setup = game.history.setup
    definition, known = setup.definition, setup.definition.view(position.state, side)
    log = page_parts.log_part(game, side, live)
    who = f"The computer ({level_name(setup.level)})" if callable(setup.level) else "The computer"
    whose = f", for {definition.side_names[setup.opponent]}" if setup.opponent else ""
    move_now = "" if callable(setup.level) else button("Move now", {"do": "hurry"})
    return {
        **page_parts.scene_parts(definition.scene(known, None, None), definition, setup.options),
        "stage": "thinking",
        "status": escape(definition.status(known)),
        "prompt": escape(f"{who} is thinking{whose}."),
        "hint": "",
        "quiz": "",
        "note": "",
        "orders": move_now + button("Take my order back", {"do": "hurry", "take_back": True}),
        "log": Growing([*log.items, record], log.render),
    }


def review_parts(found: PostMortem, at: int, leave: bool, live: bool) -> dict[str, Any]:
    definition, last = found.definition, len(found.moments) - 1
    state = found.moments[at].position.state
    points = "".join(
        f"<li>{button(point.status, {'do': 'review', 'value': moment}, 'primary' * (moment == at))}"
        f"<p>{escape(point.text)}</p><small>{escape(definition.side_names[point.side])}: "
        f"+{100 * point.swing:.0f} points of estimated chances.</small></li>"
        for moment, point in found.turns.items()
    )
    scene = definition.scene(state, None, None)
    return {
        **page_parts.BLANK,
        **page_parts.scene_parts(scene, definition),
        "mode": "review",
        "stage": "review",
        "tab": "Play",
        "tray": "",
        "latest": 1,
        "look": scene.look,
        "status": escape(definition.status(state)),
        "prompt": f"Post-mortem: order {at} of {last}",
        "story": scene_to_svg(found.chart(at), "Luck and chances through the game"),
        "quiz": "<h4>Luck, against the exact odds of each roll</h4>"
        + "".join(f"<p>{escape(found.luck_text(side))}</p>" for side in definition.sides)
        + f'<h4>Turning points</h4><ol class="hints">{points}</ol>' * bool(points),
        "timeline": button("Back", {"do": "review", "value": at - 1}, enabled=at > 0)
        + button("Next", {"do": "review", "value": at + 1}, enabled=at < last)
        + controls.slider("Order", "review", 0, at, last)
        + button("Return to the game", {"do": "review", "value": None}) * leave,
        "log": Growing(
            found.moments[0 if live else max(0, at - _MOMENTS_WITHOUT_A_KERNEL) : at + 1],
            lambda moment: markup.events(moment.events, definition, umpire=True),
        ),
    }
