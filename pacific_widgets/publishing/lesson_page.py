"""A lesson as one HTML file, which needs no kernel and asks nothing of the network."""

from collections.abc import Iterator
from html import escape
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from ..engine.errors import Error
from ..engine.events import Event
from ..model.lines import Record
from ..scene.scene import Scene
from ..table import handing_in, markup, page_parts, panel_markup, quiz
from ..table.frontend import bundle, static
from ..table.log_markup import log_entry
from ..table.picture import board_parts
from ..table.playback import Playback
from ..table.rule_wording import readable_rules
from ..table.rules_tab import rulebook
from ..table.story import Story
from ..table.updates import Sent
from ..teaching import progress, step_scene
from ..teaching.compiled_lesson import CompiledLesson
from ..teaching.question import Question
from ..teaching.task import Task
from .scripts import script_data, script_digest


class _Page(Struct, frozen=True):
    """What one press of Next shows. A task has two: its goal, and then its solution."""

    index: int
    story: str
    events: tuple[Event, ...]
    board: dict[str, Any]
    asks: bool = True  # Whether the step's exercise is on it.


def _board(compiled: CompiledLesson, index: int, scene: Scene, news: Any = None) -> dict[str, Any]:
    parts = board_parts(scene) | page_parts.passing_parts(scene, compiled.definition)
    look_at = compiled.data.steps[index].look_at
    parts |= {"look": scene.look, "wholeLook": bool(look_at)}
    parts["tray"] = panel_markup.tray(replace(scene.tray, buttons=())) if scene.tray else ""
    return {"parts": parts, "playback": news and news.value}


def _goal_page(compiled: CompiledLesson, index: int, task: Task, events: tuple[Event, ...]) -> _Page:
    definition, data = compiled.definition, task.data
    known = definition.view(task.start.position.state, task.side)
    scene = step_scene.pointing(definition.scene(known, None, None), definition, known, data.highlight, data.arrows)
    scene = replace(scene, look=compiled.data.steps[index].look_at or scene.look)
    story = (
        f'{quiz.prose(data.brief, compiled.data.pictures)}<div class="goal"><b>{escape(task.goal)}</b><small>You play '
        f"{escape(definition.side_names[task.side])}. Decide, and press Next for the solution.</small></div>"
    )
    if data.hint:
        story += f"<details><summary>Hint</summary><p>{escape(data.hint)}</p></details>"
    return _Page(index, story, events, _board(compiled, index, scene), asks=False)


def _pages(compiled: CompiledLesson) -> Iterator[_Page]:
    played, playback = compiled.played, Playback()
    for index, step in enumerate(compiled.data.steps):
        story, events, question = quiz.story(step, compiled.data.pictures), played.log(index), compiled.question(index)
        if step.board:
            playback = Playback()
        if task := compiled.task(index):
            stop = played.stops[index]
            begins = next(n for n, position in enumerate(stop.positions) if position is task.start.position)
            before = len(events) - sum(len(record.events) for record in stop.records[begins:])
            yield _goal_page(
                compiled, index, task, tuple(each for each in events[:before] if each.visible_to(task.side))
            )
            playback.parts(task.history(), played.viewer, has_the_move=False)  # What led here is no news.
            orders = "".join(f"<li>{escape(order)}</li>" for order in task.solution_in_words)
            story, events = (
                f'<div class="verdict shown"><b>The solution</b><ol>{orders}</ol></div>{story}',
                events[before:],
            )
        scene = step_scene.scene(played, index, alone=bool(question and question.several))
        yield _Page(
            index, story, events, _board(compiled, index, scene, playback.step_parts(played, index).get("playback"))
        )


def _question(compiled: CompiledLesson, index: int, question: Question) -> dict[str, Any]:
    definition = compiled.definition
    cited = {
        each: readable_rules(definition).get(each) for each in {question.rule, *(c.rule for c in question.choices)}
    }
    return {
        "entry": compiled.entry(index),
        "blankAnswer": compiled.entry(index).blank_answer(question),
        "html": quiz.asked(question),
        "working": quiz.working(question, definition),
        "rightAnswer": quiz.right_answer(question),
        "several": question.several,
        "listed": len(question.choices) <= quiz.MOST_LISTED,
        "rule": question.rule,
        "choices": question.choices,
        "rules": {key: markup.rule(rule, True) if rule else "" for key, rule in sorted(cited.items())},
    }


def _step(compiled: CompiledLesson, page: _Page, first_on_board: int) -> dict[str, Any]:
    index, viewer = page.index, compiled.played.viewer
    question = compiled.question(index) if page.asks else None
    entries = Story(compiled.definition.narrator, viewer).entries([Record(events=page.events)])
    return {
        "title": compiled.data.steps[index].title,
        "status": f"Step {index + 1} of {len(compiled.data.steps)}",
        "firstOnBoard": first_on_board,
        "story": page.story,
        "log": "".join(log_entry(entry, compiled.definition, lambda _: None, viewer is None) for entry in entries),
        "question": question and _question(compiled, index, question),
    }


def lesson_page(compiled: CompiledLesson) -> str:
    data, definition = compiled.data, compiled.definition
    if problems := compiled.problems:
        raise Error(f"Mend the lesson before you export it. {problems[0]}")
    pages = list(_pages(compiled))
    first_page = {page.index: n for n, page in reversed(list(enumerate(pages)))}
    steps = [_step(compiled, page, first_page[compiled.played.first_on_board(page.index)]) for page in pages]
    content: dict[str, Any] = {"steps": steps, "boards": Sent().text({"boards": [page.board for page in pages]})}
    content |= {"empty": progress.Progress(), "mostReasons": quiz.MOST_REASONS, "longestText": progress.LONGEST_TEXT}
    script = bundle("export.js")
    return static("export.html").format(
        digest=script_digest(script),
        title=escape(data.title),
        author=escape(data.author),
        credit=escape(definition.credit),
        style=static(
            "common.css", "controls.css", "table.css", "panels.css", "task.css", "board/board.css", "export.css"
        ),
        signature=handing_in.SIGNATURE,
        same_learner=handing_in.same_learner_form("", ""),
        claim=handing_in.claim_form("", []),
        rules=rulebook(definition),
        data=script_data(content),
        script=script,
    )
