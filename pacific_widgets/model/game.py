"""A game in progress: the umpire, and the state that users and widgets watch."""

from collections.abc import Callable, Iterable
from os import PathLike
from threading import RLock
from typing import Any

import param
from msgspec.structs import replace

from .. import games
from ..engine.actions import Action
from ..engine.decrees import UMPIRE
from ..engine.errors import Error, IllegalAction, brief, look_up, whole
from ..engine.events import Event
from ..engine.files import as_path, read_text, write_text
from ..engine.odds import Odds
from ..engine.roller import read_faces
from ..engine.rulebook import Rule
from ..engine.scene import CURTAIN, Scene
from ..engine.svg import scene_to_svg
from . import saves
from .display import Displayable, serve
from .hints import Hint
from .history import History, Pace, Setup
from .lines import Line, Record, ends, timeline
from .listings import Listing
from .options import options_type
from .overruling import overrule
from .parameters import Strict
from .players import LEVELS, NORMAL, Search, checked_level
from .post_mortem import PostMortem
from .scenarios import find_scenario, scenario_text
from .seat import Seat, View, check_turn, result_of, side_to_act


class Game(Displayable, Strict):
    """Make one with `new_game` or `load`. Watch `revision` to hear of every change."""

    revision: Any = param.Integer(default=0, constant=True, doc="Goes up by one with every change, undo included.")
    position: Any = param.Parameter(constant=True, doc="The whole immutable position, secrets included.")
    to_act: Any = param.Parameter(constant=True, doc="The side that must act; None once the game is over.")
    prompt: Any = param.Parameter(constant=True, doc="Who must act, and how.")
    result: Any = param.Parameter(constant=True, doc="None until the game is over; then it has `winner` and `text`.")
    options: Any = param.Parameter(constant=True, doc="The game's options, which are fixed once play starts.")
    undo_rolls: Any = param.Boolean(
        default=True, doc="Whether undo may go back past a roll or a reveal. Switch off for a match."
    )

    level: Any = param.Selector(objects=list(LEVELS), default=NORMAL, doc="How well the computer plays.")

    _history: History
    _face_up: bool

    def __init__(self, history: History, undo_rolls: bool = True) -> None:
        super().__init__(undo_rolls=undo_rolls)
        self._lock = RLock()
        self._umpire = Seat(self, None)
        self._seats: dict[str, Seat] = {}
        self._adopt(history, undo_rolls)

    def __setattr__(self, name: str, value: Any) -> None:
        if name == "level":
            with self._lock:
                value = checked_level(self._history.setup.definition, value)
                if value != self._history.setup.level:
                    self._history.setup = replace(self._history.setup, level=value)
        super().__setattr__(name, value)

    @property
    def sides(self) -> tuple[str, ...]:
        return self._history.setup.definition.sides

    @property
    def opponent(self) -> str | None:
        """The side that the computer plays, if any."""
        return self._history.setup.opponent

    @property
    def log(self) -> Listing[Event]:
        return self._umpire.log

    @property
    def rules(self) -> Listing[Rule]:
        return Listing(self._history.setup.definition.rules)

    @property
    def rulings(self) -> Listing[Rule]:
        """The rules that we had to decide, where the source is silent or contradicts itself."""
        return Listing(rule for rule in self.rules if rule.gap)

    @property
    def timeline(self) -> Listing[str]:
        """The opening, and then each order that a person gave, undone ones included. `go_to` takes an index."""
        return timeline(self._history.line)

    @property
    def lines(self) -> Listing[Line]:
        """Every way that the game has gone, beginning with the game as first played."""
        return Listing(map(Line, ends(self._history.points)))

    @property
    def line(self) -> Line:
        """The one on show, whose orders are the `timeline`."""
        return Line(self._history.line[-1])

    @property
    def note(self) -> str:
        """What `annotate` has written of the position on show."""
        return self._history.notes.get(self._history.here, "")

    def seat(self, side: str) -> Seat:
        side = look_up("side", side, self.sides)
        with self._lock:
            if side not in self._seats:
                self._seats[side] = Seat(self, side)
            return self._seats[side]

    def view(self, side: str) -> View:
        return self.seat(side).view

    def legal_actions(self) -> list[Action]:
        """Never empty while the game is on. Where a choice is continuous, these are a representative few."""
        return self._umpire.legal_actions()

    def odds(self, action: str) -> Odds | None:
        """The odds of what an order commits to, as far as the acting side knows; None if it commits to no roll."""
        return self._umpire.odds(action)

    def act(self, action: str) -> None:
        """Give an order for the side to act, or raise IllegalAction. It returns after the computer's replies."""
        self._act(action, None, None)

    def suggest(self) -> Action:
        """The order that the computer would give in your place."""
        with self._lock:
            check_turn(self._history, None)
            history, position, index = self._history, self._history.position, self._history.cursor
        return history.suggestion(position, index)

    def hints(self, count: int = 3, *, search: Search | None = None) -> Listing[Hint]:
        """The best few orders, and why. In the tactical games they are played forward, for a second unless told."""
        return self._umpire.hints(count, search=search)

    def post_mortem(self) -> PostMortem:
        """Each side's luck and the turning points, so far. It shows every secret."""
        with self._lock:
            history = self._history.branched()
        return PostMortem(history)

    def undo(self) -> None:
        """Go back to the last choice that a person made, or to the roll that the umpire has just overruled."""
        self._change(lambda: self._history.undo(self.undo_rolls))

    def redo(self) -> None:
        self._change(lambda: self._history.redo(self.undo_rolls))

    def go_to(self, index: int) -> None:
        """Go to a point on the `timeline`. Another order from there starts a line, and loses none."""
        self._change(lambda: self._history.go_to(whole("index", index), self.undo_rolls))

    def follow(self, line: Line) -> None:
        """Go to the end of one of the `lines`."""
        if not isinstance(line, Line):
            raise Error(f"follow takes one of game.lines, not {brief(line)}.")
        self._change(lambda: self._history.follow(line._end, self.undo_rolls))

    def annotate(self, text: str) -> None:
        """Write a note on the position on show, in place of any that it has. It is saved with the game."""
        if not isinstance(text, str) or len(text) > saves.LONGEST_NOTE:
            raise Error(f"A note is text of at most {saves.LONGEST_NOTE:,} characters, not {brief(text)}.")
        self._change(lambda: self._history.annotate(text.strip().encode(errors="replace").decode()))

    def overrule(self, faces: Iterable[int] | str, roll: int = -1) -> None:
        """As umpire, give other faces to one of the rolls that followed the latest order. The log keeps both."""
        self._change(lambda: overrule(self._history, whole("roll", roll), read_faces(faces)))

    def save(self, path: str | PathLike[str]) -> None:
        """Write the whole game, secrets and future dice included, as JSON."""
        write_text(as_path(path), self._save_text())

    def save_scenario(self, path: str | PathLike[str]) -> None:
        """Write the position and the options as a TOML scenario, which starts its phase afresh."""
        write_text(as_path(path), self._scenario_text())

    def serve(
        self, path: str | PathLike[str] | None = None, *, host: str = "127.0.0.1", port: int | None = None
    ) -> Any:
        """Give each side a private link, and a facilitator one that sees all. `stop()` on the result ends it.

        The game is saved to `path` after every order. Serving that save again brings the same links back.
        """
        return serve(self, path, host, port)

    def to_svg(self) -> str:
        return scene_to_svg(self._still(), self._history.setup.definition.title)

    def __copy__(self) -> "Game":
        """A game that goes its own way from here, with the same dice to come."""
        with self._lock:
            return Game(self._history.branched(), self.undo_rolls)

    def __deepcopy__(self, memo: object) -> "Game":
        return self.__copy__()

    def _still(self) -> Scene:
        seat = self._displayed_seat()
        return seat._still() if seat else CURTAIN

    def __repr__(self) -> str:
        return repr(seat) if (seat := self._displayed_seat()) else f"<{self._history.setup.definition.title}>"

    __str__ = __repr__

    def _displayed_seat(self) -> Seat | None:
        """The seat that a shared screen may show, or None where two people keep secrets from each other."""
        if self.opponent:
            return self.seat(next(side for side in self.sides if side != self.opponent))
        return None if self._history.setup.has_secrets and self.to_act and not self._face_up else self._umpire

    def _save_text(self) -> str:
        with self._lock:
            return saves.to_text(self._history, self.undo_rolls)

    def _scenario_text(self) -> str:
        with self._lock:
            setup = self._history.setup
            return scenario_text(setup.definition, self._history.position.state, setup.options)

    def _take_back(self, side: str | None) -> None:
        with self._lock:
            history = self._history
            orders = history.here.record.orders
            if side is None or not orders or orders[0][0] != side or self.to_act != side:
                raise Error("A seat can take back only its own last order, while it is still to act.")
            self._change(lambda: history.go_to(history.cursor - 1, undo_rolls=False))

    def _act(self, action: object, side: str | None, revision: int | None, pace: Pace | None = None) -> None:
        order = Action.parse(action)
        with self._lock:
            history, here = self._history, self._history.here
            position, index = here.position, here.index
            if revision is not None and revision != (self.seat(side) if side else self).revision:
                raise IllegalAction(_MOVED_ON)
            actor = UMPIRE if order.verb == UMPIRE else self.to_act
            if actor != UMPIRE:
                check_turn(history, side)
            elif side is not None:
                raise IllegalAction("Only the umpire can give that order.")
        transition = history.referee.act(position, order)
        outcome = history.with_replies(
            Record().followed_by(actor, order, transition), transition.position, index + 1, pace
        )
        with self._lock:
            if self._history.here is not here:
                raise IllegalAction(_MOVED_ON)
            self._change(lambda: history.append(*outcome))

    def _change(self, change: Callable[[], None]) -> None:
        """The history changes in one step or not at all. The parameters follow it, even after an interrupt."""
        with self._lock:
            before = self._history.snapshot
            try:
                change()
                self._announce()
            except KeyboardInterrupt:
                if self._history.snapshot is not before:
                    self._announce()
                raise

    def _adopt(self, history: History, undo_rolls: bool) -> None:
        """Become another game, as on resuming, so that the user's variable still names the one on the table."""
        with self._lock:
            options = options_type(history.setup.definition)(**history.setup.options)
            options._before_change = self._set_up_again
            if self.options is not None:
                self.options._before_change = None
            if self.options is not None and history.setup.definition is not self._history.setup.definition:
                self._seats = {}
            self._history = history
            self._face_up = False  # Set where nobody has secrets to keep, as in a simulated game.
            self._lineage = object()  # Stays the same for as long as this is the same game.
            self._announce(options=options, undo_rolls=undo_rolls, level=history.setup.level)

    def _set_up_again(self, options: dict[str, Any]) -> None:
        with self._lock:
            if len(self._history.points) > 1 or self._history.notes:
                raise Error("Options are fixed once play starts. Start a new game to change them.")
            self._history = History.begin(replace(self._history.setup, options=options))
            self._announce()

    def _announce(self, **others: Any) -> None:
        history = self._history
        for seat in self._seats.values():
            seat._look_again()
        self._publish(
            revision=self.revision + 1,
            position=history.position,
            to_act=side_to_act(history),
            prompt=self._umpire.prompt,
            result=result_of(history),
            **others,
        )


_MOVED_ON = "The game has moved on since that order was chosen."


def make_setup(
    name: str, scenario: object, seed: int | None, dice: object, opponent: str | None, options: dict[str, Any]
) -> Setup:
    definition = games.definition(name)
    for option in options:
        look_up(
            "option",
            option,
            ("seed", "scenario", "dice", "opponent", "level", "undo_rolls", *(o.name for o in definition.options)),
        )
    script: tuple[int, ...] | None
    if isinstance(dice, str) and not any(map(str.isdigit, dice)):
        script = () if look_up("kind of dice", dice, ("manual", "seeded")) == "manual" else None
    else:
        script = None if dice is None else read_faces(dice)
    found = find_scenario(definition, scenario)
    values = options_type(definition)(**{**found.options, **options}).to_dict()
    return Setup(definition, found.name, found.record, values, 0, script).reseeded(opponent, seed)


def new_game(
    name: str,
    /,
    *,
    scenario: str | PathLike[str] | None = None,
    seed: int | None = None,
    dice: Iterable[int] | str | None = None,
    opponent: str | None = None,
    level: str = NORMAL,
    undo_rolls: bool | None = None,
    **options: Any,
) -> Game:
    """Start a game. Leave it last in a cell to get the table.

    `scenario` is one of the game's names or a file. `dice` is "manual" to type in real dice, or a list of faces to
    use in order, after which the game asks for more. `opponent` is the side for the computer to play, at `level`
    "easy", "normal" or "strong". `undo_rolls` lets undo go back past a roll or a reveal; it is on unless the game has
    secrets. Other keywords are its options.
    """
    setup = make_setup(name, scenario, seed, dice, opponent, options)
    setup = replace(setup, level=checked_level(setup.definition, level))
    return Game(History.begin(setup), not setup.has_secrets if undo_rolls is None else undo_rolls)


def load(path: str | PathLike[str]) -> Game:
    """Open a saved game. Play goes on exactly as it would have."""
    file = as_path(path)
    return Game(*saves.from_text(read_text(file), file.name))


def available_games() -> Listing[str]:
    """The names that `new_game` takes."""
    return Listing(games.names())
