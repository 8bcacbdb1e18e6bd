"""The Lines tab: a game's lines of play as a tree, with their notes."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from html import escape
from textwrap import shorten
from typing import NamedTuple

from ..engine.errors import Error
from ..model.game import Game
from ..model.lines import Point, ends
from .markup import sends, tip
from .notes import keeps_secrets, may_read
from .order_labels import point_label
from .viewpoint import Viewpoint

_DEEPEST = 6  # Branches further in are drawn at this depth.
_LONGEST_EXCERPT = 160
_HOW = "<small>Press a line to go to its end, or a note to go to its position.</small>"


class _Note(NamedTuple):
    line: int
    point: Point
    text: str


@dataclass
class _Branch:
    """A line's own points, from where it leaves the earlier lines."""

    number: int
    points: list[Point]
    shoots: "list[_Branch | _Note]" = field(default_factory=list)


def _place(shoot: _Branch | _Note) -> float:
    """A branch leaves after the note on the position that it leaves from."""
    return shoot.point.index if isinstance(shoot, _Note) else shoot.points[0].index - 0.5


def _roots(last_points: list[Point], notes: dict[Point, str]) -> list[_Branch]:
    """There is more than one where the umpire has overruled the opening."""
    roots: list[_Branch] = []
    branch_of: dict[Point, _Branch] = {}
    for number, end in enumerate(last_points):
        branch, point = _Branch(number, []), end
        while True:
            branch.points.append(point)
            branch_of[point] = branch
            if point.parent is None or point.parent in branch_of:
                break
            point = point.parent
        branch.points.reverse()
        if point.parent:
            branch_of[point.parent].shoots.append(branch)
        else:
            roots.append(branch)
    for point, text in notes.items():
        branch_of[point].shoots.append(_Note(branch_of[point].number, point, text))
    return roots


def _rows(roots: list[_Branch]) -> Iterator[tuple[tuple[bool, ...], _Branch | _Note]]:
    """From the top. With each comes, for each depth down to its own, whether more follows at that depth."""
    waiting: list[tuple[tuple[bool, ...], _Branch | _Note]] = [((), root) for root in reversed(roots)]
    while waiting:
        rails, row = waiting.pop()
        yield rails, row
        if isinstance(row, _Branch):
            last_first = sorted(row.shoots, key=_place)[::-1]
            waiting += [((*rails[: _DEEPEST - 1], count > 0), shoot) for count, shoot in enumerate(last_first)]


def _gutter(rails: tuple[bool, ...]) -> str:
    kinds = ["rail" if more else "gap" for more in rails[:-1]] + ["tee" if more else "elbow" for more in rails[-1:]]
    return "".join(f'<i class="{kind}"></i>' for kind in kinds)


def _span(first: int, last: int) -> str:
    if first > last:
        return "no orders yet"
    return f"order {last}" if first == last else f"orders {first} to {last}"


class LineTree:
    def __init__(self, viewpoint: Viewpoint) -> None:
        self._viewpoint, self._game = viewpoint, viewpoint.game
        self._labels: dict[Point, str] = {}
        self._labels_are_for: object = None

    def html(self, side: str | None) -> str:
        """A match with secrets has none until it is over: even the number of lines tells of orders taken back."""
        game, history = self._game, self._game.history
        if keeps_secrets(game) and not game.undo_rolls:
            return ""
        last_points = ends(history.points)
        notes = {point: text for point, text in history.notes.items() if may_read(game, point, side)}
        if len(last_points) == 1 and not notes:
            return ""
        rows = "".join(
            f"<li>{_gutter(rails)}{_note_button(game, row) if isinstance(row, _Note) else self._line_button(row)}</li>"
            for rails, row in _rows(_roots(last_points, notes))
        )
        return f'{_HOW}<ul class="tree">{rows}</ul>'

    def _label(self, point: Point) -> str:
        if self._labels_are_for is not self._game.identity:
            self._labels, self._labels_are_for = {}, self._game.identity
        if point not in self._labels:
            self._labels[point] = point_label(self._game.definition, point)
        return self._labels[point]

    def _line_button(self, branch: _Branch) -> str:
        history, first, end = self._game.history, branch.points[0], branch.points[-1]
        if branch.number == 0:  # What a lesson played is not the players' own.
            first = branch.points[min(history.start + 1, end.index)]
        begins = max(first.index, history.start + 1)
        name, about = f"Line {branch.number + 1}", _span(begins, end.index)
        if branch.number == 0:
            about += ", as first played"
        if keeps_secrets(self._game):
            words = f"<b>{name}</b><small>{about.capitalize()}</small>"
        else:
            words = f"<b>{escape(self._label(first))}</b><small>{name}: {about}</small>"
        current = ' aria-current="true"' if end is history.line[-1] else ""
        style = "branch forks" if branch.shoots else "branch"
        request = sends({"do": "follow", "value": branch.number})
        return f'<button type="button" class="{style}" {request}{current}>{words}</button>'

    def do_follow(self, value: int, index: int | None = None) -> None:
        game = self._viewpoint.hosted_game
        lines = game.lines
        if not 0 <= int(value) < len(lines):
            raise Error("That line belongs to another game.")
        line = lines[int(value)]
        if index is None:
            game.follow(line)
        else:
            is_shared = game.history.line[index : index + 1] == line.end.path()[index : index + 1]
            game.go_to(index, None if is_shared else line)


def _note_button(game: Game, note: _Note) -> str:
    index, text = note.point.index, note.text
    excerpt = shorten(text, _LONGEST_EXCERPT, placeholder="…")
    if excerpt == "…":  # Text with no spaces to break at.
        excerpt = f"{text[:_LONGEST_EXCERPT]}…"
    whole = tip(escape(text[: 10 * _LONGEST_EXCERPT])) if len(text) > _LONGEST_EXCERPT else ""
    current = ' aria-current="true"' if note.point is game.history.here else ""
    return (
        f'<button type="button" class="remark" {sends({"do": "follow", "value": note.line, "index": index})}'
        f"{whole}{current}><span>{escape(excerpt)}</span>"
        f"<small>{f'After order {index}' if index else 'At the start'}</small></button>"
    )
