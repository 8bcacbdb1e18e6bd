"""A game ten times the usual length, on a table with autosave, beside one of the usual length.

Nobody attacks, so that every turn is the same work and only the history grows.
"""

import gc
import os
import statistics
import time
import tracemalloc
from collections.abc import Callable, Iterator
from random import Random
from tempfile import TemporaryDirectory

import pacific_widgets as pw
from tests.helpers import Page

from .caches import cache_emptier
from .table import Row, show

FLAT, LINEAR = 1.25, 11
GAMES: dict[str, Callable[[int], pw.Game]] = {
    "truk_raid": lambda times: pw.new_game("truk_raid", seed=1, turn_limit=7 * times),
    "fog_of_war": lambda times: pw.new_game("fog_of_war", seed=1, round_limit=6 * times, opponent=None),
}


def _peaceful(game: pw.Game, random: Random) -> str:
    quiet = [order for order in game.legal_actions() if order.startswith(("guard", "move"))] * (
        game.sides[0] == "allies"
    )
    return random.choice(quiet) if quiet else "done" if "done" in game.legal_actions() else game.legal_actions()[0]


def _played(game: pw.Game, until: Callable[[], bool] = lambda: False) -> pw.Game:
    random = Random(1)
    while game.to_act and not until():
        game.act(_peaceful(game, random))
    return game


def _size(make: Callable[[], pw.Game]) -> tuple[int, int]:
    """Bytes that go when the game does, once the bounded caches hold none of it; and the bytes of its save."""
    cache_emptier()()  # What they hold from before would be shared with the game, yet never traced.
    gc.collect()  # Likewise the interpreter's free lists, whose tuples the game would reuse.
    tracemalloc.start()
    game = _played(make())
    saved = len(game.save_text())
    cache_emptier()()
    gc.collect()
    held = tracemalloc.get_traced_memory()[0]
    del game
    gc.collect()
    held -= tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    return held, saved


def _times(make: Callable[[int], pw.Game]) -> tuple[float, float]:
    """The median order in a new game and in the last tenth of a long one, taken in turn."""
    usual = len(_played(make(1)).timeline)
    late = make(10)
    games = make(10), _played(late, lambda: late.revision >= 9 * usual)
    pages, random, times = [Page(game.seat("japan")) for game in games], Random(2), ([], [])
    for _ in range(int(usual * 0.8)):
        for game, page, taken in zip(games, pages, times, strict=True):
            order, start = _peaceful(game, random), time.process_time()
            game.act(order)
            taken.append(time.process_time() - start)
            page.traffic.clear()
    return statistics.median(times[0]), statistics.median(times[1])


def rows() -> Iterator[Row]:
    with TemporaryDirectory() as scratch:
        os.environ["PACIFIC_WIDGETS_AUTOSAVE"] = scratch
        for name, make in GAMES.items():
            usual, long = (_size(lambda times=times, make=make: make(times)) for times in (1, 10))
            early, late = _times(make)
            memory, save = (ten / one for one, ten in zip(usual, long, strict=True))
            measured = (
                f"an order takes {late / early:.2f} times as long; memory {memory:.1f} times, save {save:.1f} times"
            )
            met = late / early < FLAT and max(memory, save) < LINEAR
            yield Row(f"Ten times the length: {name}", "time flat; memory and save linear", measured, met)


if __name__ == "__main__":
    show(rows())
