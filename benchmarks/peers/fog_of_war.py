"""Fog of War's resolvers in icepool, with the usual figures."""

from typing import Any

from icepool import Die, d6, tupleize

ATTACK = {"infantry": 1, "tank": 3, "fighter": 3}
DEFENCE = {"infantry": 2, "tank": 3, "fighter": 4}


def hits(count: int, needs: int) -> Die:
    return count @ (d6 <= needs)


def battle(attacker: dict[str, int], defender: dict[str, int]) -> Die:
    """On land, with units that give no support, listed cheapest first."""
    ours = [ATTACK[kind] for kind, count in attacker.items() for _ in range(count)]
    theirs = [DEFENCE[kind] for kind, count in defender.items() for _ in range(count)]

    def volleys(force: list[int]) -> list[Die]:
        found = [Die([0])]
        for needs in reversed(force):
            found.append(found[-1] + (d6 <= needs))
        return found

    attack, defence = volleys(ours), volleys(theirs)

    def one_round(a: int, d: int) -> Any:
        if not (a and d):
            return a, d
        return tupleize((a - defence[d]).clip(0, None), (d - attack[a]).clip(0, None))

    end = Die([(len(ours), len(theirs))]).map(one_round, star=True, repeat="inf")
    return end.map(lambda a, d: "attacker" if a else "defender" if d else "both_destroyed", star=True)


def interception(escorts: int, bombers: int, interceptors: int) -> Die:
    return hits(interceptors, 2).clip(None, escorts + bombers)


def raid(strategic_bombers: int, tactical_bombers: int, room: int) -> Die:
    through = d6 > 1
    return (strategic_bombers @ through.if_else(d6 + 2, 0) + tactical_bombers @ through.if_else(d6, 0)).clip(None, room)


def convoy(dice_rolled: int, most: int) -> Die:
    return (dice_rolled @ d6.map(lambda face: face if face <= 3 else 0)).clip(None, most)


def kamikaze(count: int) -> Die:
    return hits(count, 2)


CASES = [
    ("battle", {"attacker": {"infantry": 3, "tank": 2}, "defender": {"infantry": 4}}, battle),
    (
        "battle",
        {"attacker": {"infantry": 4, "tank": 2, "fighter": 1}, "defender": {"infantry": 5, "fighter": 1}},
        battle,
    ),
    ("interception", {"escorts": 2, "bombers": 1, "interceptors": 3}, interception),
    ("interception", {"escorts": 10, "bombers": 10, "interceptors": 20}, interception),
    ("raid", {"strategic_bombers": 2, "tactical_bombers": 0, "room": 20}, raid),
    ("raid", {"strategic_bombers": 10, "tactical_bombers": 5, "room": 20}, raid),
    ("convoy", {"dice_rolled": 4, "most": 8}, convoy),
    ("convoy", {"dice_rolled": 30, "most": 40}, convoy),
    ("kamikaze", {"count": 2}, kamikaze),
    ("kamikaze", {"count": 6}, kamikaze),
]
