"""The units as tokens: one chip for each kind of each power in each space. All of it comes from one side's view."""

from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from ....engine.geometry import Point, distance, rectangle
from ....scene import art
from ....scene.shapes import Line, Text
from ....scene.tokens import Token, piled
from ..rules.sight import believed
from ..rules.units import AIR, DOMAIN, FACILITY, LAND, NAMES, RANK, SEA, SIDE_OF, Role, Unit, piece_id, title
from ..state import State
from .counters import COLOURS, UNALIGNED, Certainty, chip
from .layout import PLAQUE, Block, Scale, blocks, headings, middle, scale_of

_DOMAINS = (SEA, LAND, AIR, FACILITY)


class Lot(NamedTuple):
    """What one chip stands for."""

    word: str
    kind: str
    power: str
    number: int
    certainty: Certainty
    damage: int
    aboard: bool
    submerged: bool


class Handling(NamedTuple):
    """What the player can do with a chip."""

    piece: str | None = None
    ready: bool = False
    spent: bool = False


def remembered(state: State, place: str) -> tuple[Unit, ...]:
    """What the viewer guesses is in a space, or saw there on an earlier turn."""
    if not state.viewer:
        return ()
    sighting = state.sightings[state.viewer].get(place)
    current = sighting and sighting.turn == state.turn and place not in state.guesses[state.viewer]
    return () if current else believed(state, place, state.viewer)


@lru_cache(maxsize=2048)
def _lots(place: str, at_sea: bool, units: tuple[Unit, ...], certainty: Certainty) -> tuple[Lot, ...]:
    """By power and domain, the greatest kind first. The order in which they came is a secret."""
    alike: dict[str, list[Unit]] = {}
    for unit in (each for carrier in units for each in (carrier, *carrier.cargo)):
        alike.setdefault(piece_id(place, unit), []).append(unit)
    lots = []
    for word, group in alike.items():
        first, damage = group[0], sum(unit.damage for unit in group)
        aboard, submerged = at_sea and first.domain == LAND, all(unit.role is Role.SUBMERGED for unit in group)
        lots.append(Lot(word, first.kind, first.power, len(group), certainty, damage, aboard, submerged))

    def order(lot: Lot) -> tuple[str, int, int]:
        domain = DOMAIN[lot.kind]
        return lot.power, _DOMAINS.index(domain), -RANK[lot.kind] if domain == SEA else RANK[lot.kind]

    return tuple(sorted(lots, key=order))


def _lots_by_space(state: State) -> dict[str, tuple[Lot, ...]]:
    found, guesses = {}, state.guesses[state.viewer] if state.viewer else {}
    for place in state.board.by_id:
        at_sea, units, pictured = place in state.board.seas, state.at(place), remembered(state, place)
        if units or pictured:
            doubt = Certainty.GUESSED if place in guesses else Certainty.REMEMBERED
            found[place] = _lots(place, at_sea, units, Certainty.PRESENT) + _lots(place, at_sea, pictured, doubt)
    return found


def _condition(lot: Lot) -> str:
    if lot.certainty:
        return lot.certainty.capitalize()
    if lot.damage:
        return f"{lot.damage} damage" if DOMAIN[lot.kind] == FACILITY else f"{lot.damage} damaged"
    return "Submerged" if lot.submerged else ""


def _token(lot: Lot, at: Point, half: float, handling: Handling) -> Token:
    guessed, name = lot.certainty is Certainty.GUESSED, f"{NAMES[lot.power]} {title(lot.kind)}"
    if DOMAIN[lot.kind] == FACILITY:
        figure, half = str(lot.damage or ""), half * PLAQUE
    else:
        figure = f"{lot.number}?" if guessed else str(lot.number)
    return Token(
        id=f"{lot.word}/guess" if guessed else lot.word,
        symbol=chip(lot.kind, lot.power, figure, lot.certainty, lot.damage > 0, lot.aboard),
        at=at,
        size=half,
        side=SIDE_OF[lot.power] or None,
        name=f"{name}, {lot.certainty}" if lot.certainty else name,  # A memory does not glide to where units now are.
        condition=_condition(lot),
        count=lot.number,
        part_of="" if guessed else lot.word,
        piece=handling.piece,
        ready=handling.ready,
        spent=handling.spent or lot.submerged,
    )


def _inks(lot: Lot) -> tuple[str, str]:
    """A chip's figures, and its face."""
    colour = COLOURS.get(lot.power, UNALIGNED)
    return (colour, art.PAPER) if lot.certainty else (art.PAPER, colour)


def _number(lot: Lot, scale: Scale) -> Text:
    """Three boards in a row are too small for the chip's own number, and a lesson needs it."""
    (ink, face), at = _inks(lot), (0, 0.8 * scale.half)
    return Text(at, str(lot.number), 0.6 * scale.half, ink, bold=True, halo=face, shown_until=scale.figures_from)


def _total(lots: list[Lot], scale: Scale) -> Text:
    """Far out, a chip is a speck, so its tag says whose it is. Units that are there count before memories."""
    first = lots[0]
    number = sum(
        lot.number for lot in lots if (lot.certainty, SIDE_OF[lot.power]) == (first.certainty, SIDE_OF[first.power])
    )
    ink, plate = _inks(first)
    until = scale.reading if lots[1:] else scale.figures_from
    text = f"×{number}?" if first.certainty else f"×{number}"
    return Text((1.9 * scale.half, 1.4 * scale.half), text, 0.6 * scale.half, ink, plate, bold=True, shown_until=until)


@lru_cache(maxsize=2048)
def _tokens(place: str, lots: tuple[tuple[Lot, Handling], ...], block: Block, scale: Scale) -> tuple[Token, ...]:
    forces = [each for each in lots if DOMAIN[each[0].kind] != FACILITY]
    facilities = [each for each in lots if DOMAIN[each[0].kind] == FACILITY]
    chips = [_token(lot, at, scale.half, how) for (lot, how), at in zip(forces, block.chips, strict=True)]
    plaques = [_token(lot, at, scale.half, how) for (lot, how), at in zip(facilities, block.plaques, strict=True)]
    if scale.piles and len(chips) > 1:
        top = round((block.box[0] + block.box[2]) / 2, 2), block.chips[0][1]
        chips = piled([replace(each, at=top, beside=each.at) for each in chips], place)
    if scale.piles and chips:
        chips[-1] = replace(chips[-1], tags=(_total([lot for lot, _ in forces], scale),))
    if not scale.piles:
        chips = [replace(each, tags=(_number(lot, scale),)) for each, (lot, _) in zip(chips, forces, strict=True)]
    return (*plaques, *chips)


class Chips:
    """A view's chips, laid out."""

    def __init__(self, state: State) -> None:
        self.board, self.lots = state.board, _lots_by_space(state)
        self.blocks = blocks(state.board, {place: _needs(lots) for place, lots in self.lots.items()})

    def tokens(self, handling: Callable[[str, Lot], Handling]) -> tuple[Token, ...]:
        scale, tokens = scale_of(self.board), list[Token]()
        for place, lots in self.lots.items():
            tokens += _tokens(place, tuple([(lot, handling(place, lot)) for lot in lots]), self.blocks[place], scale)
        return tuple(tokens)

    def tethers(self) -> Iterator[Line]:
        """A line from its name to any block that has been crowded away from it."""
        for place, block in self.blocks.items():
            (x, y), (left, top, right, bottom) = headings(self.board)[place].hook, block.box
            nearest = min(max(x, left), right), min(max(y, top), bottom)
            if distance((x, y), nearest) > 1.6 * scale_of(self.board).half:
                yield Line(((x, y), nearest), art.INK, 1)

    def patch(self, place: str) -> tuple[Point, ...]:
        """What lies under a space's chips belongs to it, even where they overhang."""
        if place in self.blocks:
            return rectangle(self.blocks[place].box)
        (x, y), half = middle(self.board, place), scale_of(self.board).half
        return rectangle((x - half, y - half, x + half, y + half))


@lru_cache(maxsize=2048)
def _needs(lots: tuple[Lot, ...]) -> tuple[int, int]:
    facilities = sum(DOMAIN[lot.kind] == FACILITY for lot in lots)
    return len(lots) - facilities, facilities
