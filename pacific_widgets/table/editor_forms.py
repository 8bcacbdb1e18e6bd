"""HTML for the editor: a step's wording, and the Lesson tab."""

from html import escape
from pathlib import Path

from ..files.text import file_stem
from ..teaching.compiled_lesson import CompiledLesson
from ..teaching.drafts import LeftDraft
from ..teaching.lesson import Lesson
from ..teaching.lesson_data import EVERY_VIEW
from ..teaching.lesson_file import views
from ..teaching.playthrough import as_orders
from ..teaching.safe_saving import OwnFile, relative
from ..teaching.suggested_exercises import Suggestion
from . import controls
from .markup import button


def _text(request: str, name: str, value: str, about: int, label: str, rows: int = 0, extra: str = "") -> str:
    """`about` is the step, so that text which is sent late still goes to the step that it was typed for."""
    attributes = f'name="{name}" data-do="{request}" data-about="{about}" aria-label="{label}" placeholder="{label}"'
    attributes += " data-drafted"
    if rows:
        return f'<textarea {attributes} rows="{rows}" {extra}>\n{escape(value)}</textarea>'
    return f'<input {attributes} value="{escape(value)}" autocomplete="off" {extra}>'


def wording(compiled: CompiledLesson, index: int) -> str:
    step = compiled.data.steps[index]
    return _text("word", "title", step.title, index, "This step's title") + _text(
        "word", "text", step.text, index, "Commentary, in Markdown", 2
    )


def footer(lesson: Lesson) -> str:
    steps = lesson.compiled.data.steps
    titles = ((index, f"{index + 1}. {step.title[:40]}") for index, step in enumerate(steps))
    return (
        button("Undo", {"do": "undo"}, enabled=bool(lesson.editor.earlier))
        + button("Redo", {"do": "redo"}, enabled=bool(lesson.editor.later))
        + button("Back", {"do": "back"}, enabled=lesson.step > 0)
        + '<select data-do="step" aria-label="Step" style="flex:1;width:0">'
        + f"{controls.options_of(titles, lesson.step)}</select>"
        + button("Next", {"do": "next"}, enabled=lesson.step < len(steps) - 1)
        + button("New step", {"do": "new_step"}, "primary", "After this one. What you play next goes into it.")
        + button("Preview", {"do": "edit", "value": False}, tip="See it as a learner will.")
    )


def _exercise(compiled: CompiledLesson, index: int, offered: list[Suggestion] | None) -> str:
    exercise, question = compiled.data.steps[index].exercise, compiled.question(index)
    if exercise:
        right = ", ".join(each.label for each in question.choices if each.right) if question else "none"
        text = question.text if question else exercise.question
        return (
            _text("word", "question", text, index, "The question", 2)
            + f"<small>The rules' answer: {escape(right)}.</small>"
            + button("Remove the exercise", {"do": "exercise", "value": ""})
        )
    if offered is None:
        return button("Add an exercise", {"do": "suggest"})
    if not offered:
        return "<small>Nothing can be asked here. End the step at a choice, or roll dice in the next one.</small>"
    choices = controls.options_of([("", "Choose one"), *enumerate(each.label for each in offered)], "")
    return (
        f'<select data-do="exercise" aria-label="Exercise" data-autofocus>{choices}</select>'
        "<small>A prediction asks about the dice of the next step, so record that first.</small>"
    )


def _shown(file: OwnFile) -> str:
    return relative(file.path, Path.cwd())


def _described(draft: LeftDraft) -> str:
    file = f" ({_shown(draft.file)})" if draft.file else ""
    return escape(f"“{draft.title}”{file}, {controls.ago(draft.saved_at)}")


def draft_offer(drafts: list[LeftDraft], lesson: Lesson) -> str:
    """The latest draft; for a lesson that has a file, only one of that file."""
    own = lesson.editor.file
    draft = next((each for each in drafts if own is None or (each.file and own.is_at(each.file.path))), None)
    if draft is None:
        return ""
    more = " The Lesson tab lists every draft." if len(drafts) > 1 else ""
    return (
        f"<span>You left a lesson unsaved: {_described(draft)}.{more}</span>"
        + button("Go on with it", {"do": "resume_draft", "file": draft.path.name}, "primary")
        + button("Not now", {"do": "dismiss"})
    )


def draft_list(drafts: list[LeftDraft]) -> str:
    rows = "".join(
        f'<small>{_described(each)}</small><div class="row">'
        + button("Open this draft", {"do": "resume_draft", "file": each.path.name})
        + button("Discard", {"do": "discard_draft", "file": each.path.name})
        + "</div>"
        for each in drafts
    )
    return rows and f"<h4>Unsaved drafts</h4>{rows}"


def _problems(problems: list[str]) -> str:
    listed = "".join(f'<p class="problem">{escape(problem)}</p>' for problem in problems[:3])
    if any(" expects " in problem for problem in problems):
        return listed + button("Accept the new results", {"do": "accept"})
    return listed


def _whole_lesson(lesson: Lesson) -> str:
    data, file = lesson.compiled.data, lesson.editor.file
    html = f"<label>Title{_text('describe', 'title', data.title, 0, 'Title of the lesson')}</label>"
    html += f"<label>Author{_text('describe', 'author', data.author, 0, 'Your name')}</label>"
    if lesson.compiled.setup.has_secrets:
        definition = lesson.compiled.definition
        names = {"umpire": "The umpire", EVERY_VIEW: "All, side by side", **definition.side_names}
        boards = controls.options_of(((each, names[each]) for each in views(definition)), data.view)
        html += f'<label>Whose board<select name="view" data-do="describe">{boards}</select></label>'
    name = _shown(file) if file else f"{file_stem(data.title).lower() or 'lesson'}.toml"
    html += controls.file_form("save_lesson", name, "download_lesson")
    if lesson.editor.saved != data:
        html += "<small>It has changes that are not saved.</small>"
    return html + button("Download as a web page", {"do": "download_page"})


def tab(lesson: Lesson, offered: list[Suggestion] | None, highlighting: bool, auto_roll: bool) -> str:
    compiled, index = lesson.compiled, lesson.step
    play = "\n".join(as_orders(compiled.data.steps[index].play))
    label, style = ("Stop highlighting", "primary") if highlighting else ("Highlight", "")
    return (
        f"{_problems(compiled.problems)}<h4>This step's orders and dice</h4>"
        + _text("word", "play", play, index, "Play on the board, or type an order to a line", 3, 'spellcheck="false"')
        + f'<label class="check"><input type="checkbox" data-do="auto_roll"{" checked" if auto_roll else ""}>'
        + 'Roll for me</label><div class="row">'
        + button(label, {"do": "highlight"}, style, "Then click pieces or places.")
        + '<button type="button" data-local="keepView">Keep this zoom</button>'
        + button("Delete step", {"do": "delete_step"}, tip="Its orders pass to the next step.")
        + button("Start the lesson here", {"do": "start_here"}, "", "Earlier steps are played unseen.", index > 0)
        + f"</div><h4>Exercise</h4>{_exercise(compiled, index, offered)}<h4>The lesson</h4>{_whole_lesson(lesson)}"
    )
