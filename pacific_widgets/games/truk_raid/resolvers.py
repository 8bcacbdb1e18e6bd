"""The rules that have a resolver panel."""

from ...engine.dice import Dice
from ...engine.events import Modifier
from ...engine.procedures import Procedure
from ...engine.settings import Setting
from ...engine.wording import counted
from ...files.figures import CORRECTIONS
from .rulebook import AIR_TO_AIR, ANTI_AIRCRAFT
from .rules.bombing import bomb_load
from .rules.damage import assess
from .rules.figures import FIGURES, Tables
from .rules.forecast import EVEN_SPREAD, fly_strike, fly_through, strike_odds
from .rules.hits import Volley, score_hits
from .rules.launch import count_bombers, take_off
from .rules.reaction import hold_position
from .rules.surface_fire import fire_battery
from .scenario.setup import PERCENTAGE_DICE, POINTS_PER_MARKER
from .state import Plane, planes_of

_FIGHTERS = Setting("fighters", 2, "Attacking fighters.", (0, 10))
_BOMBERS = Setting("bombers", 1, "Attacking bombers.", (0, 2))
_GUARDS = Setting("guards", 2, "Planes guarding the target.", (0, 10))
_AA_DICE = Setting("aa_dice", 3, "A/A dice of every unit within 10 inches of the planes.", (0, 30), label="A/A dice")


def _hits(dice: Dice, tables: Tables, count: int, percentage_dice: bool) -> int:
    return score_hits(dice, tables, Volley(count), percentage_dice)


def _reaction(dice: Dice, tables: Tables, hits: int, planes: int) -> int:
    return hold_position(dice, tables, Plane(False, hits), planes)


def _air_to_air(dice: Dice, tables: Tables, fighters: int, bombers: int, guards: int, percentage_dice: bool) -> int:
    count = tables.planes.air_to_air_dice * guards
    volley = Volley(
        count, "Air-to-air", (AIR_TO_AIR,), lambda: (Modifier(count, f"dice for {counted(guards, 'guard')}"),)
    )
    return len(fly_through(dice, tables, planes_of(fighters, bombers), volley, percentage_dice))


def _anti_aircraft(
    dice: Dice, tables: Tables, fighters: int, bombers: int, aa_dice: int, hits_each: int, percentage_dice: bool
) -> int:
    planes = tuple(Plane(plane.bomber, hits_each) for plane in planes_of(fighters, bombers))
    return len(fly_through(dice, tables, planes, Volley(aa_dice, "A/A", (ANTI_AIRCRAFT,)), percentage_dice))


def _bombing(dice: Dice, tables: Tables, fighters: int, bombers: int, percentage_dice: bool) -> int:
    return score_hits(dice, tables, bomb_load(tables, planes_of(fighters, bombers)), percentage_dice)


PROCEDURES = (
    Procedure(
        "launch",
        "Launch (Chart 1)",
        "planes that take off",
        (
            Setting("planes", 3, "Planes at the base: 3 on a carrier, 4 on an airfield.", (1, 12), usual=(1, 4)),
            CORRECTIONS,
        ),
        FIGURES.with_tables(take_off),
    ),
    Procedure(
        "bombers",
        "Bombers (Chart 2)",
        "bombers",
        (Setting("aloft", 5, "The side's planes in the air.", (1, 12)), CORRECTIONS),
        FIGURES.with_tables(count_bombers),
    ),
    Procedure(
        "hits",
        "Scoring hits",
        "hits",
        (Setting("count", 5, "Dice tossed.", (0, 60), label="Dice"), PERCENTAGE_DICE, CORRECTIONS),
        FIGURES.with_tables(_hits),
    ),
    Procedure(
        "reaction",
        "Reaction test",
        "planes that hold",
        (
            Setting("hits", 1, "Hits on each plane.", (0, 20)),
            Setting("planes", 1, "Planes testing.", (1, 12)),
            CORRECTIONS,
        ),
        FIGURES.with_tables(_reaction),
    ),
    Procedure(
        "air_to_air",
        "Air-to-air fire and reaction",
        "attackers that hold",
        (_FIGHTERS, _BOMBERS, _GUARDS, PERCENTAGE_DICE, CORRECTIONS),
        FIGURES.with_tables(_air_to_air),
        assumes=EVEN_SPREAD,
    ),
    Procedure(
        "anti_aircraft",
        "A/A fire and reaction",
        "attackers that hold",
        (
            _FIGHTERS,
            _BOMBERS,
            _AA_DICE,
            Setting("hits_each", 0, "Hits already on each plane.", (0, 15)),
            PERCENTAGE_DICE,
            CORRECTIONS,
        ),
        FIGURES.with_tables(_anti_aircraft),
        assumes=EVEN_SPREAD,
    ),
    Procedure(
        "bombing",
        "Bombing",
        "markers placed",
        (_FIGHTERS, _BOMBERS, PERCENTAGE_DICE, CORRECTIONS),
        FIGURES.with_tables(_bombing),
    ),
    Procedure(
        "surface_fire",
        "One battery's fire",
        "markers placed",
        (
            Setting("chance", 80, "The battery's percentage chance to hit, from its data sheet.", (1, 100)),
            Setting("markers", 2, "Markers for a hit: 1 to 3 by our house values.", (1, 6), usual=(1, 3)),
        ),
        fire_battery,
    ),
    Procedure(
        "damage",
        "Damage (Chart 3)",
        "columns crossed off",
        (Setting("markers", 6, "Damage markers on the unit.", (0, 60)), POINTS_PER_MARKER, CORRECTIONS),
        FIGURES.with_tables(assess),
    ),
    Procedure(
        "strike",
        "A whole strike",
        "columns crossed off",
        (_FIGHTERS, _BOMBERS, _GUARDS, _AA_DICE, POINTS_PER_MARKER, PERCENTAGE_DICE, CORRECTIONS),
        FIGURES.with_tables(fly_strike),
        odds=FIGURES.with_tables(strike_odds),
    ),
)
