"""The replies that an attacker can see coming, tried by the real rules on the board as he pictures it."""

from collections.abc import Iterator, Sequence
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from ....engine.dice import D6, at_most
from ....engine.frames import Play
from ..state import State
from .casualties import Group, fighting, force_in, suffer
from .contact import RunMoves
from .hits import Hits, absorb
from .kamikaze import is_target, struck
from .radar import Catch, is_attacked
from .scramble import bases, ready
from .sight import believed
from .units import AIR, FACILITY, SIDE_NAMES, SURFACE_WARSHIPS, Role, Unit, described, title

Branches = list[tuple[State, float]]
_KAMIKAZE_A_SHIP = 3


class Sortie(Struct, frozen=True):
    """All that one base may send, against the ships in a zone or the aircraft that cross it."""

    base: str
    zone: str
    role: Role
    planes: tuple[Unit, ...]

    def told(self, state: State) -> str:
        what = "aircraft crossing " if self.role is Role.INTERCEPTING else ""
        return f"{described(self.planes)} from {state.name(self.base)} against {what}{state.name(self.zone)}"


def unheard() -> Play:
    return Play((), None, narrate=False)


def pictured(known: State) -> State:
    """The side's own board, with the enemy where it is guessed to be or was last seen."""
    if not known.viewer:
        return known
    side, units = known.side, dict(known.units)
    sightings, guesses = known.sightings[side], known.guesses[side]
    for place in {**sightings, **guesses}:
        theirs = [replace(u, role=Role.NONE) if u.role else u for u in believed(known, place, side)]
        if place in guesses and place in sightings and all(unit.domain != FACILITY for unit in theirs):
            theirs += [unit for unit in sightings[place].units if unit.domain == FACILITY]  # These cannot have left.
        if theirs or place in units:
            units[place] = (*(unit for unit in known.at(place) if unit.side == side), *theirs)
    blank: dict[str, dict[str, Any]] = {each: {} for each in SIDE_NAMES}
    return replace(known, units=units, viewer="", sightings=blank, guesses=blank)


def after_contact(state: State) -> State:
    """Ships and tanks stop where they meet an enemy."""
    return RunMoves().run(state, unheard()) if state.options.fog else state


def scramblers(state: State, zone: str) -> dict[str, tuple[Unit, ...]]:
    """By base, the most that could scramble into a zone, the best defenders first."""
    found = {}
    for base in bases(state, zone):
        planes, most = ready(state, base, state.phase)
        if most > 0:
            found[base] = tuple(sorted(planes, key=lambda unit: -state.tables.unit[unit.kind].defence)[:most])
    return found


def _chances_to_scramble(state: State, zones: Sequence[str], attackers: Sequence[Unit]) -> Iterator[tuple[str, Role]]:
    yield from ((zone, Role.SCRAMBLED) for zone in zones if state.options.fog or is_attacked(state, zone))
    for unit in attackers if state.options.fog else ():
        for zone in unit.route[1:-1]:
            if zone in state.board.seas and unit.kind != "submarine":
                yield zone, Role.INTERCEPTING if unit.domain == AIR else Role.SCRAMBLED


def sorties(state: State, zones: Sequence[str], attackers: Sequence[Unit]) -> dict[str, list[Sortie]]:
    """By base, each way to meet attackers in the zones where they fight, or under fog on their way."""
    found: dict[str, list[Sortie]] = {}
    for zone, role in dict.fromkeys(_chances_to_scramble(state, zones, attackers)):
        for base, planes in scramblers(state, zone).items():
            found.setdefault(base, []).append(Sortie(base, zone, role, planes))
    return found


def branched(branches: Branches, place: str, group: Group, dice: int, needs: int, kind: str = "") -> Branches:
    """With the default losses to one roll, which kamikaze aim at a ship of one kind."""
    following = []
    for state, chance in branches:
        force, losses = force_in(state, place, group), dict[tuple[str, ...], float]()
        for hits, share in at_most(D6, needs).totals(dice).items():
            lost = struck(force, kind, hits) if kind else absorb(force, Hits(free=hits)).lost
            losses[lost] = losses.get(lost, 0.0) + share
        following += [(suffer(state, place, group, lost, unheard()), chance * p) for lost, p in losses.items()]
    return following


def intercepted(branches: Branches, place: str) -> Branches:
    state = branches[0][0]
    needs = state.tables.interception[state.options.interception].interceptors
    count = len(fighting(state, place, Group.INTERCEPTORS))
    return branched(branches, place, Group.RAIDERS, count, needs) if count else branches


def scrambled(state: State, flown: Sequence[Sortie]) -> Branches:
    """Ships that are caught in passing stop, and aircraft are intercepted."""
    if not flown:
        return [(state, 1.0)]
    for sortie in flown:
        state = state.moved(sortie.base, sortie.zone, sortie.planes, role=sortie.role)
    branches = [(Catch().run(state, unheard()), 1.0)]
    for zone in state.board.by_id:
        if any(sortie.zone == zone for sortie in flown):
            branches = intercepted(branches, zone)
    return branches


def _dives(state: State, zone: str) -> list[tuple[str, int]]:
    """Three at a ship: those that one hit would sink come first, and the dearest of them. Any over join the first."""
    ships = [unit for unit in state.own(zone) if unit.kind in SURFACE_WARSHIPS]
    ships.sort(key=lambda ship: (state.tables.unit[ship.kind].hits, -state.cost(ship.kind)))
    dives, left = [], state.kamikaze
    for ship in ships:
        if count := min(left, _KAMIKAZE_A_SHIP):
            dives.append((ship.kind, count))
            left -= count
    (kind, count), *others = dives
    return [(kind, count + left), *others]


def under_kamikaze(branches: Branches, zones: Sequence[str]) -> tuple[Branches, str]:
    """After all that Japan has left go into the first zone that they can; and words for that."""
    state = branches[0][0]
    zone = next((zone for zone in zones if is_target(state, zone)), None)
    if zone is None:
        return branches, ""
    dives = _dives(state, zone)
    branches = [(each.noted(contested=(zone,)), chance) for each, chance in branches]
    for kind, count in dives:
        branches = branched(branches, zone, Group.ATTACKERS, count, state.tables.chart.kamikaze.hits_on, kind)
    targets = " and ".join(f"{count} kamikaze at a {title(kind)}" for kind, count in dives)
    return branches, f"{targets} in {state.name(zone)}"
