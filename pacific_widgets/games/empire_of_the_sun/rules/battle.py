"""The forces in one battle. Play and the odds both work on this record."""

from itertools import permutations

from msgspec import Struct
from msgspec.structs import replace

from ....engine.dice import Dice
from ....engine.events import applying
from .board import distance
from .combat_tables import Modifiers, fire
from .figures import FIGURES
from .units import AIR, ALLIES, ENEMY, GROUND, JAPAN, NAVAL, OFF_MAP, SIDE_NAMES, SUB_BASE, Unit

GARRISON = "garrison"


class Volley(Struct, frozen=True):
    """Hits that a side has yet to place."""

    side: str
    hits: int
    critical: bool = False
    on_land: bool = False
    long_shots: int = 0  # Distant units that it may still pick out.
    has_ships: bool = False
    troops_exposed: bool = False
    struck: tuple[str, ...] = ()


class Lift(Struct, frozen=True):
    """A naval brigade, and the cruiser that it rides."""

    troops: str
    ship: str


class Shift(Struct, frozen=True):
    """A step loss that one carrier takes in place of another."""

    spared: str
    struck: str


class Battle(Struct, frozen=True):
    at: int
    attacker: str
    units: tuple[Unit, ...]  # One that is destroyed stays in this, off the map.
    landing: tuple[str, ...]
    terrain: str
    turn: int
    surprise: bool
    dug_in: bool  # The defender had ground units or an HQ there beforehand.
    corrections: str = ""

    def living(self, side: str, *kinds: str) -> list[Unit]:
        return [unit for unit in self.units if unit.at and unit.counter.side == side and unit.counter.kind in kinds]

    def strength(self, side: str, on_land: bool = False) -> int:
        if on_land:
            return sum(unit.attack for unit in self.living(side, GROUND))
        return sum(map(self.firepower, self.living(side, AIR, NAVAL)))

    def firepower(self, unit: Unit) -> int:
        """An escort with a distant carrier adds nothing, and air beyond its normal range half."""
        if not unit.at or not (unit.at == self.at or unit.flies):
            return 0
        return -(-unit.attack // 2) if distance(unit.at, self.at) > unit.counter.range else unit.attack

    def flying(self, side: str) -> list[Unit]:
        return [unit for unit in self.living(side, AIR, NAVAL) if unit.flies]

    def afloat(self, side: str) -> bool:
        return any(unit.at == self.at for unit in self.living(side, NAVAL))

    def air_naval_modifiers(self, side: str) -> Modifiers:
        american = side == ALLIES and any(unit.counter.nation == "us" for unit in self.flying(side))
        adds = FIGURES.corrected(self.corrections).air_naval_modifier
        bonus = adds.us_air_from_1944 if self.turn >= 8 else adds.us_air_in_1943 * (self.turn >= 5)
        return applying(
            (self.surprise and side == self.attacker, adds.surprise, "for surprise"),
            (american, bonus, "for US air power"),
        )

    def ground_modifiers(self, side: str) -> Modifiers:
        enemy, tables = ENEMY[side], FIGURES.corrected(self.corrections)
        adds, terrain = tables.ground_modifier, tables.terrain.get(self.terrain)
        armour = any(
            "armo" in unit.name.lower() and unit.counter.nation == "british" for unit in self.living(side, GROUND)
        )
        if side != self.attacker:
            landed = any(unit.id in self.landing for unit in self.living(enemy, GROUND))
            return applying(
                (landed and self.dug_in, adds.against_landing, "against a landing"), (armour, adds.armour, "for armour")
            )
        return applying(
            (self.afloat(side) and not self.afloat(enemy), adds.sea, "for command of the sea"),
            (self.flying(side) and not self.flying(enemy), adds.air, "for command of the air"),
            (True, terrain.attack if terrain else 0, f"for {self.terrain} terrain"),
            (armour, adds.armour, "for armour"),
        )

    def volley(self, dice: Dice, side: str, on_land: bool = False) -> Volley:
        strength = self.strength(side, on_land)
        modifiers = self.ground_modifiers(side) if on_land else self.air_naval_modifiers(side)
        hits, critical = (
            fire(dice, self.corrections, on_land, strength, modifiers, SIDE_NAMES[side], side)
            if strength
            else (0, False)
        )
        exposed = not self.living(ENEMY[side], AIR, NAVAL)
        return Volley(side, hits, critical, on_land, len(self.flying(side)), self.afloat(side), exposed)

    def defense(self, unit: Unit, volley: Volley) -> int:
        halved = volley.on_land and unit.id in self.landing and unit.side == self.attacker
        return max(1, -(-unit.counter.defense // 2) if halved else unit.counter.defense)

    def is_long_shot(self, unit: Unit, volley: Volley) -> bool:
        return unit.flies and not (volley.has_ships and unit.at == self.at) and unit.id not in volley.struck

    def targets(self, volley: Volley) -> list[Unit]:
        """Those that the next step may be taken from."""
        enemy = ENEMY[volley.side]
        troops = self.living(enemy, GROUND)
        if volley.on_land:
            able = [unit for unit in troops if not unit.id.startswith(GARRISON)] or troops
        elif volley.troops_exposed:
            able = troops * (sum(1 + unit.is_full for unit in troops) > 1)
        else:
            able = [u for u in self.living(enemy, AIR, NAVAL) if volley.long_shots or not self.is_long_shot(u, volley)]
        any_full = any(unit.is_full for unit in able) and not volley.critical
        able += [] if volley.on_land else self.living(enemy, SUB_BASE)
        affordable = [u for u in able if self.defense(u, volley) <= volley.hits and (u.is_full or not any_full)]
        if (
            not affordable
            and volley.critical
            and not volley.struck
            and (able := [u for u in able if u.kind != SUB_BASE])
        ):
            return [min(able, key=lambda unit: (unit.counter.defense, unit.attack))]
        return affordable

    def hit(self, unit: Unit, volley: Volley) -> tuple["Battle", Volley]:
        units = tuple(unit.stepped_down() if other.id == unit.id else other for other in self.units)
        left = replace(
            volley,
            hits=max(0, volley.hits - self.defense(unit, volley)),
            long_shots=volley.long_shots - (not volley.on_land and self.is_long_shot(unit, volley)),
            struck=(*volley.struck, unit.id),
        )
        return replace(self, units=units), left

    def may_shift(self, *volleys: Volley) -> tuple[Unit, ...]:
        """Japan's carriers, if it may shift a step loss between them after these volleys."""
        carriers = tuple(unit for unit in self.living(JAPAN, NAVAL) if unit.is_carrier)
        allowed = len(carriers) > 1 and any(volley.side == ALLIES and not volley.critical for volley in volleys)
        return carriers if allowed else ()

    def shifts(self, carriers: tuple[Unit, ...]) -> dict[Shift, "Battle"]:
        """Each shift that Japan could make, given its carriers as they were before the Allies fired."""
        now, found = {unit.id: unit for unit in self.units}, {}
        for before, other in permutations(carriers, 2):
            if now[before.id] != before and now[other.id].at:
                restored = before.stepped_down() if before.is_full and not now[before.id].at else before
                units = now | {before.id: restored, other.id: now[other.id].stepped_down()}
                found[Shift(before.id, other.id)] = replace(self, units=tuple(units.values()))
        return found

    def drowned(self, lifts: tuple[Lift, ...]) -> list[Unit]:
        """Troops whose cruiser has been sunk, here or on the way."""
        afloat = {unit.id for unit in self.units if unit.at}
        lost = {lift.troops for lift in lifts if lift.ship not in afloat}
        return [unit for unit in self.units if unit.at and unit.id in lost]

    def without(self, lost: list[Unit]) -> "Battle":
        return replace(self, units=tuple(replace(unit, at=OFF_MAP) if unit in lost else unit for unit in self.units))

    def attacker_rules_the_waves(self) -> bool:
        defender = ENEMY[self.attacker]
        if not self.living(defender, AIR, NAVAL):
            return True
        if self.flying(defender) and not self.flying(self.attacker):
            return False
        return self.strength(self.attacker) > self.strength(defender)

    def ashore(self) -> "Battle":
        """Without the seaborne troops of whoever lost at sea."""
        loser = ENEMY[self.attacker] if self.attacker_rules_the_waves() else self.attacker
        return replace(self, units=tuple(u for u in self.units if not (u.id in self.landing and u.side == loser)))

    def steps(self, side: str) -> int:
        return sum(1 + unit.is_full for unit in self.living(side, GROUND))

    def ground_winner(self, before: "Battle") -> str:
        """Empty if both are destroyed."""
        attacker, defender = self.attacker, ENEMY[self.attacker]
        ours, theirs = self.steps(attacker), self.steps(defender)
        if not (ours and theirs):
            return attacker if ours else defender if theirs else ""
        return attacker if before.steps(attacker) - ours < before.steps(defender) - theirs else defender
