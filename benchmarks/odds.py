"""Exact odds with cold caches, beside icepool computing the same distribution.

python -m benchmarks.odds [game ...]
"""

import math
import statistics
import sys
import time
from collections.abc import Callable, Iterator
from functools import partial
from importlib import import_module
from typing import Any

import pacific_widgets as pw

from .caches import cache_emptier
from .table import Row, show


def cases(game: str) -> list[tuple[str, dict[str, Any], Callable[..., Any]]]:
    return import_module(f"benchmarks.peers.{game}").CASES


def agree(odds: pw.Odds, die: Any) -> bool:
    return all(math.isclose(odds.get(each, 0), die.probability(each), abs_tol=1e-9) for each in die)


def ratios(game: str) -> Iterator[tuple[str, float, float]]:
    """Milliseconds, ours and icepool's: each the median of seven runs, taken in turn."""
    for name, inputs, peer in cases(game):
        works = pw.resolver(f"{game}.{name}", **inputs).odds, partial(peer, **inputs)
        assert agree(*(work() for work in works)), name
        empty, times = cache_emptier(), ([], [])
        for _ in range(7):
            for work, taken in zip(works, times, strict=True):
                empty()
                start = time.perf_counter()
                work()
                taken.append(1000 * (time.perf_counter() - start))
        yield name, *map(statistics.median, times)


def rows() -> Iterator[Row]:
    for game in pw.available_games():
        found = sorted((ours / theirs, name) for name, ours, theirs in ratios(game))
        (best, _), (worst, slowest) = found[0], found[-1]
        count = f"{len({name for _, name in found})} of {len(pw.available_resolvers(game))} resolvers"
        measured = f"{best:.2f} to {worst:.2f} times its time; the worst is `{slowest}`"
        yield Row(f"Odds: {game}, {count}", "faster than icepool", measured, worst < 1)


if __name__ == "__main__":
    show(
        Row(
            f"{game}.{name}",
            "faster than icepool",
            f"{ours:.2f} ms to {theirs:.2f} ms: {ours / theirs:.2f}",
            ours < theirs,
        )
        for game in sys.argv[1:] or pw.available_games()
        for name, ours, theirs in ratios(game)
    )
