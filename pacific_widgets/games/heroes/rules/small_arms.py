"""Direct fire by rifles, machine guns and satchel charges."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from msgspec.structs import replace

from ....engine.events import Modifier, applying
from ....engine.frames import Play
from ....engine.hexes import Hex
from ....engine.odds import Odds
from ..rulebook import DIRECT_FIRE, FIRE_GROUPS, HATCHES, OPPORTUNITY_FIRE, STACK_FIRED, WEAPONS
from ..state import State
from .attacks import Attack, ResolveAttack, aimed, attack_odds, exposed
from .board import name_of
from .figures import Counter, Kind, Tables, Weapon, WeaponKind
from .rolls import Deed, Modifiers, total
from .units import Marker, Unit, enemy_of, ids, named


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
    own = max(0, own + hasty * tables.fire.ops_complete)
    guns = []
    for weapon in weapons:
        if weapon.kind is WeaponKind.MACHINE_GUN and distance <= weapon.range:
            value = weapon.firepower + (weapon.side != unit.side) * tables.fire.captured
            for _ in range(hasty + unit.is_single_man):
                value = (value + 1) // 2
            if value > 0:
                guns.append(Modifier(value, weapon.name))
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


def _victims(state: State, side: str, target: Hex) -> list[Unit]:
    if victims := exposed(state.at(target, enemy_of(side))):
        return victims
    raise HATCHES.refusal("Small arms cannot harm a buttoned tank.")


def plan_volley(state: State, firers: Sequence[Unit], target: Hex, hasty: Sequence[str], reacting: bool) -> "Volley":
    origin, side, figures = firers[0].at, firers[0].side, state.tables.fire
    distance = state.field.distance(origin, target)
    victims = _victims(state, side, target)
    for unit in firers:
        reaches = in_range(unit, distance) or firepower(state.tables, unit, distance, unit.id in hasty).total
        if not (reaches or (unit.leads and len(firers) > 1)):
            raise DIRECT_FIRE.refusal(f"{unit.label} has no firepower at a range of {distance}.")
    power = group_firepower(state.tables, tuple(firers), distance, tuple(hasty))
    if not power:
        raise DIRECT_FIRE.refusal("Leaders have no firepower of their own.")
    modifiers = power + applying(
        (distance == 1, figures.adjacent, "adjacent"),
        *((True, figures.degrading, f"for {obstacle}") for obstacle in state.sight(origin, target).degrading),
        (any(Marker.ASSAULT_MOVE in unit.markers for unit in firers), figures.assault_move, "Assault Move"),
        (origin in state.smoke, figures.from_smoke, "firing out of smoke"),
    )
    name = f"{'Opportunity fire' if reacting else 'Fire'} by {named(firers)} on {name_of(target)}"
    rules = (
        *(OPPORTUNITY_FIRE.id,) * reacting,
        *(FIRE_GROUPS.id,) * (len(firers) > 1),
        *(WEAPONS.id,) * any(unit.weapons for unit in firers),
        "fire",
    )
    attack = aimed(state, Attack(name, side, modifiers, (), rules=rules), victims, origin, movement=True)
    return Volley(ids(firers), target, attack)


def plan_satchel(state: State, thrower: Unit, target: Hex) -> "Volley":
    charge = thrower.carried(WeaponKind.CHARGE)
    if charge is None:
        raise WEAPONS.refusal(f"{thrower.label} has no satchel charge.")
    if state.field.distance(thrower.at, target) != 1:
        raise WEAPONS.refusal("A satchel charge reaches only an adjacent hex.")
    name, modifiers = (
        f"{thrower.label}'s satchel charge on {name_of(target)}",
        (Modifier(charge.firepower, "firepower"),),
    )
    attack = Attack(name, thrower.side, modifiers, (), rules=(WEAPONS.id,))
    return Volley((thrower.id,), target, aimed(state, attack, _victims(state, thrower.side, target), thrower.at), True)


def marked_fired(state: State, firers: Sequence[Unit], target: Hex) -> State:
    """A Fired marker gives a hex away by itself, so it replaces a Spotted one."""
    origin = firers[0].at
    spotted = tuple([place for place in state.spotted if place != origin])
    return state.marked(firers, Marker.FIRED, spotted=spotted, shot=(origin, target))


class Volley(Deed, frozen=True, tag="volley/1"):
    firers: tuple[str, ...]
    target: Hex
    attack: Attack
    satchel: bool = False

    def victims(self, state: State) -> tuple[str, ...]:
        return tuple(unit_id for unit_id, _ in self.attack.victims)

    def odds(self, state: State) -> Odds:
        terms = ", ".join(map(str, self.attack.modifiers))
        return attack_odds(state, self.attack, assumes=f"Attack {terms}; defence {total(self.attack.defence):+}.")

    def run(self, state: State, play: Play) -> State:
        firers, attack = state.surviving(self.firers), self.attack
        rest = [unit for unit in state.infantry_at(firers[0].at, firers[0].side) if unit not in firers]
        if rest and all(unit.shaken for unit in rest):
            firers, attack = firers + rest, replace(attack, rules=(*attack.rules, STACK_FIRED.id))
        if self.satchel and (charge := firers[0].carried(WeaponKind.CHARGE)):
            state = state.with_units(firers[0].without(charge))
        play.then(ResolveAttack(attack))
        return marked_fired(state, firers, self.target)
