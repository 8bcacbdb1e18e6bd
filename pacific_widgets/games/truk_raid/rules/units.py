"""The sides, and their ships and airfields."""

from msgspec import Struct

from ....engine.geometry import Point
from .figures import SHEETS, Battery, DataSheet, Kind

ALLIES, JAPAN = "allies", "japan"
SIDE_NAMES = {ALLIES: "Allies", JAPAN: "Japan"}
ADJECTIVES = {ALLIES: "Allied", JAPAN: "Japanese"}
FIXED = frozenset({Kind.DOCKED_CARRIER, Kind.AIRFIELD})


def enemy_of(side: str) -> str:
    return JAPAN if side == ALLIES else ALLIES


class Unit(Struct, frozen=True, omit_defaults=True):
    id: str
    name: str
    side: str
    kind: Kind
    at: Point
    heading: float
    crossed: int = 0
    just_crossed: int = 0  # At the end of last turn.
    markers: int = 0
    moved: bool = False
    came_from: Point | None = None  # The start of its latest move.
    fired: tuple[tuple[str, str], ...] = ()  # Battery and target, this turn. The target may be blank.
    house_sheet: DataSheet | None = None  # Where house values change its kind's.

    @property
    def sheet(self) -> DataSheet:
        return self.house_sheet or SHEETS[self.kind]

    @property
    def moves(self) -> bool:
        return self.kind not in FIXED

    @property
    def label(self) -> str:
        return self.id.upper()

    @property
    def called(self) -> str:
        """As it is named in a sentence: 'cruiser CA'."""
        return "the docked carrier" if self.kind is Kind.DOCKED_CARRIER else f"{self.kind.value} {self.label}"

    @property
    def columns_left(self) -> int:
        return (self.house_sheet or SHEETS[self.kind]).columns - self.crossed

    @property
    def anti_aircraft(self) -> int:
        return (self.house_sheet or SHEETS[self.kind]).anti_aircraft[self.crossed]

    def chance_to_hit(self, battery: Battery, target: "Unit") -> int:
        return max(0, battery.chances[self.crossed] - target.sheet.cover)

    @property
    def loaded_batteries(self) -> tuple[Battery, ...]:
        batteries = (self.house_sheet or SHEETS[self.kind]).batteries
        if not self.fired:
            return batteries
        spent = dict(self.fired)
        return tuple([battery for battery in batteries if battery.name not in spent])
