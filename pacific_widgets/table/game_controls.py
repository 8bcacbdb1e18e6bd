"""All that surrounds a game's board, in play and for the umpire alike: the timeline, notes, files and settings."""

from collections.abc import Sequence
from functools import partial
from html import escape

from ..engine.actions import ASK_FOR_DICE, ROLL_FOR_ME, Action
from ..engine.errors import IllegalAction
from ..engine.umpire_orders import UMPIRE
from ..engine.work import Work
from ..files.text import LARGEST_FILE
from ..model import saves
from ..model.autosave import Owner
from ..model.seat import Seat
from . import controls, page_parts
from .game_files import GameFiles
from .line_tree import LineTree
from .markup import button
from .notes import NoteBox
from .outbox import Outbox
from .resigning import Resigning
from .shell_view import Parts
from .thinker import Thinker
from .thinking import Thinking
from .updates import Growing
from .viewpoint import Viewpoint


class GameControls:
    def __init__(self, viewpoint: Viewpoint, owner: Owner, outbox: Outbox) -> None:
        self.viewpoint, self.outbox = viewpoint, outbox
        self.thinker = Thinker(viewpoint.game, outbox)
        self.files = GameFiles(viewpoint, owner, self.thinker, outbox)
        self._notes, self._lines, self.resigning = NoteBox(), LineTree(viewpoint), Resigning(viewpoint)

    def answerers(self) -> Sequence[object]:
        return self, self.files, self.files.scenarios, self._lines, self.resigning

    def give(self, text: str) -> None:
        """An order from the person whose view is on show."""
        self.thinker.think(partial(self.giving, text))

    def giving(self, text: str, thinking: Thinking) -> Work[None]:
        order, seat = Action.parse(text), self.viewpoint.seat
        if self.viewpoint.served and order in (ASK_FOR_DICE, ROLL_FOR_ME):
            raise IllegalAction("Only the host can change who rolls the dice.")
        if order.verb == UMPIRE or seat is None:
            self.viewpoint.check_hosts()
            return self.thinker.giving(text, None, thinking)
        return self.thinker.giving(text, seat.side, thinking)

    def give_as_host(self, text: str) -> None:
        self.viewpoint.check_hosts()
        self.thinker.think(partial(self.thinker.giving, text, None))

    def parts(self, live: bool) -> Parts:
        """Every region that the board does not fill is blank."""
        viewpoint, own_seat = self.viewpoint, self.viewpoint.own_seat
        self.thinker.report_failure()
        parts = page_parts.BLANK | {
            "mode": "seat" if own_seat else "game",
            "latest": 1,
            "notice": escape(self.files.failure),
            "served": viewpoint.served,
        }
        return parts | (self._seat_parts(own_seat) if own_seat else self._host_parts(live))

    def _seat_parts(self, seat: Seat) -> Parts:
        definition, watching = seat.definition, self.viewpoint.is_watching
        name = definition.side_names[seat.side] if seat.side else "Facilitator" if watching else "Umpire"
        if seat.result:
            news = "Game over · "
        else:
            to_play = seat.side == seat.to_act and not self.viewpoint.game.position.paused
            news = "Your turn · " if to_play else ""
        undo = "" if watching else button("Undo", {"do": "undo"}, enabled=seat.can_undo)
        return {
            "seat": escape(f"You play {name}" if seat.side else name),
            "title": f"{news}{name} · {definition.title}",
            "timeline": undo,
            "offer": self.resigning.question(),
        }

    def _host_parts(self, live: bool) -> Parts:
        game, shown = self.viewpoint.game, self.viewpoint.seat
        history = game.history
        parts: Parts = {
            "timeline": controls.timeline(game) if shown else "",
            "lines": self._lines.html(shown.side) if shown else "",
            # Only the side to act is shown a position, so only that side reads its note.
            "note": self._notes.field(game) if shown else "",
            "menu": controls.menu(game, self.files.left, self.resigning.section()),
            "offer": self.files.offer,
            "tab": "Play",
        }
        if live:
            # The page keeps the save, so that it can be downloaded after the kernel has died. It is never part of
            # the first frame, which would put the seed into the notebook file.
            name, head = history.setup.definition.name, saves.head_text(history, game.undo_rolls)
            parts["save"] = {"name": f"{name}.json", "head": head, "tail": saves.TAIL, "limit": LARGEST_FILE}
            parts["records"] = Growing(history.points, saves.record_text)
        return parts

    def do_undo(self) -> None:
        (self.viewpoint.own_seat or self.viewpoint.game).undo()

    def do_redo(self) -> None:
        self.viewpoint.hosted_game.redo()

    def do_seek(self, value: int) -> None:
        self.viewpoint.hosted_game.go_to(value)

    def do_note(self, value: str, about: str) -> None:
        self._notes.keep(self.viewpoint.hosted_game, about, value)

    def do_level(self, value: str) -> None:
        self.viewpoint.hosted_game.level = value

    def do_coach(self, value: bool) -> None:
        self.viewpoint.hosted_game.coach = value

    def do_undo_rolls(self, value: bool) -> None:
        self.viewpoint.hosted_game.undo_rolls = value

    def do_real_dice(self, value: bool) -> None:
        game = self.viewpoint.hosted_game
        if game.position.paused:
            raise IllegalAction("Press Resume play first.")
        game.act(ASK_FOR_DICE if value else ROLL_FOR_ME)

    def do_overrule(self, roll: str, faces: str) -> None:
        self.viewpoint.hosted_game.overrule(faces, int(roll))
