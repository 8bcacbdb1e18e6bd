"""Keyed pieces. The page keeps each from one scene to the next, and so can move, turn, flip and fade it."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from ..engine.geometry import Point
from .art import INK, PAPER
from .shapes import Shape, Text

_PILE_STEP = 0.16  # Of a token's size.
_MOST_EDGES = 3


class Token(Struct, frozen=True, kw_only=True, cache_hash=True):
    """A counter, a model or a marker. Later ones lie on top."""

    id: str  # The same all game: the piece's word in orders and events, where it has one.
    symbol: tuple[Shape, ...]  # From -1 to 1 each way, facing north. Its text shows once there is room for it.
    at: Point
    size: float = 1  # Board units from its middle to its edge.
    heading: float = 0
    side: str | None = None
    name: str = ""  # As a player would say it.
    tags: tuple[Text, ...] = ()  # Labels that go with it and stay upright, placed from its middle in board units.
    condition: str = ""  # Such as "Shaken". The piece flips when this changes.
    count: int = 1  # How many it stands for. A number that falls here and rises elsewhere under one name has moved.
    counted_as: str = ""  # The name for that purpose, if its own changes as it moves.
    part_of: str = ""  # The id by which events know its formation or its force.
    stack: str = ""  # Tokens that share this are a pile, which spreads out when it is pointed at.
    beside: Point | None = None  # Where it lies instead, from the scene's `reading_scale` inward.
    piece: str | None = None  # What a click on it selects, once its pile is spread out.
    ready: bool = False  # It can act now, and so is the boldest thing on the board.
    spent: bool = False  # It has acted or is out of play, and so is dimmed.

    def is_like(self, other: "Token") -> bool:
        """Whether units can pass from one to the other."""
        return self.side == other.side and (self.counted_as or self.name) == (other.counted_as or other.name)


def piled(tokens: Sequence[Token], stack: str, counted_until: float = 0) -> list[Token]:
    """Tokens that stand at one point, as a pile with the first on top. It shows how many there are."""
    if len(tokens) < 2:
        return list(tokens)
    pile = []
    for depth, token in enumerate(tokens):
        shift = min(depth, _MOST_EDGES) * _PILE_STEP * token.size
        pile.append(replace(token, at=(token.at[0] + shift, token.at[1] + shift), stack=stack))
    top, total = pile[0], sum(token.count for token in tokens)
    corner = (top.size * 1.3, top.size * 1.3)
    number = Text(corner, f"×{total}", top.size * 0.55, PAPER, INK, bold=True, shown_until=counted_until)
    pile[0] = replace(top, tags=(*top.tags, number))
    return pile[::-1]
