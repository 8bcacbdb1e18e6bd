"""The form with which a learner downloads their progress, in a lesson or a drill."""

from collections.abc import Collection, Iterable
from html import escape

from ..engine.wording import counted
from ..teaching.gradebook import Gradebook, Sitting, learners_name
from ..teaching.progress import Asked
from . import controls
from .markup import button
from .shell_view import ShellView

SIGNATURE = (
    '<form data-do="hand_in" class="signature" data-stay><input name="name" placeholder="Your name" required '
    'aria-label="Your name" maxlength="80" autocomplete="off"><button>Download my progress</button>'
    + button("New learner", {"do": "next_learner"}, tip="Start afresh. The answers so far are kept for their owner.")
    + "</form>"
)


class HandingIn:
    """If other sittings' answers have no name yet, the learner first says which are theirs."""

    def __init__(self, gradebook: Gradebook) -> None:
        self._gradebook = gradebook
        self._name = ""
        self._sittings: list[Sitting] = []

    def begin(self, view: ShellView, name: str, questions: Iterable[Asked] = ()) -> None:
        self._name, self._sittings = learners_name(name), self._gradebook.other_sittings()
        if not self._sittings:
            self.finish(view, (), questions)

    def finish(self, view: ShellView, claimed: Collection[str], questions: Iterable[Asked] = ()) -> None:
        progress = self._gradebook.sign(self._name, claimed, questions)
        self.cancel()
        view.download(progress.file_name, progress.to_text())
        view.confirm(f"{progress.name}'s file holds {counted(len(progress.answers), 'answer')}.")

    def cancel(self) -> None:
        self._name, self._sittings = "", []

    def claim_form(self) -> str:
        if not self._sittings:
            return ""
        return (
            '<form data-do="claim" class="claim" data-stay>'
            f"<p>These were also answered here, and have no name. Tick those that are yours, {escape(self._name)}.</p>"
            f"{''.join(map(_tick_box, reversed(self._sittings)))}"
            f'<p><button class="primary">Download</button> {button("Cancel", {"do": "cancel_claim"})}</p></form>'
        )


def _tick_box(sitting: Sitting) -> str:
    answers = sitting.progress.answers
    what = ", ".join(dict.fromkeys(f"{each.lesson} ({each.game})" for each in answers))
    return (
        f'<p><label><input type="checkbox" name="{escape(sitting.path.name)}"> {escape(what)}: '
        f"{counted(len(answers), 'answer')}, {controls.ago(sitting.saved_at)}</label></p>"
    )
