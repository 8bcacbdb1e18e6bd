"""The fields that the editor's tabs are made of."""

from html import escape

from ..games.definition import GameDefinition
from .rule_wording import readable_rules


def text(request: str, name: str, value: str, about: int, label: str, rows: int = 0, extra: str = "") -> str:
    """`about` is the step, so that text which is sent late still goes to the step that it was typed for."""
    attributes = f'name="{name}" data-do="{request}" data-about="{about}" aria-label="{label}" placeholder="{label}"'
    attributes += " data-drafted"
    if rows:
        return f'<textarea {attributes} rows="{rows}" {extra}>\n{escape(value)}</textarea>'
    return f'<input {attributes} value="{escape(value)}" autocomplete="off" {extra}>'


def section(title: str, body: str, opened: bool = False) -> str:
    """Folded away until it is wanted."""
    return f"<details{' open' if opened else ''}><summary>{escape(title)}</summary>{body}</details>"


def item(words: str, control: str) -> str:
    return f'<div class="item"><span>{escape(words)}</span>{control}</div>'


def row(*buttons: str) -> str:
    return f'<div class="row">{"".join(buttons)}</div>'


def rule_choices(definition: GameDefinition) -> list[tuple[str, str]]:
    return sorted(((rule.id, rule.title) for rule in readable_rules(definition).values()), key=lambda each: each[1])
