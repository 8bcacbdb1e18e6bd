"""A drill's question, with the rules beside it."""

from html import escape
from typing import Any

from ..teaching.drill import Drill
from . import markup, quiz
from .handing_in import SIGNATURE, HandingIn
from .markup import button
from .rules_tab import rulebook
from .shell_view import ShellView, watch


class DrillView(ShellView):
    has_board = False

    def __init__(self, drill: Drill) -> None:
        super().__init__()
        self._drill = drill
        self._handing_in = HandingIn(drill.gradebook, self.outbox, drill.next_learner)
        watch(drill, ["question", "mark"], self.changed)

    @property
    def _stage(self) -> str:
        return f"question {self._drill.number}"

    def answerers(self) -> tuple[object, ...]:
        return self, self._handing_in

    def is_stale(self, request: str, stage: object) -> bool:
        return request in ("pick", "next") and stage != self._stage

    def draw(self, live: bool) -> dict[str, Any]:
        drill = self._drill
        question, mark, definition = drill.question, drill.mark, drill.definition
        main = quiz.asked(question, mark.picked if mark else (), self._stage)
        if mark:
            main += quiz.verdict(question, mark, definition)
        elif rule := definition.rules_by_id.get(question.rule):
            main += f"<p>Look it up: {markup.cite(rule.id, rule.title)}</p>"
        right, answered = drill.score
        return {
            "teaching": True,
            "stage": self._stage,
            "notice": escape(drill.gradebook.failure),
            "main": self._handing_in.doubt or main,
            "rules": rulebook(definition),
            "footer": button("Another question", {"do": "next", "stage": self._stage}, "primary" if mark else "")
            + f'<span style="flex:1">{right} of {answered} right at the first try.</span>'
            + (SIGNATURE if live else ""),
        }

    def do_pick(self, word: str) -> None:
        self._drill.answer(word)

    def do_next(self) -> None:
        self._handing_in.do_cancel_claim()
        self._drill.next()
