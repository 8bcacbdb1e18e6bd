"""A battle fought to the end with the default casualties, as the resolver rolls it and the odds assume."""

from collections.abc import Sequence

from msgspec import Struct

from ...engine.dice import Dice
from ...engine.events import Event
from .fire import (
    Force,
    Hits,
    absorb,
    bombarding,
    bombardment,
    counts_of,
    deadlocked,
    firing,
    flak,
    force_of,
    helpless,
    less_aircraft,
    losses_text,
    roll,
)
from .rulebook import ASSAULT, BOMBARDMENT, CASUALTIES, COMBAT, DEFAULT_LOSSES, SUBMARINES
from .tables import Tables
from .units import SURFACE_WARSHIPS

OUTCOMES = ATTACKER, DEFENDER, BOTH_DESTROYED, STALEMATE = "attacker", "defender", "both_destroyed", "stalemate"
Ending = tuple[Force, Force]


class Engagement(Struct, frozen=True):
    """A battle at sea, on land, or both in turn. `holds` has each transport's cargo, emptiest first."""

    tables: Tables
    fleet: Force = ()
    enemy_fleet: Force = ()
    army: Force = ()  # Aircraft over the beach, and troops who come by land.
    garrison: Force = ()
    holds: tuple[tuple[str, ...], ...] = ()
    on_land: bool = False
    order: tuple[str, ...] = ()
    flak: bool = True  # False once the AAA has had its shot.

    def ashore(self, fleet: Force, enemy_fleet: Force) -> tuple[Force, list[str], Force]:
        """After the sea battle: the army, the ships that bombard for it, and the cargo that stays afloat."""
        afloat = tuple(kind for hold in self.holds[len(self.holds) - fleet.count("transport") :] for kind in hold)
        if not self.holds or not is_cleared(fleet, enemy_fleet):
            return self.army, [], afloat if self.holds else ()
        army = force_of(self.tables, counts_of((*self.army, *afloat)), self.order)
        return army, [] if self.enemy_fleet else bombarding(fleet, len(afloat)), ()


def is_cleared(fleet: Force, enemy: Force) -> bool:
    escorted = any(kind in SURFACE_WARSHIPS or kind == "submarine" for kind in fleet)
    return set(enemy) <= ({"submarine", "transport"} if escorted else {"transport"})


def outcome_of(attacker: Force, defender: Force) -> str:
    return ((BOTH_DESTROYED, DEFENDER), (ATTACKER, STALEMATE))[bool(attacker)][bool(defender)]


def _suffer(dice: Dice, who: str, force: Force, hits: Hits) -> Force:
    left, lost = absorb(force, hits)
    if lost:
        dice.report(lambda: Event(f"{who}: {losses_text(lost)}.", (CASUALTIES.id, DEFAULT_LOSSES.id)))
    return left


def one_round(dice: Dice, tables: Tables, attacker: Force, defender: Force, shore_fire: int = 0) -> Ending:
    for surprise in (True, False):
        words, rule = ("'s submarines", SUBMARINES) if surprise else ("", COMBAT)
        scored = roll(dice, tables, firing(tables, attacker, defender, True, surprise), f"Attacker{words}", None, rule)
        taken = roll(dice, tables, firing(tables, defender, attacker, False, surprise), f"Defender{words}", None, rule)
        scored = scored._replace(free=scored.free + shore_fire * (not surprise))
        defender, attacker = _suffer(dice, "Defender", defender, scored), _suffer(dice, "Attacker", attacker, taken)
    return attacker, defender


def to_the_end(dice: Dice, tables: Tables, attacker: Force, defender: Force, ships: Sequence[str] = ()) -> Ending:
    if not (attacker and defender):
        return attacker, defender
    attacker = less_aircraft(attacker, flak(dice, tables, attacker, defender, None))
    shore_fire, number = roll(dice, tables, bombardment(tables, ships), "Bombardment", None, BOMBARDMENT).free, 0
    while attacker and defender and not deadlocked(tables, attacker, defender):
        if helpless(tables, defender, attacker):
            return attacker, _suffer(dice, "Defender", defender, Hits(free=len(defender)))
        number += 1
        dice.report(lambda number=number: Event(f"Round {number}"))  # type: ignore[misc]
        attacker, defender = one_round(dice, tables, attacker, defender, shore_fire * (number == 1))
    return attacker, defender


def fight(dice: Dice, engagement: Engagement) -> str:
    tables = engagement.tables
    fleet, enemy_fleet = to_the_end(dice, tables, engagement.fleet, engagement.enemy_fleet)
    if not engagement.on_land:
        return outcome_of(fleet, enemy_fleet)
    army, ships, _ = engagement.ashore(fleet, enemy_fleet)
    if engagement.enemy_fleet:
        landed = len(army) > len(engagement.army)
        dice.report(lambda: Event("The troops land." if landed else "Nobody lands.", (ASSAULT.id,)))
    return outcome_of(*to_the_end(dice, tables, army, engagement.garrison, ships)) if army else DEFENDER
