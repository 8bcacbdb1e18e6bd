"""A step's board, with its highlights."""

from collections.abc import Collection
from typing import Any

from msgspec.structs import replace

from ..engine.errors import no_such
from ..scene.scene import Scene, ringed, side_by_side, with_overlays
from .exercises import landmarks
from .lesson_data import EVERY_VIEW
from .playthrough import Playthrough

HIGHLIGHT = "#ff2fb3"


def highlighted(scene: Scene, played: Playthrough, known: Any, index: int) -> Scene:
    wanted = {word.lower() for word in played.data.steps[index].highlight}
    found = landmarks(played.definition, known) if wanted else []
    return ringed(scene, (each.outline for each in found if each.word in wanted), HIGHLIGHT)


def scene(
    played: Playthrough, index: int, selected: str | None = None, alone: bool = False, overlays: Collection[str] = ()
) -> Scene:
    """With `alone`, a lesson that shows every board shows only the umpire's, so that it can be clicked."""
    definition, step, position = played.definition, played.data.steps[index], played.stops[index].position

    def board(side: str | None) -> Scene:
        known = definition.view(position.state, side)
        looking = side or played.referee.to_act(position) or definition.sides[0]
        drawn = with_overlays(definition.scene(known, None, selected), definition.overlays, overlays, known, looking)
        return highlighted(drawn, played, known, index)

    if played.data.view != EVERY_VIEW or alone:
        shown = board(played.viewer)
        return replace(shown, look=step.look_at or shown.look)
    boards = {name: board(side) for side, name in definition.side_names.items()}
    return replace(side_by_side(boards | {"Facilitator": board(None)}), look=None)


def fault(played: Playthrough, index: int) -> str:
    stop, words = played.stops[index], played.data.steps[index].highlight
    if stop.refusal or not words:
        return ""
    known = dict.fromkeys(each.word for each in landmarks(played.definition, stop.position.state))
    for word in words:
        if word.lower() not in known:
            return f"has a highlight that cannot be shown. {no_such('piece or place', word, known)}"
    return ""
