"""What every picture on the map means."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from random import Random

from msgspec.structs import replace

from ....engine.geometry import placed
from ....engine.hexes import Grid, Hex
from ....scene.panels import LegendEntry
from ....scene.shapes import Line, Polygon, Shape, transformed
from ..rules.board import Battlefield
from ..rules.figures import Kind, Tables, WeaponKind
from ..rules.units import JAPAN, USA, Unit
from . import highlights, markers, risk, scenery, sight
from .counters import counter
from .roads import track
from .terrain import CONTOUR, FLOORS, LEVELS, effects

_HEX = Grid(1).outline(Hex(0, 0))
_MIDDLE = (0.0, 0.0)


def _tile(colour: str, picture: Iterable[Shape] = ()) -> tuple[Shape, ...]:
    return Polygon(_HEX, colour, "#8b9470", 0.6), *picture


def _counters(tables: Tables) -> Iterator[LegendEntry]:
    def unit(unit_id: str, side: str, kind: Kind) -> Unit:
        return Unit(unit_id, tables.counter_of(side, kind), Hex(0, 0))

    squad, leader = unit("a", USA, Kind.SQUAD), unit("stryker", USA, Kind.LEADER)
    yield LegendEntry(
        counter(squad), "Marine squad", "Its letter, morale in the circle, then firepower-range-movement."
    )
    yield LegendEntry(
        counter(unit("x", JAPAN, Kind.SQUAD)),
        "Japanese squad",
        "Three men are a squad, two a half-squad or crew, and one a remnant.",
    )
    yield LegendEntry(
        counter(leader), "Leader", "Leadership on the left, and morale in the circle. He lies on top of his stack."
    )
    yield LegendEntry(
        counter(unit("hero", USA, Kind.HERO)), "Hero", "One man who steps up under fire. He is never Shaken."
    )
    yield LegendEntry(
        counter(replace(squad, shaken=True)), "Shaken", "Grey and cracked. It cannot fire or fight until it rallies."
    )
    yield LegendEntry(counter(replace(leader, wounded=True)), "Wounded", "A red circle. A second wound kills.")
    yield LegendEntry(
        counter(unit("sherman", USA, Kind.VEHICLE)),
        "Tank",
        "The commander shows while the hatch is open. Point at it for its gun and armour.",
    )
    yield LegendEntry(counter(unit("gun", JAPAN, Kind.GUN)), "Gun", "Point at it for its ranges and numbers to hit.")
    for weapon in {each.kind: each for each in reversed(tables.weapon.values())}.values():
        name = {WeaponKind.MACHINE_GUN: "Machine gun"}.get(weapon.kind, weapon.name)
        yield LegendEntry(
            markers.dropped(weapon.kind),
            name,
            "At the top of a counter it is carried. In a disc it lies on the ground.",
        )


def _markers() -> Iterator[LegendEntry]:
    yield LegendEntry(markers.flag(USA), "Objective", "The flag is that of the side which holds it.")
    yield LegendEntry(transformed(markers.facing(USA), (0, 2.5), 3), "Front", "Where a tank or a gun faces.")
    yield LegendEntry(transformed(markers.TURRET, (0, 3.2), 4), "Turret", "Where a turret points, if not to the front.")
    yield LegendEntry(markers.MELEE, "Melee", "Hand-to-hand fighting.")
    yield LegendEntry(markers.SPOTTED, "Spotted", "The hex can be fired on for the rest of the turn.")
    yield LegendEntry(markers.ACQUIRED, "Acquired", "A gun has the range, so its next shot here is easier.")
    yield LegendEntry(markers.smoke(True), "Smoke", "It blocks sight. It thins after one turn, and clears after two.")
    yield LegendEntry(markers.SPOTTING_ROUND, "Spotting round", "The barrage can be centred here or one hex away.")
    yield LegendEntry(
        markers.BARRAGE, "Barrage", "It attacks all who are in, or enter, the seven orange hexes this turn."
    )
    yield LegendEntry(markers.WRECK, "Wreck", "Cover for infantry.")
    yield LegendEntry(markers.arrival(USA, False), "Reinforcements", "They enter here on the turn shown.")


def _highlights() -> Iterator[LegendEntry]:
    figure = replace(highlights.cost(_MIDDLE, 2), size=0.9)
    yield LegendEntry(
        (Polygon(_HEX, "#e6ead0", highlights.REACH, 2.5), figure), "In reach", "The figure is the cost in MP."
    )
    yield LegendEntry(
        _tile("#e6ead0", [risk.tint(_HEX, 0.4), replace(risk.tag(_MIDDLE, 0.4), size=0.6)]),
        "Risk of harm",
        "From the fire expected on the way, and then at this hex. Yellow is under 30%, and red 60% or more.",
    )
    yield LegendEntry(
        _tile("#e6ead0", highlights.hatching([_HEX])),
        "Fire held",
        "The enemy could fire, but is expected to wait, or to pick another target.",
    )
    yield LegendEntry(
        highlights.crosshairs(_MIDDLE, highlights.TARGET, 0.75), "Target", "With the chance that fire does harm."
    )
    yield LegendEntry(
        highlights.crosshairs(_MIDDLE, highlights.SPOTTING, 0.75), "Unspotted enemy", "With the chance to spot it."
    )
    yield LegendEntry(
        _tile(LEVELS[0], [Polygon(_HEX, sight.SHADOW, opacity=0.36)]), "Out of sight", "Shown by Line of sight."
    )
    yield LegendEntry(
        _tile(LEVELS[0], [Line(((-0.7, 0.3), (0.7, -0.3)), highlights.REACH, 2, True)]),
        "Latest move",
        "A red arrow is the latest shot.",
    )


def _terrain(field: Battlefield) -> Iterator[LegendEntry]:
    tables, present = field.tables, set(field.kind.values())
    for kind, terrain in tables.terrain.items():
        if kind in present:
            picture = track([((-0.8, 0), (0.8, 0))]) if kind == "road" else scenery.PICTURES[kind](_MIDDLE, Random(1))
            yield LegendEntry(_tile(FLOORS.get(kind, LEVELS[0]), picture), terrain.name, effects(terrain))
    if any(field.level.values()):
        contours = [Polygon(placed(_HEX, _MIDDLE, 0, s), LEVELS[n], CONTOUR) for n, s in ((1, 0.8), (2, 0.42))]
        climb, cover = tables.movement.uphill_foot, tables.cover.higher_ground
        yield LegendEntry(
            _tile(LEVELS[0], contours),
            "Hill",
            f"Darker is higher. {climb} more MP to climb; cover {cover:+} against fire from below.",
        )
    if field.map.foxholes:
        yield LegendEntry(
            _tile(LEVELS[0], scenery.foxholes(_MIDDLE)), "Foxholes", f"Cover {tables.cover.foxholes:+} for infantry."
        )
    if field.map.bunkers:
        yield LegendEntry(
            _tile(LEVELS[0], scenery.bunker(_MIDDLE)), "Bunker", f"Cover {tables.cover.bunker:+} for infantry."
        )


@lru_cache(maxsize=8)
def legend(field: Battlefield) -> tuple[LegendEntry, ...]:
    groups = {
        "Counters": _counters(field.tables),
        "With a stack in hand": _highlights(),
        "Terrain": _terrain(field),
        "Markers": _markers(),
    }
    return tuple(replace(entry, group=group) for group, entries in groups.items() for entry in entries)
