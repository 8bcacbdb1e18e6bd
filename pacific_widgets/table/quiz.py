"""HTML for commentary, a question and its marking, in a notebook and in an exported page alike."""

from collections.abc import Collection, Mapping
from html import escape
from typing import Any

from markdown_it import MarkdownIt

from ..games.definition import GameDefinition
from ..teaching.lesson_data import StepData
from ..teaching.pictures import address
from ..teaching.question import Mark, Question
from . import markup
from .markup import button
from .rule_wording import readable_rules

MOST_LISTED = 24
MOST_REASONS = 6
_MOST_PICTURES_SHOWN = 12
_markdown = MarkdownIt("commonmark", {"html": False}).enable("table")


def _in_a_new_tab(renderer: Any, tokens: Any, index: int, options: Any, env: Any) -> Any:
    tokens[index].attrs |= {"target": "_blank", "rel": "noopener noreferrer"}
    return renderer.renderToken(tokens, index, options, env)


def _picture(renderer: Any, tokens: Any, index: int, options: Any, env: Any) -> str:
    """Only the lesson's own are shown. Any other is just its description, so that nothing is ever fetched."""
    description = escape("".join(each.content for each in tokens[index].children or ()))
    encoded = env["pictures"].get(tokens[index].attrs["src"])
    env["shown"] += 1
    if not encoded or env["shown"] > _MOST_PICTURES_SHOWN:
        return description
    return f'<img class="picture" src="{escape(address(encoded))}" alt="{description}">'


_markdown.add_render_rule("link_open", _in_a_new_tab)
_markdown.add_render_rule("image", _picture)


def prose(markdown: str, pictures: Mapping[str, str] | None = None) -> str:
    return str(_markdown.render(markdown, {"pictures": pictures or {}, "shown": 0}))


def story(step: StepData, pictures: Mapping[str, str]) -> str:
    return (
        prose(step.text, pictures)
        + (f'<p class="dice-note">{escape(step.dice_note)}</p>' if step.dice_note else "")
        + (f'<p class="predict"><b>Predict:</b> {escape(step.predict)}</p>' if step.predict else "")
    )


def _choice(word: str, label: str, picked: bool, stage: str) -> str:
    return button(label, {"do": "pick", "word": word} | ({"stage": stage} if stage else {})).replace(
        "<button", f'<button aria-pressed="{str(picked).lower()}"', 1
    )


def asked(question: Question, picked: Collection[str] = (), stage: str = "") -> str:
    """Where there are too many choices to list, the board offers them and only those picked are listed."""
    few = len(question.choices) <= MOST_LISTED
    shown = [each for each in question.choices if few or each.word in picked]
    listed = (_choice(each.word, each.label, each.word in picked, stage) for each in shown)
    return (
        "".join(f"<p>{escape(line)}</p>" for line in question.given)
        + f'<p class="asked">{escape(question.text)}</p><div class="row choices">{"".join(listed)}</div>'
        + (
            f'<div class="row">{button("Check my answer", {"do": "check"}, "primary")}</div>'
            if question.several
            else ""
        )
    )


def working(question: Question, definition: GameDefinition) -> str:
    return "".join(markup.event(event, definition, opened=len(question.working) == 1) for event in question.working)


def right_answer(question: Question) -> str:
    """Where several must be picked, the reasons name each that was missed."""
    right = [choice.label for choice in question.choices if choice.right]
    if question.several or not right:
        return ""
    return f" {'The' if len(right) == 1 else 'One'} right answer is <b>{escape(right[0].rstrip('.'))}</b>."


def verdict(question: Question, mark: Mark, definition: GameDefinition) -> str:
    reasons = list(mark.reasons[:MOST_REASONS])
    if more := len(mark.reasons) - len(reasons):
        reasons.append(f"And {more} more.")
    heading = "<b>✓ Right.</b>" if mark.correct else f"<b>✗ Not quite.</b>{right_answer(question)}"
    readable = readable_rules(definition)
    rules = (markup.rule(readable[rule], True) for rule in mark.rules if rule in readable)
    return (
        f'<div class="marking"><div class="verdict {"right" if mark.correct else "wrong"}" role="status">'
        f"<p>{heading}</p>"
        + "".join(f"<p>{escape(reason)}</p>" for reason in reasons)
        + f"</div>{working(question, definition) or ''.join(rules)}</div>"
    )
