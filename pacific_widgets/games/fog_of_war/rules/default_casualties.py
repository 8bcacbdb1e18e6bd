"""The default casualties at sea: those that cost least, counting aircraft that are left with no deck."""

from collections import Counter
from functools import lru_cache
from itertools import product

from .figures import Tables
from .hits import EXTRA, Force, Hits, Losses, absorb, cost_of
from .units import CARRIER_PLANES, DECK_SPACE

SOUND_DECK = "carrier" + EXTRA
Sheltered = Force | None
"""A fleet's aircraft that could land without its carriers. None is all of them."""


def _less(force: Force, gone: Force) -> Force:
    return tuple((Counter(force) - Counter(gone)).elements())


def deckless(tables: Tables, force: Force, sheltered: Sheltered) -> Force:
    """The aircraft that would be lost if the battle ended now."""
    if sheltered is None:
        return ()
    needy = [slot for slot in _less(force, sheltered) if slot in CARRIER_PLANES]
    decks = force.count(SOUND_DECK if tables.unit["carrier"].hits > 1 else "carrier")
    return tuple(needy[: max(0, len(needy) - DECK_SPACE * decks)])


@lru_cache(maxsize=65536)
def cheapest(tables: Tables, force: Force, hits: Hits, sheltered: Sheltered) -> Losses:
    """Every way of sharing hits between the carriers and the rest is priced."""
    plain = absorb(force, hits)
    if "carrier" not in force or not deckless(tables, plain.left, sheltered):
        return plain
    sound, carriers = force.count(SOUND_DECK), force.count("carrier")
    others = tuple(slot for slot in force if slot not in (SOUND_DECK, "carrier"))
    choices = [plain]
    for damaged, sunk in product(range(sound + 1), range(carriers + 1)):
        if sunk > carriers - sound + damaged or damaged + sunk > len(plain.lost):
            continue
        on_carriers = (SOUND_DECK,) * damaged + ("carrier",) * sunk
        doomed = deckless(tables, _less(force, on_carriers), sheltered)  # Losing these costs nothing more.
        lost = absorb((*on_carriers, *doomed, *_less(others, doomed)), hits).lost
        if len(lost) == len(plain.lost) and Counter(lost)["transport"] == plain.lost.count("transport"):
            choices.append(Losses(_less(force, lost), lost))
    return min(choices, key=lambda choice: cost_of(tables, choice.lost + deckless(tables, choice.left, sheltered)))
