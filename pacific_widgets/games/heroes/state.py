"""Everything on the map at one moment."""

from collections.abc import Iterable
from enum import StrEnum
from functools import cached_property

from msgspec import Struct
from msgspec.structs import replace

from ...engine.events import Modifier
from ...engine.hexes import Hex
from .battlefield import Battlefield, Map, battlefield
from .sight import Visibility, visibility
from .tables import FIGURES, Tables, Weapon
from .units import Marker, Unit, enemy_of


class Phase(StrEnum):
    INITIATIVE = "initiative"
    RALLY = "rally"
    OPERATIONS = "operations"
    OVER = "game over"


class Standing(StrEnum):
    """A side's standing order for opportunity fire."""

    ASK = "ask"
    GOOD_SHOTS = "good_shots"
    AT_WILL = "at_will"
    HOLD = "hold"


class Mission(Struct, frozen=True, omit_defaults=True):
    title: str
    briefing: str
    turns: int
    attacker: str
    objectives: tuple[Hex, ...]
    needed: int
    fixed_length: bool = False  # By the option turn_limit.


class Barrage(Struct, frozen=True):
    side: str
    centre: Hex
    firepower: int


class State(Struct, frozen=True, dict=True, omit_defaults=True):
    corrections: str
    map: Map
    mission: Mission
    units: tuple[Unit, ...]
    initiative: str
    reserves: tuple[tuple[int, Unit], ...] = ()  # With the turn that each is due.
    artillery: tuple[tuple[str, int], ...] = ()  # Missions in hand, as side and firepower.
    turn: int = 1
    phase: Phase = Phase.INITIATIVE
    impulse: int = 0
    passes: int = 0
    taken: tuple[Hex, ...] = ()  # The objectives that the attacker holds.
    spotted: tuple[Hex, ...] = ()
    melees: tuple[Hex, ...] = ()  # Where this turn's round has been fought.
    fresh_smoke: tuple[Hex, ...] = ()
    thin_smoke: tuple[Hex, ...] = ()
    barrages: tuple[Barrage, ...] = ()
    spotting_round: Hex | None = None
    wrecks: tuple[Hex, ...] = ()
    dropped: tuple[tuple[Hex, Weapon], ...] = ()
    standing: dict[str, Standing] = {}
    settled: tuple[str, ...] = ()  # Sides that have asked not to be offered trades of weapons.
    letting_pass: bool = False  # Opportunity fire has been waived for the rest of this move.
    trail: tuple[Hex, ...] = ()  # The latest move.
    shot: tuple[Hex, Hex] | None = None  # The latest attack, unless something has moved since.

    @cached_property
    def tables(self) -> Tables:
        return FIGURES.corrected(self.corrections)

    @cached_property
    def field(self) -> Battlefield:
        return battlefield(self.map, self.tables)

    @cached_property
    def by_id(self) -> dict[str, Unit]:
        return {unit.id: unit for unit in self.units}

    @cached_property
    def stacks(self) -> dict[Hex, list[Unit]]:
        stacks: dict[Hex, list[Unit]] = {}
        for unit in self.units:
            stacks.setdefault(unit.at, []).append(unit)
        return stacks

    @cached_property
    def shelled(self) -> dict[Hex, Barrage]:
        weakest_first = sorted(self.barrages, key=lambda barrage: barrage.firepower)
        return {place: each for each in weakest_first for place in (each.centre, *self.field.around[each.centre])}

    @cached_property
    def smoke(self) -> frozenset[Hex]:
        return frozenset(self.fresh_smoke + self.thin_smoke)

    @cached_property
    def sight(self) -> Visibility:
        most = self.tables.checks.most_degrading
        return visibility(self.field, self.smoke, frozenset(self.wrecks), frozenset(self.shelled), most)

    @property
    def acting(self) -> str:
        """Whose impulse it is."""
        return self.initiative if self.impulse % 2 else enemy_of(self.initiative)

    def at(self, place: Hex, side: str) -> list[Unit]:
        return [unit for unit in self.stacks.get(place, ()) if unit.counter.side == side]

    def infantry_at(self, place: Hex, side: str) -> list[Unit]:
        return [unit for unit in self.at(place, side) if not unit.is_vehicle]

    def of(self, side: str) -> list[Unit]:
        return [unit for unit in self.units if unit.counter.side == side]

    def hexes_of(self, side: str) -> list[Hex]:
        return list(dict.fromkeys([unit.at for unit in self.of(side)]))

    def surviving(self, unit_ids: Iterable[str]) -> list[Unit]:
        return [self.by_id[unit_id] for unit_id in unit_ids if unit_id in self.by_id]

    def beaten(self, side: str) -> bool:
        return not self.of(side) and not any(unit.side == side for _, unit in self.reserves)

    def in_melee(self, unit: Unit) -> bool:
        if unit.is_vehicle:
            return False
        # A charge pins nobody until all of it has arrived, so each of its stacks can be fired on.
        enemies = self.at(unit.at, enemy_of(unit.side))
        return unit.at in self.melees or any(other.fights and Marker.BANZAI not in other.markers for other in enemies)

    def cover(self, place: Hex, infantry: bool = True, seen_from: Hex | None = None) -> tuple[Modifier, ...]:
        """The parts of a hex's Target Modifier."""
        field, figures = self.field, self.tables.cover
        terrain = field.terrain[place]
        extras = (
            (infantry and place in self.map.bunkers, figures.bunker, "bunker"),
            (infantry and place in self.map.foxholes, figures.foxholes, "foxholes"),
            (infantry and place in self.wrecks, figures.wreck, "wreck"),
            (place in self.smoke, figures.smoke, "smoke"),
            (seen_from and field.level[place] > field.level[seen_from], figures.higher_ground, "higher ground"),
        )
        parts = [Modifier(terrain.cover, terrain.name.lower())]
        parts += [Modifier(value, reason) for applies, value, reason in extras if applies]
        if (excess := sum([part.value for part in parts]) - figures.most) > 0:
            parts.append(Modifier(-excess, f"as cover stops at {figures.most}"))
        return tuple(parts)

    def with_units(self, *changed: Unit) -> "State":
        new = {unit.id: unit for unit in changed}
        return replace(self, units=tuple([new.get(unit.id, unit) for unit in self.units]))

    def marked(self, units: Iterable[Unit], marker: Marker) -> "State":
        return self.with_units(*(self.by_id[unit.id].marked(marker) for unit in units))

    def with_newcomer(self, stem: str, unit: Unit) -> "State":
        """Add a Hero or a crew, under the first id that is free."""
        used = {*self.by_id, *(reserve.id for _, reserve in self.reserves)}
        unit_id = next(name for n in range(1, len(used) + 2) if (name := f"{stem}{n}") not in used)
        return replace(self, units=(*self.units, replace(unit, id=unit_id))).tidied()

    def without(self, *lost: Unit) -> "State":
        """Remove units. Their weapons stay in the hex, and a tank leaves a wreck."""
        gone = {unit.id for unit in lost}
        return (
            replace(
                self,
                units=tuple([unit for unit in self.units if unit.id not in gone]),
                dropped=self.dropped + tuple((unit.at, weapon) for unit in lost for weapon in unit.weapons),
                wrecks=self.wrecks + tuple(unit.at for unit in lost if unit.is_vehicle),
            )
            .unacquired(gone)
            .tidied()
        )

    def unacquired(self, targets: set[str]) -> "State":
        aiming = [unit for unit in self.units if unit.acquiring and unit.acquiring.target in targets]
        return self.with_units(*(replace(unit, acquiring=None) for unit in aiming)) if aiming else self

    def tidied(self) -> "State":
        """Bring Spotted markers and objectives up to date with who is where."""
        spotted = tuple([place for place in self.spotted if place in self.stacks])
        taken = tuple([place for place in self.mission.objectives if self.holder(place) == self.mission.attacker])
        return self if (spotted, taken) == (self.spotted, self.taken) else replace(self, spotted=spotted, taken=taken)

    def holder(self, objective: Hex) -> str:
        stack = self.stacks.get(objective, [])
        if len({unit.side for unit in stack}) == 1 and any(unit.fights for unit in stack):
            return stack[0].side
        return self.mission.attacker if objective in self.taken else enemy_of(self.mission.attacker)
