"""The two strikes, and the turn."""

from msgspec.structs import replace

from ....engine.dice import D6, Reading
from ....engine.events import Event
from ....engine.frames import Play, Step
from ....engine.wording import counted
from ..rulebook import DRAW, FRESH_FIGHTERS, HOUSE_VALUES, STRIKE_ENDS, STRIKES, TIED_START, VICTORY
from ..state import Fate, State
from .altitude import RollAltitude
from .attack import Attack
from .bombs_and_torpedoes import Release
from .figures import FIGURES, KINDS_OF
from .flak import Flak
from .guns import Fire
from .movement import Fly
from .placement import Deploy, arrived
from .units import ADJECTIVES, ENEMY, JAPAN, SIDE_NAMES, USA
from .victory import result

_ORDER_OF_STRIKES = Reading(D6, good=0)  # Both sides strike, so going first is no luck.


class NoteHouseValues(Step, frozen=True, tag="house values/1"):
    def run(self, state: State, play: Play) -> State:
        FIGURES.report_changes(play, state.options.corrections, HOUSE_VALUES)
        return state


class RollForFirstStrike(Step, frozen=True, tag="first strike/1"):
    def run(self, state: State, play: Play) -> State:
        usa, japan = (
            play.roll(_ORDER_OF_STRIKES, 1, f"{SIDE_NAMES[side]}'s roll to strike first", side) for side in (USA, JAPAN)
        )
        rolled = f"USA {usa}, Japan {japan}"
        if usa == japan:
            play.report(lambda: Event(f"{rolled}: roll again.", (TIED_START.id,)))
            play.then(self)
        else:
            first = USA if usa > japan else JAPAN
            play.report(lambda: Event(f"{rolled}: {SIDE_NAMES[first]} strikes first.", (STRIKES.id,), first, first))
            play.then(StartStrike(first), StartStrike(ENEMY[first]), Judge())
        return state


class StartStrike(Step, frozen=True, tag="strike/1"):
    attacker: str

    def run(self, state: State, play: Play) -> State:
        if state.strike == 2:  # The umpire has made the first strike the last.
            return state
        play.report(lambda: Event(f"The {ADJECTIVES[self.attacker]} strike"))
        play.then(Arrive(self.attacker), Arrive(ENEMY[self.attacker]), StartTurn())
        roster = state.roster
        if state.options.losses_carry_over and state.planes:
            lost = {plane.id for plane in state.planes if plane.fate is Fate.DESTROYED}
            damaged = {plane.id for plane in state.planes if plane.damaged}
            roster = tuple(replace(plane, damaged=plane.id in damaged) for plane in roster if plane.id not in lost)
            play.report(lambda: Event("The fighters' losses and damage carry over.", (FRESH_FIGHTERS.id,)))
        return replace(
            state, roster=roster, attacker=self.attacker, strike=state.strike + 1, turn=0, planes=(), tracers=()
        )


class Arrive(Step, frozen=True, tag="arrive/1"):
    side: str

    def run(self, state: State, play: Play) -> State:
        play.then(Deploy(self.side))
        return replace(arrived(state, self.side), phase="set-up")


class StartTurn(Step, frozen=True, tag="turn/1"):
    def run(self, state: State, play: Play) -> State:
        loaded = any(plane.loaded for plane in state.flying(state.attacker))
        if not loaded or state.turn >= state.options.turn_limit:
            side, hits = state.attacker, state.hits[state.attacker]
            why = "Time is up" if loaded else "No loaded bomber is left"
            text = f"{why}. The {ADJECTIVES[side]} strike ends with {counted(hits, 'hit')}."
            play.report(lambda: Event(text, (STRIKE_ENDS.id,), side, hits))
            return state
        play.report(lambda: Event(f"Turn {state.turn + 1}"))
        play.then(StartMove(state.defender), StartMove(state.attacker), Flak(), self)
        return replace(state, turn=state.turn + 1)


class StartMove(Step, frozen=True, tag="move/1"):
    side: str

    def run(self, state: State, play: Play) -> State:
        play.then(Fly(self.side))
        kinds = KINDS_OF[self.side]
        return replace(
            state,
            phase="CAP" if self.side == state.defender else "attackers",
            planes=tuple([replace(p, flown=False, trail=None) if p.kind in kinds else p for p in state.planes]),
            tracers=tuple([tracer for tracer in state.tracers if tracer.side != self.side]),
        )


class Judge(Step, frozen=True, tag="judge/1"):
    def run(self, state: State, play: Play) -> State:
        if state.strike == 1:  # As it still is after a scenario's strike, or one that the umpire has set up.
            play.then(StartStrike(state.defender), self)
            return state
        winner, text = (verdict := result(state)).winner, verdict.text
        play.report(lambda: Event(text, (VICTORY.id,) if winner else (VICTORY.id, DRAW.id), winner, winner))
        return replace(state, phase="over")


def status(state: State) -> str:
    if not state.strike:
        return state.phase
    if state.phase == "over":
        return "Game over"
    return f"Strike {state.strike} of 2, " + (f"turn {state.turn}, {state.phase}" if state.turn else state.phase)


FRAME_TYPES = (
    *(RollForFirstStrike, StartStrike, Arrive, Deploy, RollAltitude, StartTurn, StartMove),
    *(Fly, Attack, Fire, Release, Flak, Judge, NoteHouseValues),
)
