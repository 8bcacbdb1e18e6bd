"""Means and shares with their 95% intervals."""

import math
from collections.abc import Sequence
from statistics import fmean, stdev
from typing import NamedTuple

_Z = 1.96


def figure(value: float) -> str:
    return f"{value:,.0f}" if abs(value) >= 100 else f"{value:z.3g}"


class Estimate(NamedTuple):
    """With its 95% interval."""

    value: float
    low: float
    high: float

    def __repr__(self) -> str:
        return "{} ({} to {})".format(*map(figure, self))


def mean_of(values: Sequence[float]) -> Estimate:
    """Student's interval, by a close approximation to t."""
    count, mean = len(values), fmean(values)
    t = _Z + 2.4 / max(1, count - 1) + 8.4 / max(1, count - 1) ** 3
    half = t * stdev(values) / math.sqrt(count) if count > 1 else math.inf
    return Estimate(mean, mean - half, mean + half)


def score_of(results: Sequence[float]) -> Estimate:
    """Wilson's interval for results of 0, 0.5 and 1. Draws vary less than wins and losses, and so narrow it."""
    count, score = len(results), fmean(results)
    padding = _Z**2 / 4  # Keeps a run of nothing but draws from looking certain.
    varies = (sum((each - score) ** 2 for each in results) + padding) / (count * score * (1 - score) + padding)
    spread = _Z**2 * varies / count
    half = math.sqrt(spread * score * (1 - score) + spread**2 / 4)
    low, high = ((score + spread / 2 + sign * half) / (1 + spread) for sign in (-1, 1))
    return Estimate(score, max(0, low), min(1, high))


def gain_of(changes: Sequence[float]) -> Estimate:
    """For changes of score, game by game. A made-up swing each way keeps a handful from looking like proof."""
    gain, padded = fmean(changes), mean_of([*changes, -1, 1])
    return Estimate(gain, max(-1, min(gain, padded.low)), min(1, max(gain, padded.high)))
