"""The Truk raid's resolvers in icepool, written from the report and sharing no code with the library."""

from functools import cache

from icepool import Die, d10, d100

FIGHTER, BOMBER = 2, 3  # Their bomb dice.
Plane = tuple[int, int]  # Its bomb dice, and the hits on it.
Flight = tuple[Plane, ...]


def _chart() -> Die:
    """Charts 1 and 2 both step at 33 and 66."""
    return Die({0: 33, 1: 33, 2: 34})


def launch(planes: int) -> Die:
    return _chart().map(lambda behind: max(0, planes - behind))


def bombers(aloft: int) -> Die:
    return _chart().map(lambda step: min(aloft, 2 - step))


@cache
def _hit_die() -> Die:
    return d10.map(lambda face: face if face <= 3 else 0)


@cache
def hits(count: int) -> Die:
    return count @ _hit_die()


def _level(taken: int) -> int:
    """In twentieths, which keeps icepool's denominators small."""
    return max(0, 80 - 5 * taken) // 5


def reaction(hits: int, planes: int) -> Die:
    return planes @ Die({1: _level(hits), 0: 20 - _level(hits)})


def _spread(flight: Flight, total: int) -> Flight:
    planes = list(flight)
    for _ in range(total if planes else 0):
        index = min(range(len(planes)), key=lambda n: planes[n][1])
        planes[index] = (planes[index][0], planes[index][1] + 1)
    return tuple(planes)


@cache
def _holds(plane: Plane) -> Die:
    return Die({(plane,): _level(plane[1]), (): 20 - _level(plane[1])})


@cache
def _react(planes: Flight) -> Die:
    return _react(planes[:-1]) + _holds(planes[-1]) if planes else Die([()])


def _planes(fighters: int, bombers: int, taken: int = 0) -> Flight:
    return ((FIGHTER, taken),) * fighters + ((BOMBER, taken),) * bombers


def _holding(planes: Flight, dice: int) -> Die:
    return hits(dice).map(lambda total: sum(reaction(taken, 1) for _, taken in _spread(planes, total)))


def air_to_air(fighters: int, bombers: int, guards: int) -> Die:
    return _holding(_planes(fighters, bombers), 2 * guards)


def anti_aircraft(fighters: int, bombers: int, aa_dice: int, hits_each: int) -> Die:
    return _holding(_planes(fighters, bombers, hits_each), aa_dice)


def bombing(fighters: int, bombers: int) -> Die:
    return hits(FIGHTER * fighters + BOMBER * bombers)


def surface_fire(chance: int, markers: int) -> Die:
    return (d100 <= chance) * markers


def damage(markers: int, points_per_marker: int = 10) -> Die | int:
    points = markers * points_per_marker
    return d100.map(lambda toss: 1 + (toss <= points) + (2 * toss <= points)) if markers else 0


def strike(fighters: int, bombers: int, guards: int, aa_dice: int, points_per_marker: int = 10) -> Die:
    flight = Die([_planes(fighters, bombers)])
    for count in filter(None, (2 * guards, aa_dice)):
        flight = flight.map(_spread, hits(count), star=False).map(_react, star=False)
    markers = flight.map(lambda planes: sum(dice for dice, _ in planes), star=False).map(hits, star=False)
    return markers.map(lambda placed: damage(placed, points_per_marker))


CASES = [
    ("launch", {"planes": 4}, launch),
    ("bombers", {"aloft": 5}, bombers),
    ("hits", {"count": 5}, hits),
    ("hits", {"count": 40}, hits),
    ("reaction", {"hits": 2, "planes": 6}, reaction),
    ("air_to_air", {"fighters": 2, "bombers": 1, "guards": 2}, air_to_air),
    ("air_to_air", {"fighters": 8, "bombers": 2, "guards": 8}, air_to_air),
    ("anti_aircraft", {"fighters": 6, "bombers": 2, "aa_dice": 21, "hits_each": 1}, anti_aircraft),
    ("bombing", {"fighters": 4, "bombers": 2}, bombing),
    ("surface_fire", {"chance": 80, "markers": 2}, surface_fire),
    ("damage", {"markers": 6}, damage),
    ("strike", {"fighters": 2, "bombers": 1, "guards": 2, "aa_dice": 3}, strike),
    ("strike", {"fighters": 4, "bombers": 2, "guards": 4, "aa_dice": 9}, strike),
]
