"""The playable table, for any game."""

from collections.abc import Callable
from html import escape
from typing import Any

from msgspec import Struct

from ..engine.actions import ASK_FOR_DICE, ROLL_FOR_ME, Action
from ..engine.errors import IllegalAction
from ..engine.geometry import Box
from ..engine.umpire_orders import RESUME, UMPIRE
from ..files.text import LARGEST_FILE
from ..model import saves
from ..model.computer import Pace
from ..model.game import Game
from ..model.seat import Seat
from ..model.setup import Setup
from ..scene.scene import CURTAIN, Scene, Spot, with_overlays
from . import controls, lines_and_notes, page_parts
from .markup import button
from .opening_and_saving import OpeningAndSaving
from .playback import Playback, Unfinished
from .umpire_desk import UmpireDesk, decree_button
from .updates import Growing

_SAME_FOR_ANY_SELECTION = ("frame", "ground", "names", "places", "sheets", "strips", "rules", "legend")
ORDERS = ("order", "faces", "click", "drag", "piece", "autopilot")


class Selection(Struct, frozen=True):
    """It lapses when the table leaves this set-up or this stage."""

    piece: str | None
    setup: Setup
    stage: str


class Table(OpeningAndSaving):
    """Shows a Game, with undo and saves, or a Seat, with that side's orders and nothing more."""

    def __init__(self, game: Game | None = None, seat: Seat | None = None, served: bool = False) -> None:
        super().__init__(seat, served)
        self._notes = lines_and_notes.NoteBox()
        self._desk = UmpireDesk(lambda: self.game.history, self.give_decree)
        if game:
            self.show(game)

    def show(self, game: Any, autosaved: bool = True) -> None:
        self._playback = Playback()
        self._overlays: set[str] = set()
        self._selection: Selection | None = None
        self._look: Box | None = None  # Where the camera went when the status became `_looked_for`.
        self._looked_for = ""
        self._scene = CURTAIN
        self._scene_key: object = None
        super().show(game, autosaved)

    @property
    def _watching(self) -> bool:
        """A facilitator's link shows everything, and gives no orders."""
        return self._served and self._fixed_seat is not None and self._fixed_seat.side is None

    @property
    def _umpiring(self) -> bool:
        return bool(self.game.position.paused and not self._fixed_seat and self.game.definition.umpire)

    @property
    def seat(self) -> Seat | None:
        """Whose view is on show; None while the curtain is drawn between two players."""
        if self._unveiled != self.game.to_act or self._umpiring:
            self._unveiled = None
        if self._umpiring:
            return self.game.umpire
        seat = self._fixed_seat or self.game.shown_seat
        return seat or (self.game.seat(self.game.to_act) if self._unveiled else None)

    @property
    def stage(self) -> str:
        """Names the question being asked. Clicks made within one stage queue up; others are stale."""
        seat = self.seat
        if seat is None:
            return f"curtain {self.game.to_act}"
        if self._umpiring:
            return "umpiring"
        return "dice" if seat.prompt.dice and seat.is_acting else f"{seat.status} {seat.prompt.side} {seat.stage}"

    @property
    def scene(self) -> Scene:
        seat = self.seat
        if self._umpiring:
            return self._desk.scene(self.game.umpire.still())
        held = self._selection
        selected = held.piece if held and held.setup == self.game.history.setup and held.stage == self.stage else None
        key = self.game.revision, selected, seat and seat.side, seat is None, frozenset(self._overlays)
        if self._scene_key != key:
            self._scene, self._scene_key = self._scene_for(seat, selected) if seat else CURTAIN, key
        return self._scene

    def _scene_for(self, seat: Seat, selected: str | None) -> Scene:
        scene = seat.scene(selected, not self._watching)
        if not self._overlays:
            return scene
        game = self.game
        known, side = game.definition.view(game.position.state, seat.side), seat.side or game.to_act or game.sides[0]
        return with_overlays(scene, game.definition.overlays, self._overlays, known, side)

    def _epoch(self, seat: Seat) -> str:
        """What a selection offers stays the same for as long as this does."""
        return f"{seat.side} {seat.revision} {sorted(self._overlays)}"

    def foresee(self, piece: str | None) -> dict[str, Any] | None:
        with self.game.lock:
            if (seat := self.seat) is None or self._umpiring:
                return None
            scene, game = self._scene_for(seat, piece), self.game
            parts = page_parts.game_parts(scene, game, seat.side)
            offered = {name: part for name, part in parts.items() if name not in _SAME_FOR_ANY_SELECTION}
            return offered | self._offer_parts(seat, scene) | {"epoch": self._epoch(seat)}

    def is_stale(self, request: str, stage: object) -> bool:
        return request in (*ORDERS, "unveil") and stage != self.stage

    def draw(self, live: bool) -> dict[str, Any]:
        with self.game.lock:
            game, seat, mode = self.game, self.seat, "seat" if self._fixed_seat else "game"
            scene = self.scene
            parts = page_parts.BLANK | page_parts.game_parts(scene, game, seat.side if seat else None)
            parts |= {"stage": self.stage, "latest": 1, "mode": mode}
            failure = game.failure or (self._autosave.failure if self._autosave else "")
            if failure and self._served:
                failure = "The server could not save the game."
            parts["notice"], parts["served"] = escape(failure), self._served
            parts |= self._seat_parts(seat, scene, live) if seat else self._curtain_parts()
            if seat and live and not self._umpiring:
                parts |= self._playback_parts(seat)
            elif live:
                self._playback.hide()
            if not self._fixed_seat:
                parts |= self._umpire_parts(live)
            elif not self._watching:
                parts["timeline"] = button("Undo", {"do": "undo"}, enabled=self._fixed_seat.can_undo)
            if seat and seat.side:
                parts["timeline"] += button("Replay", {"do": "replay"}, tip="What has happened since your last move.")
            if self._unveiled:
                parts["timeline"] += '<button type="button" data-local="veil">Hide the table</button>'
            return parts

    def _playback_parts(self, seat: Seat, unfinished: Unfinished | None = None) -> dict[str, Any]:
        has_the_move = not unfinished and (seat.is_acting or seat.to_act is None)
        return self._playback.parts(self.game.history, seat.side, has_the_move, unfinished)

    def _offer_parts(self, seat: Seat, scene: Scene) -> dict[str, Any]:
        gives_orders = seat.is_acting and seat.to_act and not self._watching and not self.game.position.paused
        orders = controls.orders(seat.prompt, scene) if gives_orders else ""
        return {
            "hint": escape(scene.hint),
            "orders": decree_button("Resume play", RESUME, "primary") if self._umpiring else orders,
        }

    def _seat_parts(self, seat: Seat, scene: Scene, live: bool) -> dict[str, Any]:
        actions = [] if self._watching else seat.legal_actions()
        if self._looked_for != seat.status and not self._umpiring:
            self._look, self._looked_for = scene.look, seat.status
        return {
            **self._offer_parts(seat, scene),
            "look": self._look,
            "epoch": "" if self._umpiring or not seat.is_acting or not seat.to_act else self._epoch(seat),
            "status": escape(seat.status),
            "prompt": escape(seat.prompt.text),
            "overlays": controls.overlays(self.game.definition, self._overlays),
            "legal": "".join(f'<option value="{escape(action)}">' for action in actions),
            "log": page_parts.log_part(self.game, seat.side, live),
        }

    def _curtain_parts(self) -> dict[str, Any]:
        name = self.game.definition.side_names[self.game.to_act]
        self._look, self._looked_for = None, ""
        return {
            "look": None,
            "prompt": escape(f"Hand the screen to {name}."),
            "curtain": button(f"Show the table to {name}", {"do": "unveil"}, "primary"),
            "log": Growing((), str),
        }

    def _umpire_parts(self, live: bool) -> dict[str, Any]:
        game, history = self.game, self.game.history
        parts: dict[str, Any] = {
            "timeline": controls.timeline(game) + lines_and_notes.line_chooser(game) if self.seat else "",
            # Only the side to act is shown a position, so only that side reads its note.
            "note": self._notes.field(game) if self.seat else "",
            "menu": controls.menu(game, self._unfinished),
            "umpire": self._desk.tab(),
            "tab": "Umpire" if self._umpiring else "Play",
            "offer": "" if history.played else self._offer,
        }
        if live:
            # The page keeps the save, so that it can be downloaded after the kernel has died. It is never part of
            # the first frame, which would put the seed into the notebook file.
            name, head = history.setup.definition.name, saves.head_text(history, game.undo_rolls)
            parts["save"] = {"name": f"{name}.json", "head": head, "tail": saves.TAIL, "limit": LARGEST_FILE}
            parts["records"] = Growing(history.points, saves.record_text)
        return parts

    def do_order(self, text: str) -> None:
        if (seat := self.seat) is None:
            raise IllegalAction("Lift the curtain first.")
        if self._watching:
            raise IllegalAction("This link is for watching.")
        if self._served and Action.parse(text) in (ASK_FOR_DICE, ROLL_FOR_ME):
            raise IllegalAction("Only the host can change who rolls the dice.")
        if Action.parse(text).verb == UMPIRE:
            self.give_decree(text)
        else:
            self._giving(lambda pace: self.game.give(text, seat.side, None, pace))

    def give_decree(self, order: str) -> None:
        self._giving(lambda pace: self._own_game.give(order, None, None, pace))

    def _giving(self, orders: Callable[[Pace | None], None]) -> None:
        orders(None)

    def do_desk(self, **request: Any) -> None:
        self._desk.do(**request)

    def do_overrule(self, roll: str, faces: str) -> None:
        self._own_game.overrule(faces, int(roll))

    def do_faces(self, text: str) -> None:
        if not text.strip():
            raise IllegalAction("Type the faces that you rolled, or press Roll for me.")
        self.do_order(f"roll {text}")

    def do_select(self, piece: str | None) -> None:
        if self._umpiring:
            self._desk.select(piece)
        else:
            self._selection = Selection(piece, self.game.history.setup, self.stage)

    def do_click(self, x: float, y: float) -> None:
        scene = self.scene
        if self._umpiring:
            self._desk.click((x, y))
        elif spot := scene.spot_at((x, y)):
            self._touch(spot)
        elif scene.ruler:
            self.do_order(scene.ruler.order_at((x, y)))
        else:
            self.do_select(None)

    def do_drag(self, piece: str, x: float, y: float) -> None:
        self.do_select(piece)
        scene = self.scene
        if self._umpiring:
            self._desk.drop(piece, (x, y))
        elif spot := scene.spot_at((x, y), dropping=True):
            self._touch(spot)
        elif scene.ruler and scene.selected == piece:
            self.do_order(scene.ruler.order_at((x, y)))

    def do_piece(self, sheet: str) -> None:
        """A click on a data sheet is a click on its piece."""
        if self._umpiring:
            self._desk.select(sheet)
        elif spot := next((spot for spot in self.scene.spots if spot.sheet == sheet), None):
            self._touch(spot)

    def _touch(self, spot: Spot) -> None:
        if spot.order:
            keeps = self.scene.keeps_selection
            self.do_order(spot.order)
            if not keeps:
                self.do_select(None)
        elif spot.piece:
            self.do_select(None if spot.piece == self.scene.selected else spot.piece)
        elif spot.refusal:
            raise IllegalAction(spot.refusal)

    @property
    def _task(self) -> object:
        return (seat.status, seat.prompt.side, seat.prompt.kind) if (seat := self.seat) else None

    def do_autopilot(self) -> None:
        self._giving(lambda _: self._finish_task())

    def _finish_task(self) -> None:
        task = self._task
        while self._task == task and self.seat and self.seat.is_acting and self.game.to_act and not self._watching:
            self.do_order(self.game.suggest())

    def do_unveil(self) -> None:
        self._unveiled = self.game.to_act

    def do_veil(self) -> None:
        self._unveiled = self._selection = None

    def do_undo(self) -> None:
        (self._fixed_seat or self.game).undo()

    def do_replay(self) -> None:
        self._playback.replay()

    def do_overlay(self, name: str) -> None:
        self._overlays ^= {name} & self.game.definition.overlays.keys()

    def do_redo(self) -> None:
        self._own_game.redo()

    def do_seek(self, value: int) -> None:
        self._own_game.go_to(value)

    def do_follow(self, value: str) -> None:
        game = self._own_game
        game.follow(game.lines[int(value)])

    def do_note(self, value: str, about: str) -> None:
        self._notes.keep(self._own_game, about, value)

    def do_undo_rolls(self, value: bool) -> None:
        self._own_game.undo_rolls = value

    def do_real_dice(self, value: bool) -> None:
        self._own_game.act(ASK_FOR_DICE if value else ROLL_FOR_ME)
