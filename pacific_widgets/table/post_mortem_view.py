"""A post-mortem, by itself or in place of a finished game's table."""

from html import escape
from typing import Any

from ..model.post_mortem import PostMortem
from ..scene.svg import scene_to_svg
from . import controls, markup, page_parts
from .shell_view import ShellView
from .updates import Growing

_MOMENTS_WITHOUT_A_KERNEL = 10


class PostMortemView(ShellView):
    def __init__(self, found: PostMortem) -> None:
        super().__init__()
        self._found, self._at = found, len(found.moments) - 1

    def handle(self, request: dict[str, Any]) -> None:
        if request["do"] == "review":  # A click on the board means nothing here.
            self._at = max(0, min(len(self._found.moments) - 1, request["value"]))

    def draw(self, live: bool) -> dict[str, Any]:
        found, at, definition, last = self._found, self._at, self._found.definition, len(self._found.moments) - 1
        state = found.moments[at].position.state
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
            "quiz": _findings(found, at),
            "timeline": controls.stepper("Order", "review", at, last),
            "log": Growing(
                found.moments[0 if live else max(0, at - _MOMENTS_WITHOUT_A_KERNEL) : at + 1],
                lambda moment: markup.events(moment.events, definition, umpire=True),
            ),
        }


def _findings(found: PostMortem, at: int) -> str:
    luck = "".join(f"<p>{escape(found.luck_text(side))}</p>" for side in found.definition.sides)
    points = "".join(
        f"<li>{markup.button(point.status, {'do': 'review', 'value': moment}, 'primary' if moment == at else '')}"
        f"<p>{escape(point.text)}</p><small>{escape(found.definition.side_names[point.side])}: "
        f"+{100 * point.swing:.0f} points of estimated chances.</small></li>"
        for moment, point in found.turns.items()
    )
    turning_points = f'<h4>Turning points</h4><ol class="hints">{points}</ol>' if points else ""
    return f"<h4>Luck, against the exact odds of each roll</h4>{luck}{turning_points}"
