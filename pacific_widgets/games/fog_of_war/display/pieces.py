"""The board as data, from what one side knows."""

import math
from collections.abc import Iterator

from ....engine.pieces import Location, Piece
from ..rules.sight import last_seen
from ..rules.units import NAMES, Unit, piece_id, title, unpacked
from ..state import State


def pieces(known: State) -> Iterator[Piece]:
    """One for each power's units of each kind in each space, cargo included. Guesses are not pieces."""
    for place in known.board.by_id:
        yield from _pieces_in(known, place, known.at(place), 0)
        sighting = known.sightings[known.viewer].get(place) if known.viewer else None
        if sighting and sighting.turn != known.turn:
            yield from _pieces_in(known, place, last_seen(known, place, known.viewer), known.turn - sighting.turn)


def _pieces_in(known: State, place: str, units: tuple[Unit, ...], age: int) -> Iterator[Piece]:
    everything = unpacked(units)
    for word, unit in {piece_id(place, unit): unit for unit in everything}.items():
        alike, figures = [each for each in everything if piece_id(place, each) == word], known.tables.unit[unit.kind]
        yield Piece(
            id=word,
            side=unit.side or None,
            kind=unit.kind,
            name=f"{NAMES[unit.power]} {title(unit.kind)}",
            at=known.board.at(place),
            place=place,
            count=len(alike),
            traits={
                "power": unit.power,
                "domain": unit.domain,
                **{name: getattr(figures, name) for name in ("attack", "defence", "move", "cost")},
                "damage": sum(each.damage for each in alike),
                "aboard": sum(piece_id(place, each) == word for ship in units for each in ship.cargo),
                "moves_left": max(each.left for each in alike),
                "turns_since_seen": age,
            },
        )


def spaces_between(known: State, start: Location, end: Location) -> float:
    """Borders crossed as an aircraft flies, whoever holds the way. There is no way into closed land."""
    return known.board.distances(str(start)).get(str(end), math.inf)
