"""Fighters against raiders, and against aircraft that pass an air base."""

from collections.abc import Iterator, Mapping

from ....engine.actions import Action, whole_number
from ....engine.dice import Dice
from ....engine.events import Event
from ....engine.frames import Decision, Play, Step
from ....engine.odds import Odds
from ..rulebook import FOG_SCRAMBLE, INTERCEPTION
from ..state import State
from .casualties import Group, fighting, refreshed, take_hits
from .combat_dice import Salvo, roll
from .figures import Tables
from .hits import OTHER, Hits
from .sight import about, tell
from .units import OTHER_SIDE, Role, Unit, described, tally


def interception_fire(
    dice: Dice, tables: Tables, edition: str, planes: Mapping[str, int], raiding: bool, side: str | None = None
) -> int:
    """The hits that one side's aircraft score."""
    chart = tables.interception[edition]
    needs = {k: (chart.escorts if k == "fighter" else chart.bombers) if raiding else chart.interceptors for k in planes}
    fire = [Salvo(count, needs[kind], OTHER, kind) for kind, count in planes.items() if count and needs[kind]]
    return roll(dice, tables, fire, "Raiders" if raiding else "Interceptors", side, INTERCEPTION).free


class Interception(Step, frozen=True, tag="interception/1"):
    place: str

    def run(self, state: State, play: Play) -> State:
        place, defender, edition = self.place, OTHER_SIDE[state.side], state.options.interception
        raiders, interceptors = fighting(state, place, Group.RAIDERS), fighting(state, place, Group.INTERCEPTORS)
        if not (raiders and interceptors):
            return state
        play.report(lambda: Event(f"Interception over {state.name(place)}"))
        at_sea = place in state.board.seas
        rules = (INTERCEPTION, FOG_SCRAMBLE) if at_sea else (INTERCEPTION,)
        ours, theirs = ([], []) if at_sea else (raiders, interceptors)  # A passing plane's id would tell where it went.
        text = f"Interception of {described(raiders)} by {described(interceptors)}."
        about(play, place, theirs, place, ours)
        tell(play, state, None, text, *rules, by=defender)
        about(play, place, ours, place, theirs)
        scored = interception_fire(play, state.tables, edition, tally(raiders), True, state.side)
        about(play, place, theirs, place, ours)
        taken = interception_fire(play, state.tables, edition, tally(interceptors), False, defender)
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

    def odds(self, known: State, action: Action) -> Odds | None:
        from .forecast_defence import after_intercepting  # The forecast is built on this chapter.

        return after_intercepting(self.apply(known, action, Play((), None, narrate=False)), self.place)

    def apply(self, state: State, action: Action, play: Play) -> State:
        action.check_verb(("intercept",))
        count, fighters = whole_number(*action.unpack("intercept NUMBER")), self.fighters(state)
        if count > len(fighters):
            raise INTERCEPTION.refusal(f"You have {described(fighters)} there.")
        state = state.edited(self.place, fighters[:count], role=Role.INTERCEPTING, spent=True, bound_for=self.place)
        return refreshed(state, self.place)
