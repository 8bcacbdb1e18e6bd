"""The highlights of the step being edited, and the board on which the teacher picks them."""

from html import escape

from ..engine.geometry import contains
from ..model.game import Game
from ..scene.scene import Scene
from ..teaching import step_scene
from ..teaching.exercises import landmarks
from ..teaching.lesson import Lesson
from ..teaching.lesson_data import Among
from . import page_parts
from .layers import Layer, Sight, layered
from .shell_view import Parts

_HINT = "Click pieces or places to highlight them, and again to clear them."


class Highlighter:
    """A layer of the editor's boards. `game` stands at the step on show."""

    def __init__(self, lesson: Lesson, game: Game, overlays: Layer) -> None:
        self._lesson, self._game, self._overlays = lesson, game, overlays

    @property
    def key(self) -> str:
        return " ".join(self._lesson.compiled.data.steps[self._lesson.step].highlight)

    def over(self, scene: Scene, sight: Sight) -> Scene:
        return step_scene.highlighted(scene, self._lesson.compiled.played, sight.position.state, self._lesson.step)

    def parts(self) -> Parts:
        game = self._game
        scene = layered(game.umpire.still(), (self._overlays, self), Sight(game.definition, game.position, None))
        parts = page_parts.scene_parts(scene, game.definition, game.history.setup.options)
        return parts | {"hint": escape(_HINT), "orders": "", "epoch": ""}

    def do_drag(self, piece: str, x: float, y: float) -> None:
        """Nothing is moved while highlights are being picked."""

    def do_piece(self, sheet: str) -> None:
        """Nor is an order given from a data sheet."""

    def do_click(self, x: float, y: float) -> None:
        lesson = self._lesson
        words = list(lesson.compiled.data.steps[lesson.step].highlight)
        definition, state = lesson.compiled.definition, self._game.position.state
        bottom_up = landmarks(definition, state, Among.PLACES) + landmarks(definition, state, Among.PIECES)
        under = [each for each in bottom_up if contains(each.outline, (x, y))]
        # A piece that is drawn as its whole territory is highlighted as the territory, which outlasts it.
        here = [each.word for each in under if each.outline == under[-1].outline] if under else []
        kept = [word for word in words if word not in here]
        lesson.change_step(lesson.step, highlight=words + here[:1] if kept == words else kept)
