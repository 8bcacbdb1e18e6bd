"""Direct fire: the opposed roll, which shells and barrages share, and a volley's modifiers and odds."""

from collections.abc import Mapping, Sequence
from functools import lru_cache, partial

from msgspec import Struct
from msgspec.structs import replace

from ....engine.dice import Dice
from ....engine.enumeration import outcomes, then
from ....engine.events import Event, Modifier, applying
from ....engine.frames import Play, Step
from ....engine.hexes import Hex
from ....engine.odds import Odds
from ..rulebook import DEFENCE, DIRECT_FIRE, FIRE_GROUPS, HATCHES, MIXED_TARGETS, OPPORTUNITY_FIRE, STACK_FIRED, WEAPONS
from ..state import State
from .board import name_of
from .damage_checks import FATES, UNHARMED, DamageCheck, damage_check, fate
from .figures import Tables, WeaponKind
from .firepower import firepower, group_firepower, in_range
from .planning import Deed
from .rolls import HIGH, Modifiers, Roll, about, opposed_outcomes, tell, total
from .units import Marker, Unit, enemy_of, ids, leaders_first, named

_NOWHERE = Hex(0, 0)


class Attack(Struct, frozen=True):
    """`victims` gives each unit's id, and how its own Damage Check differs from the attack's margin."""

    name: str
    side: str | None
    modifiers: Modifiers
    defence: Modifiers
    victims: tuple[tuple[str, int], ...] = ()
    defender: str | None = None
    rules: tuple[str, ...] = ()
    terrain: str = ""


def exposed(units: Sequence[Unit]) -> list[Unit]:
    """Those that bullets and shell splinters can reach."""
    return leaders_first(unit for unit in units if not unit.buttoned)


def aimed(state: State, attack: Attack, victims: Sequence[Unit], origin: Hex | None, movement: bool = False) -> Attack:
    """Add what depends on the target: its cover, its armour and, if `movement` counts, whether it is moving."""

    def terms(unit: Unit) -> tuple[Modifiers, Modifiers]:
        bonus = applying((True, state.tables.fire.moving, "target moving")) if movement and unit.moving else ()
        armour = (Modifier(unit.lowest_armour, "lowest armour"),) if unit.is_vehicle else ()
        return bonus, state.cover(unit.at, not unit.is_vehicle, origin) + armour

    each = [terms(unit) for unit in victims]
    edges = [total(bonus) - total(defence) for bonus, defence in each]
    first = edges.index(best := max(edges))
    weakest, (bonus, defence) = victims[first], each[first]
    return replace(
        attack,
        modifiers=attack.modifiers + bonus,
        defence=defence,
        victims=tuple([(unit.id, edge - best) for unit, edge in zip(victims, edges, strict=True)]),
        defender=weakest.side,
        rules=(*attack.rules, HATCHES.id) if any(unit.is_vehicle for unit in victims) else attack.rules,
        terrain=f"terrain.{state.field.kind[weakest.at]}",
    )


def damage_number(dice: Dice, attack: Attack) -> int:
    """The number of the Damage Check that an attack causes; 0 for none."""
    fire = Roll(dice, HIGH, 1, attack.name, attack.side, attack.modifiers)
    fire.report(str(fire.total), fire.total, DIRECT_FIRE, *attack.rules)
    defence = Roll(dice, HIGH, 1, "Defence", attack.defender, attack.defence)
    number = max(0, fire.total - defence.total)

    def account() -> Event:
        text = f"{defence.total}, so {f'Damage Check +{number}' if number else 'no effect'}"
        working = (f"{fire.total} - {defence.total} = {number}",) if number else ()
        cover = "cover" if len(attack.defence) > 1 else ""
        return defence.event(text, number, DEFENCE, attack.terrain, cover, working=working)

    dice.report(account)
    return number


class ResolveAttack(Step, frozen=True, tag="attack/1"):
    attack: Attack
    firers: tuple[str, ...] = ()  # For the log.

    def run(self, state: State, play: Play) -> State:
        firers = state.surviving(self.firers)
        about(play, firers, state.surviving(dict(self.attack.victims)))
        number = damage_number(play, self.attack)
        for unit_id, less in self.attack.victims if number else ():
            if less:
                unit = state.by_id[unit_id]
                about(play, firers, [unit])
                result = f"checks at +{number + less}" if number + less > 0 else "need not check"
                tell(play, unit.side, f"{unit.label} is a harder target, and {result}.", MIXED_TARGETS)
            if number + less > 0:
                play.then(DamageCheck(unit_id, number + less, self.firers))
        return state


def attack_odds(state: State, attack: Attack, hit: float = 1.0, assumes: str = "") -> Odds:
    """The worst that befalls anyone in the hex. `details` has each unit's own odds, by its id."""
    units = [state.by_id[unit_id] for unit_id, _ in attack.victims]
    victims = tuple([(_anonymous(unit), less) for unit, (_, less) in zip(units, attack.victims, strict=True)])
    worst, each = fates(state.tables, total(attack.modifiers) - total(attack.defence), victims)

    def scaled(chances: Mapping[str, float]) -> dict[str, float]:
        on_a_hit = {result: hit * chances.get(result, 0.0) for result in FATES}
        return on_a_hit | {UNHARMED: on_a_hit[UNHARMED] + (1 - hit)}

    details = {unit.id: Odds(scaled(own), f"result for {unit.label}") for unit, own in zip(units, each, strict=True)}
    of = f"worst result in {name_of(units[0].at)}" if len(units) > 1 else f"result for {units[0].label}"
    wounds = " A wound counts as reduced." if any(unit.is_single_man for unit in units) else ""
    return Odds(scaled(worst), of, (assumes + wounds).strip(), details)


def _anonymous(unit: Unit) -> Unit:
    """Only what a Damage Check reads, so that like units share their cached odds."""
    return Unit("", unit.counter, _NOWHERE, shaken=unit.shaken, wounded=unit.wounded, commander=unit.commander)


@lru_cache(maxsize=4096)
def _check(tables: Tables, unit: Unit, number: int, leadership: int) -> dict[tuple[str, int], float]:
    """The chance of each fate, with the best leadership left to help those who roll after."""

    def check(dice: Dice) -> tuple[str, int]:
        after = damage_check(dice, tables, unit, number, leadership)[0] if number > 0 else unit
        return fate(unit, after), max(leadership, after.leadership if after else 0)

    return outcomes(check)


class _Checks(Struct, frozen=True):
    """A hex's Damage Checks, part of the way through."""

    number: int
    leadership: int = 0
    worst: str = UNHARMED
    latest: str = UNHARMED


@lru_cache(maxsize=4096)
def fates(
    tables: Tables, edge: int, victims: tuple[tuple[Unit, int], ...]
) -> tuple[dict[str, float], list[dict[str, float]]]:
    """The chances of the worst result, and of each victim's. `edge` is the attack's modifiers less the defence's."""

    def take_check(unit: Unit, less: int, so_far: _Checks) -> dict[_Checks, float]:
        return {
            _Checks(so_far.number, led, max(so_far.worst, result, key=FATES.index), result): chance
            for (result, led), chance in _check(tables, unit, so_far.number + less, so_far.leadership).items()
        }

    numbers = opposed_outcomes(damage_number, Attack("", None, (Modifier(edge, ""),), ()))
    chances = {_Checks(number): chance for number, chance in numbers.items()}
    each = []
    for unit, less in victims:
        chances = then(chances, partial(take_check, unit, less))
        each.append(then(chances, lambda so_far: {so_far.latest: 1.0}))
    return then(chances, lambda so_far: {so_far.worst: 1.0}), each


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
    cited = {OPPORTUNITY_FIRE.id: reacting, FIRE_GROUPS.id: len(firers) > 1, WEAPONS.id: any(u.weapons for u in firers)}
    rules = (*(rule for rule, applies in cited.items() if applies), "fire")
    attack = aimed(state, Attack(name, side, modifiers, (), rules=rules), victims, origin, movement=True)
    return Volley(ids(firers), target, attack)


def plan_satchel(state: State, thrower: Unit, target: Hex) -> "Volley":
    charge = thrower.carried(WeaponKind.CHARGE)
    if charge is None:
        raise WEAPONS.refusal(f"{thrower.label} has no satchel charge.")
    if state.field.distance(thrower.at, target) != 1:
        raise WEAPONS.refusal("A satchel charge reaches only an adjacent hex.")
    name = f"{thrower.label}'s satchel charge on {name_of(target)}"
    attack = Attack(name, thrower.side, (Modifier(charge.firepower, "firepower"),), (), rules=(WEAPONS.id,))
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
        play.then(ResolveAttack(attack, self.firers))
        return marked_fired(state, firers, self.target)
