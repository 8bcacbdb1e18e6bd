"""Empire of the Sun's resolvers in icepool, with the usual figures."""

from math import ceil

from icepool import Die, d10

DIE = d10 - 1


def intelligence(value: int, reconnaissance: bool) -> Die:
    return DIE.map(lambda face: "intercept" if face < 9 and face - 2 * reconnaissance <= value else "surprise")


def air_naval(strength: int, modifier: int) -> Die:
    def share(face: int) -> float:
        return 1 if face == 9 or face + modifier > 5 else 0.5 if face + modifier > 2 else 0.25

    return DIE.map(lambda face: ceil(strength * share(face)))


def ground(strength: int, modifier: int) -> Die:
    def share(roll: int) -> float:
        return 0.5 if roll <= 2 else 1 if roll <= 6 else 1.5 if roll <= 8 else 2

    return DIE.map(lambda face: ceil(strength * share(face + modifier)))


def submarine_warfare(proximity: int, modifier: int) -> Die:
    return (DIE + modifier - proximity // 2).map(lambda roll: 2 if roll <= -4 else 1 if roll <= 1 else 0)


def base_submarine_warfare(turn: int) -> Die:
    return DIE.map(lambda face: int(face + (2 <= turn <= 4) <= turn))


def submarine_attack() -> Die:
    return DIE.map(lambda face: "hit" if face <= 4 else "miss")


CASES = [
    ("intelligence", {"value": 4, "reconnaissance": True}, intelligence),
    ("air_naval", {"strength": 35, "modifier": 3}, air_naval),
    ("ground", {"strength": 21, "modifier": 1}, ground),
    ("submarine_warfare", {"proximity": 12, "modifier": 1}, submarine_warfare),
    ("base_submarine_warfare", {"turn": 4}, base_submarine_warfare),
    ("submarine_attack", {}, submarine_attack),
]
