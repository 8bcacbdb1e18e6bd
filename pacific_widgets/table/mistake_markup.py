"""A mistake in words, for a warning and for the post-mortem alike."""

from html import escape

from ..games.definition import GameDefinition
from ..model.mistakes import Mistake
from ..teaching.course import stage_teaching
from .markup import cite
from .rule_wording import readable_rules

_MOST_RULES = 3


def explanation(mistake: Mistake) -> str:
    return (
        f'<p class="given"><b>{escape(mistake.order_label)}.</b> {escape(mistake.fault)}</p>'
        f'<p class="better"><b>Better: {escape(mistake.better_label)}.</b> {escape(mistake.merit)}</p>'
    )


def where_to_learn(definition: GameDefinition, mistake: Mistake) -> str:
    rules = readable_rules(definition)
    cited = " ".join(cite(rule, rules[rule].title) for rule in mistake.rules[:_MOST_RULES])
    stage = stage_teaching(definition.name, mistake.rules)
    taught = f"<p>The course teaches this in <b>{escape(stage.title)}</b>.</p>" if stage else ""
    return (f'<p class="at-stake">Rules: {cited}</p>' if cited else "") + taught
