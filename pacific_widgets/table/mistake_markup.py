"""A mistake in words, for a warning and for the post-mortem alike."""

from html import escape

from ..games.definition import GameDefinition
from ..model.mistakes import Mistake
from ..teaching.course import stage_teaching
from .markup import cite
from .rule_wording import readable_rules

_MOST_RULES = 3
_LONG_LABEL = 100


def _order_and_reason(style: str, opening: str, label: str, reason: str) -> str:
    """A whole plan is long, so its reason comes first."""
    if len(label) > _LONG_LABEL:
        return f'<p class="{style}"><b>{opening}</b>{escape(reason)} <small>{escape(label)}.</small></p>'
    return f'<p class="{style}"><b>{opening}{escape(label)}.</b> {escape(reason)}</p>'


def explanation(mistake: Mistake) -> str:
    given = _order_and_reason("given", "", mistake.order_label, mistake.fault)
    return given + _order_and_reason("better", "Better: ", mistake.better_label, mistake.merit)


def where_to_learn(definition: GameDefinition, mistake: Mistake) -> str:
    rules = readable_rules(definition)
    cited = " ".join(cite(rule, rules[rule].title) for rule in mistake.rules[:_MOST_RULES])
    stage = stage_teaching(definition.name, mistake.rules)
    taught = f"<p>The course teaches this in <b>{escape(stage.title)}</b>.</p>" if stage else ""
    return (f'<p class="at-stake">Rules: {cited}</p>' if cited else "") + taught
