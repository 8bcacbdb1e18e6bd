"""Emptying every cache, ours and icepool's."""

import gc
from collections.abc import Callable
from functools import lru_cache

from pacific_widgets.engine.dice import Reading

_CACHED_FUNCTION = type(lru_cache(print))
_OWNERS = ("pacific_widgets", "icepool", "benchmarks")


def cache_emptier() -> Callable[[], None]:
    """The tables as read from their files stay, as icepool's modules do."""
    everything = gc.get_objects()
    cached = [
        each for each in everything if type(each) is _CACHED_FUNCTION and (each.__module__ or "").startswith(_OWNERS)
    ]
    cached = [each for each in cached if each.__name__ != "_corrected"]
    readings = [each for each in everything if type(each) is Reading]

    def empty() -> None:
        for each in cached:
            each.cache_clear()
        for reading in readings:
            del reading._totals[1:]

    return empty
