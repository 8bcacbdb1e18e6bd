"""A drill's question, with the rules beside it."""

from html import escape
from typing import Any

from ..widgets import markup
from ..widgets.markup import button
from ..widgets.view import ShellView, watch
from . import quiz
from .drill import Drill


class DrillView(ShellView):
    has_board = False

    def __init__(self, drill: Drill) -> None:
        super().__init__(drill)
        self._drill = drill
        watch(drill, ["question", "mark"], self.changed)

    def draw(self, live: bool) -> dict[str, Any]:
        drill = self._drill
        question, mark, definition = drill.question, drill.mark, drill._definition
        rule = definition.rules_by_id.get(question.rule)
        return {
            "notice": escape(drill._gradebook.failure),
            "main": quiz.asked(question, mark.picked if mark else ())
            + (f"<p>Look it up: {markup.cite(rule.id, rule.title)}</p>" if rule and not mark else "")
            + (quiz.verdict(question, mark, definition) if mark else ""),
            "rules": markup.rulebook(definition),
            "footer": button("Another question", {"do": "next"}, "primary" if mark else "")
            + '<span style="flex:1">{} of {} right at the first try.</span>'.format(*drill.score)
            + (quiz.signature(drill._gradebook) if live else ""),
        }

    def do_pick(self, word: str) -> None:
        self._drill.answer(word)

    def do_next(self) -> None:
        self._drill.next()

    def do_hand_in(self, name: str) -> None:
        progress = self._drill._gradebook.sign(name)
        self.download(progress.file_name, progress.to_text())
