"""The rules that have a resolver panel."""

from ...engine.definition import Procedure
from ...engine.dice import Dice
from ...engine.events import Modifier
from ...engine.hexes import Hex
from ...engine.odds import Odds
from ...engine.settings import Setting
from . import artillery, close_assault, melee, ordnance, rally, spotting
from .attacks import Attack, damage_number
from .damage import FATES, SHAKEN, UNHARMED, damage_check, fate
from .rolls import Modifiers, applying
from .tables import CORRECTIONS, FIGURES, Kind
from .units import Unit

_COUNTERS = FIGURES.corrected("").counter
_TARGETS = tuple(key for key, counter in _COUNTERS.items() if counter.kind not in (Kind.VEHICLE, Kind.ARMOUR_LEADER))
_LEADERS = tuple(key for key, counter in _COUNTERS.items() if counter.kind is Kind.LEADER)
_GUN_RESULTS = (ordnance.MISS, UNHARMED, SHAKEN, ordnance.ABANDONED, ordnance.DESTROYED)

_FIRE = (
    Setting("firepower", 2, "The firers' total firepower.", (0, 40)),
    Setting("modifier", 0, "Leadership, +2 adjacent, +1 moving, -1 for each degrading hex, and so on.", (-10, 20)),
    Setting("terrain", 0, "The Target Modifier of the defender's hex.", (-4, 10)),
)
_LEADERSHIP = Setting("leadership", 0, "The leader's modifier.", (0, 5))
_DEGRADING = Setting("degrading", 0, "Degrading hexes on the way.", (0, 2))
_MORALE = Setting("morale", 6, "The unit's morale.", (1, 12))


def _attack(firepower: int, modifier: int, terrain: int) -> Attack:
    modifiers = (Modifier(firepower, "firepower"), *applying((True, modifier, "modifiers")))
    return Attack("Attack", None, modifiers, (Modifier(terrain, "terrain"),))


def _direct_fire(dice: Dice, firepower: int, modifier: int, terrain: int) -> int:
    return damage_number(dice, _attack(firepower, modifier, terrain))


def _fire_result(
    dice: Dice, firepower: int, modifier: int, terrain: int, target: str, leader: str, shaken: bool, corrections: str
) -> str:
    tables = FIGURES.corrected(corrections)
    number, leadership = _direct_fire(dice, firepower, modifier, terrain), 0
    if not number:
        return UNHARMED
    if leader != "none":
        after, _ = damage_check(dice, tables, Unit(leader, tables.counter[leader], Hex(0, 0)), number, 0)
        leadership = after.leadership if after else 0
    unit = Unit(target, tables.counter[target], Hex(0, 0))
    unit = Unit(target, unit.counter, unit.at, shaken=shaken and unit.can_shake)
    return fate(unit, damage_check(dice, tables, unit, number, leadership)[0])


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


def _close_assault(dice: Dice, firepower: int, morale: int, cover: bool, armour: int, corrections: str) -> str:
    nerve = applying((cover, FIGURES.corrected(corrections).checks.close_assault_cover, "from cover"))
    return close_assault.assault(
        dice, close_assault.Assault(morale, nerve, (Modifier(firepower, "firepower"),), armour)
    )


def _drift(dice: Dice, leadership: int, degrading: int) -> int:
    return artillery.drift(dice, None, _hindrance(degrading, leadership))[0]


PROCEDURES = (
    Procedure("direct_fire", "Direct fire", "number of the Damage Check, 0 for none", _FIRE, _direct_fire),
    Procedure(
        "fire_result",
        "Direct fire, through the Damage Checks",
        "result for the target",
        (
            *_FIRE,
            Setting("target", "marine_squad", "The unit fired on.", choices=_TARGETS),
            Setting("leader", "none", "A leader with it, who checks first.", choices=("none", *_LEADERS)),
            Setting("shaken", False, "The target is Shaken already.", label="Already Shaken"),
            CORRECTIONS,
        ),
        _fire_result,
        FATES,
        "A wound counts as reduced.",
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
            Setting("attacker", 2, "The striking side's firepower.", (0, 40)),
            Setting("defender", 2, "The firepower of the units that it picks.", (0, 40)),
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
            Setting("firepower", 1, "The unit's firepower, with any leadership and anti-tank weapon.", (0, 12)),
            Setting("morale", 5, "The unit's morale.", (1, 12)),
            Setting("armour", 2, "The tank's lowest armour.", (0, 12)),
            Setting("cover", False, "It comes from a hex with a positive Target Modifier.", label="From cover"),
            CORRECTIONS,
        ),
        _close_assault,
        close_assault.OUTCOMES,
    ),
    Procedure(
        "drift",
        "Artillery drift",
        "hexes of drift",
        (_LEADERSHIP, _DEGRADING),
        _drift,
        assumes="A drift of one hex can be corrected, if the caller sees the round land.",
    ),
)
