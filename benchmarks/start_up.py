"""From the import through the first game, beside importing Panel, each in a fresh interpreter."""

import statistics
import subprocess
import sys
from collections.abc import Iterator

import pacific_widgets as pw

from .table import Row, show

RUNS = 5
_TIMED = "import time; start = time.perf_counter(); {}; print(time.perf_counter() - start)"


def _seconds(code: str) -> float:
    return float(subprocess.check_output([sys.executable, "-c", _TIMED.format(code)]))


def rows() -> Iterator[Row]:
    codes = {game: f"import pacific_widgets as pw; pw.new_game({game!r})" for game in pw.available_games()}
    rounds = [[_seconds(code) for code in ("import panel", *codes.values())] for _ in range(RUNS)]
    panel, *ours = map(statistics.median, zip(*rounds, strict=True))
    worst, game = max(zip(ours, codes, strict=True))
    measured = f"{min(ours):.2f} to {worst:.2f} s, to {panel:.2f} s: {worst / panel:.2f} times at worst, for {game}"
    yield Row("Import through the first `new_game`", "under half of `import panel`", measured, worst < panel / 2)


if __name__ == "__main__":
    show(rows())
