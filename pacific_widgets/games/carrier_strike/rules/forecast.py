"""The odds of a bomb or torpedo, of a whole strike, and of the flak. A shot's are in opposed_roll.py."""

from collections.abc import Container, Iterable, Mapping
from functools import lru_cache, partial

from ....engine.enumeration import odds_of, then
from ....engine.odds import Odds
from ..state import Plane, State
from .bombs_and_torpedoes import run_in
from .figures import Tables, Type
from .flak import flak, owes_flak, under_flak
from .formations import called
from .opposed_roll import HARMS, MISS, worse


@lru_cache(maxsize=64)
def release_odds(tables: Tables, bomber: Type, damaged: bool = False, flak_first: bool = False) -> Odds:
    return odds_of(
        lambda dice: run_in(dice, tables, bomber, damaged, flak_first, "the bomber"),
        "hits on the carrier",
        "Counts the flak that comes first." if flak_first else "",
    )


def odds_of_release(state: State, plane: Plane) -> Odds:
    return release_odds(state.tables, plane.type, plane.damaged, owes_flak(state, plane))


def total_hits(runs: Iterable[Mapping[int, float]], scored: int = 0) -> Odds:
    totals = {scored: 1.0}
    for run in runs:
        totals = then(totals, lambda before, run=run: {before + hits: chance for hits, chance in run.items()})  # type: ignore[misc]
    return Odds(totals, "hits on the carrier")


@lru_cache(maxsize=64)
def flak_odds(tables: Tables, plane: Type, damaged: bool) -> Odds:
    carrier = tables.target_of(plane.side)
    return odds_of(lambda dice: flak(dice, tables, carrier, plane.defense, damaged), "the flak", order=HARMS)


def _worse_of(chances: Mapping[str, float], so_far: str) -> dict[str, float]:
    return then(chances, lambda harm: {worse(so_far, harm): 1.0})


def flak_risk(state: State, names: Container[str]) -> Odds | None:
    """The worst that this turn's flak does to any of these planes. `details` has each one's own odds, by its id."""
    if not (planes := [plane for plane in under_flak(state) if plane.id in names]):
        return None
    each = {plane.id: flak_odds(state.tables, plane.type, plane.damaged) for plane in planes}
    worst = {MISS: 1.0}
    for odds in each.values():
        worst = then(worst, partial(_worse_of, odds))
    of = f"{'worst result' if len(planes) > 1 else 'result'} of the flak at {called(planes)}"
    assumes = "The strike lasts until the flak at the end of this turn."
    if state.flying(state.defender):
        assumes += " The CAP's next move is left out."
    return Odds(dict.fromkeys(HARMS, 0.0) | worst, of, assumes, each)
