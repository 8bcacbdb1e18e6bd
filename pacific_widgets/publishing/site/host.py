"""The table's host in a browser's worker. frontend/site/worker.js calls this, and passes on what it posts."""

import os
from collections.abc import Callable
from pathlib import Path
from secrets import token_hex
from typing import Any

import msgspec

from ...model.autosave import FOLDER_VARIABLE, Autosave, Cell
from ...model.game import Game
from ...table.conversation import Conversation
from ...table.outbox import explain
from ...table.table import Table
from ...table.thinking import think_in_slices
from ...teaching.reports import tell_reports_to
from .contents import Contents
from .routes import POSITION, position_route
from .shelf import Shelf, Subject, route_of


class _Visit:
    """One table, from the opening of a link until the next."""

    def __init__(self, subject: Subject, link: str, say: Callable[[str], None]) -> None:
        self.subject, self._opened, self._revision = subject, link, subject.revision
        # All are in one cell, so that each takes the last off the page, and its game can be resumed.
        self.table = Table(subject, cell=Cell("site", token_hex(6)))
        self.conversation = Conversation(self.table, say)
        self.table.redraw = self.conversation.refresh

    @property
    def link(self) -> str:
        """That of a position lasts until it is played on, and has an autosave to come back to."""
        if self._opened.startswith(POSITION) and self.subject.revision == self._revision:
            return self._opened
        return route_of(self.subject, self._opened)

    @property
    def saved_as(self) -> str:
        return Autosave.file_of(self.table.game) if self.table.game else ""

    def resume(self, file: str) -> None:
        if file and file != self.saved_as:
            self.table.handle({"do": "resume", "file": file})

    def close(self) -> None:
        self.table.redraw = lambda: None
        self.table.close()


class Host:
    """`post` takes JSON for the page, and `soon` runs a callback after any messages that are waiting."""

    def __init__(
        self, contents: str, folder: str, post: Callable[[str], None], soon: Callable[[Callable[[], None]], None]
    ) -> None:
        self._contents, self._folder = msgspec.json.decode(contents, type=Contents), Path(folder)
        self._post_text, self._shelf = post, Shelf(self._contents, self._folder)
        self._visit: _Visit | None = None
        think_in_slices(soon)
        tell_reports_to(lambda report: self._post(report=report))

    def _post(self, **message: Any) -> None:
        self._post_text(msgspec.json.encode(message).decode())

    def keep_in(self, folder: str) -> None:
        """One learner's progress and games."""
        self.leave()
        os.environ[FOLDER_VARIABLE] = folder
        self._shelf = Shelf(self._contents, self._folder)

    def leave(self) -> None:
        if self._visit:
            self._visit.close()
        self._visit = None

    def open(self, link: str, saved_as: str = "") -> None:
        """`saved_as` is the game that was on this page when it was left."""
        self.leave()
        try:
            self._visit = _Visit(self._shelf.open(link), link, lambda text: self._post(text=text))
            self._visit.resume(saved_as)
        except Exception as error:
            self._post(refused=explain(error))

    def receive(self, text: str) -> None:
        if self._visit:
            self._visit.conversation.receive(text)

    def whereabouts(self) -> str:
        """JSON, from which a reload can come back to what is on show."""
        if (visit := self._visit) is None:
            return "null"
        subject = visit.subject
        title = subject.definition.title if isinstance(subject, Game) else subject.title
        place = {"link": visit.link, "savedAs": visit.saved_as, "title": title}
        return msgspec.json.encode(place | {"isGame": visit.table.game is not None}).decode()

    def share(self) -> None:
        if self._visit and (game := self._visit.table.game):
            self._post(position=position_route(game), hasSecrets=game.history.setup.has_secrets)

    def resolve(self, request: str) -> None:
        from ...table.tablet import answer

        self._post(resolved=answer(request))
