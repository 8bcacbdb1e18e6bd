"""HTML for the editor: a step's wording, and the Lesson tab."""

from html import escape
from pathlib import Path

from ..model.scenarios import scenario_title
from ..teaching.compiled_lesson import CompiledLesson
from ..teaching.drafts import LeftDraft
from ..teaching.lesson import Lesson
from ..teaching.lesson_data import EVERY_VIEW, MOST_ANSWERS, Exercise, ExerciseKind
from ..teaching.lesson_file import views
from ..teaching.pictures import LARGEST_UPLOAD
from ..teaching.playthrough import as_orders
from ..teaching.safe_saving import relative
from ..teaching.suggested_exercises import Suggestion
from . import controls
from .editor_fields import item, row, rule_choices, section, text
from .highlighter import Tool, tool_buttons
from .markup import button


def wording(compiled: CompiledLesson, index: int) -> str:
    step = compiled.data.steps[index]
    label = "Commentary for when the task is solved, in Markdown" if step.task else "Commentary, in Markdown"
    return text("word", "title", step.title, index, "This step's title") + text(
        "word", "text", step.text, index, label, 2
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
        + '<div class="saving"><form data-do="save_lesson" data-stay><input name="name" required '
        + f'value="{escape(_shown(lesson.editor.path))}" aria-label="File name"><button>Save</button></form></div>'
    )


def has_own_question(compiled: CompiledLesson, index: int) -> bool:
    exercise = compiled.data.steps[index].exercise
    return exercise is not None and exercise.kind == ExerciseKind.CHOICE


def _own_question(compiled: CompiledLesson, index: int, exercise: Exercise) -> str:
    html = text("word", "question", exercise.question, index, "The question", 2)
    for nth, answer in enumerate(exercise.answers):
        name = f"exercise.answers.{nth}"
        html += (
            f'<div class="answer">{text("word", f"{name}.text", answer.text, index, f"Answer {nth + 1}")}'
            f'<label class="check"><input type="checkbox" name="{name}.right" data-do="word" data-about="{index}"'
            f'{" checked" if answer.right else ""} aria-label="Answer {nth + 1} is right">Right</label>'
            f"{text('word', f'{name}.reason', answer.reason, index, 'Why, or why not')}</div>"
        )
    rules = controls.options_of(
        [("", "About no rule in particular"), *rule_choices(compiled.definition)], exercise.rule
    )
    advice = compiled.exercise_fault(index) or "An answer that is left blank is not offered."
    return (
        f"{html}<small>{escape(advice)}</small>"
        f'<select name="exercise.rule" data-do="word" data-about="{index}" aria-label="Its rule">{rules}</select>'
    ) + row(
        button("Add an answer", {"do": "add_answer"}, enabled=len(exercise.answers) < MOST_ANSWERS),
        button("Remove the exercise", {"do": "exercise", "value": ""}),
    )


def _exercise(compiled: CompiledLesson, index: int, offered: list[Suggestion] | None) -> str:
    exercise, question = compiled.data.steps[index].exercise, compiled.question(index)
    if exercise and has_own_question(compiled, index):
        return _own_question(compiled, index, exercise)
    if exercise:
        right = ", ".join(each.label for each in question.choices if each.right) if question else "none"
        asked = question.text if question else exercise.question
        return (
            text("word", "question", asked, index, "The question", 2)
            + f"<small>The rules' answer: {escape(right)}.</small>"
            + button("Remove the exercise", {"do": "exercise", "value": ""})
        )
    own = button("Write my own question", {"do": "own_question"}, tip="With answers to choose from.")
    if offered is None:
        return row(button("Add an exercise", {"do": "suggest"}, tip="One that the rules mark."), own)
    if not offered:
        return "<small>Nothing can be asked here. End the step at a choice, or roll dice in the next.</small>" + own
    choices = controls.options_of([("", "Choose one"), *enumerate(each.label for each in offered)], "")
    return (
        f'<select data-do="exercise" aria-label="Exercise" data-autofocus>{choices}</select>'
        f"<small>A prediction asks about the dice of the next step, so record that first.</small>{own}"
    )


def _shown(path: Path) -> str:
    return relative(path.absolute(), Path.cwd())


def _described(draft: LeftDraft) -> str:
    file = f" ({_shown(draft.file.path)})" if draft.file else ""
    return escape(f"“{draft.title}”{file}, {controls.ago(draft.saved_at)}")


def draft_offer(drafts: list[LeftDraft], file: Path | None) -> str:
    """The latest draft; given a file, only one of that file."""
    draft = next((each for each in drafts if file is None or (each.file and each.file.is_at(file))), None)
    if draft is None:
        return ""
    more = " The Lesson tab lists every draft." if len(drafts) > 1 else ""
    return (
        f"<span>You left a lesson unsaved: {_described(draft)}.{more}</span>"
        + button("Go on with it", {"do": "resume_draft", "file": draft.path.name}, "primary")
        + button("Not now", {"do": "dismiss"})
    )


def saved_offer(file: Path | None) -> str:
    if file is None:
        return ""
    return (
        f"<span>This is a new lesson, but you have already saved one as {escape(file.name)}.</span>"
        + button("Open it", {"do": "open_saved"}, "primary")
        + button("Not now", {"do": "dismiss"})
    )


def saved_listing(file: Path | None) -> str:
    if file is None:
        return ""
    tip = "What you have written here is kept as a draft."
    return "<h4>Saved earlier</h4>" + item(file.name, button("Open it", {"do": "open_saved"}, tip=tip))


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


def _checked(found: list[str | None]) -> str:
    """`found` has each task's fault, or None if it has not been tried as it now is."""
    if faults := [fault for fault in found if fault]:
        return "".join(f'<p class="problem">{escape(fault)}</p>' for fault in faults)
    if not (passed := found.count("")):
        return ""
    return f'<p class="checked">Tasks checked and found sound: {passed} of {len(found)}.</p>'


def _whole_lesson(lesson: Lesson, checks: list[str | None]) -> str:
    data = lesson.compiled.data
    html = f"<label>Title{text('describe', 'title', data.title, 0, 'Title of the lesson')}</label>"
    html += f"<label>Author{text('describe', 'author', data.author, 0, 'Your name')}</label>"
    html += f"<label>Summary{text('describe', 'summary', data.summary, 0, 'A line for a course map')}</label>"
    if any(board.setup.has_secrets for board in lesson.compiled.played.boards.values()):
        definition = lesson.compiled.definition
        names = {"umpire": "The umpire", EVERY_VIEW: "All, side by side", **definition.side_names}
        boards = controls.options_of(((each, names[each]) for each in views(definition)), data.view)
        html += f'<label>Whose board<select name="view" data-do="describe">{boards}</select></label>'
    if lesson.editor.saved != data:
        html += "<small>It has changes that are not saved.</small>"
    check = button("Check every task", {"do": "check_tasks"}, tip="Tries each solution, which may take a while.")
    html += row(check) + _checked(checks) if checks else ""
    return html + row(
        button("Download its file", {"do": "download_lesson"}),
        button("Download as a web page", {"do": "download_page"}),
    )


def _start(compiled: CompiledLesson, index: int) -> str:
    definition, step = compiled.definition, compiled.data.steps[index]
    if step.board or index == 0:
        setup = compiled.played.board(index).setup
        now = f"It starts afresh on: {scenario_title(definition, setup.scenario_name, setup.scenario)}."
    else:
        now = "It goes on from the step before."
    starts = [("", "Start this step on a new board…"), ("here", "The position on show")]
    if index:
        starts.append(("same", "Where the step before started"))
    starts += [(f"scenario {name}", scenario_title(definition, name)) for name in definition.scenarios]
    own = {name: board for name, board in compiled.data.boards.items() if name not in definition.scenarios}
    starts += [
        (f"own {name}", f"This lesson's: {scenario_title(definition, name, board.record)}")
        for name, board in own.items()
    ]
    if index and step.board:
        starts.append(("on", "No new board: go on from the step before"))
    unseen = "\n".join(step.prelude)
    return (
        f"<small>{escape(now)}</small>"
        f'<select data-do="board" aria-label="Start this step on a new board">'
        f"{controls.options_of(starts, '')}</select>"
        + row(
            button("Set it up, unseen", {"do": "set_up"}, tip="Add, move or remove pieces before this step's play."),
            button("Start the lesson here", {"do": "start_here"}, "", "Earlier steps are played unseen.", index > 0),
        )
        + (text("word", "prelude", unseen, index, "Played unseen", 3, 'spellcheck="false"') if unseen else "")
    )


def _pictures(compiled: CompiledLesson, index: int) -> str:
    def add(label: str, place: str) -> str:
        return f'<button type="button" data-picture="{place}" data-limit="{LARGEST_UPLOAD}">{label}</button>'

    html = '<input name="description" class="whole" autocomplete="off" aria-label="What the picture shows" '
    html += 'placeholder="What the picture shows">'
    html += row(
        add("Add to the commentary…", "text"),
        add("Add to the brief…", "brief") if compiled.data.steps[index].task else "",
    )
    for name, encoded in compiled.data.pictures.items():
        size = f"{name}, {max(1, len(encoded) // 1000)} kB"
        html += item(size, button("Remove", {"do": "remove_picture", "name": name}, tip="From every step."))
    return html + "<small>A PNG or JPEG, which is shrunk and kept in the lesson's file.</small>"


def tab(
    lesson: Lesson,
    problems: list[str],
    checks: list[str | None],
    offered: list[Suggestion] | None,
    tool: Tool | None,
    auto_roll: bool,
) -> str:
    compiled, index = lesson.compiled, lesson.step
    step = compiled.data.steps[index]
    play = "\n".join(as_orders(step.play))
    notes = text("word", "predict", step.predict, index, "An unmarked question to think over", 2)
    notes += text("word", "dice_note", step.dice_note, index, "Where the dice came from", 2)
    exercise = f"<h4>Exercise</h4>{_exercise(compiled, index, offered)}"
    orders = (
        "<h4>This step's orders and dice</h4>"
        + text("word", "play", play, index, "Play on the board, or type an order to a line", 3, 'spellcheck="false"')
        + f'<label class="check"><input type="checkbox" data-do="auto_roll"{" checked" if auto_roll else ""}>'
        + "Roll for me</label>"
        + row(
            tool_buttons(tool, False, bool(step.highlight or step.arrows)),
            '<button type="button" data-local="keepView">Keep this zoom</button>',
            button("Delete step", {"do": "delete_step"}, tip="Its orders pass to the next step."),
        )
    )
    return (
        _problems(problems)
        + (exercise + orders if has_own_question(compiled, index) else orders + exercise)  # Its boxes need the room.
        + section("Where this step starts", _start(compiled, index))
        + section("Pictures", _pictures(compiled, index))
        + section("Notes", notes)
        + f"<h4>The lesson</h4>{_whole_lesson(lesson, checks)}"
    )
