"""What a simulation found: scores with their intervals, a chart, a table, and any game to replay."""

from collections.abc import Iterator, Mapping
from os import PathLike
from typing import Any

from ..engine.errors import Error, UnknownName, look_up, no_such, whole
from ..engine.wording import counted
from ..files.spreadsheet import csv_text
from ..files.text import as_path, write_text
from ..model.game import Game
from ..model.players import player_name
from ..scene.charts import Interval, interval_chart
from ..scene.scene import Scene
from ..scene.svg import scene_to_svg
from .estimates import Estimate, figure, gain_of, mean_of, score_of
from .matches import Match, Played


class _Findings:
    def to_table(self) -> list[dict[str, Any]]:
        raise NotImplementedError

    def _chart(self) -> Scene:
        raise NotImplementedError

    def to_csv(self, path: str | PathLike[str]) -> None:
        write_text(as_path(path), csv_text(self.to_table()))

    def to_svg(self) -> str:
        return scene_to_svg(self._chart(), repr(self))

    def _repr_mimebundle_(self, include: Any = None, exclude: Any = None) -> dict[str, str]:
        return {"image/svg+xml": self.to_svg(), "text/plain": repr(self)}


class Simulation(_Findings):
    """Make one with `simulate`."""

    def __init__(self, match: Match, played: list[Played], asked: int) -> None:
        self.match, self._played, self._asked = match, played, asked

    @property
    def sides(self) -> tuple[str, ...]:
        return self.match.definition.sides

    @property
    def seed(self) -> int:
        """Give it again to get the same games."""
        return self.match.seed

    @property
    def games(self) -> int:
        return len(self._played)

    @property
    def interrupted(self) -> bool:
        return self.games < self._asked

    @property
    def winners(self) -> tuple[str | None, ...]:
        """None is a draw."""
        return tuple(each.winner for each in self._played)

    @property
    def decisions(self) -> int:
        """Real choices: those with more than one answer."""
        return sum(each.decisions for each in self._played)

    @property
    def measured(self) -> Estimate:
        """The mean of `measure`."""
        return mean_of(self.measures())

    def measures(self) -> list[float]:
        if self.match.measure is None:
            raise Error("Nothing was measured. Name a side for its score, or give measure= a function of a game.")
        return [each.measured or 0.0 for each in self._played]

    def scores(self, side: str) -> list[float]:
        side = look_up("side", side, self.sides)
        return [0.5 if winner is None else float(winner == side) for winner in self.winners]

    def score(self, side: str) -> float:
        """The share of games won, with draws counting half."""
        return score_of(self.scores(side)).value

    def interval(self, side: str) -> tuple[float, float]:
        """The 95% interval for the score."""
        found = score_of(self.scores(side))
        return found.low, found.high

    def game(self, index: int) -> Game:
        """One of the games, at its end, with every order on its timeline. The index is its row in `to_table`."""
        if not -self.games <= whole("index", index) < self.games:
            raise Error(f"There is no game {index}: they count from 0 to {self.games - 1}.")
        return self.match.replayed(self._played[index])

    def to_table(self) -> list[dict[str, Any]]:
        """A row for each game, which `pandas.DataFrame` takes as it is."""
        return [
            {"game": index, "winner": each.winner or "draw", "decisions": each.decisions}
            | ({"measured": each.measured} if self.match.measure else {})
            for index, each in enumerate(self._played)
        ]

    def _score_text(self, side: str) -> str:
        return "{:.1%} ({:.1%} to {:.1%})".format(self.score(side), *self.interval(side))

    def bar(self, label: str, side: str) -> Interval:
        colour = self.match.definition.side_colours.get(side)
        return Interval(label, self.score(side), *self.interval(side), self._score_text(side), colour)

    @property
    def count_text(self) -> str:
        played = counted(self.games, "game")
        return f"{played}, interrupted before {self._asked}" if self.interrupted else played

    @property
    def players_text(self) -> str:
        names = {side: player_name(player) for side, player in self.match.players.items()}
        if len(set(names.values())) == 1:
            return f"{names[self.sides[0]]} on both sides"
        return ", ".join(f"{name} as {side}" for side, name in names.items())

    @property
    def _draws(self) -> str:
        return counted(self.winners.count(None), "draw") if None in self.winners else ""

    def _chart(self) -> Scene:
        definition = self.match.definition
        draws = f"With {self._draws}, counting half. " if self._draws else ""
        notes = [f"{draws}The whiskers are 95% intervals."]
        notes.append(f"Played by: {self.players_text}. Seed: {self.seed}.")
        if self.match.measure:
            notes.append(f"Measured: {self.measured!r}.")
        bars = [self.bar(name, side) for side, name in definition.side_names.items()]
        return interval_chart(f"{definition.title}, {self.match.scenario_name}: {self.count_text}", bars, notes)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Simulation) and self._played == other._played

    def __repr__(self) -> str:
        scores = ", ".join(f"{side} {self._score_text(side)}" for side in self.sides)
        measured = f"; measured {self.measured!r}" if self.match.measure else ""
        draws = f"; {self._draws}" if self._draws else ""
        return f"{self.count_text}, {self.players_text}: {scores}{draws}{measured}"


class Comparison(_Findings, Mapping[str, Simulation]):
    """Make one with `compare`. It maps each variant's label to its Simulation."""

    def __init__(self, variants: dict[str, Simulation]) -> None:
        self._variants = variants
        self._first, self._base = next(iter(variants.items()))

    @property
    def seed(self) -> int:
        return self._base.seed

    @property
    def games(self) -> int:
        """Of each variant."""
        return self._base.games

    @property
    def interrupted(self) -> bool:
        return self._base.interrupted

    def __getitem__(self, label: object) -> Simulation:
        if str(label) not in self._variants:
            raise _NoSuchVariant(no_such("variant", label, self._variants))
        return self._variants[str(label)]

    def __iter__(self) -> Iterator[str]:
        return iter(self._variants)

    def __len__(self) -> int:
        return len(self._variants)

    def difference(self, label: str, side: str | None = None) -> Estimate:
        """A variant less the first, game by game: in a side's score or, with no side, in `measure`."""
        ours, theirs = (each.scores(side) if side else each.measures() for each in (self[label], self._base))
        if self[label] is self._base:
            return Estimate(0, 0, 0)
        return (gain_of if side else mean_of)([a - b for a, b in zip(ours, theirs, strict=True)])

    def _verdicts(self) -> Iterator[str]:
        side = self._base.sides[0]
        name = self._base.match.definition.side_names[side]

        def clear(found: Estimate) -> str:
            return "could be chance" if found.low <= 0 <= found.high else "is more than chance"

        for label in list(self)[1:]:
            score = self.difference(label, side)
            points = "{:+.1f} points ({:+.1f} to {:+.1f})".format(*(100 * each for each in score))
            yield f"{label}, against {self._first}: {name} {points}, which {clear(score)}."
            if self._base.match.measure:
                change = self.difference(label)
                means = f"{figure(self[label].measured.value)} against {figure(self._base.measured.value)}"
                yield f"    Measured: {means}, a change of {change!r}, which {clear(change)}."

    def to_table(self) -> list[dict[str, Any]]:
        """A row for each variant and side, which `pandas.DataFrame` takes as it is."""
        return [
            {"variant": label, "side": side, "games": found.games, "score": found.score(side)}
            | dict(zip(("low", "high"), found.interval(side), strict=True))
            | _columns("difference", self.difference(label, side))
            | (
                _columns("measured", found.measured) | _columns("measured_difference", self.difference(label))
                if found.match.measure
                else {}
            )
            for label, found in self.items()
            for side in found.sides
        ]

    def _chart(self) -> Scene:
        definition, side = self._base.match.definition, self._base.sides[0]
        title = f"{definition.title}: the score of {definition.side_names[side]}, in {self._base.count_text} each"
        played = {label: f"{found.match.scenario_name}, {found.players_text}" for label, found in self.items()}
        notes = [f"{label}: {how}." for label, how in played.items()]
        if len(set(played.values())) == 1:
            notes = [f"Played as: {played[self._first]}."]
        notes[-1] += f" Seed: {self.seed}."
        bars = [found.bar(label, side) for label, found in self.items()]
        return interval_chart(title, bars, [*self._verdicts(), *notes])

    def __repr__(self) -> str:
        return "\n".join([*(f"{label}: {found!r}" for label, found in self.items()), *self._verdicts()])


def _columns(name: str, found: Estimate) -> dict[str, float]:
    return {name: found.value, f"{name}_low": found.low, f"{name}_high": found.high}


class _NoSuchVariant(UnknownName, KeyError):
    __str__ = Exception.__str__
