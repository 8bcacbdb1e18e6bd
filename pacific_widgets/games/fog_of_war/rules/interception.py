"""Fighters against raiders, and against aircraft that pass an air base."""

from collections.abc import Iterator, Mapping

from ....engine.actions import Action, whole_number
from ....engine.dice import D6, Dice, at_most
from ....engine.enumeration import then
from ....engine.events import Event
from ....engine.frames import Decision, Play, Step
from ....engine.odds import Odds
from ..rulebook import FOG_SCRAMBLE, INTERCEPTION
from ..state import State
from .casualties import Group, fighting, refreshed, take_hits
from .combat_dice import Salvo, roll
from .figures import Tables
from .hits import OTHER, Hits
from .sight import tell
from .units import OTHER_SIDE, Role, Unit, described, tally


def intercept(
    dice: Dice,
    tables: Tables,
    raiders: Mapping[str, int],
    interceptors: Mapping[str, int],
    edition: str,
    sides: tuple[str | None, str | None] = (None, None),
) -> tuple[int, int]:
    """The hits scored by each, the raiders' first."""
    chart = tables.interception[edition]
    needs = {kind: chart.escorts if kind == "fighter" else chart.bombers for kind in raiders}
    attack = [Salvo(n, needs[kind], OTHER, kind) for kind, n in raiders.items() if n and needs[kind]]
    defence = [
        Salvo(n, chart.interceptors, OTHER, kind) for kind, n in interceptors.items() if n and chart.interceptors
    ]
    scored = roll(dice, tables, attack, "Raiders", sides[0], INTERCEPTION).free
    return scored, roll(dice, tables, defence, "Interceptors", sides[1], INTERCEPTION).free


def interception_odds(tables: Tables, raiders: int, interceptors: int, edition: str) -> Odds:
    """Of the raiders' losses. Fire is simultaneous, so their own dice do not matter."""
    hits = at_most(D6, tables.interception[edition].interceptors).totals(interceptors)
    return Odds(then(hits, lambda count: {min(raiders, count): 1.0}), "passing aircraft shot down")


class Interception(Step, frozen=True, tag="interception/1"):
    place: str

    def run(self, state: State, play: Play) -> State:
        place, sides = self.place, (state.side, OTHER_SIDE[state.side])
        raiders, interceptors = fighting(state, place, Group.RAIDERS), fighting(state, place, Group.INTERCEPTORS)
        if not (raiders and interceptors):
            return state
        play.report(lambda: Event(f"Interception over {state.name(place)}"))
        rules = (INTERCEPTION, *(FOG_SCRAMBLE,) * (place in state.board.seas))
        tell(
            play,
            state,
            None,
            f"Interception of {described(raiders)} by {described(interceptors)}.",
            *rules,
            by=sides[1],
        )
        scored, taken = intercept(
            play, state.tables, tally(raiders), tally(interceptors), state.options.interception, sides
        )
        play.then(*take_hits(state, place, Group.INTERCEPTORS, Hits(free=scored)))
        play.then(*take_hits(state, place, Group.RAIDERS, Hits(free=taken)))
        return state


class Defend(Decision, frozen=True, tag="defend/1"):
    place: str

    def fighters(self, known: State) -> list[Unit]:
        return [u for u in known.enemies(self.place) if u.kind == "fighter" and u.role is Role.NONE and not u.spent]

    def ask(self, known: State) -> str:
        return f"send fighters up against the raid on {known.name(self.place)}; they will fight nowhere else."

    def choices(self, known: State) -> Iterator[Action]:
        return (Action.of("intercept", count) for count in range(len(self.fighters(known)) + 1))

    def apply(self, state: State, action: Action, play: Play) -> State:
        action.check_verb(("intercept",))
        count, fighters = whole_number(*action.unpack("intercept NUMBER")), self.fighters(state)
        if count > len(fighters):
            raise INTERCEPTION.refusal(f"You have {described(fighters)} there.")
        going = fighters[:count]
        return refreshed(
            state.edited(self.place, going, role=Role.INTERCEPTING, spent=True, bound_for=self.place), self.place
        )
