"""The points of a strike at which a scenario or the umpire can take up play."""

from enum import StrEnum

from msgspec.structs import replace

from ....engine.frames import Frame
from ....engine.geometry import rounded
from ..rules.attack import Attack
from ..rules.flak import Flak
from ..rules.movement import Fly
from ..rules.placement import Deploy, arrived
from ..rules.turn import Arrive, Judge, RollForFirstStrike, StartMove, StartTurn
from ..rules.units import SIDE_NAMES
from ..state import Plane, State


class Stage(StrEnum):
    SET_UP = "set_up"
    CAP_SET_UP = "cap_set_up"
    CAP = "cap"
    ATTACKERS = "attackers"
    FLAK = "flak"


SETTING_UP = (Stage.SET_UP, Stage.CAP_SET_UP)
_PHASES = {Stage.CAP: "CAP", Stage.ATTACKERS: "attackers", Stage.FLAK: "flak"}


def stage_of(state: State) -> Stage:
    """Of the strike on the table. A finished game stands at its last flak."""
    if state.phase == "set-up":
        return Stage.SET_UP if state.awaiting_cap else Stage.CAP_SET_UP
    return next((stage for stage, phase in _PHASES.items() if phase == state.phase), Stage.FLAK)


def is_moving(state: State, plane: Plane) -> bool:
    """Whether this is its side's move."""
    return stage_of(state) is (Stage.ATTACKERS if plane.side == state.attacker else Stage.CAP)


def has_altitude(state: State, plane: Plane) -> bool:
    """Whether it is a fighter whose altitude roll is past."""
    stage = stage_of(state)
    return (
        plane.fighter and stage is not Stage.SET_UP and (stage is not Stage.CAP_SET_UP or plane.side == state.attacker)
    )


def before_the_strikes(state: State) -> State:
    """Going back here from a strike wipes out the score and any damage that carried over."""
    if not state.strike:
        return state
    roster = tuple(replace(plane, damaged=False) for plane in state.roster)
    return State(state.options, state.size, roster, dict.fromkeys(SIDE_NAMES, 0))


def at_stage(state: State, attacker: str, stage: Stage) -> State:
    """The planes stay where they are, unless the other side is to attack or a strike goes back to its set-up."""
    under_way = attacker == state.attacker and stage is stage_of(state)
    if attacker != state.attacker or (stage in SETTING_UP and state.turn):
        state = arrived(replace(state, attacker=attacker, strike=state.strike or 1, turn=0, planes=()), attacker)
    if stage is Stage.SET_UP:
        state = replace(state, planes=tuple(p for p in state.planes if p.side == attacker), awaiting_cap=True)
    elif state.awaiting_cap:
        state = arrived(state, state.defender)
    turn = 0 if stage in SETTING_UP else state.turn or 1
    attacking = state.yet_to_attack if under_way else ()
    state = replace(state, turn=turn, phase=_PHASES.get(stage, "set-up"), tracers=(), yet_to_attack=attacking)

    def settled(plane: Plane) -> Plane:
        return replace(
            plane,
            at=rounded(plane.at),  # So that a scenario is fit to be edited.
            heading=round(plane.heading, 2) % 360,
            altitude=plane.altitude if has_altitude(state, plane) else 0,
            flown=plane.flown and under_way and is_moving(state, plane),
            trail=plane.trail if plane.id in attacking else None,
        )

    return state.with_planes(*map(settled, state.planes))


def frames_from(state: State) -> tuple[Frame, ...]:
    if not state.strike:
        return (RollForFirstStrike(),)
    attacker, defender = state.attacker, state.defender
    rest_of_turn: dict[Stage, tuple[Frame, ...]] = {
        Stage.SET_UP: (Deploy(attacker), Arrive(defender)),
        Stage.CAP_SET_UP: (Deploy(defender),),
        Stage.CAP: (Fly(defender), StartMove(attacker), Flak()),
        Stage.ATTACKERS: (Fly(attacker), Flak()),
        Stage.FLAK: (Flak(),),
    }
    frames = *rest_of_turn[stage_of(state)], StartTurn(), Judge()
    if state.yet_to_attack:
        return Attack(state.plane(state.yet_to_attack[0]).side, state.yet_to_attack), *frames
    return frames
