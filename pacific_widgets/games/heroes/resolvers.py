"""The rules that have a resolver panel."""

from typing import Any

from msgspec.structs import replace

from ...engine.dice import Dice
from ...engine.enumeration import outcomes
from ...engine.events import Modifier, applying
from ...engine.hexes import Hex
from ...engine.odds import Odds
from ...engine.procedures import Procedure
from ...engine.settings import Setting
from ...files.figures import CORRECTIONS
from .rules import artillery, close_assault, melee, ordnance, rally, spotting
from .rules.damage_checks import FATES, SHAKEN, UNHARMED, damage_check, fate, may_make_hero, roll_for_hero
from .rules.direct_fire import Attack, damage_number, fates
from .rules.figures import FIGURES, Kind, Tables
from .rules.rolls import Modifiers, opposed_outcomes, total
from .rules.units import Unit

_COUNTERS = FIGURES.corrected("").counter
_TARGETS = tuple(key for key, counter in _COUNTERS.items() if counter.kind not in (Kind.VEHICLE, Kind.ARMOUR_LEADER))
_LEADERS = tuple(key for key, counter in _COUNTERS.items() if counter.kind is Kind.LEADER)
_GUN_RESULTS = (ordnance.MISS, UNHARMED, SHAKEN, ordnance.ABANDONED, ordnance.DESTROYED)
_NUMBER = "number of the Damage Check, 0 for none"
_RESULT, _WOUNDS = "result for the target", "A wound counts as reduced."
_DRIFT, _CORRECTION = "hexes of drift", "A drift of one hex can be corrected, if the caller sees the round land."

_FIRE = (
    Setting("firepower", 2, "The firers' total firepower.", (0, 40), usual=(1, 40)),
    Setting("modifier", 0, "Leadership, +2 adjacent, +1 moving, -1 for each degrading hex, and so on.", (-10, 20)),
    Setting("terrain", 0, "The Target Modifier of the defender's hex.", (-4, 10), usual=(0, 4)),
)
_LEADERSHIP = Setting("leadership", 0, "The leader's modifier.", (0, 5))
_DEGRADING = Setting("degrading", 0, "Degrading hexes on the way.", (0, 2))
_MORALE = Setting("morale", 6, "The unit's morale.", (1, 12), usual=(5, 7))


def _attack(firepower: int, modifier: int, terrain: int) -> Attack:
    modifiers = (Modifier(firepower, "firepower"), *applying((True, modifier, "modifiers")))
    return Attack("Attack", None, modifiers, (Modifier(terrain, "terrain"),))


def _direct_fire(dice: Dice, firepower: int, modifier: int, terrain: int) -> int:
    return damage_number(dice, _attack(firepower, modifier, terrain))


def _direct_fire_odds(**inputs: int) -> Odds:
    return Odds(opposed_outcomes(damage_number, _attack(**inputs)), _NUMBER)


def _under_fire(tables: Tables, target: str, leader: str, shaken: bool) -> list[Unit]:
    """In the order that they check."""
    *leaders, unit = [Unit(key, tables.counter[key], Hex(0, 0)) for key in (leader, target) if key != "none"]
    return [*leaders, replace(unit, shaken=shaken and unit.can_shake)]


def _fire_result(dice: Dice, target: str, leader: str, shaken: bool, corrections: str, **attack: int) -> str:
    tables, number, leadership, result = FIGURES.corrected(corrections), _direct_fire(dice, **attack), 0, UNHARMED
    for unit in _under_fire(tables, target, leader, shaken) if number else ():
        after, face = damage_check(dice, tables, unit, number, leadership)
        if may_make_hero(unit, face):
            roll_for_hero(dice, unit.side)
        result, leadership = fate(unit, after), after.leadership if after else 0
    return result


def _fire_result_odds(target: str, leader: str, shaken: bool, corrections: str, **inputs: int) -> Odds:
    tables, attack = FIGURES.corrected(corrections), _attack(**inputs)
    victims = tuple([(unit, 0) for unit in _under_fire(tables, target, leader, shaken)])
    _, each = fates(tables, total(attack.modifiers) - total(attack.defence), victims)
    return Odds(dict.fromkeys(FATES, 0.0) | each[-1], _RESULT, _WOUNDS)


def _hindrance(degrading: int, leadership: int) -> Modifiers:
    return applying((True, degrading, "degrading"), (True, -leadership, "leadership"))


def _spotting(dice: Dice, terrain: str, degrading: int, leadership: int, corrections: str) -> str:
    checks = FIGURES.corrected(corrections).checks
    needs = checks.spot_blocking if terrain == "blocking" else checks.spot_degrading
    return spotting.roll_to_spot(dice, "Spotting", None, needs, _hindrance(degrading, leadership))


def _rally(dice: Dice, morale: int, leadership: int, cover: bool, corrections: str) -> str:
    bonus = FIGURES.corrected(corrections).checks.rally_cover
    modifiers = applying((cover, bonus, "cover"), (True, -leadership, "leadership"))
    return rally.roll_to_rally(dice, "The unit", None, morale, modifiers)


def _melee(dice: Dice, attacker: int, defender: int, leadership: int, corrections: str) -> str:
    return melee.strike(
        dice, FIGURES.corrected(corrections).melee, melee.Blow(max(1, attacker), max(1, defender), leadership)
    )


def _shot(
    to_hit: int, modifier: int, penetration: int, hull: int, turret: int, morale: int
) -> tuple[ordnance.Aim, ordnance.Impact, ordnance.Impact]:
    return (
        ordnance.Aim("To hit", None, to_hit, applying((True, modifier, "modifiers"))),
        ordnance.Impact(penetration, hull, "hull", morale),
        ordnance.Impact(penetration, turret, "turret", morale),
    )


def _ordnance(dice: Dice, **inputs: int) -> str:
    aim, hull, turret = _shot(**inputs)
    place = ordnance.roll_to_hit(dice, aim)
    return place if place == ordnance.MISS else ordnance.penetrate(dice, turret if place == ordnance.TURRET else hull)


def _ordnance_odds(**inputs: int) -> Odds:
    return Odds(dict.fromkeys(_GUN_RESULTS, 0.0) | ordnance.armour_chances(*_shot(**inputs)), "result for the tank")


def _attempt(firepower: int, morale: int, cover: bool, armour: int, corrections: str) -> close_assault.Assault:
    nerve = applying((cover, FIGURES.corrected(corrections).checks.close_assault_cover, "from cover"))
    return close_assault.Assault(morale, nerve, (Modifier(firepower, "firepower"),), armour)


def _close_assault(dice: Dice, **inputs: Any) -> str:
    return close_assault.assault(dice, _attempt(**inputs))


def _close_assault_odds(**inputs: Any) -> Odds:
    return close_assault.assault_odds(_attempt(**inputs), "close assault")


def _drift(dice: Dice, leadership: int, degrading: int) -> int:
    return artillery.drift(dice, None, _hindrance(degrading, leadership))[0]


def _drift_odds(leadership: int, degrading: int) -> Odds:
    return Odds(outcomes(artillery.drift_distance, None, _hindrance(degrading, leadership)), _DRIFT, _CORRECTION)


PROCEDURES = (
    Procedure("direct_fire", "Direct fire", _NUMBER, _FIRE, _direct_fire, odds=_direct_fire_odds),
    Procedure(
        "fire_result",
        "Direct fire, through the Damage Checks",
        _RESULT,
        (
            *_FIRE,
            Setting("target", "marine_squad", "The unit fired on.", choices=_TARGETS),
            Setting("leader", "none", "A leader with it, who checks first.", choices=("none", *_LEADERS)),
            Setting("shaken", False, "The target is Shaken already.", label="Already Shaken"),
            CORRECTIONS,
        ),
        _fire_result,
        FATES,
        _WOUNDS,
        odds=_fire_result_odds,
    ),
    Procedure(
        "spotting",
        "Spotting",
        "spotting",
        (
            Setting("terrain", "blocking", "The kind of terrain looked into.", choices=("blocking", "degrading")),
            *(_DEGRADING, _LEADERSHIP, CORRECTIONS),
        ),
        _spotting,
        spotting.OUTCOMES,
    ),
    Procedure(
        "rally",
        "Rally",
        "rally",
        (_MORALE, _LEADERSHIP, Setting("cover", False, "The hex has a positive Target Modifier."), CORRECTIONS),
        _rally,
        rally.OUTCOMES,
    ),
    Procedure(
        "melee",
        "Melee",
        "result for the defender",
        (
            Setting("attacker", 2, "The striking side's firepower.", (0, 40), usual=(1, 40)),
            Setting("defender", 2, "The firepower of the units that it picks.", (0, 40), usual=(1, 40)),
            *(_LEADERSHIP, CORRECTIONS),
        ),
        _melee,
        melee.OUTCOMES,
        "This is one side's roll; the other strikes back at the same moment.",
    ),
    Procedure(
        "ordnance",
        "A gun against a tank",
        "result for the tank",
        (
            Setting("to_hit", 7, "The gun's number at this range.", (2, 12)),
            Setting("modifier", 0, "+1 moving, +1 for each degrading hex, -1 open, and so on.", (-10, 10)),
            Setting("penetration", 3, "The gun's penetration at this range.", (0, 20)),
            Setting("hull", 4, "The hull armour that faces the gun.", (0, 20)),
            Setting("turret", 4, "The turret armour that faces the gun.", (0, 20)),
            _MORALE,
        ),
        _ordnance,
        _GUN_RESULTS,
        odds=_ordnance_odds,
    ),
    Procedure(
        "close_assault",
        "Close assault",
        "close assault",
        (
            Setting(
                "firepower",
                1,
                "The unit's firepower, with any leadership and anti-tank weapon.",
                (0, 12),
                usual=(1, 12),
            ),
            Setting("morale", 5, "The unit's morale.", (1, 12), usual=(5, 7)),
            Setting("armour", 2, "The tank's lowest armour.", (0, 12)),
            Setting("cover", False, "It comes from a hex with a positive Target Modifier.", label="From cover"),
            CORRECTIONS,
        ),
        _close_assault,
        close_assault.OUTCOMES,
        odds=_close_assault_odds,
    ),
    Procedure(
        "drift", "Artillery drift", _DRIFT, (_LEADERSHIP, _DEGRADING), _drift, assumes=_CORRECTION, odds=_drift_odds
    ),
)
