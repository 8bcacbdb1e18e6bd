"""A game's set-up and every line of play in it, and the rules for moving among them."""

from collections.abc import Iterable, Mapping
from copy import copy
from random import Random
from threading import Event as Signal
from typing import Any, Protocol

from msgspec import Struct
from msgspec.structs import replace

from ..engine.actions import ROLL, ROLL_FOR_ME, Action
from ..engine.decrees import PAUSE, RESUME, UMPIRE
from ..engine.definition import GameDefinition
from ..engine.dice import seed_from, seeded_number
from ..engine.errors import Error, FileError, look_up
from ..engine.events import Event
from ..engine.position import Position, Referee, Transition
from ..engine.rulebook import UMPIRE_RULE
from .lines import HANDOVER, Point, Positions, Record, end_after
from .players import EASY, NORMAL, STRONG, TABLE_SEARCH, carelessly

_PEEK_TAKEN_BACK = Record(
    events=(Event("The umpire could see everything at a later point, since taken back.", (UMPIRE_RULE.id,)),)
)


class Setup(Struct, frozen=True):
    """All that is fixed before the first order."""

    definition: GameDefinition
    scenario_name: str
    scenario: Any
    options: Mapping[str, Any]
    seed: int
    script: tuple[int, ...] | None = None  # Empty for real dice; None for seeded ones.
    opponent: str | None = None
    deal: int | None = None  # The seed of the cards, in a game taken over from a lesson.
    fixed: tuple[int, ...] = ()  # The opening's faces, once the umpire has overruled one.
    level: str = NORMAL

    @property
    def has_secrets(self) -> bool:
        return self.definition.has_secrets(self.options)

    def reseeded(self, opponent: str | None, seed: int | None = None) -> "Setup":
        """The same set-up, with other dice and the computer on a given side."""
        side = None if opponent is None else look_up("side", opponent, self.definition.sides)
        return replace(self, seed=seed_from(seed), opponent=side, deal=None, fixed=())

    def referee(self, narrate: bool = True) -> Referee:
        return Referee(self.definition, self.seed, narrate, self.deal)

    def position(self) -> Position:
        """Before anything has been rolled. With a script, even an empty one, the seed is used only on request."""
        try:
            state, frames = self.definition.set_up(self.scenario, self.options)
        except ValueError as error:
            raise FileError(f"{self.scenario_name}: {error}") from None
        return Position(state, tuple(frames), self.script is not None, self.script or self.fixed, len(self.fixed))

    def open(self, narrate: bool = True) -> tuple[Referee, Transition]:
        referee = self.referee(narrate)
        return referee, referee.open(self.position())


class Pace(Protocol):
    """Follows the computer's replies, and can cut its thinking short."""

    hurry: Signal

    def show(self, record: Record, position: Position) -> None: ...


class _Tree(Struct, frozen=True):
    """Replaced whole at each change, so that an interrupt finds the game as it was before or as it is after."""

    setup: Setup
    points: tuple[Point, ...] = ()  # In the order of play.
    line: tuple[Point, ...] = ()  # The one on show, undone orders included.
    cursor: int = -1
    peeks: tuple[Point, ...] = ()  # Where the umpire stopped a game with secrets.
    notes: Mapping[Point, str] = {}
    overruled: Mapping[Point, Point] = {}  # From each point that was played again, to the one that it replaced.


class History:
    """On the line on show, `positions[n]` is the position after `records[n]`."""

    def __init__(self, setup: Setup) -> None:
        self._tree = _Tree(setup)
        self.referee = setup.referee()
        self.start = 0  # Where the players took over from a lesson.

    @classmethod
    def begin(cls, setup: Setup) -> "History":
        history, (_, opening) = cls(setup), setup.open()
        record = Record((), opening.faces, opening.events, fixed=setup.fixed)
        history.append(*history.with_replies(record, opening.position, 0))
        return history

    @classmethod
    def of_line(cls, setup: Setup, played: Iterable[tuple[Record, Position | None]]) -> "History":
        """One line, at its end."""
        points: list[Point] = []
        for number, (record, position) in enumerate(played):
            points.append(Point(number, points[-1] if points else None, record, position))
        return cls.of_points(setup, tuple(points), points[-1], len(points) - 1, {})

    @classmethod
    def of_points(
        cls, setup: Setup, points: tuple[Point, ...], end: Point, cursor: int, notes: Mapping[Point, str]
    ) -> "History":
        history, line = cls(setup), end.path()
        peeks = tuple(point for point in points if history._is_peek(point.record))
        history._tree = _Tree(replace(setup, fixed=line[0].record.fixed), points, line, cursor, peeks, notes)
        history.start = next((point.index for point in line if point.record.is_handover), 0)
        return history

    @property
    def setup(self) -> Setup:
        return self._tree.setup

    @setup.setter
    def setup(self, setup: Setup) -> None:
        self._tree = replace(self._tree, setup=setup)

    @property
    def snapshot(self) -> object:
        """Another object after every change."""
        return self._tree

    @property
    def points(self) -> tuple[Point, ...]:
        return self._tree.points

    @property
    def line(self) -> tuple[Point, ...]:
        return self._tree.line

    @property
    def cursor(self) -> int:
        return self._tree.cursor

    @property
    def notes(self) -> Mapping[Point, str]:
        return self._tree.notes

    @property
    def here(self) -> Point:
        tree = self._tree
        return tree.line[tree.cursor]

    @property
    def position(self) -> Position:
        return self.here.position

    @property
    def records(self) -> list[Record]:
        return [point.record for point in self.line]

    @property
    def positions(self) -> Positions:
        return Positions(self.line)

    @property
    def floor(self) -> int:
        """From here to the cursor every position is known. It is 0, unless an old save could not be replayed."""
        return next((point.index + 1 for point in reversed(self.line[: self.cursor]) if not point.has_position), 0)

    @property
    def before_overruling(self) -> Point | None:
        return self._tree.overruled.get(self.here)

    @property
    def played(self) -> bool:
        """Whether a person has given any order, or written any note."""
        return len(self.points) > self.start + 1 or bool(self.notes)

    def with_replies(
        self, record: Record, position: Position, index: int, pace: Pace | None = None
    ) -> tuple[Record, Position]:
        """Let the computer play until a person must act. This changes nothing, so it needs no lock."""
        while (decision := position.decision) and decision.side == self.setup.opponent:
            if pace:
                pace.show(record, position)
            order = self.suggestion(position, index, len(record.orders), self.setup.level, pace.hurry if pace else None)
            transition = self.referee.act(position, order)
            record, position = record.followed_by(decision.side, order, transition), transition.position
        if pace and pace.hurry.is_set():
            pace.show(record, position)  # The order may have been taken back during the last reply.
        return record, position

    def suggestion(
        self, position: Position, index: int, reply: int = 0, level: str = NORMAL, hurry: Signal | None = None
    ) -> Action:
        definition, decision = self.setup.definition, position.decision
        if decision is None:
            return RESUME if position.paused else ROLL
        random = Random(seeded_number(self.setup.seed, f"players {index}", reply))
        if level == STRONG:
            return TABLE_SEARCH._rank(definition, position.state, position.stack, random, hurry)[0].idea.order
        policy = carelessly(definition) if level == EASY else definition.opponent
        return Action.parse(policy(definition.view(position.state, decision.side), decision, random))

    def records_seen_by(self, side: str | None) -> list[Record]:
        """Those up to the cursor that told the side anything. No undo takes the umpire's peek out of them."""
        tree = self._tree
        past = tree.line[: tree.cursor + 1]
        left_at = {self._last_shared(peek, past) for peek in tree.peeks if past[peek.index : peek.index + 1] != (peek,)}
        records = []
        for point in past:
            if point.tells(side):
                records.append(point.record)
            if point.index in left_at or (point.index == 0 and -1 in left_at):
                records.append(_PEEK_TAKEN_BACK)
        return records

    def _is_peek(self, record: Record) -> bool:
        return record.orders[:1] == ((UMPIRE, PAUSE),) and self.setup.has_secrets

    @staticmethod
    def _last_shared(end: Point, line: tuple[Point, ...]) -> int:
        """The index at which the way to `end` leaves a line; -1 if they have different openings."""
        point: Point | None = end
        while point and line[point.index : point.index + 1] != (point,):
            point = point.parent
        return point.index if point else -1

    def contains(self, other: "History") -> bool:
        """Whether all that was played in another history was played in this one, from the same seed."""
        if (other.setup.definition, other.setup.seed) != (self.setup.definition, self.setup.seed):
            return False
        ours = {(point.parent, point.record): point for point in self.points}
        twins: dict[Point | None, Point | None] = {None: None}
        for point in other.points:
            if not (twin := ours.get((twins[point.parent], point.record))):
                return False
            twins[point] = twin
        return True

    def branched(self) -> "History":
        return copy(self)

    def handed_over(self, setup: Setup) -> "History":
        """The same past, going on from here with `setup`'s seed and opponent, and with the seed rolling the dice."""
        past = [(point.record, point.position) for point in self.line[: self.cursor + 1]]
        history = History.of_line(replace(setup, deal=self.referee.deal), past)
        transition = history.referee.act(self.position, ROLL_FOR_ME)
        record = Record().followed_by(*HANDOVER, transition)
        history.append(*history.with_replies(record, transition.position, self.cursor + 1))
        history.start = history.cursor
        return history

    def append(self, record: Record, position: Position) -> None:
        """Go on from the cursor: along a line that went this way before, or else on a new one."""
        self._tree = self._grown(self.cursor + 1, record, position)

    def overrule(self, record: Record, position: Position) -> None:
        """Put another record in place of the latest, which keeps its own line."""
        tree = self._grown(self.cursor, record, position)
        self._tree = replace(tree, overruled={**tree.overruled, tree.line[tree.cursor]: self.here})

    def _grown(self, index: int, record: Record, position: Position) -> _Tree:
        tree = self._tree
        parent = tree.line[index - 1] if index else None
        if index < len(tree.line):
            for twin in tree.points[parent.number if parent else 0 :]:
                if twin.parent is parent and twin.record == record and twin.has_position and twin.position == position:
                    return self._at(twin)
        point = Point(len(tree.points), parent, record, position)
        return replace(
            tree,
            setup=tree.setup if index else replace(tree.setup, fixed=record.fixed),
            points=(*tree.points, point),
            line=(*tree.line[:index], point),
            cursor=index,
            peeks=(*tree.peeks, point) if self._is_peek(record) else tree.peeks,
        )

    def _at(self, point: Point) -> _Tree:
        point.position  # noqa: B018 - A stored position that is damaged is refused before anything changes.
        tree = self._tree
        if tree.line[point.index : point.index + 1] == (point,):
            return replace(tree, cursor=point.index)
        line = end_after(point, tree.points).path()
        return replace(tree, setup=replace(tree.setup, fixed=line[0].record.fixed), line=line, cursor=point.index)

    def annotate(self, text: str) -> None:
        notes = {**self.notes, self.here: text}
        self._tree = replace(self._tree, notes={point: note for point, note in notes.items() if note})

    def earliest(self, undo_rolls: bool) -> int:
        """The furthest back that the players may go."""
        if undo_rolls:
            return self.start
        return next((n for n in range(self.cursor, self.start, -1) if self._is_final(self.line[n])), self.start)

    def _is_final(self, point: Point) -> bool:
        """Whether a record rolled dice, showed a secret, or passed a secret game to the other side."""
        record = point.record
        if record.faces or not self.setup.has_secrets or record.orders[0][0] == UMPIRE:
            return bool(record.faces)
        sides = {side for side, _ in record.orders}
        return record.revealed or not point.has_position or sides != {self.referee.to_act(point.position)}

    def _check_return(self, index: int, undo_rolls: bool) -> None:
        if index < self.start:
            raise Error("You took over here; there is nothing of yours to undo.")
        if index < self.earliest(undo_rolls):
            what = "a roll or a reveal" if self.setup.has_secrets else "a roll"
            raise Error(f"There has been {what} since then, and this game does not allow undo past {what}.")

    def go_to(self, index: int, undo_rolls: bool) -> None:
        if index >= len(self.line):
            raise Error("There is nothing to redo.")
        if index < 0:
            raise Error("There is nothing to undo.")
        self._check_return(index, undo_rolls)
        if not self.line[index].has_position:
            known = [point.index for point in self.line if point.has_position]
            raise Error(NO_POSITION.format(index, min(known, key=lambda other: abs(other - index))))
        self._tree = self._at(self.line[index])

    def undo(self, undo_rolls: bool) -> None:
        if earlier := self.before_overruling:
            self._tree = self._at(earlier)
        else:
            known = (point.index for point in reversed(self.line[: self.cursor]) if point.has_position)
            self.go_to(next(known, self.cursor - 1), undo_rolls)

    def redo(self, undo_rolls: bool) -> None:
        known = (point.index for point in self.line[self.cursor + 1 :] if point.has_position)
        self.go_to(next(known, self.cursor + 1), undo_rolls)

    def follow(self, point: Point, undo_rolls: bool) -> None:
        """Go to the end of the line that a point is on. To leave this line is to undo as far as they part."""
        if self.points[point.number : point.number + 1] != (point,):
            raise Error("That line belongs to another game.")
        line = end_after(point, self.points).path()
        parting = self._last_shared(line[-1], self.line)
        self._check_return(max(parting, 0), undo_rolls)
        last = next(each for each in reversed(line) if each.has_position)
        self._tree = replace(self._at(last), line=line)


NO_POSITION = (
    "The log and the orders are kept, but the board at point {} is not: this game was first saved in format 1, and a "
    "rule has since been corrected. The nearest board is at point {}."
)
