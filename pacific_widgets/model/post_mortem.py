"""After a game: each side's luck against the exact odds of its rolls, and where the game turned."""

import math
from collections.abc import Iterator
from contextlib import suppress
from itertools import accumulate, pairwise
from typing import Any, NamedTuple

from msgspec import Struct

from ..engine.actions import Action
from ..engine.chart import Axis, Curve, line_charts
from ..engine.dice import Reading
from ..engine.errors import Error, look_up
from ..engine.events import Event, counted
from ..engine.frames import Play
from ..engine.position import Referee
from ..engine.scene import Scene
from ..engine.search import chances_of
from ..engine.svg import scene_to_svg
from .display import Displayable
from .history import History
from .listings import Listing
from .replay import Moment

MOST_TURNING_POINTS = 4
_LEAST_SWING = 0.02
_WITHOUT_DICE = 0.6
_FEWEST_ROLLS = 10  # For a total to be near enough to normal.


class _Roll(Struct, frozen=True):
    """`luck` is the chance of a worse roll less that of a better one, so it runs from -1 to 1 and averages 0."""

    side: str
    luck: float
    variance: float


def _scored(reading: Reading, count: int, total: int, side: str) -> _Roll:
    chances = sorted(reading.totals(count).items())
    below = accumulate((chance for _, chance in chances), initial=0.0)
    lucks = {each: reading.good * (2 * less + chance - 1) for (each, chance), less in zip(chances, below, strict=False)}
    return _Roll(side, lucks[total], sum(chance * lucks[each] ** 2 for each, chance in chances))


class _Watched(Play):
    rolls: tuple[_Roll, ...] = ()

    def roll(self, reading: Reading, count: int, purpose: str, side: str | None = None) -> int:
        fixed_by_the_umpire = self.seed is not None and self.used < len(self.given)
        total = super().roll(reading, count, purpose, side)
        if side and count and reading.good and not fixed_by_the_umpire:
            self.rolls += (_scored(reading, count, total, side),)
        return total


class _Step(NamedTuple):
    before: Any
    after: Any
    events: list[Event]
    rolls: tuple[_Roll, ...]


class _Onlooker(Referee):
    play_type = _Watched
    steps: tuple[_Step, ...] = ()

    def finished(self, play: Play, before: Any, after: Any) -> None:
        assert isinstance(play, _Watched)
        self.steps += (_Step(before, after, play.events, play.rolls),)


def _replayed(history: History) -> Iterator[tuple[int, Moment, tuple[_Step, ...]]]:
    """Each order's record, what came of it, and its steps. A lesson's scripted part is left out."""
    setup, first = history.setup, max(history.floor, history.start - 1)
    referee = _Onlooker(setup.definition, setup.seed, deal=setup.deal)
    if first or history.start:
        position, first = history.positions[first], first + 1
        yield first - 1, Moment(position, ()), ()
    else:
        opening = referee.open(setup.position())
        position = opening.position
        yield 0, Moment(position, opening.events), referee.steps
    with suppress(Error):  # An old save's orders may no longer be legal.
        for index in range(first, history.cursor + 1):
            for _, order in history.records[index].orders:
                referee.steps = ()
                transition = referee.act(position, Action.parse(order))
                position = transition.position
                yield index, Moment(position, transition.events), referee.steps


class TurningPoint(Struct, frozen=True):
    """`index` is for `game.go_to`. `swing` is what `side` gained in estimated chances, from 0 to 1."""

    index: int
    status: str
    text: str
    side: str
    swing: float

    def __str__(self) -> str:
        return f"{self.status}: {self.text} ({self.side} +{100 * self.swing:.0f} points)"

    __repr__ = __str__


class PostMortem(Displayable):
    """Make one with `game.post_mortem()`. It shows every secret, and does not follow later play."""

    def __init__(self, history: History) -> None:
        self._history, self._definition = history, history.setup.definition
        self._indices, self._moments, self._steps = map(list, zip(*_replayed(history), strict=True))
        self._rolls = [[roll for step in steps for roll in step.rolls] for steps in self._steps]
        positions = (moment.position for moment in self._moments)
        self._chances = [chances_of(self._definition, each.state, over=not each.stack) for each in positions]
        swings = {at: after - before for at, (before, after) in enumerate(pairwise(self._chances), 1)}
        if not self._moments[-1].position.stack and not self._rolls[-1]:
            swings.pop(len(swings), None)  # That time ran out is no news.
        told = (at for at in swings if abs(swings[at]) >= _LEAST_SWING and self._moments[at].events)
        # An estimate also drifts as time runs out, so a moment with no dice must swing further to count.
        ranked = sorted(told, key=lambda at: -abs(swings[at]) * (1 if self._rolls[at] else _WITHOUT_DICE))
        greatest = ranked[:MOST_TURNING_POINTS] if self._definition.strategy else []
        self._turns = {at: self._turning_point(at, swings[at]) for at in sorted(greatest)}

    def _turning_point(self, at: int, swing: float) -> TurningPoint:
        """One order may set off many steps, so it quotes the one that did most."""
        definition = self._definition

        def share(step: _Step) -> float:
            return (chances_of(definition, step.after, False) - chances_of(definition, step.before, False)) / swing

        state, events = self._moments[at - 1].position.state, list(self._moments[at].events)
        rolled = [step for step in self._steps[at] if any(event.dice for event in step.events)]
        if rolled:
            state, _, events, _ = max(rolled, key=share)
        told = [event for event in events if event.dice] or [event for event in events if event.rules] or events
        text = " ".join(event.text for event in told[-2:])
        return TurningPoint(self._indices[at], definition.status(state), text, definition.sides[swing < 0], abs(swing))

    @property
    def turning_points(self) -> Listing[TurningPoint]:
        """The orders and rolls that moved the estimate of who is winning most, in the order of play."""
        return Listing(self._turns.values())

    def rolls(self, side: str) -> int:
        side = look_up("side", side, self._definition.sides)
        return sum(roll.side == side for rolls in self._rolls for roll in rolls)

    def luck(self, side: str) -> float:
        """How far a side's rolls ran from par, in standard deviations. Rolls count alike, whatever their stakes."""
        return self._luck_curve(look_up("side", side, self._definition.sides))[-1]

    def _luck_curve(self, side: str) -> list[float]:
        spread = math.sqrt(sum(roll.variance for rolls in self._rolls for roll in rolls if roll.side == side)) or 1
        return list(accumulate(sum(roll.luck for roll in rolls if roll.side == side) / spread for rolls in self._rolls))

    def _luck_text(self, side: str) -> str:
        luck, name = self.luck(side), self._definition.side_names[side]
        if not self.rolls(side):
            return f"{name}: no rolls."
        beaten = min(0.99, (1 + math.erf(abs(luck) / math.sqrt(2))) / 2)
        than = f"{'luckier' if luck >= 0 else 'unluckier'} than about {beaten:.0%} of games"
        verdict = (
            "too few to judge" if self.rolls(side) < _FEWEST_ROLLS else than if abs(luck) > 0.25 else "close to par"
        )
        return f"{name}: {luck:+z.1f} over {counted(self.rolls(side), 'roll')}, {verdict}."

    def _chart(self, at: int | None = None) -> Scene:
        definition = self._definition
        names, colours = definition.side_names, definition.side_colours
        luck = [Curve(name, self._luck_curve(side), colours.get(side)) for side, name in names.items()]
        reach = max(2, math.ceil(max(abs(value) for curve in luck for value in curve.values)))
        charts: dict[str, Axis] = {
            "Luck, in standard deviations": (luck, (f"-{reach}", "par", f"+{reach}"), (-reach, reach))
        }
        if definition.strategy:
            first = definition.sides[0]
            chances = [Curve("", self._chances, colours.get(first))]
            charts[f"Estimated chances: {names[first]}"] = chances, ("0%", "50%", "100%"), (0, 1)
        return line_charts(charts, list(self._turns), at)

    def _still(self) -> Scene:
        return self._chart()

    def to_svg(self) -> str:
        return scene_to_svg(self._chart(), repr(self))

    def __repr__(self) -> str:
        points = (f"{number}. {point}" for number, point in enumerate(self.turning_points, 1))
        return "\n".join([*map(self._luck_text, self._definition.sides), *points])
