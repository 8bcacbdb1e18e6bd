"""The rings and arrows of the step being edited, or of its task, and the board on which the teacher draws them."""

from html import escape
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from ..engine.actions import Action
from ..engine.errors import Error
from ..engine.geometry import contains
from ..model.game import Game
from ..scene.art import PICKED
from ..scene.scene import Scene, ringed
from ..teaching import step_scene
from ..teaching.exercises import landmarks
from ..teaching.lesson import Lesson
from ..teaching.lesson_data import Among, StepData
from ..teaching.task_data import TaskData
from . import page_parts
from .layers import Layer, Sight, layered
from .markup import button
from .shell_view import Parts

_RINGS = "Click pieces or places to highlight them, and again to clear them."
_TAIL = "Click where the arrow starts. Draw one again to remove it."
_HEAD = "Now click where it points."
_DOT = 0.3  # Half the width of the mark where an arrow starts on an open table.


class Tool(Struct, frozen=True):
    for_arrows: bool
    for_task: bool


def tool_buttons(tool: Tool | None, for_task: bool, has_any: bool) -> str:
    html = ""
    for request, start, stop in (
        ("highlight", "Highlight", "Stop highlighting"),
        ("arrows", "Draw arrows", "Stop drawing"),
    ):
        is_on = tool == Tool(request == "arrows", for_task)
        html += button(stop if is_on else start, {"do": request, "for_task": for_task}, "primary" if is_on else "")
    clear = button("Clear them", {"do": "clear_marks", "for_task": for_task}, tip="Every highlight and arrow.")
    return html + (clear if has_any else "")


class Highlighter:
    """A layer of the editor's boards. `game` stands at the end of the step on show."""

    def __init__(self, lesson: Lesson, game: Game, overlays: Layer) -> None:
        self._lesson, self._game, self._overlays = lesson, game, overlays
        self._tool: Tool | None = None
        self._tail = ""  # Of the arrow that is being drawn.

    @property
    def tool(self) -> Tool | None:
        if self._tool and self._tool.for_task and not self._lesson.compiled.task(self._lesson.step):
            self._tool = None
        return self._tool

    def take(self, tool: Tool | None) -> None:
        """Or put it down, if it is in hand."""
        self._tool, self._tail = None if tool == self.tool else tool, ""

    def follow(self) -> None:
        self._tail = ""

    @property
    def _step(self) -> StepData:
        return self._lesson.compiled.data.steps[int(self._lesson.step)]

    @property
    def _marked(self) -> StepData | TaskData:
        return self._step.task if self.tool and self.tool.for_task and self._step.task else self._step

    @property
    def key(self) -> str:
        return f"{self._marked.highlight} {self._marked.arrows}"

    def over(self, scene: Scene, sight: Sight) -> Scene:
        marked = self._marked
        return step_scene.pointing(
            scene, sight.definition, sight.known if self.tool else sight.position.state, marked.highlight, marked.arrows
        )

    @property
    def _seen(self) -> tuple[Game, str | None]:
        """A task's are drawn on what its learner sees first."""
        task = self._lesson.compiled.task(self._lesson.step) if self.tool and self.tool.for_task else None
        return (Game(task.history()), task.side) if task else (self._game, None)

    def parts(self) -> Parts:
        game, side = self._seen
        sight = Sight(game.definition, game.position, side)
        scene = layered((game.seat(side) if side else game.umpire).still(), (self._overlays, self), sight)
        if self._tail:
            scene = ringed(scene, self._tail_outlines(sight), PICKED)
        parts = page_parts.scene_parts(scene, game.definition, game.history.setup.options)
        hint = _RINGS if not (self.tool and self.tool.for_arrows) else _HEAD if self._tail else _TAIL
        return parts | {"hint": escape(hint), "prompt": "", "orders": "", "epoch": ""}

    def _tail_outlines(self, sight: Sight) -> list[tuple[tuple[float, float], ...]]:
        if " " not in self._tail:
            return [each.outline for each in landmarks(sight.definition, sight.known) if each.word == self._tail]
        x, y = map(float, self._tail.split())
        return [((x - _DOT, y), (x, y - _DOT), (x + _DOT, y), (x, y + _DOT))]

    def do_drag(self, piece: str, x: float, y: float) -> None:
        """Nothing is moved while highlights are being picked."""

    def do_piece(self, sheet: str) -> None:
        """Nor is an order given from a data sheet."""

    def do_click(self, x: float, y: float) -> None:
        game, side = self._seen
        definition, known = game.definition, game.definition.view(game.position.state, side)
        bottom_up = landmarks(definition, known, Among.PLACES) + landmarks(definition, known, Among.PIECES)
        under = [each for each in bottom_up if contains(each.outline, (x, y))]
        # A piece that is drawn as its whole territory is highlighted as the territory, which outlasts it.
        here = [each.word for each in under if each.outline == under[-1].outline] if under else []
        if self.tool and self.tool.for_arrows:
            self._draw_to(here[0] if here else str(Action.of(round(x, 1), round(y, 1))))
            return
        words = list(self._marked.highlight)
        kept = [word for word in words if word not in here]
        self._change(highlight=words + here[:1] if kept == words else kept)

    def _draw_to(self, word: str) -> None:
        tail, self._tail = self._tail, "" if self._tail else word
        if tail and tail != word:
            arrows = self._marked.arrows
            kept = tuple(each for each in arrows if tuple(each) != (tail, word))
            self._change(arrows=kept if kept != arrows else (*arrows, (tail, word)))

    def _change(self, **marks: Any) -> None:
        marked = self._marked
        fields = {"task": replace(marked, **marks)} if isinstance(marked, TaskData) else marks
        self._lesson.change_step(self._lesson.step, **fields)

    def clear(self, for_task: bool) -> None:
        if not for_task:
            self._lesson.change_step(self._lesson.step, highlight=(), arrows=())
        elif task := self._step.task:
            self._lesson.change_step(self._lesson.step, task=replace(task, highlight=(), arrows=()))
        else:
            raise Error("This step has no task.")
