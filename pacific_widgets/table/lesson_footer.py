"""HTML for the foot of a lesson: where the learner is in it, and what else they can do."""

from html import escape

from ..model.game import Game
from ..teaching.lesson import Lesson
from . import controls
from .handing_in import SIGNATURE
from .markup import button, sends

_MOST_PIPS = 8


def steps(lesson: Lesson) -> str:
    """A button for each step, ticked once its task is solved; or a slider, for a long lesson or one with no task."""
    written = lesson.compiled.data.steps
    if len(written) > _MOST_PIPS or not any(step.task for step in written):
        return controls.slider("Lesson step", "step", 0, lesson.step, len(written) - 1)
    pips, solved = "", lesson.solved
    for index, step in enumerate(written):
        label = escape(f"Step {index + 1}: {step.title}{', solved' if index in solved else ''}")
        state = (' class="solved"' if index in solved else "") + (
            ' aria-current="step"' if index == lesson.step else ""
        )
        pips += (
            f'<button type="button"{state} {sends({"do": "step", "value": index})} aria-label="{label}" '
            f'title="{label}">{"✓" if index in solved else index + 1}</button>'
        )
    return f'<span class="pips">{pips}</span>'


def extras(lesson: Lesson, game: Game, live: bool) -> str:
    written, html = lesson.compiled.data.steps, ""
    if len(written) > 1 and any(step.task for step in written):
        html += button(
            "Play it myself" if lesson.watching else "Just watch", {"do": "watch", "value": not lesson.watching}
        )
    html += (
        f'<form data-do="take_over">{controls.choice("opponent", "", controls.opponents(game), None)}'
        "<button>Take over from here</button></form>"
    )
    if lesson.editor.was_opened:
        return html + button("Back to editing", {"do": "edit", "value": True})
    return html + (SIGNATURE if live and any(step.exercise or step.task for step in written) else "")
