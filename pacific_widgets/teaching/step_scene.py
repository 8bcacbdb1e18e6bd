"""A step's board, with its highlights and arrows."""

from collections.abc import Collection, Iterable
from math import dist
from statistics import fmean
from typing import Any

from msgspec.structs import replace

from ..engine.errors import no_such
from ..engine.geometry import Point, ahead, bearing
from ..games.definition import GameDefinition
from ..scene.art import INK
from ..scene.scene import Scene, ringed, side_by_side, with_overlays
from ..scene.shapes import Shape, arrow
from .exercises import landmarks
from .lesson_data import EVERY_VIEW
from .playthrough import Playthrough

HIGHLIGHT = "#ff2fb3"


def highlighted(scene: Scene, played: Playthrough, known: Any, index: int) -> Scene:
    step = played.data.steps[index]
    return pointing(scene, played.definition, known, step.highlight, step.arrows)


def pointing(
    scene: Scene, definition: GameDefinition, known: Any, words: Iterable[str], arrows: Iterable[tuple[str, str]]
) -> Scene:
    """With rings round the pieces and places that `words` name, and arrows from one to another."""
    wanted, arrows = {word.lower() for word in words}, list(arrows)
    found = landmarks(definition, known) if wanted or arrows else []
    drawn: list[Shape] = []
    for ends in arrows:
        start, end = (_point(definition, known, word) for word in ends)
        if start and end and start != end:
            head = min(dist(start, end) / 4, (scene.bounds[2] - scene.bounds[0]) / 40)
            start, end = ahead(start, bearing(start, end), head), ahead(end, bearing(end, start), head / 2)
            drawn += [*arrow(start, end, INK, head, 7), *arrow(start, end, HIGHLIGHT, head, 4)]
    scene = ringed(scene, (each.outline for each in found if each.word in wanted), HIGHLIGHT)
    return replace(scene, pieces=(*scene.pieces, *drawn)) if drawn else scene


def _point(definition: GameDefinition, known: Any, word: str) -> Point | None:
    """A piece, a place, or two numbers on an open table."""
    if outline := next((each.outline for each in landmarks(definition, known) if each.word == word.lower()), None):
        xs, ys = zip(*outline, strict=True)
        return definition.narrator.locate(known, word.lower()) or (fmean(xs), fmean(ys))
    try:
        x, y = map(float, word.split())
    except ValueError:
        return None
    return x, y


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
    return side_by_side(boards | {"Facilitator": board(None)})


def fault(played: Playthrough, index: int) -> str:
    stop, step, definition = played.stops[index], played.data.steps[index], played.definition
    if stop.refusal:
        return ""
    fault = _unknown(definition, stop.position.state, step.highlight, step.arrows)
    if step.task and not fault:  # Its own are drawn before the learner's first order.
        task = step.task
        asked = (at for at in stop.positions if at.decision and task.side.lower() in ("", at.decision.side))
        return _unknown(definition, next(asked, stop.positions[0]).state, task.highlight, task.arrows)
    return fault


def _unknown(
    definition: GameDefinition, state: Any, words: Collection[str], arrows: Collection[tuple[str, str]]
) -> str:
    known = dict.fromkeys(each.word for each in landmarks(definition, state)) if words or arrows else {}
    for word in words:
        if word.lower() not in known:
            return f"has a highlight that cannot be shown. {no_such('piece or place', word, known)}"
    for word in (word for ends in arrows for word in ends):
        if _point(definition, state, word) is None:
            return f"has an arrow that cannot be drawn. {no_such('piece or place', word, known)}"
    return ""
