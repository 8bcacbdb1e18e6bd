"""Prints each speed target beside its peer, measured in this one run. Run with `python -m benchmarks`."""

from . import clicks, endurance, long_games, odds, playouts, start_up
from .table import show

show(row for benchmark in (playouts, odds, clicks, start_up, long_games, endurance) for row in benchmark.rows())
