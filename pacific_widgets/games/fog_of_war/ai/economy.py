"""What to buy, and where to put it."""

from collections import Counter
from collections.abc import Iterator
from random import Random

from ..rules.placement import capacity, place_one, sites
from ..rules.purchase import catalogue, damaged_facilities
from ..rules.units import CHINA, DOMAIN, LAND, SEA, WARSHIPS, tally, written
from ..state import State
from .manoeuvre import NEAR_FRONT
from .threats import Appraisal


def _wish_list(known: State, view: Appraisal, random: Random, room: int) -> list[str]:
    own = [unit for _, unit in known.everywhere()]
    have, yards = tally(own), [place for place in known.owners if capacity(known, place)]
    landlocked = known.power == CHINA or all(view.to_front(place) <= NEAR_FRONT for place in yards)
    if landlocked:
        return ["infantry", "artillery", "infantry"] * 20
    rich = known.money[known.power] > 6 * room
    waiting = sum(len(view.spare(known, place)) for place in yards if view.to_front(place) > NEAR_FRONT)
    wishes = ["infantry"] * max(0, min(4, (4 if have["transport"] else 2) - waiting))
    warships = sum(have[kind] for kind in WARSHIPS)
    if have["transport"] < max(1, min(8, warships + 1)):
        wishes = [*["transport"] * (2 if waiting > 6 else 1), *wishes]
    navy = ["destroyer", "submarine", "fighter", "battleship" if rich else "destroyer", "cruiser"]
    if have["fighter"] + have["tactical_bomber"] > 2 * have["carrier"] + 2:
        navy.append("carrier")
    wishes += ["artillery", *random.sample(navy, 2)]
    if any(view.to_front(place) <= NEAR_FRONT for place in yards):
        wishes = ["infantry", "tank" if rich else "artillery", "infantry", *wishes]
    if waiting > 6:
        return [*wishes, *["fighter", "destroyer", "submarine"] * 4]
    return [*wishes, *(["tank", "fighter", "destroyer"] * 3 if rich else []), *["infantry"] * 10]


def purchases(known: State, random: Random) -> Iterator[str]:
    money, view = known.money[known.power], Appraisal(known)
    for place, unit in damaged_facilities(known):
        if points := min(unit.damage, money // 3):
            money -= points
            yield f"repair {unit.kind} in {place} by {points}"
    room = 40 if known.power == CHINA else sum(capacity(known, place) for place in known.owners)
    bought: Counter[str] = Counter()
    for kind in _wish_list(known, view, random, room):
        if bought.total() + len(known.notes.bought) < room and known.cost(kind) <= money and kind in catalogue(known):
            bought[kind] += 1
            money -= known.cost(kind)
    # With the factories full, spare money goes on better units.
    extra = known.cost("tank") - known.cost("infantry")
    while bought["infantry"] > 1 and money >= extra and "tank" in catalogue(known):
        bought.update(infantry=-1, tank=1)
        money -= extra
    if +bought:
        yield f"buy {written(bought)}"


def placements(known: State) -> Iterator[str]:
    """Land units go nearest the fighting. The rest take their default places."""
    view = Appraisal(known)
    for kind in sorted(known.notes.bought, key=lambda kind: DOMAIN[kind] != SEA):
        if DOMAIN[kind] not in (LAND, SEA) or kind == "carrier" or not (places := list(sites(known, kind))):
            continue

        def merit(place: str, state: State = known) -> float:
            if place in state.board.seas:
                return len(state.own(place)) - 3 * len(view.expected(place)) - view.to_front(place, "air")
            short = view.garrison(place) - len(state.own(place))
            urgency = 5 if short > 0 and state.board[place].capital else 0
            return urgency + view.worth(place) / 6 - min(6, view.to_front(place))

        known = place_one(known, kind, place := max(places, key=merit))
        yield f"place 1 {kind} in {place}"
