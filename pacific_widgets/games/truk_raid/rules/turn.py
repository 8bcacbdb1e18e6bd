"""The sequence of a turn."""

from msgspec.structs import replace

from ....engine.events import Event
from ....engine.frames import Play, Step
from ..rulebook import HOUSE_VALUES, VICTORY
from ..state import Phase, State
from .air_to_air import AirToAir
from .anti_aircraft import AntiAircraft
from .assignment import Assign
from .bombing import Bomb
from .damage import AssessDamage
from .figures import FIGURES
from .hits import SpreadHits
from .launch import Launch
from .movement import Move
from .reaction import React
from .surface_fire import Fire, FireBattery
from .units import ALLIES, JAPAN, SIDE_NAMES, enemy_of
from .victory import result


class NoteHouseValues(Step, frozen=True, tag="house_values/1"):
    def run(self, state: State, play: Play) -> State:
        FIGURES.report_changes(play, state.options.corrections, HOUSE_VALUES)
        return state


class StartTurn(Step, frozen=True, tag="start_turn/1"):
    """A scenario or the umpire may start it at a later phase."""

    phase: Phase = Phase.LAUNCH

    def run(self, state: State, play: Play) -> State:
        play.report(lambda: Event(f"Turn {state.turn}: {SIDE_NAMES[state.active]} active"))
        play.then(*_PHASES[_PHASES.index(StartPhase(self.phase)) :], EndTurn())
        if self.phase is not Phase.LAUNCH:
            return state
        return replace(state, units=tuple([replace(unit, moved=False, fired=()) for unit in state.units]))


def _struck(state: State) -> list[str]:
    return [flight.target for flight in state.flights if state.is_strike(flight)]


class StartPhase(Step, frozen=True, tag="start_phase/1"):
    phase: Phase

    def run(self, state: State, play: Play) -> State:
        sides = state.active, enemy_of(state.active)
        match self.phase:
            case Phase.LAUNCH:
                play.then(Launch(ALLIES), Launch(JAPAN))
            case Phase.ASSIGNMENT:
                play.then(*map(Assign, sides))
            case Phase.AIR_TO_AIR:
                play.then(*map(AirToAir, _struck(state)))
                # The umpire may have given planes to a side that had finished assigning.
                state = replace(state, ready=dict.fromkeys(SIDE_NAMES, ()))
            case Phase.ANTI_AIRCRAFT:
                play.then(*map(AntiAircraft, _struck(state)))
            case Phase.BOMBING:
                play.then(*map(Bomb, _struck(state)))
            case Phase.MOVEMENT:
                play.then(*map(Move, sides))
                state = replace(
                    state, units=tuple([replace(u, came_from=None) if u.came_from else u for u in state.units])
                )
            case Phase.SURFACE_FIRE:
                play.then(*map(Fire, sides))
                state = replace(state, flights=())
            case Phase.DAMAGE:
                play.then(*(AssessDamage(unit.id) for unit in state.units if unit.markers))
                state = replace(
                    state, units=tuple([replace(u, just_crossed=0) if u.just_crossed else u for u in state.units])
                )
        return replace(state, phase=self.phase)


_PHASES = tuple(map(StartPhase, Phase))


class EndTurn(Step, frozen=True, tag="end_turn/1"):
    def run(self, state: State, play: Play) -> State:
        if state.objective.columns_left and state.in_action(ALLIES) and state.turn < state.options.turn_limit:
            play.then(StartTurn())
            return replace(state, turn=state.turn + 1)
        ending = result(state)
        play.report(lambda: Event(ending.text, (VICTORY.id,), ending.winner, ending.winner))
        return replace(state, phase=None)


def status(state: State) -> str:
    return f"Turn {state.turn} of {state.options.turn_limit}, {state.phase or 'game over'}"


FRAME_TYPES = (
    NoteHouseValues,
    StartTurn,
    StartPhase,
    EndTurn,
    Launch,
    Assign,
    AirToAir,
    AntiAircraft,
    Bomb,
    SpreadHits,
    React,
    Move,
    Fire,
    FireBattery,
    AssessDamage,
)
