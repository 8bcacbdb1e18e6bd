"""The umpire's changes to a position. The pieces are the planes of the strike on the table, and its carrier."""

from collections import Counter
from collections.abc import Iterator, Mapping
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from ...engine.errors import IllegalAction
from ...engine.frames import Frame
from ...engine.geometry import distance, within
from ...engine.open_table import OpenTableUmpire, point_on_table
from ...engine.umpire import Landmark, Trait, field_trait
from .display.map import carrier_spot, plane_outline
from .rules.altitude import RollAltitude
from .rules.board import CARRIER
from .rules.figures import TYPES, Kind
from .rules.flak import Flak
from .rules.movement import Fly
from .rules.placement import ELEMENT_SPREAD, Deploy
from .rules.turn import Arrive, Judge, NoteHouseValues, RollForFirstStrike, StartMove, StartStrike, StartTurn
from .rules.units import ADJECTIVES, ALTITUDES, ENEMY, HEIGHTS, JAPAN, SIDE_NAMES, Altitude
from .scenario.export import scenario_of
from .scenario.schema import MOST_HITS, Scenario, largest_formation, unused
from .scenario.stages import Stage, at_stage, before_the_strikes, frames_from, has_altitude, is_moving, stage_of
from .state import Fate, Plane, State

_FIRST_ROLL = "first_roll"
_STAGE_LABELS = {
    Stage.SET_UP: "attackers set up",
    Stage.CAP_SET_UP: "CAP sets up",
    Stage.CAP: "CAP flies",
    Stage.ATTACKERS: "attackers fly",
    Stage.FLAK: "flak",
}


class _Start(NamedTuple):
    attacker: str
    stage: Stage


_STARTS = {f"{side}_strike_{stage}": _Start(side, stage) for side in SIDE_NAMES for stage in Stage}


def _check_can_join(state: State, kind: Kind) -> None:
    side = TYPES[kind].side
    if not state.strike:
        raise IllegalAction("No strike is on the table yet. Set the phase first.")
    if side == state.defender and TYPES[kind].load:
        raise IllegalAction(f"That bomber flies only in the {ADJECTIVES[side]} strike. Set one of its phases first.")
    if side == state.defender and state.awaiting_cap:
        raise IllegalAction("The CAP comes on once the attackers have set up. Set a later phase first.")


def _plane(state: State, piece: str) -> Plane:
    if piece == CARRIER:
        raise IllegalAction("The carrier stays at the middle of its edge. Only its hits can be changed.")
    return state.plane(piece)


def _plane_traits(state: State, plane: Plane) -> Iterator[Trait]:
    put = state.with_planes

    def face(heading: float) -> State:
        return put(replace(plane, heading=heading % 360))

    def shoot_down(down: bool) -> State:
        return put(replace(plane, fate=Fate.DESTROYED if down else Fate.FLYING))

    def fly_at(altitude: str) -> State:
        return put(replace(plane, altitude=HEIGHTS[Altitude(altitude)]))

    yield Trait("heading", float(plane.heading), "Degrees clockwise from north.", (0, 360), set=face)
    yield field_trait(plane, "damaged", "It is slower, and any hit destroys it.", put)
    yield Trait("shot_down", plane.fate is Fate.DESTROYED, "Turn it off to bring a plane back.", set=shoot_down)
    if not plane.fighter:
        yield field_trait(plane, "loaded", f"It still has its {plane.type.load}.", put)
    if has_altitude(state, plane):
        heights, doc = tuple(altitude.value for altitude in Altitude), "It dives or climbs on its next move."
        yield Trait("altitude", ALTITUDES[plane.altitude].value, doc, choices=heights, set=fly_at)
    if is_moving(state, plane):
        yield field_trait(plane, "flown", "It has flown this turn.", put)
    if state.turn and plane.side == state.attacker:
        doc = "The last turn on which it faced flak, or 0."
        yield field_trait(plane, "flak_turn", doc, put, bounds=(0, state.turn))


def _hits(state: State, side: str, name: str, doc: str, label: str = "") -> Trait:
    return Trait(name, state.hits[side], doc, (0, MOST_HITS), label=label, set=partial(state.with_hits, side))


def _game_traits(state: State) -> Iterator[Trait]:
    if state.strike:
        yield field_trait(state, "strike", "The game ends after the second.", bounds=(1, 2))
    if state.turn:
        yield Trait("turn", state.turn, "Of this strike.", (1, state.options.turn_limit), set=partial(_on_turn, state))
    for side, name in SIDE_NAMES.items():
        yield _hits(state, side, f"{side}_hits", f"On the {ADJECTIVES[ENEMY[side]]} carrier.", f"Hits scored by {name}")


def _on_turn(state: State, turn: int) -> State:
    """Flak that a plane faced this turn stays this turn's, and earlier flak stays earlier."""
    planes = (
        replace(plane, flak_turn=turn if plane.flak_turn == state.turn else min(plane.flak_turn, turn - 1))
        for plane in state.planes
    )
    return replace(state, turn=turn, planes=tuple(planes))


class CarrierUmpire(OpenTableUmpire):
    quiet = (
        *(NoteHouseValues, RollForFirstStrike, StartStrike, Arrive, Deploy, RollAltitude),
        *(StartTurn, StartMove, Fly, Flak, Judge),
    )

    def pieces(self, known: State) -> Iterator[Landmark]:
        if known.strike:
            yield Landmark(CARRIER, f"{ADJECTIVES[known.defender]} carrier", carrier_spot(known).outline)
        for plane in sorted(known.planes, key=lambda plane: plane.fate is Fate.FLYING):
            if plane.fate is not Fate.LEFT or plane.trail:
                yield Landmark(plane.id, plane.name, plane_outline(plane))

    def kinds(self, state: State) -> Mapping[str, str]:
        return {kind.value: figures.name for kind, figures in TYPES.items()}

    def add(self, state: State, kind: str, place: str) -> State:
        """It joins the nearest formation of its kind that is close by and has room, or else starts one."""
        point, plane_kind = point_on_table(state.size, place), Kind(kind)
        _check_can_join(state, plane_kind)
        side, sizes = TYPES[plane_kind].side, Counter(plane.formation for plane in state.roster)
        mates = [
            plane
            for plane in state.flying(side)
            if plane.kind is plane_kind
            and within(plane.at, point, ELEMENT_SPREAD)
            and sizes[plane.formation] < largest_formation(plane_kind)
        ]
        taken = {*sizes, *(plane.id for plane in state.roster)}
        if mate := min(mates, key=lambda plane: distance(plane.at, point), default=None):
            formation, heading = mate.formation, mate.heading
        else:
            formation, heading = unused("group", taken), 90 if side == JAPAN else 270
        plane = state.new_plane(unused(kind[0], taken), plane_kind, formation)
        placed = replace(plane, at=point, heading=heading)
        return replace(state, roster=(*state.roster, plane), planes=(*state.planes, placed))

    def move(self, state: State, piece: str, place: str) -> State:
        """A plane that has just left the table comes back on."""
        plane = _plane(state, piece)
        fate = Fate.FLYING if plane.fate is Fate.LEFT else plane.fate
        return state.with_planes(replace(plane, at=point_on_table(state.size, place), trail=None, fate=fate))

    def remove(self, state: State, piece: str) -> State:
        """From the other strike as well."""
        gone = _plane(state, piece).id
        roster, planes = (tuple(plane for plane in each if plane.id != gone) for each in (state.roster, state.planes))
        return replace(state, roster=roster, planes=planes)

    def traits(self, state: State, piece: str | None) -> list[Trait]:
        if piece == CARRIER:
            return [_hits(state, state.attacker, "hits", f"It takes {state.target.hits_to_sink} to sink it.")]
        return list(_game_traits(state) if piece is None else _plane_traits(state, state.plane(piece)))

    def phases(self, state: State) -> Mapping[str, str]:
        labels = {word: f"{ADJECTIVES[at.attacker]} strike: {_STAGE_LABELS[at.stage]}" for word, at in _STARTS.items()}
        return {_FIRST_ROLL: "Who strikes first?"} | labels

    def phase(self, state: State) -> str:
        return f"{state.attacker}_strike_{stage_of(state)}" if state.strike else _FIRST_ROLL

    def restart(self, state: State, phase: str) -> tuple[State, tuple[Frame, ...]]:
        state, start = replace(state, yet_to_attack=()), _STARTS.get(phase)
        state = at_stage(state, start.attacker, start.stage) if start else before_the_strikes(state)
        return state, frames_from(state)

    def scenario(self, state: State) -> Scenario:
        """Unlike setting the phase, this keeps an attack that has yet to be chosen."""
        return scenario_of(at_stage(state, state.attacker, stage_of(state)) if state.strike else state)


UMPIRE = CarrierUmpire()
