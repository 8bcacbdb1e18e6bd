"""The one-page reference."""

from collections.abc import Mapping
from typing import Any

from ...engine.aid import Chart, PlayAid
from ...engine.rulebook import Provenance
from . import cutouts
from .scenario import Scenario, position_of
from .sides import ELEMENT_SIZES, JAPAN, USA, ZONE_DEPTH
from .state import Options, State
from .tables import Kind, Tables


def _sequence(battle: State) -> tuple[str, ...]:
    guns, carrier = battle.tables.chart.guns, battle.tables.carrier[USA]  # The usual figures are the same for both.
    return (
        "Each side strikes once; the higher die goes first. The defender's carrier lies along the middle of a short "
        f"edge (house table: {battle.size[0]:g} by {battle.size[1]:g} inches).",
        f"The attackers set up within {ZONE_DEPTH} inches of the far edge, then the defending fighters (CAP) within "
        f"{ZONE_DEPTH} of their own. Roll altitude for each {ELEMENT_SIZES[USA]} Wildcats or {ELEMENT_SIZES[JAPAN]} "
        "Zeros.",
        "Each turn the CAP flies, then the attackers, each plane its whole move. Escorts go for the nearest CAP "
        "fighter. "
        f"A plane may attack once on the way: guns reach {guns.range} inches, with +{guns.tail_bonus} from directly "
        "behind "
        f"(house rule: within {guns.tail_angle}°).",
        f"Flak: the carrier fires once a turn at each enemy within {carrier.flak_range} inches, with offense "
        f"{carrier.flak_offense}. Its defense is {carrier.defense}.",
        "House rules: a plane turns once a move, and is out if it leaves the table. A bomber has one load, and faces "
        f"flak before it releases. A strike ends when no load is left, or after {battle.options.turn_limit} turns.",
        f"A carrier sinks at {carrier.hits_to_sink} hits. Sinking the enemy's while yours floats is a major victory; "
        "otherwise more hits make a minor one.",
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
        Provenance.SOURCE,
        f"Damage takes {avenger.damage_drag} inches off a move. A bomb is dropped over the carrier, and a torpedo "
        "within "
        f"{avenger.release_range} inches of it.",
    )


def _results(tables: Tables) -> Chart:
    results = tables.chart.results
    rows: tuple[tuple[str | int, ...], ...] = (
        ("The attacker's total is", "A plane is", "Carrier hits"),
        ("No higher", "unharmed", "0 (tie: house rule)"),
        ("Higher", "damaged; down if it was", results.hits),
        (f"{results.multiple} times or more", "shot down", results.doubled_hits),
    )
    return Chart("Die + offense against die + defense", rows, Provenance.SOURCE)


def _altitude(tables: Tables) -> Chart:
    chart, inches = tables.chart.altitude, tables.plane[Kind.WILDCAT].dive_or_climb
    rows = (
        ("Die", f"1-{chart.below}", f"{chart.below + 1}-{chart.level}", f"{chart.level + 1}-6"),
        ("First move", f"below: -{inches} inches", "level", f"above: +{inches} inches"),
    )
    return Chart("Altitude", rows, Provenance.SOURCE)


def play_aid(scenario: Scenario, options: Mapping[str, Any]) -> PlayAid:
    battle = position_of(scenario, Options(**options))
    tables = battle.tables
    return PlayAid(
        _sequence(battle),
        (_altitude(tables), _aircraft(tables), _results(tables)),
        cutouts=(cutouts.rulers(tables), cutouts.carrier(tables), cutouts.planes(battle.roster)),
    )
