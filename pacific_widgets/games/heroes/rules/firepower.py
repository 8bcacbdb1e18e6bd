"""The firepower of a unit with its machine guns, and of a fire group."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from ....engine.events import Modifier
from .figures import Counter, Kind, Tables, Weapon, WeaponKind
from .rolls import Modifiers, total
from .units import Unit, named


class Firepower(NamedTuple):
    total: int
    own: int = 0
    guns: Modifiers = ()


def firepower(tables: Tables, unit: Unit, distance: int, hasty: bool = False) -> Firepower:
    """The most that a unit can bring to bear. It is `hasty` in opportunity fire while Ops Complete."""
    return _ways_to_fire(tables, unit.counter, unit.weapons, distance, hasty)[0]


@lru_cache(maxsize=2048)
def _ways_to_fire(
    tables: Tables, unit: Counter, weapons: tuple[Weapon, ...], distance: int, hasty: bool
) -> Sequence[Firepower]:
    """With its rifles or without them, the stronger first."""
    own = unit.firepower if distance <= unit.range else 0
    own = max(0, own + tables.fire.ops_complete) if hasty else own
    guns = []
    for weapon in weapons:
        if weapon.kind is WeaponKind.MACHINE_GUN and distance <= weapon.range:
            value = weapon.firepower + (tables.fire.captured if weapon.side != unit.side else 0)
            for _ in range(hasty + unit.is_single_man):
                value = (value + 1) // 2
            if value > 0:
                guns.append(Modifier(value, weapon.full_name))
    guns.sort(key=lambda gun: -gun.value)
    alongside = tuple(guns[:1]) if unit.kind is Kind.SQUAD else ()
    choices = Firepower(own + total(alongside), own, alongside), Firepower(total(guns), 0, tuple(guns))
    return sorted(choices, key=lambda choice: -choice.total) if guns else choices[:1]


def in_range(unit: Unit, distance: int) -> bool:
    """Troops with no firepower can still shoot, for whatever the die and the modifiers give."""
    return unit.is_troops and distance <= unit.counter.range


@lru_cache(maxsize=4096)
def group_firepower(tables: Tables, firers: tuple[Unit, ...], distance: int, hasty: tuple[str, ...] = ()) -> Modifiers:
    """The best over every choice of who leads and who mans a gun, since only rifles are halved. Empty if none reach."""
    leaders = sorted((u for u in firers if u.leads and u.id not in hasty), key=lambda unit: -unit.leadership)
    volleys = []
    for leader in (*leaders, None):
        shooters = [unit for unit in firers if unit is not leader]
        ways = [_ways_to_fire(tables, unit.counter, unit.weapons, distance, unit.id in hasty) for unit in shooters]
        volleys += [_volley(dict(zip(shooters, each, strict=True)), leader, distance) for each in product(*ways)]
    return max(filter(None, volleys), key=total, default=())


def _volley(powers: Mapping[Unit, Firepower], leader: Unit | None, distance: int) -> Modifiers:
    troops = sorted((unit for unit in powers if unit.is_troops and powers[unit].own), key=lambda u: -powers[u].own)
    parts = [Modifier(powers[unit].own, f"firepower of {unit.label}") for unit in troops[:1]]
    if others := troops[1:]:
        parts.append(Modifier((sum(powers[unit].own for unit in others) + 1) // 2, f"for {named(others)}, halved"))
    parts += [Modifier(power.own, unit.label) for unit, power in powers.items() if power.own and not unit.is_troops]
    parts += [gun for power in powers.values() for gun in power.guns]
    parts = parts or [Modifier(0, f"firepower of {unit.label}") for unit in powers if in_range(unit, distance)][:1]
    if parts and leader and leader.leadership:
        parts.append(Modifier(leader.leadership, f"{leader.label}'s leadership"))
    return tuple(parts)
