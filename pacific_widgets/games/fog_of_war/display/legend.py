"""What each thing on the map means."""

from collections.abc import Iterator
from functools import lru_cache

from ....engine.geometry import rectangle
from ....engine.wording import capitalised
from ....scene import art
from ....scene.panels import LegendEntry
from ....scene.shapes import Line, Polygon, Shape, Text
from ..rules.figures import Tables
from ..rules.units import AIR, CLOSED, DOMAIN, FACILITY, JAPAN, KINDS, LAND, NAMES, NEUTRAL, SEA, SIDE_OF, USA, title
from . import map as chart
from .counters import Certainty, chip, factors
from .marks import MOVE, arrow, rings
from .outlines import hatching

USES = {
    "infantry": "The cheapest way to hold land.",
    "artillery": "Each one supports one infantry or mechanized infantry in attack.",
    "mechanized_infantry": "It can blitz when paired with a tank.",
    "aaa": "It fires at attacking aircraft before the battle, and moves only in the noncombat move.",
    "tank": "It can blitz through empty enemy land.",
    "fighter": "It can land on a carrier, scramble, escort and intercept.",
    "tactical_bomber": "It attacks better beside a fighter or a tank, and can land on a carrier and raid bases.",
    "strategic_bomber": "It can raid factories and bases.",
    "submarine": "It strikes first or submerges, unless the enemy has a destroyer.",
    "transport": "It carries an infantry and one other land unit, and cannot fight.",
    "destroyer": "It cancels the advantages of enemy submarines.",
    "cruiser": "It can bombard for a landing.",
    "carrier": "It carries two fighters or tactical bombers, while it is undamaged.",
    "battleship": "It can bombard for a landing.",
    "minor_factory": "New units are placed at factories.",
    "major_factory": "New units are placed at factories.",
    "factory_upgrade": "It makes a minor factory into a major one.",
    "air_base": "Aircraft that start here fly further, and may scramble to defend the sea beside it.",
    "naval_base": "Ships that start beside it sail further, and are repaired.",
}
_GROUPS = {LAND: "Land units", AIR: "Aircraft", SEA: "Ships", FACILITY: "Facilities"}
_SQUARE = rectangle((-1, -1, 1, 1))
_HOLDERS = {CLOSED: "No unit may enter or fly over it.", NEUTRAL: "It fights whoever attacks it."}


def _swatch(fill: str, hatch: str = "") -> tuple[Shape, ...]:
    strokes = (Line(stroke, hatch) for stroke in hatching(_SQUARE, 0.7) if hatch)
    return (Polygon(_SQUARE, fill, chart.LAND_INK, 0.8), *strokes)


def _chips(fog: bool) -> Iterator[LegendEntry]:
    meaning = "One power's units of one kind, and how many. Zoomed out, a space's chips are piled, with their total."
    yield LegendEntry(chip("infantry", JAPAN, "3"), "Chip", meaning, "Chips")
    meaning = "These troops are on transports."
    yield LegendEntry(chip("infantry", JAPAN, "2", aboard=True), "Aboard", meaning, "Chips")
    meaning = "At least one of these ships has taken a hit, and sinks at the next."
    yield LegendEntry(chip("battleship", JAPAN, "1", damaged=True), "Damaged ship", meaning, "Chips")
    meaning = "The number is its points of damage from raids."
    yield LegendEntry(chip("air_base", JAPAN, "3", damaged=True), "Damaged facility", meaning, "Chips")
    if fog:
        meaning = "What you last saw there. It may have gone, or been joined by more."
        yield LegendEntry(chip("cruiser", USA, "1", Certainty.REMEMBERED), "Last seen", meaning, "Fog")
        meaning = "What you think is there. On your turn, click an enemy space to guess. The odds then use it."
        yield LegendEntry(chip("cruiser", USA, "2?", Certainty.GUESSED), "Your guess", meaning, "Fog")
        meaning = "Hatched sea or land. The enemy may have anything there."
        yield LegendEntry(_swatch(chart.FOGGY_SEA, chart.FOG_ON_SEA), "Unseen", meaning, "Fog")
        meaning = "You have ships there, or looked this turn. Submarines and transports can still hide from ships."
        yield LegendEntry(_swatch(chart.CLEAR_SEA), "In sight", meaning, "Fog")
        meaning = "Radar or a ship has found something of the enemy's. The rings are dashed once it is old."
        yield LegendEntry(rings((0, 0), 1, True), "Blip or contact", meaning, "Fog")


def _map() -> Iterator[LegendEntry]:
    number, percent = Text((0, 0), "3", 1.4, chart.LAND_INK, bold=True), Text((0, 0), "%", 1.4, art.PAPER, bold=True)
    zone = (*_swatch(chart.CLEAR_SEA), Text((0, 0), "6", 1.3, chart.SEA_INK, bold=True, italic=True))
    entries = (
        (chart.CAPITAL, "Capital", "A victory city. If it falls, its owner's money goes to the taker."),
        (chart.CITY, "Victory city", "These decide the game."),
        ((*chart.ROUNDEL, number), "Value", "The IPCs that a territory gives its holder each turn."),
        (zone, "Sea zone", "The log calls this one SZ 6."),
        (chart.CONVOY, "Convoy zone", "Enemy warships here cut the income of the land beside it."),
        (chart.KAMIKAZE, "Kamikaze zone", "Japan may send kamikaze at surface warships that attack here."),
        (
            arrow(((-1, 0), (1, 0)), 0.9, False),
            "Move",
            "A move by land or sea, which can be recalled until you end it.",
        ),
        (arrow(((-1, 0), (1, 0)), 0.9, True), "Flight", "A move by air."),
        (_swatch(MOVE), "Destination", "The units in your hand can go there."),
        ((*_swatch(art.TARGET), percent), "Attack", "An attack or a battle, with your chance of winning it."),
    )
    yield from (LegendEntry(*entry, "Map") for entry in entries)


@lru_cache(maxsize=16)
def legend(tables: Tables, holders: frozenset[str], fog: bool) -> tuple[LegendEntry, ...]:
    entries = [*_chips(fog), *_map()]
    for kind in (kind for kind in KINDS if kind != "factory_upgrade"):
        hits = " It takes two hits to sink." if DOMAIN[kind] == SEA and tables.unit[kind].hits > 1 else ""
        meaning = f"{factors(tables, kind)} {USES[kind]}{hits}".strip()
        entries.append(LegendEntry(chip(kind, JAPAN), capitalised(title(kind)), meaning, _GROUPS[DOMAIN[kind]]))
    for power in (power for power in NAMES if power in holders):
        side = "One of the Allies." if SIDE_OF[power] and power != JAPAN else ""
        meaning = _HOLDERS.get(power, f"The colour of its land. {side}".strip())
        entries.append(LegendEntry(_swatch(chart.GROUND[power]), NAMES[power], meaning, "Who holds the land"))
    return tuple(entries)
