"""Pacific Carrier Strike's resolvers, written for icepool from the article's figures."""

import icepool
from icepool import Die, d6


def _margin(offense: int, defense: int) -> Die:
    """0 for no effect, 1 for a higher total, 2 for a doubled one."""
    return icepool.map(lambda ours, theirs: (ours > theirs) + (ours >= 2 * theirs), d6 + offense, d6 + defense)


def air_attack(offense: int, defense: int, damaged: bool) -> Die:
    return _margin(offense, defense).map({0: "miss", 1: "destroyed" if damaged else "damaged", 2: "destroyed"})


def flak(defense: int, damaged: bool) -> Die:
    return air_attack(3, defense, damaged)


def bomb_run(offense: int) -> Die:
    return _margin(offense, 1)


def _through_flak(offense: int, defense: int, flak_rounds: int) -> Die:
    return (flak_rounds @ _margin(3, defense) < 2).if_else(bomb_run(offense), 0)


def torpedo_run(side: str, flak_rounds: int) -> Die:
    return _through_flak(0, 2, flak_rounds) if side == "usa" else _through_flak(1, 1, flak_rounds)


def strike_hits(vals: int, kates: int, dauntlesses: int, avengers: int, flak_rounds: int) -> Die:
    forces = (vals + kates, 1, 1), (dauntlesses, 1, 2), (avengers, 0, 2)
    return sum(count @ _through_flak(offense, defense, flak_rounds) for count, offense, defense in forces if count)


def strike(**inputs: int) -> Die:
    return (strike_hits(**inputs) >= 3).if_else("sunk", "afloat")


CASES = [
    ("air_attack", {"offense": 3, "defense": 2, "damaged": False}, air_attack),
    ("flak", {"defense": 1, "damaged": True}, flak),
    ("bomb_run", {"offense": 1}, bomb_run),
    ("torpedo_run", {"side": "usa", "flak_rounds": 2}, torpedo_run),
    ("strike", {"vals": 6, "kates": 3, "dauntlesses": 0, "avengers": 0, "flak_rounds": 1}, strike),
    ("strike", {"vals": 0, "kates": 0, "dauntlesses": 4, "avengers": 4, "flak_rounds": 2}, strike),
]
