"""A lesson as one HTML file, which needs no kernel and asks nothing of the network."""

from base64 import b64encode
from hashlib import sha256
from html import escape
from typing import Any

import msgspec
from msgspec.structs import replace

from ..engine.errors import Error
from ..scene.scene import Scene, Spot
from ..scene.still import still_shapes
from ..scene.svg import shapes_to_svg
from ..table import handing_in, markup, panel_markup, quiz, sheet_markup
from ..table.frontend import bundle, static
from ..teaching import progress, step_scene
from ..teaching.compiled_lesson import CompiledLesson
from ..teaching.question import Question


class _Pool:
    """Most of a board is the same from step to step, so each piece of markup is stored once."""

    def __init__(self) -> None:
        self.texts: dict[str, int] = {}

    def number(self, text: str) -> int:
        return self.texts.setdefault(text, len(self.texts))

    def drawing(self, scene: Scene) -> list[int]:
        shapes = still_shapes(scene, 900 / (scene.bounds[2] - scene.bounds[0]))
        return _runs([*(self.number(shapes_to_svg([shape])) for shape in shapes), *map(self._tip, scene.spots)])

    def _tip(self, spot: Spot) -> int:
        points = " ".join(f"{x:.2f},{y:.2f}" for x, y in spot.outline)
        text = escape("\n".join((spot.title, *spot.lines)))
        return self.number(f'<polygon points="{points}" fill="transparent"><title>{text}</title></polygon>')


def _runs(numbers: list[int]) -> list[int]:
    """As pairs: the start and the end of each run of consecutive numbers."""
    runs: list[int] = []
    for number in numbers:
        if runs and runs[-1] == number:
            runs[-1] += 1
        else:
            runs += [number, number + 1]
    return runs


def _question(compiled: CompiledLesson, index: int, question: Question) -> dict[str, Any]:
    definition = compiled.definition
    cited = {each: definition.rules_by_id.get(each) for each in {question.rule, *(c.rule for c in question.choices)}}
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


def _step(compiled: CompiledLesson, index: int, pool: _Pool) -> dict[str, Any]:
    step, question, viewer = compiled.data.steps[index], compiled.question(index), compiled.played.viewer
    scene = step_scene.scene(compiled.played, index, alone=bool(question and question.several))
    seen = (event for event in compiled.played.log(index) if event.visible_to(viewer))
    return {
        "title": step.title,
        "story": quiz.story(step),
        "bounds": scene.bounds,
        "look": scene.look,
        "backdrop": scene.backdrop,
        "drawing": pool.drawing(scene),
        "tray": pool.number(panel_markup.tray(replace(scene.tray, buttons=())) if scene.tray else ""),
        "strips": pool.number(sheet_markup.strips(scene.sheets, compiled.definition)),
        "log": markup.events(seen, compiled.definition, umpire=viewer is None),
        "question": question and _question(compiled, index, question),
    }


def lesson_page(compiled: CompiledLesson) -> str:
    data, definition, pool = compiled.data, compiled.definition, _Pool()
    if problems := compiled.problems:
        raise Error(f"Mend the lesson before you export it. {problems[0]}")
    steps = [_step(compiled, index, pool) for index in range(len(data.steps))]
    content: dict[str, Any] = {"steps": steps, "pool": list(pool.texts)}
    content |= {"empty": progress.Progress(), "mostReasons": quiz.MOST_REASONS, "longestText": progress.LONGEST_TEXT}
    script = bundle("export.js")
    return static("export.html").format(
        digest=b64encode(sha256(script.encode()).digest()).decode(),
        title=escape(data.title),
        author=escape(data.author),
        credit=escape(definition.credit),
        style=static("common.css", "controls.css", "table.css", "panels.css", "export.css"),
        signature=handing_in.SIGNATURE,
        same_learner=handing_in.same_learner_form("", ""),
        claim=handing_in.claim_form("", []),
        rules=markup.rulebook(definition),
        # With no "<" in it, nothing in the data can close its element.
        data=msgspec.json.encode(content).decode().replace("<", "\\u003c"),
        script=script,
    )
