"""The shape of figures.toml."""

from pathlib import Path
from typing import Annotated

from msgspec import Meta, Struct

from ...engine.figures import Figures
from ...engine.settings import Setting

Shift = Annotated[int, Meta(ge=-30, le=30)]


class Submarines(Struct, frozen=True):
    name: str
    proximity_per_point: Annotated[int, Meta(ge=1, le=30)]
    one_card: Shift
    two_cards: Shift
    count_tokyo: bool


class Modifiers(Struct, frozen=True):
    name: str
    in_1942: Shift
    in_1943: Shift
    from_1944: Shift


class Tables(Struct, frozen=True):
    submarines: Submarines
    modifier: Modifiers


FIGURES = Figures(Path(__file__).parent / "figures.toml", Tables)
CORRECTIONS = Setting("corrections", "", "A TOML file of figures for submarine warfare.", from_file=True)
