"""What the player has picked."""

from typing import Self
from urllib.parse import parse_qsl, urlencode

from msgspec import Struct, ValidationError, convert
from msgspec.structs import asdict


class Selection(Struct, frozen=True):
    """A scene carries it as a query string."""

    unit: str = ""  # In hand.
    card: int = 0
    building: bool = False  # A site for an airfield is being chosen.
    place: int = 0  # The hex that is being asked about.

    @classmethod
    def read(cls, text: str | None) -> Self:
        try:
            return convert(dict(parse_qsl(text)), cls, strict=False)
        except ValidationError:
            return cls()

    def __str__(self) -> str:
        return urlencode({name: value for name, value in asdict(self).items() if value})

    def probe(self) -> str:
        """The same selection, with room at its end for a clicked hex's number."""
        kept = str(type(self)(self.unit, self.card, self.building))
        return f"{kept}&place=" if kept else "place="
