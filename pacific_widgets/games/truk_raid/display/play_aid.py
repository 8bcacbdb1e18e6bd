"""The one-page reference, with a data sheet for each unit of the raid."""

from collections.abc import Mapping
from typing import Any

from ....engine.rulebook import Provenance
from ....engine.wording import counted
from ....scene.play_aid import Chart, PlayAid, whose
from ..rules.figures import FIGURES, Tables
from ..rules.spacing import CLEARANCE
from ..rules.units import SIDE_NAMES
from ..scenario.schema import Scenario
from ..scenario.setup import position_of
from ..state import Options
from .map import data_sheet


def _sequence(tables: Tables, options: Options) -> tuple[str, ...]:
    planes, ships = tables.planes, tables.ships
    spread = "evenly (house rule)" if options.spread_hits == "evenly" else "as the firing side chooses"
    return (
        "Launch. Toss on Chart 1 for each carrier and airfield, then on Chart 2 once for each side.",
        "Assign planes, the active side first (house rule: the Allies on odd turns). Each guards a friend, or attacks "
        f"from within {planes.bombing_range} inches of its target.",
        f"Air-to-air. Where attackers meet guards, each plane tosses {planes.air_to_air_dice} hit dice. Spread the "
        f"hits {spread}, and test reaction.",
        f"A/A. Each enemy unit within {ships.anti_aircraft_range} inches of a strike tosses its A/A dice for hits. "
        "Spread them, and test reaction again.",
        f"Bomb. A fighter tosses {planes.fighter_bomb_dice} hit dice and a bomber {planes.bomber_bomb_dice}. Each hit "
        "is a damage marker. All planes then go home.",
        f"Move each ship up to {ships.speed} inches (house rule: in a straight line, ending {CLEARANCE} inches or more "
        "from any other).",
        "Fire each battery once. It hits on a percentage toss at or under the first figure that is not crossed off, "
        "less any cover on the target's sheet (house rule).",
        "Damage. Toss on Chart 3 for each unit with markers, then remove them. A unit with no columns left is out.",
    )


def _charts(tables: Tables, options: Options) -> tuple[Chart, ...]:
    chart, usual = tables.chart, FIGURES.corrected("")
    hits, markers, points = range(11), range(1, 11), options.points_per_marker
    threes, twos = zip(*(chart.damage.limits(number * points) for number in markers), strict=True)
    scoring = len(chart.hits.faces)
    die = ("Ten-sided die", *range(1, scoring + 1), f"{scoring + 1}-10")
    toss = ("Toss", *(f"{10 * face + 1}-{10 * face + 10}" for face in range(scoring)), f"{10 * scoring + 1}-100")
    return (
        Chart(
            "Chart 1: launch",
            (("Toss", *chart.launch.tosses), ("Planes left behind", 0, 1, 2)),
            whose(chart.launch == usual.chart.launch),
        ),
        Chart(
            "Chart 2: bombers",
            (("Toss", *chart.bombers.tosses[::-1]), ("Bombers", 2, 1, 0)),
            whose(chart.bombers == usual.chart.bombers),
            "The other planes are fighters.",
        ),
        Chart(
            "Hit dice",
            (toss if options.percentage_dice else die, ("Hits", *chart.hits.faces, 0)),
            whose(chart.hits == usual.chart.hits and not options.percentage_dice),
        ),
        Chart(
            "Reaction",
            (("Hits on the plane", *hits), ("Holds on, or under", *map(tables.planes.reaction_level, hits))),
            whose(all(tables.planes.reaction_level(hit) == usual.planes.reaction_level(hit) for hit in hits)),
            f"Each further hit takes off {tables.planes.reaction_per_hit}. A plane that fails goes home. House rule: "
            "every plane that was fired on tests, hit or not.",
        ),
        Chart(
            "Chart 3: damage",
            (("Markers", *markers), ("3 columns, up to", *threes), ("2 columns, up to", *twos)),
            Provenance.UNCONFIRMED if chart.damage == usual.chart.damage else Provenance.HOUSE,
            f"A higher toss crosses off 1. A marker is {points} points, and the limits are "
            f"{chart.damage.three_columns}% and {chart.damage.two_columns}% of the points. "
            "Cross columns off from the left.",
        ),
    )


def _set_up(raid: Scenario, options: Options) -> Chart:
    def places(side: str) -> str:
        return "; ".join(
            f"{unit.id.upper()} {unit.at[0]:g}, {unit.at[1]:g}" for unit in raid.units if unit.side == side
        )

    return Chart(
        "Set-up and victory",
        (("Side", "Inches east, and south"), *((name, places(side)) for side, name in SIDE_NAMES.items())),
        Provenance.HOUSE,
        f"The forces and the objective are the report's. The table is {raid.size[0]:g} by {raid.size[1]:g} inches, "
        "with an island under each airfield and behind the dock; ships may not cross land. The Allies win by "
        f"knocking out the docked carrier within {counted(options.turn_limit, 'turn')}.",
    )


def play_aid(raid: Scenario, options: Mapping[str, Any]) -> PlayAid:
    state = position_of(raid, Options(**options))
    charts = *_charts(state.tables, state.options), _set_up(raid, state.options)
    return PlayAid(_sequence(state.tables, state.options), charts, tuple(map(data_sheet, state.units)))
