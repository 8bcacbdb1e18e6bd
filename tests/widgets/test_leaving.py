"""Nothing is drawn for a page that has gone, even if it never said so."""

import json

from pacific_widgets.table.conversation import PATIENCE_SECONDS, ROLL_CALL_SECONDS, Conversation
from pacific_widgets.table.shell_view import ShellView


class Counter(ShellView):
    def __init__(self):
        super().__init__()
        self.draws, self.now, self.sent = 0, 0, []
        self.conversation = Conversation(self, self.sent.append, lambda: self.now)
        self.say(requests=[[1, {"do": "hello"}]])

    def draw(self, live):
        self.draws += 1
        return {"draws": self.draws}

    def say(self, **message):
        self.conversation.receive(json.dumps({"page": "one", **message}))

    def draws_for(self, changes, after=0):
        self.now += after
        before = self.draws
        for _ in range(changes):
            self.conversation.refresh()
        return self.draws - before


def test_a_page_that_says_it_is_leaving_costs_nothing():
    view = Counter()
    view.say(leaving=True)
    assert view.draws_for(5) == 0


def test_a_silent_page_is_drawn_for_as_long_as_a_cell_runs_and_then_no_more():
    view = Counter()
    assert view.draws_for(50, after=ROLL_CALL_SECONDS + 1) == 50
    assert view.sent.count("one there?\n") == 1
    assert view.draws_for(50, after=PATIENCE_SECONDS) == 0


def test_a_page_that_answers_stays_live_and_one_that_answers_late_catches_up():
    view = Counter()
    view.draws_for(1, after=60)
    view.say(here=True)
    assert view.draws_for(1, after=60) == 1
    assert view.draws_for(1, after=60) == 0
    view.say(here=True)
    assert view.draws == 4
    assert '"draws":4' in view.sent[-1]
