"""The form with which a learner downloads their progress, in a lesson, a drill or an exported page."""

from collections.abc import Callable, Iterable
from html import escape

from .. import games
from ..engine.wording import counted, spoken
from ..teaching.gradebook import Gradebook, Sitting, learners_name
from ..teaching.progress import Asked
from . import controls
from .markup import button
from .outbox import Outbox

SIGNATURE = (
    '<form data-do="hand_in" class="signature" data-stay><input name="name" placeholder="Your name" required '
    'aria-label="Your name" maxlength="80" autocomplete="off"><button>Download my progress</button>'
    + button("New learner", {"do": "next_learner"}, tip="Start afresh. The answers so far are kept for their owner.")
    + "</form>"
)
_CANCEL = button("Cancel", {"do": "cancel_claim"})


class HandingIn:
    """Before a download, a learner settles any doubt about whose the answers are."""

    def __init__(
        self,
        gradebook: Gradebook,
        outbox: Outbox,
        start_afresh: Callable[[], None],
        questions_set: Callable[[], Iterable[Asked]] = tuple,
    ) -> None:
        self._gradebook, self._outbox = gradebook, outbox
        self._start_afresh, self._questions_set = start_afresh, questions_set
        self._learner = ""
        self.doubt = ""  # The form that asks, as HTML.

    def do_next_learner(self) -> None:
        self.doubt = ""
        self._start_afresh()

    def do_hand_in(self, name: str) -> None:
        self._learner = learners_name(name)
        if signer := self._gradebook.other_signer(self._learner):
            self.doubt = same_learner_form(self._learner, signer)
        else:
            self._offer_sittings()

    def do_same_learner(self) -> None:
        if self.doubt:  # Not the second half of a double click.
            self._gradebook.take_back()
            self._offer_sittings()

    def do_other_learner(self) -> None:
        if self.doubt:
            if not self._gradebook.has_unsigned_answers:  # All that is on show is the last learner's.
                self.do_next_learner()
            self._offer_sittings()

    def _offer_sittings(self) -> None:
        if sittings := self._gradebook.other_sittings():
            self.doubt = claim_form(self._learner, sittings)
        else:
            self.do_claim()

    def do_claim(self, **ticked: str) -> None:
        progress = self._gradebook.sign(self._learner, ticked, self._questions_set())
        self._learner = self.doubt = ""
        self._outbox.download(progress.file_name, progress.to_text())
        self._outbox.confirm(f"{progress.name}'s file holds {counted(len(progress.answers), 'answer')}.")

    def do_cancel_claim(self) -> None:
        self.doubt = ""


def same_learner_form(name: str, signer: str) -> str:
    return (
        f'<div class="claim"><p>The answers here were downloaded as <span class="signer">{escape(signer)}</span>. '
        f'Are they yours, <span class="learner">{escape(name)}</span>? '
        'If so, hand in only the new file.</p><p class="row">'
        + button("Same learner: move them", {"do": "same_learner"})
        + button("I am someone else", {"do": "other_learner"})
        + f"{_CANCEL}</p></div>"
    )


def claim_form(name: str, sittings: list[Sitting]) -> str:
    return (
        '<form data-do="claim" class="claim" data-stay><p>These were also answered here, and have no name. '
        f'Tick those that are yours, <span class="learner">{escape(name)}</span>.</p>'
        f'<div class="sittings">{"".join(map(_tick_box, reversed(sittings)))}</div>'
        f'<p><button class="primary">Download</button> {_CANCEL}</p></form>'
    )


def _game_title(name: str) -> str:
    return games.definition(name).title if name in games.names() else spoken(name)


def _tick_box(sitting: Sitting) -> str:
    answers = sitting.progress.answers
    what = ", ".join(dict.fromkeys(f"{each.lesson} ({_game_title(each.game)})" for each in answers))
    return (
        f'<p><label><input type="checkbox" name="{escape(sitting.path.name)}"> {escape(what)}: '
        f"{counted(len(answers), 'answer')}, {controls.ago(sitting.saved_at)}</label></p>"
    )
