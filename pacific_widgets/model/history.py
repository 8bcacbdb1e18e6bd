"""A game's past and, after an undo, its future."""

from bisect import bisect_left, bisect_right
from collections.abc import Mapping
from random import Random
from threading import Event as Signal
from typing import Any, Protocol

from msgspec import Struct
from msgspec.structs import replace

from ..engine.actions import ROLL, ROLL_FOR_ME, Action
from ..engine.decrees import RESUME, UMPIRE
from ..engine.definition import GameDefinition
from ..engine.dice import seed_from, seeded_number
from ..engine.errors import Error, FileError, look_up
from ..engine.events import Event
from ..engine.position import Position, Referee, Transition
from .players import EASY, NORMAL, STRONG, TABLE_SEARCH, carelessly

_HANDOVER = (("lesson", str(ROLL_FOR_ME)),)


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


class Record(Struct, frozen=True, omit_defaults=True):
    """A person's order and the computer's replies to it, as (side, order). The first record is the opening."""

    orders: tuple[tuple[str, str], ...] = ()
    faces: tuple[int, ...] = ()
    events: tuple[Event, ...] = ()
    revealed: bool = False

    @property
    def is_handover(self) -> bool:
        """Whether the players took over from a lesson here."""
        return self.orders[:1] == _HANDOVER

    def followed_by(self, side: str, order: str, transition: Transition) -> "Record":
        orders, faces = (*self.orders, (side, str(order))), self.faces + transition.faces
        return Record(orders, faces, self.events + transition.events, self.revealed or transition.revealed)


class Pace(Protocol):
    """Follows the computer's replies, and can cut its thinking short."""

    hurry: Signal

    def show(self, record: Record, position: Position) -> None: ...


class History:
    """`positions[n]` is the position after `records[n]`. None before `floor` can be returned to."""

    def __init__(self, setup: Setup, records: list[Record], positions: dict[int, Position], cursor: int) -> None:
        self.setup, self.records, self.positions, self.cursor = setup, records, positions, cursor
        self.referee = setup.referee()
        self.floor = min(positions)
        self.overruled: tuple[int, History] | None = None  # A record that was played again, and how things stood.
        self._seen: dict[str, tuple[list[int], list[Record]]] = {}
        self.start = next((n for n, record in enumerate(records) if record.is_handover), 0)

    @classmethod
    def begin(cls, setup: Setup) -> "History":
        _, opening = setup.open()
        history = cls(setup, [], {0: opening.position}, -1)
        history.append(*history.with_replies(Record((), opening.faces, opening.events), opening.position, 0))
        return history

    @property
    def position(self) -> Position:
        return self.positions[self.cursor]

    @property
    def before_overruling(self) -> "History | None":
        return self.overruled[1] if self.overruled and self.overruled[0] == self.cursor else None

    @property
    def played(self) -> bool:
        """Whether a person has given any order."""
        return len(self.records) > self.start + 1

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

    def records_seen_by(self, side: str) -> list[Record]:
        """Those up to the cursor that told the side anything. Each is looked at once, however long the game."""
        indices, records = self._seen.setdefault(side, ([], []))
        for index in range(indices[-1] + 1 if indices else 0, len(self.records)):
            if any(event.visible_to(side) for event in self.records[index].events):
                indices.append(index)
                records.append(self.records[index])
        return records[: bisect_right(indices, self.cursor)]

    def branched(self) -> "History":
        return History(self.setup, list(self.records), dict(self.positions), self.cursor)

    def handed_over(self, setup: Setup) -> "History":
        """The same past, going on from here with `setup`'s seed and opponent, and with the seed rolling the dice."""
        history = History(
            replace(setup, deal=self.referee.deal),
            self.records[: self.cursor + 1],
            {n: self.positions[n] for n in range(self.floor, self.cursor + 1)},
            self.cursor,
        )
        transition = history.referee.act(self.position, ROLL_FOR_ME)
        record = Record().followed_by(*_HANDOVER[0], transition)
        history.append(*history.with_replies(record, transition.position, self.cursor + 1))
        history.start = history.cursor
        return history

    def append(self, record: Record, position: Position) -> None:
        self.cursor += 1
        if self.overruled and self.overruled[0] >= self.cursor:
            self.overruled = None
        for undone in range(self.cursor, len(self.records)):
            del self.positions[undone]
        for indices, records in self._seen.values():
            kept = bisect_left(indices, self.cursor)
            del indices[kept:], records[kept:]
        self.records[self.cursor :] = [record]
        self.positions[self.cursor] = position

    def earliest(self, undo_rolls: bool) -> int:
        """The furthest back that the players may go."""
        limit = max(self.floor, self.start)
        return limit if undo_rolls else next((n for n in range(self.cursor, limit, -1) if self._is_final(n)), limit)

    def _is_final(self, index: int) -> bool:
        """Whether a record rolled dice, showed a secret, or passed a secret game to the other side."""
        record = self.records[index]
        if record.faces or not self.setup.has_secrets or record.orders[0][0] == UMPIRE:
            return bool(record.faces)
        sides = {side for side, _ in record.orders}
        return record.revealed or sides != {self.referee.to_act(self.positions[index])}

    def go_to(self, index: int, undo_rolls: bool) -> None:
        if index >= len(self.records):
            raise Error("There is nothing to redo.")
        if index < 0:
            raise Error("There is nothing to undo.")
        if index < self.floor:
            raise Error(REPLAY_DISAGREES)
        if index < self.start:
            raise Error("You took over here; there is nothing of yours to undo.")
        if index < self.earliest(undo_rolls):
            what = "a roll or a reveal" if self.setup.has_secrets else "a roll"
            raise Error(f"There has been {what} since then, and this game does not allow undo past {what}.")
        self.cursor = index


REPLAY_DISAGREES = (
    "Undo stops where this game was loaded: its earlier orders no longer lead to the saved position, because a rule "
    "has been corrected or the file was edited."
)
