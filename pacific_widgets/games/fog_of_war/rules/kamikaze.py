"""Japan's six kamikaze attacks."""

from collections import Counter
from collections.abc import Iterator

from msgspec.structs import replace

from ....engine.actions import DONE, Action, in_turn
from ....engine.dice import D6, Dice, at_most
from ....engine.enumeration import odds_of
from ....engine.events import Event
from ....engine.frames import Decision, Play, Step
from ....engine.odds import Odds
from ....engine.wording import counted
from ..rulebook import KAMIKAZE
from ..state import State
from .casualties import Group, force_in, suffer
from .figures import Tables
from .hits import Force, kind_in
from .orders import Clauses
from .radar import is_attacked
from .sight import about, look
from .units import JAPAN, SURFACE_WARSHIPS, kind_of, tally, title


def dive(dice: Dice, tables: Tables, count: int, target: str = "the ship") -> int:
    hits = dice.roll(at_most(D6, tables.chart.kamikaze.hits_on), count, f"Kamikaze at {target}", JAPAN)
    dice.report(lambda: Event(f"{count} kamikaze at {target}: {counted(hits, 'hit')}.", (KAMIKAZE.id,), JAPAN, hits))
    return hits


def struck(fleet: Force, kind: str, hits: int) -> Force:
    """Hits on one ship do not pass to another."""
    return tuple(dict.fromkeys(slot for slot in fleet if kind_in(slot) == kind))[:hits]


def is_target(state: State, zone: str) -> bool:
    if not (state.kamikaze and state.board[zone].kamikaze and state.at_war(state.power, JAPAN)):
        return False
    return is_attacked(state, zone) and any(unit.kind in SURFACE_WARSHIPS for unit in state.own(zone))


class OfferKamikaze(Step, frozen=True, tag="offer_kamikaze/1"):
    def run(self, state: State, play: Play) -> State:
        zones = [zone for zone in state.board.by_id if is_target(state, zone)]
        for zone in zones:
            state = look(state, play, zone, JAPAN)
        if zones:
            play.then(Kamikaze(JAPAN, tuple(zones)))
        return state


class Kamikaze(Decision, frozen=True, tag="kamikaze/1"):
    zones: tuple[str, ...]
    declared: tuple[tuple[str, str, int], ...] = ()  # A zone, a kind of ship, and how many go for one such ship.

    def left(self, known: State) -> int:
        return known.kamikaze - sum(count for _, _, count in self.declared)

    def ships(self, known: State, zone: str) -> Counter[str]:
        taken = Counter(kind for where, kind, _ in self.declared if where == zone)
        return tally(unit for unit in known.own(zone) if unit.kind in SURFACE_WARSHIPS) - taken

    def ask(self, known: State) -> str:
        return f"send kamikaze at ships in {', '.join(map(known.name, self.zones))} ({self.left(known)} left), or hold."

    def choices(self, known: State) -> Iterator[Action]:
        for zone in self.zones:
            for kind in self.ships(known, zone):
                counts = dict.fromkeys(n for n in (1, 3, self.left(known)) if 0 < n <= self.left(known))
                yield from (Action.of("kamikaze", count, "at", kind, "in", zone) for count in counts)
        yield DONE

    def _read(self, state: State, order: Action) -> tuple[str, str, int]:
        clauses = Clauses(order, "kamikaze NUMBER at SHIP in ZONE", ("at", "in"))
        zone, kind = state.board.find(clauses.one("in")), kind_of(clauses.one("at"))
        if clauses.head not in map(str, range(1, self.left(state) + 1)):
            raise KAMIKAZE.refusal(f"Japan has {self.left(state)} left to send.")
        if zone not in self.zones or not self.ships(state, zone)[kind]:
            raise KAMIKAZE.refusal(f"{state.name(zone)} has no further {title(kind)} that can be attacked.")
        return zone, kind, int(clauses.head)

    def odds(self, known: State, action: Action) -> Odds | None:
        """A dive gives its hits, and `done` the battle that follows."""
        from .forecast_defence import after_kamikaze  # The forecast is built on this chapter.

        following, orders = self, list(in_turn(action))
        for order in (order for order in orders if order != DONE):
            following = replace(following, declared=(*following.declared, following._read(known, order)))
        if orders[-1] == DONE and (odds := after_kamikaze(known, self.zones, following.declared)):
            return odds
        if not following.declared:
            return None
        _, kind, count = following.declared[-1]
        assumes = f"This is for {count} kamikaze at one {title(kind)}. Hits on one ship do not pass to another."
        return odds_of(lambda dice: dive(dice, known.tables, count), "hits", assumes)

    def apply(self, state: State, action: Action, play: Play) -> State:
        following = self
        for order in in_turn(action):
            if order.check_verb(("kamikaze", DONE)) == DONE:
                order.unpack(DONE)
                play.then(*(Dive(*attack) for attack in following.declared))
                return state
            following = replace(following, declared=(*following.declared, following._read(state, order)))
        play.then(following)
        return state


class Dive(Step, frozen=True, tag="dive/1"):
    zone: str
    kind: str
    count: int

    def run(self, state: State, play: Play) -> State:
        about(play, to=self.zone, hit=(unit for unit in state.own(self.zone) if unit.kind == self.kind))
        hits = dive(play, state.tables, self.count, f"a {title(self.kind)} in {state.name(self.zone)}")
        lost = struck(force_in(state, self.zone, Group.ATTACKERS), self.kind, hits)
        state = replace(
            state.noted(contested=(*state.notes.contested, self.zone)), kamikaze=state.kamikaze - self.count
        )
        return suffer(state, self.zone, Group.ATTACKERS, lost, play)
