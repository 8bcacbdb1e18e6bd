"""Heroes' resolvers in icepool, with the usual figures."""

import icepool
from icepool import Die, d6

KILL_NUMBERS = {1 / 3: 11, 1 / 2: 10, 1: 8, 3 / 2: 7, 2: 6, 3: 5, 4: 4, 5: 3}
LEADERS = {"stryker": (6, 2), "leckie": (7, 1), "none": (0, 0)}  # Morale and leadership.
# Morale, and the result of a check that is over it, double it and triple it.
TARGETS = {
    "marine_squad": (6, ("shaken", "reduced", "eliminated")),
    "japanese_squad": (5, ("reduced", "reduced", "eliminated")),
}


def direct_fire(firepower: int, modifier: int, terrain: int) -> Die:
    return (d6 + (firepower + modifier - terrain) - d6).clip(0)


def fire_result(firepower: int, modifier: int, terrain: int, target: str, leader: str) -> Die:
    (morale, results), (leader_morale, leadership) = TARGETS[target], LEADERS[leader]

    def result(total: int) -> str:
        return "unharmed" if total <= morale else results[min(3, total // morale) - 1]

    def checks(number: int) -> Die | str:
        if not number:
            return "unharmed"
        steadied = (d6 + number <= leader_morale) * leadership
        return (d6 + number - steadied).map(result)

    return direct_fire(firepower, modifier, terrain).map(checks)


def spotting(terrain: str, degrading: int, leadership: int) -> Die:
    needs = (2 if terrain == "blocking" else 3) - degrading + leadership
    return d6.map(lambda face: "spotted" if face < 6 and face <= needs else "not spotted")


def rally(morale: int, leadership: int, cover: bool) -> Die:
    return (2 @ d6).map(lambda roll: "rallies" if roll - leadership - 2 * cover <= morale else "stays shaken")


def melee(attacker: int, defender: int, leadership: int) -> Die:
    needs = min((number for odds, number in KILL_NUMBERS.items() if attacker / defender >= odds), default=11)
    return (2 @ d6).map(lambda roll: "eliminated" if roll > 2 and roll + leadership >= needs else "survives")


def ordnance(to_hit: int, modifier: int, penetration: int, hull: int, turret: int, morale: int) -> Die:
    def bounce(shortfall: int, nerve: int) -> str:
        if shortfall < 0:
            return "destroyed"
        return ("unharmed", "shaken", "abandoned")[(nerve - shortfall > morale) + (not shortfall)]

    on_hull, on_turret = (icepool.map(bounce, d6 + (plate - penetration) - d6, 2 @ d6) for plate in (hull, turret))

    def shot(roll: int) -> Die | str:
        if roll == 12 or (roll > 2 and roll + modifier > to_hit):
            return "miss"
        return on_turret if roll >= 4 and roll % 2 == 0 else on_hull

    return (2 @ d6).map(shot)


def close_assault(firepower: int, morale: int, armour: int, cover: bool) -> Die:
    attack = (d6 + (firepower - armour) > d6).if_else("tank destroyed", "tank survives")
    return (2 @ d6 <= morale + 2 * cover).if_else(attack, "does not go in")


def drift(leadership: int, degrading: int) -> Die:
    return d6.map(lambda face: max(0, (face + degrading - leadership) // 2))


CASES = [
    ("direct_fire", {"firepower": 2, "modifier": 2, "terrain": 1}, direct_fire),
    (
        "fire_result",
        {"firepower": 4, "modifier": 0, "terrain": 0, "target": "marine_squad", "leader": "stryker"},
        fire_result,
    ),
    (
        "fire_result",
        {"firepower": 6, "modifier": 3, "terrain": 1, "target": "japanese_squad", "leader": "none"},
        fire_result,
    ),
    ("spotting", {"terrain": "degrading", "degrading": 1, "leadership": 2}, spotting),
    ("rally", {"morale": 6, "leadership": 1, "cover": True}, rally),
    ("melee", {"attacker": 5, "defender": 3, "leadership": 1}, melee),
    ("ordnance", {"to_hit": 7, "modifier": 1, "penetration": 3, "hull": 3, "turret": 5, "morale": 6}, ordnance),
    ("close_assault", {"firepower": 1, "morale": 5, "armour": 2, "cover": True}, close_assault),
    ("drift", {"leadership": 1, "degrading": 1}, drift),
]
