"""The post-mortem's list of mistakes, which are sought while the rest of it is read."""

from html import escape
from time import monotonic

from ..engine.wording import counted
from ..engine.work import Work
from ..model.judgement import critic_of
from ..model.mistakes import Mistake
from ..model.post_mortem import PostMortem
from .markup import button
from .mistake_markup import explanation, where_to_learn
from .outbox import Outbox, explain
from .thinking import Thinking

MOST_LISTED = 5
_REDRAW_SECONDS = 0.5
_BASIS = "Each is judged on fresh dice, by what the player knew. A point is 1% of the estimated chance of winning."


class MistakeList:
    def __init__(self, found: PostMortem, outbox: Outbox) -> None:
        self._found, self._search, self._outbox = found, found.search, outbox
        self._thinking: Thinking | None = None

    def seek(self) -> None:
        if self._thinking is None and not self._search.is_done:
            self._thinking = Thinking(self._job, self._outbox)
            self._thinking.go_on_aside()

    def stop(self) -> None:
        if self._thinking:
            self._thinking.take_back()

    def _job(self, _: Thinking) -> Work[None]:
        drawn = monotonic()
        for _pause in self._search.seeking():
            if monotonic() - drawn > _REDRAW_SECONDS:
                self._outbox.redraw()
                drawn = monotonic()
            yield

    @property
    def listed(self) -> list[Mistake]:
        """None until all are known, since a list that was still being sorted would move under the pointer."""
        found = self._search.so_far if self._search.is_done else []
        return sorted(found, key=lambda mistake: mistake.is_computers_too)[:MOST_LISTED]

    def html(self, chosen: Mistake | None, may_retry: bool) -> str:
        search = self._search
        if critic_of(self._found.definition) is None or not search.total:
            return ""
        if self._thinking and self._thinking.failure:
            body = f"<p>Your orders could not be judged. {escape(explain(self._thinking.failure))}</p>"
        elif not search.is_done:
            bar = f'<progress max="{search.total}" value="{search.examined}" aria-label="Orders judged"></progress>'
            body = f"<p>Playing each order forward on fresh dice…</p>{bar}"
        elif not self.listed:
            body = "<p>No order was clearly worse than another that the coach tried.</p>"
        else:
            items = "".join(self._item(mistake, mistake is chosen, may_retry) for mistake in self.listed)
            left_out = len(search.so_far) - MOST_LISTED
            rest = f" {counted(left_out, 'smaller mistake')} not shown." if left_out > 0 else ""
            body = f'<ol class="mistakes">{items}</ol><small>{_BASIS}{rest}</small>'
        return f'<h3 class="pw">Decisions</h3>{body}'

    def _item(self, mistake: Mistake, is_chosen: bool, may_retry: bool) -> str:
        definition, request = self._found.definition, {"do": "mistake", "index": mistake.index}
        harm = f"about {mistake.points} lost" if mistake.cost else mistake.points
        cost = f"{definition.side_names[mistake.side]}: {harm}."
        if mistake.is_computers_too:
            cost += " The computer plays this way too, when it plays for you."
        heading = button(mistake.status, request) + f" <small>{escape(cost)}</small>"
        retry = button("Try it again", request | {"do": "try_again"}, "primary") if may_retry else ""
        puzzle = button("Make it a puzzle", request | {"do": "make_puzzle"}) if mistake.cost else ""
        details = explanation(mistake) + where_to_learn(definition, mistake)
        return (
            f'<li aria-current="{str(is_chosen).lower()}">{heading}{details}<div class="row">{retry}{puzzle}</div></li>'
        )
