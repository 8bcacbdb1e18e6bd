"""The board as data: units on the map, built airfields, and the hexes."""

from collections.abc import Iterator

from ....engine.pieces import Location, Piece
from ..rules.airfields import airfields_by_id
from ..rules.board import distance
from ..rules.units import ALLIES, CHINA_BOX, JAPAN, Unit
from ..state import State
from .layout import centre

_FIGURES = ("nation", "type", "defense", "range", "extended_range", "efficiency")
_BLANK = dict.fromkeys(("attack", *_FIGURES, "steps", "reduced", "supplied", "activated", "on_patrol", "level"))


def _piece(known: State, unit: Unit) -> Piece:
    traits = _BLANK | {name: getattr(unit.counter, name) for name in _FIGURES}
    traits.update(attack=unit.attack, steps=2 if unit.is_full else 1, reduced=unit.reduced, on_patrol=unit.on_patrol)
    traits["supplied"] = unit.id not in known.unsupplied
    traits["activated"] = known.offensive is not None and unit.id in known.offensive.sorties
    at, place = centre(unit.at), str(unit.at)
    return Piece(id=unit.id, side=unit.side, kind=unit.kind, name=unit.name, at=at, place=place, traits=traits)


def pieces(known: State) -> Iterator[Piece]:
    yield from (_piece(known, unit) for unit in known.units.values() if unit.at > CHINA_BOX)
    for word, field in airfields_by_id(known).items():
        side, name = JAPAN if known.holds(JAPAN, field.at) else ALLIES, f"Airfield-{field.level}"
        at, traits = centre(field.at), _BLANK | {"level": field.level}
        yield Piece(id=word, side=side, kind="airfield", name=name, at=at, place=str(field.at), traits=traits)


def places(known: State) -> Iterator[str]:
    return map(str, known.board.sites)


def hexes_between(known: State, start: Location, end: Location) -> int:
    return distance(int(str(start)), int(str(end)))
