"""The playable table, for any game."""

from base64 import b64decode
from html import escape
from typing import Any

from msgspec.structs import replace

from ..engine.actions import ASK_FOR_DICE, ROLL_FOR_ME, Action
from ..engine.errors import Error, FileError, IllegalAction
from ..engine.geometry import Box
from ..engine.umpire_orders import UMPIRE
from ..files.text import LARGEST_FILE, as_path
from ..model import saves
from ..model.autosave import Autosave
from ..model.computer import begin
from ..model.game import SAVED, Game
from ..model.history import History
from ..model.parameters import Follower
from ..model.players import NORMAL, levels_of
from ..model.replay import Moment, moments
from ..model.scenarios import find_scenario, position_record
from ..model.seat import Seat
from ..model.setup import Setup
from ..scene.scene import CURTAIN, Scene, Spot
from . import controls, lines_and_notes, page_parts
from .markup import button
from .printing import printable
from .replay_parts import replay_parts
from .setup_files import Upload, holds_scenario_of, is_scenario_name, scenario_setup
from .shell_view import ShellView, file_name, watch
from .umpire_desk import UmpireDesk
from .updates import Growing

ORDERS = ("order", "faces", "click", "drag", "piece", "autopilot")


class Table(ShellView):
    """Shows a Game, with undo and saves, or a Seat, with that side's orders and nothing more."""

    def __init__(self, game: Game | None = None, seat: Seat | None = None, served: bool = False) -> None:
        super().__init__(served)
        self._follower: Follower | None = None
        self._upload = Upload()
        self._notes = lines_and_notes.NoteBox()
        self._earlier_setups: list[Setup] = []  # Those that the umpire has started again from.
        self._desk = UmpireDesk(lambda: self.game.history, self.give_decree)
        self._fixed_seat = seat
        if game:
            self.show(game)

    def show(self, game: Any, autosaved: bool = True) -> None:
        self.close()
        self.game: Game = game
        self._autosave = Autosave.of(game) if autosaved and not self._served else None
        self._replay: tuple[list[Moment], int, int] | None = None  # With the moment on show, and the revision.
        self._unfinished = self._autosave.unfinished() if self._autosave and not self._fixed_seat else []
        self._offer = controls.resume_offer(self._unfinished)
        self._selection: tuple[object, str | None] = None, None
        self._unveiled: str | None = None
        self._look: tuple[str, Box | None] = "", None
        self._scene_cache: tuple[object, Scene] = None, CURTAIN
        self._follower = watch(game, SAVED, self.changed)

    def close(self) -> None:
        if self._follower:
            self.game.remove_follower(self._follower)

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
        prompt = seat.prompt
        if self._replay or self._umpiring:
            return "replay" if self._replay else "umpiring"
        return "dice" if prompt.dice and seat.is_acting else f"{seat.status} {prompt.side} {seat.stage}"

    @property
    def scene(self) -> Scene:
        seat = self.seat
        if self._umpiring:
            return self._desk.scene(self.game.umpire.still())
        selected = self._selection[1] if self._selection[0] == (self.game.history.setup, self.stage) else None
        key = self.game.revision, selected, seat and seat.side, seat is None
        if self._scene_cache[0] != key:
            self._scene_cache = key, seat.scene(selected, not self._watching) if seat else CURTAIN
        return self._scene_cache[1]

    def is_stale(self, request: str, stage: object) -> bool:
        return request in (*ORDERS, "unveil") and stage != self.stage

    def draw(self, live: bool) -> dict[str, Any]:
        with self.game.lock:
            if self._replay and self._replay[2] != (self.seat and self.seat.revision):
                self._replay = None
            game, seat, scene = self.game, self.seat, self.scene
            if self._replay and seat:
                return replay_parts(game, seat.side, *self._replay[:2]) | {
                    "mode": "seat" if self._fixed_seat else "game"
                }
            definition = game.definition
            parts: dict[str, Any] = page_parts.BLANK | page_parts.scene_parts(
                scene, definition, game.history.setup.options
            )
            parts |= {"stage": self.stage, "latest": 1, "mode": "seat" if self._fixed_seat else "game"}
            failure = game.failure or (self._autosave.failure if self._autosave else "")
            if failure and self._served:
                failure = "The server could not save the game."
            parts["notice"], parts["served"] = escape(failure), self._served
            parts |= self._seat_parts(seat, scene, live) if seat else self._curtain_parts()
            if self._fixed_seat:
                parts["timeline"] = (
                    "" if self._watching else button("Undo", {"do": "undo"}, enabled=self._fixed_seat.can_undo)
                )
            else:
                parts |= self._umpire_parts(live)
            if seat and seat.side:
                parts["timeline"] += button(
                    "Replay", {"do": "replay", "value": 0}, tip="What has happened since your last move."
                )
            if self._unveiled:
                parts["timeline"] += '<button type="button" data-local="veil">Hide the table</button>'
            return parts

    def _seat_parts(self, seat: Seat, scene: Scene, live: bool) -> dict[str, Any]:
        prompt, actions = seat.prompt, [] if self._watching else seat.legal_actions()
        playable = actions and not self.game.position.paused
        if self._look[0] != seat.status and not self._umpiring:
            self._look = seat.status, scene.look
        return {
            "look": self._look[1],
            "status": escape(seat.status),
            "prompt": escape(prompt.text),
            "hint": escape(scene.hint),
            "orders": self._desk.orders() if self._umpiring else controls.orders(prompt, scene) if playable else "",
            "legal": "".join(f'<option value="{escape(action)}">' for action in actions),
            "log": page_parts.log_part(self.game, seat.side, live),
        }

    def _curtain_parts(self) -> dict[str, Any]:
        name = self.game.definition.side_names[self.game.to_act]
        self._look = "", None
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
        if self.seat is None:
            raise IllegalAction("Lift the curtain first.")
        if self._watching:
            raise IllegalAction("This link is for watching.")
        if self._served and Action.parse(text) in (ASK_FOR_DICE, ROLL_FOR_ME):
            raise IllegalAction("Only the host can change who rolls the dice.")
        if Action.parse(text).verb == UMPIRE:
            self.give_decree(text)
        else:
            self.give(self.seat, text)

    def give(self, seat: Seat, order: str) -> None:
        seat.act(order)

    def give_decree(self, order: str) -> None:
        self._own_game.act(order)

    def do_desk(self, **request: Any) -> None:
        self._desk.do(**request)

    def do_overrule(self, roll: str, faces: str) -> None:
        self._own_game.overrule(faces, int(roll))

    def do_save_scenario(self, name: str) -> None:
        text, path = self._own_game.scenario_text(), as_path(file_name(name, ".toml")).absolute()
        setups = self.game.history.setup, *self._earlier_setups
        self.keep(name, ".toml", text, is_own=any(holds_scenario_of(path, setup) for setup in setups))

    def do_print(self) -> None:
        setup = self._own_game.history.setup
        self.download(f"{setup.definition.name}_reference.html", printable(setup))

    def do_download_scenario(self, name: str) -> None:
        self.download(file_name(name, ".toml"), self._own_game.scenario_text())

    def do_set_options(self, **fields: str) -> None:
        game = self._own_game
        old = game.history.setup
        scenario = position_record(old.definition, game.position.state)
        name = old.scenario_name if is_scenario_name(old.scenario_name) else "my position"
        setup = replace(old.reseeded(old.opponent), scenario_name=name, scenario=scenario)
        self._start(replace(setup, options=controls.options_from(old, fields)))
        self._earlier_setups.append(old)

    def do_faces(self, text: str) -> None:
        if not text.strip():
            raise IllegalAction("Type the faces that you rolled, or press Roll for me.")
        self.do_order(f"roll {text}")

    def do_select(self, piece: str | None) -> None:
        if self._umpiring:
            self._desk.select(piece)
        else:
            self._selection = (self.game.history.setup, self.stage), piece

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
        task = self._task
        while self._task == task and self.seat and self.seat.is_acting and self.game.to_act and not self._watching:
            self.do_order(self.game.suggest())

    def do_unveil(self) -> None:
        self._unveiled = self.game.to_act

    def do_veil(self) -> None:
        self._unveiled, self._replay = None, None
        self._selection = None, None

    @property
    def _own_game(self) -> Game:
        if self._fixed_seat:
            raise Error("A seat can give only its own orders.")
        return self.game

    def do_undo(self) -> None:
        (self._fixed_seat or self.game).undo()

    def do_replay(self, value: int | None) -> None:
        if value is None or self.seat is None:
            self._replay = None
        else:
            with self.game.lock:
                seen = self._replay[0] if self._replay else moments(self.game.history, self.seat.side or "")
            self._replay = seen, max(0, min(len(seen) - 1, value + (not self._replay))), self.seat.revision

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

    def do_dismiss(self) -> None:
        self._offer = ""

    def do_resume(self, file: str) -> None:
        earlier = next((each for each in self._unfinished if each.path.name == file), None)
        if earlier is None or self._autosave is None:
            raise FileError("That game is no longer on offer.")
        self._autosave.resume(earlier)
        self._replaced()

    def do_load(self, name: str, data: str, start: int = 0, more: bool = False) -> None:
        game = self._own_game
        self._upload.add(name, start, b64decode(data))
        if more:
            self.confirm(f"Loading {name}…")
            return
        text = self._upload.text()
        if is_scenario_name(name):
            self._load_scenario(name, text)
        elif text.lstrip().startswith("{"):
            game.become(*saves.from_text(text, name))
            self._replaced()
        else:
            raise FileError(f"{name} is not a saved game (.json) or a scenario (.toml).")

    def _load_scenario(self, name: str, text: str) -> None:
        """The players and the computer's level stay as they are, where the scenario's game allows."""
        old = self.game.history.setup
        setup = scenario_setup(text, name, old.definition)
        opponent = old.opponent if old.opponent in setup.definition.sides else None
        level = old.level if setup.definition is old.definition or old.level in levels_of(setup.definition) else NORMAL
        self._start(replace(setup, opponent=opponent, level=level))

    def do_new_game(self, opponent: str, scenario: str, **fields: str) -> None:
        setup = self._own_game.history.setup.reseeded(opponent or None)
        if scenario != setup.scenario_name and scenario in setup.definition.scenarios:
            setup = replace(setup, scenario_name=scenario, scenario=find_scenario(setup.definition, scenario).record)
        self._start(replace(setup, options=controls.options_from(setup, fields)))

    def _dice_as_now(self, setup: Setup) -> Setup:
        return replace(setup, script=() if self.game.position.manual else None)

    def _start(self, setup: Setup) -> None:
        self._put_on_table(begin(self._dice_as_now(setup)))

    def _put_on_table(self, history: History) -> None:
        game, secret = self.game, history.setup.has_secrets
        game.become(history, game.undo_rolls if secret == game.history.setup.has_secrets else not secret)
        self._replaced()

    def _replaced(self) -> None:
        """The game that was on the table keeps its autosave, and so joins the unfinished ones."""
        self._offer, self._unveiled = "", None
        self._unfinished = self._autosave.unfinished() if self._autosave else []
