"""Exact odds of the battle in combat_resolver.py. A test holds them equal to the enumeration of its rounds."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from itertools import chain, product
from math import prod

from msgspec import Struct

from ....engine.odds import Odds, percent
from .combat_resolver import (
    DEFENDER,
    OUTCOMES,
    Ending,
    Engagement,
    SeaFight,
    captures,
    outcome_of,
)
from .hits import Force, cost_of, counts_of
from .units import listed


def _at_sea(engagement: Engagement, sea: SeaFight) -> Mapping[Ending, float]:
    from .combat_endings import sea_endings  # It needs numpy, which is slow to import and large to download.

    return sea_endings(engagement.tables, sea.fleet, sea.enemy_fleet, sea.sheltered, engagement.midround)


def _ashore(engagement: Engagement, army: Force, guns: Force) -> Mapping[Ending, float]:
    garrison, reply = engagement.garrison, engagement.midround.reply
    if not (garrison or reply):
        return {(army, garrison): 1.0}
    from .combat_endings import land_endings

    return land_endings(engagement.tables, army, garrison, guns, engagement.flak, reply)


class _Result(Struct):
    chance: float
    outcome: str
    survivors: Ending
    captured: bool = False


def _results(engagement: Engagement) -> Iterator[_Result]:
    seas = engagement.seas
    beaches = dict[tuple[Force, Force], Mapping[Ending, float]]()
    fights = (_at_sea(engagement, sea).items() for sea in seas)
    for at_sea in product(*fights):
        endings, chance = [ending for ending, _ in at_sea], prod(chance for _, chance in at_sea)
        if not engagement.on_land:
            yield _Result(chance, outcome_of(*endings[0]), endings[0])
            continue
        landings = [sea.landing(*ending) for sea, ending in zip(seas, endings, strict=True)]
        afloat = tuple(chain(*(fleet for fleet, _ in endings), *(landing.afloat for landing in landings)))
        enemy_fleet = tuple(chain(*(fleet for _, fleet in endings)))
        army, guns = engagement.ashore(landings)
        if (army, guns) not in beaches:
            beaches[army, guns] = _ashore(engagement, army, guns)
        for (left, garrison), share in beaches[army, guns].items():
            outcome = outcome_of(left, garrison) if army else DEFENDER
            yield _Result(chance * share, outcome, (afloat + left, enemy_fleet + garrison), captures(left, garrison))


def _drowned(engagement: Engagement, side: int) -> float:
    """The IPCs of cargo that a side can expect to lose, other than troops that are to land."""
    return sum(
        chance * sea.drowned(side, ending[side])
        for sea in engagement.seas
        if sea.cargoes[side]
        for ending, chance in _at_sea(engagement, sea).items()
    )


def _stake(engagement: Engagement, side: int) -> float:
    """The IPCs that a side puts at risk, with those that it loses outside the forces that fight."""
    ours, theirs = engagement.army, engagement.garrison
    for sea in engagement.seas:
        ours, theirs = (*ours, *sea.fleet, *sea.guests, *chain(*sea.holds)), theirs + sea.enemy_fleet
    return cost_of(engagement.tables, (ours, theirs)[side]) + engagement.already_lost[side] + _drowned(engagement, side)


def battle_odds(cases: Mapping[Engagement, float]) -> Odds:
    """Of a battle that may start in several ways. With the survivors, the expected losses and the chance of capture."""
    first = next(iter(cases))
    tables, capture = first.tables, 0.0
    chances, survivors = dict.fromkeys(OUTCOMES, 0.0), defaultdict[Ending, float](float)
    for engagement, weight in cases.items():
        for result in _results(engagement):
            chances[result.outcome] += weight * result.chance
            survivors[result.survivors] += weight * result.chance
            capture += weight * result.chance if result.captured else 0
    details: dict[str, object] = {"capture": capture} if first.on_land else {}
    notes = [f"Takes the land {percent(min(1.0, capture))} of the time."] if first.on_land else []
    losses = []
    for index, who in enumerate(("attacker", "defender")):
        remnants, expected, spread = defaultdict[Force, float](float), defaultdict[str, float](float), Counter[str]()
        for ending, chance in survivors.items():
            remnants[ending[index]] += chance
        for force, chance in remnants.items():
            spread[listed(counts := counts_of(force))] += chance  # type: ignore[assignment]
            for kind, count in counts.items():
                expected[kind] += chance * count
        at_stake = sum(weight * _stake(engagement, index) for engagement, weight in cases.items())
        losses.append(max(0, at_stake - sum(p * cost_of(tables, force) for force, p in remnants.items())))
        details[f"{who}_loss"], details[f"{who}_survivors"] = losses[-1], dict(expected)
        details[f"{who}_remnants"] = Odds(dict(spread.most_common()), f"what the {who} has left")
    notes.append(f"Expected loss: attacker {losses[0]:.1f} IPCs, defender {losses[1]:.1f}.")
    return Odds(chances, "the battle", " ".join(notes), details)
