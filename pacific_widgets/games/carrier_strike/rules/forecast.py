"""The odds of a bomb or torpedo, and of a whole strike. A shot's are in opposed_roll.py."""

from collections.abc import Iterable, Mapping
from functools import lru_cache

from ....engine.enumeration import odds_of, then
from ....engine.odds import Odds
from ..state import Plane, State
from .bombs_and_torpedoes import run_in
from .figures import Tables, Type
from .flak import owes_flak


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
