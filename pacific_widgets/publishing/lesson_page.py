"""A lesson as one HTML file, which needs no kernel and asks nothing of the network."""

from base64 import b64encode
from hashlib import sha256
from html import escape
from typing import Any

import msgspec
from msgspec.structs import replace

from ..engine.errors import Error
from ..model.lines import Record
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


def _board(compiled: CompiledLesson, index: int, playback: Playback) -> dict[str, Any]:
    question, definition = compiled.question(index), compiled.definition
    scene = step_scene.scene(compiled.played, index, alone=bool(question and question.several))
    parts = board_parts(scene) | page_parts.passing_parts(scene, definition)
    parts |= {"look": scene.look, "wholeLook": bool(compiled.data.steps[index].look_at)}
    parts["tray"] = panel_markup.tray(replace(scene.tray, buttons=())) if scene.tray else ""
    news = playback.step_parts(compiled.played, index).get("playback")
    return {"parts": parts, "playback": news and news.value}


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
        "several": question.several,
        "listed": len(question.choices) <= quiz.MOST_LISTED,
        "rule": question.rule,
        "choices": question.choices,
        "rules": {key: markup.rule(rule, True) if rule else "" for key, rule in sorted(cited.items())},
    }


def _step(compiled: CompiledLesson, index: int) -> dict[str, Any]:
    step, question, viewer = compiled.data.steps[index], compiled.question(index), compiled.played.viewer
    entries = Story(compiled.definition.narrator, viewer).entries([Record(events=tuple(compiled.played.log(index)))])
    return {
        "title": step.title,
        "story": quiz.story(step),
        "log": "".join(log_entry(entry, compiled.definition, lambda _: None, viewer is None) for entry in entries),
        "question": question and _question(compiled, index, question),
    }


def lesson_page(compiled: CompiledLesson) -> str:
    data, definition, playback = compiled.data, compiled.definition, Playback()
    if problems := compiled.problems:
        raise Error(f"Mend the lesson before you export it. {problems[0]}")
    indices = range(len(data.steps))
    boards = Sent().text({"boards": [_board(compiled, index, playback) for index in indices]})
    content: dict[str, Any] = {"steps": [_step(compiled, index) for index in indices], "boards": boards}
    content |= {"empty": progress.Progress(), "mostReasons": quiz.MOST_REASONS, "longestText": progress.LONGEST_TEXT}
    script = bundle("export.js")
    return static("export.html").format(
        digest=b64encode(sha256(script.encode()).digest()).decode(),
        title=escape(data.title),
        author=escape(data.author),
        credit=escape(definition.credit),
        style=static("common.css", "controls.css", "table.css", "panels.css", "board/board.css", "export.css"),
        signature=handing_in.SIGNATURE,
        same_learner=handing_in.same_learner_form("", ""),
        claim=handing_in.claim_form("", []),
        rules=rulebook(definition),
        # With no "<" in it, nothing in the data can close its element.
        data=msgspec.json.encode(content).decode().replace("<", "\\u003c"),
        script=script,
    )
