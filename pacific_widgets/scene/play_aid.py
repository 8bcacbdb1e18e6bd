"""What a game prints for players at a real table."""

from msgspec import Struct

from ..engine.geometry import Box
from ..engine.rulebook import Provenance
from .panels import Sheet
from .shapes import Shape


class Chart(Struct, frozen=True):
    """A table, whose first row is its heading."""

    title: str
    rows: tuple[tuple[str | int, ...], ...]
    provenance: Provenance
    note: str = ""


def whose(usual: bool) -> Provenance:
    """A chart is the author's only while house values leave it as usual."""
    return Provenance.SOURCE if usual else Provenance.HOUSE


class Cutout(Struct, frozen=True):
    """A ruler or counters. Its units are inches, and it is printed at that size."""

    title: str
    bounds: Box
    shapes: tuple[Shape, ...]


class PlayAid(Struct, frozen=True):
    """One side of A4 or Letter, in two columns. `sheets` can also be crossed off on a tablet."""

    sequence: tuple[str, ...]
    charts: tuple[Chart, ...] = ()
    sheets: tuple[Sheet, ...] = ()
    cutouts: tuple[Cutout, ...] = ()
