"""The one-page reference."""

from collections.abc import Callable, Mapping
from typing import Any

from ....engine.wording import counted
from ....scene.play_aid import Chart, PlayAid, whose
from ..rules.board import ZONE_DEPTH
from ..rules.figures import FIGURES, Carrier, Kind, Tables
from ..rules.units import ELEMENT_SIZES, JAPAN, USA
from ..scenario.schema import Scenario
from ..scenario.setup import position_of
from ..state import Options, State
from . import cutouts

_USUAL = FIGURES.corrected("")


def _per_carrier(tables: Tables, describe: Callable[[Carrier], str]) -> str:
    """One description, or each carrier's where house values make them differ."""
    american, japanese = describe(tables.carrier[USA]), describe(tables.carrier[JAPAN])
    return american if american == japanese else f"{american} (American), or {japanese} (Japanese)"


def _guns(battle: State) -> str:
    guns, options = battle.tables.chart.guns, battle.options
    house = f"within {guns.tail_angle}°"
    if options.stern_attacks_only:
        house += ", flying the same way"
    if options.forward_guns:
        house += f"; a fighter fires within {guns.fighter_arc}° of its nose"
    return f"guns reach {guns.range} inches, with +{guns.tail_bonus} from directly behind (house rule: {house})"


def _first_flak(options: Options) -> str:
    if options.strict_turn_order:
        return "need not face flak first"
    return "faces flak before it releases" if options.release_at_once else "must survive a turn's flak first"


def _sequence(battle: State) -> tuple[str, ...]:
    tables, options = battle.tables, battle.options
    flying = ["Each turn the CAP flies, then the attackers, each plane its whole move."]
    if not options.free_escorts:
        flying.append("Escorts go for the nearest CAP fighter.")
    if not options.free_cap:
        flying.append("The CAP fires at an escort only if it is nearer than the bombers.")
    flak = _per_carrier(tables, lambda carrier: f"{carrier.flak_range} inches, with offense {carrier.flak_offense}")
    defense = _per_carrier(tables, lambda carrier: str(carrier.defense))
    to_sink = _per_carrier(tables, lambda carrier: counted(carrier.hits_to_sink, "hit"))
    return (
        "Each side strikes once; the higher die goes first. The defender's carrier lies along the middle of a short "
        f"edge (house table: {battle.size[0]:g} by {battle.size[1]:g} inches).",
        f"The attackers set up within {ZONE_DEPTH} inches of the far edge, then the defending fighters (CAP) within "
        f"{ZONE_DEPTH} of their own. Roll altitude for each {ELEMENT_SIZES[USA]} Wildcats or {ELEMENT_SIZES[JAPAN]} "
        "Zeros.",
        f"{' '.join(flying)} A plane may attack once on the way: {_guns(battle)}.",
        f"Flak: the carrier fires once a turn at each enemy within {flak}. Its defense is {defense}.",
        "House rules: a plane turns once a move, and is out if it leaves the table. A bomber has one load, and "
        f"{_first_flak(options)}. A strike ends when no load is left, or after {counted(options.turn_limit, 'turn')}.",
        f"A carrier sinks at {to_sink}. Sinking the enemy's while yours floats is a major victory; otherwise more "
        "hits make a minor one.",
    )


def _aircraft(tables: Tables) -> Chart:
    rows = tuple(
        (
            *(kind.title(), each.speed, each.straight, "any" if each.sharpest == 180 else f"{each.sharpest}°"),
            *(each.offense, each.defense, f"{each.load} +{each.load_offense}" if each.load else ""),
        )
        for kind, each in tables.plane.items()
    )
    avenger = tables.plane[Kind.AVENGER]
    return Chart(
        "Aircraft",
        (("Type", "Move", "Straight", "Turn", "Off.", "Def.", "Load"), *rows),
        whose(tables.plane == _USUAL.plane),
        f"Damage takes {avenger.damage_drag} inches off a move. A bomb is dropped over the carrier, and a torpedo "
        f"within {avenger.release_range} inches of it.",
    )


def _results(tables: Tables) -> Chart:
    results = tables.chart.results
    rows: tuple[tuple[str | int, ...], ...] = (
        ("The attacker's total is", "A plane is", "Carrier hits"),
        ("No higher", "unharmed", "0 (tie: house rule)"),
        ("Higher", "damaged; down if it was", results.hits),
        (f"{results.multiple} times or more", "shot down", results.doubled_hits),
    )
    return Chart("Die + offense against die + defense", rows, whose(results == _USUAL.chart.results))


def _altitude(tables: Tables) -> Chart:
    chart, inches = tables.chart.altitude, tables.plane[Kind.WILDCAT].dive_or_climb
    rows = (
        ("Die", f"1-{chart.below}", f"{chart.below + 1}-{chart.level}", f"{chart.level + 1}-6"),
        ("First move", f"below: -{inches} inches", "level", f"above: +{inches} inches"),
    )
    usual = chart == _USUAL.chart.altitude and inches == _USUAL.plane[Kind.WILDCAT].dive_or_climb
    return Chart("Altitude", rows, whose(usual))


def play_aid(scenario: Scenario, options: Mapping[str, Any]) -> PlayAid:
    battle = position_of(scenario, Options(**options))
    tables = battle.tables
    return PlayAid(
        _sequence(battle),
        (_altitude(tables), _aircraft(tables), _results(tables)),
        cutouts=(cutouts.rulers(tables), cutouts.carrier(tables), cutouts.planes(battle.roster)),
    )
