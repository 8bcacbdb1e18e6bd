"""The umpire's changes to a position. The pieces are the planes of the strike on the table, and its carrier."""

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Any

from msgspec.structs import replace

from ...engine.actions import number
from ...engine.errors import IllegalAction
from ...engine.frames import Frame
from ...engine.geometry import Point, distance, rounded, within
from ...engine.settings import Setting
from ...engine.umpire import Landmark, Umpire
from .display.map import carrier_spot, plane_outline
from .rules.altitude import RollAltitude
from .rules.board import CARRIER, distance_to_box
from .rules.figures import TYPES, Kind
from .rules.flak import Flak
from .rules.movement import Fly
from .rules.placement import ELEMENT_SPREAD, Deploy
from .rules.turn import Arrive, Judge, NoteHouseValues, RollForFirstStrike, StartMove, StartStrike, StartTurn
from .rules.units import ADJECTIVES, ENEMY, JAPAN, SIDE_NAMES
from .scenario.export import scenario_of
from .scenario.schema import MOST_HITS, Altitude, Scenario, largest_formation, unused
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


def _point(state: State, place: str) -> Point:
    words = place.split()
    if len(words) != 2:
        raise IllegalAction("A place is two numbers: inches east and south of the north-west corner.")
    point = number(words[0]), number(words[1])
    if distance_to_box(point, state.table):
        raise IllegalAction(f"That is off the table, which is {state.size[0]:g} by {state.size[1]:g} inches.")
    return rounded(point)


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


def _plane_traits(state: State, plane: Plane) -> Iterator[Setting]:
    yield Setting("heading", float(plane.heading), "Degrees clockwise from north.", (0, 360))
    yield Setting("damaged", plane.damaged, "It is slower, and any hit destroys it.")
    yield Setting("shot_down", plane.fate is Fate.DESTROYED, "Turn it off to bring a plane back.")
    if not plane.fighter:
        yield Setting("loaded", plane.loaded, f"It still has its {plane.type.load}.")
    if has_altitude(state, plane):
        heights = tuple(altitude.value for altitude in Altitude)
        yield Setting("altitude", Altitude.of(plane).value, "It dives or climbs on its next move.", choices=heights)
    if is_moving(state, plane):
        yield Setting("flown", plane.flown, "It has flown this turn.")
    if state.turn and plane.side == state.attacker:
        yield Setting("flak_turn", plane.flak_turn, "The last turn on which it faced flak, or 0.", (0, state.turn))


def _game_traits(state: State) -> Iterator[Setting]:
    if state.strike:
        yield Setting("strike", state.strike, "The game ends after the second.", (1, 2))
    if state.turn:
        yield Setting("turn", state.turn, "Of this strike.", (1, state.options.turn_limit))
    for side, name in SIDE_NAMES.items():
        doc = f"On the {ADJECTIVES[ENEMY[side]]} carrier."
        yield Setting(f"{side}_hits", state.hits[side], doc, (0, MOST_HITS), label=f"Hits scored by {name}")


def _on_turn(state: State, turn: int) -> State:
    """Flak that a plane faced this turn stays this turn's, and earlier flak stays earlier."""
    planes = (
        replace(plane, flak_turn=turn if plane.flak_turn == state.turn else min(plane.flak_turn, turn - 1))
        for plane in state.planes
    )
    return replace(state, turn=turn, planes=tuple(planes))


class CarrierUmpire(Umpire):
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

    def place_at(self, state: State, point: Point) -> str:
        return f"{round(point[0], 1) + 0:g} {round(point[1], 1) + 0:g}"

    def kinds(self, state: State) -> Mapping[str, str]:
        return {kind.value: figures.name for kind, figures in TYPES.items()}

    def add(self, state: State, kind: str, place: str) -> State:
        """It joins the nearest formation of its kind that is close by and has room, or else starts one."""
        point, plane_kind = _point(state, place), Kind(kind)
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
        return state.with_planes(replace(plane, at=_point(state, place), trail=None, fate=fate))

    def remove(self, state: State, piece: str) -> State:
        """From the other strike as well."""
        gone = _plane(state, piece).id
        roster, planes = (tuple(plane for plane in each if plane.id != gone) for each in (state.roster, state.planes))
        return replace(state, roster=roster, planes=planes)

    def traits(self, state: State, piece: str | None) -> tuple[Setting, ...]:
        if piece == CARRIER:
            doc = f"It takes {state.target.hits_to_sink} to sink it."
            return (Setting("hits", state.hits[state.attacker], doc, (0, MOST_HITS)),)
        return tuple(_game_traits(state) if piece is None else _plane_traits(state, state.plane(piece)))

    def change(self, state: State, piece: str | None, trait: str, value: Any) -> State:
        if trait.endswith("hits"):
            side = state.attacker if piece else trait.removesuffix("_hits")
            return replace(state, hits=state.hits | {side: value})
        if piece is None:
            return _on_turn(state, value) if trait == "turn" else replace(state, strike=value)
        match trait:
            case "shot_down":
                trait, value = "fate", Fate.DESTROYED if value else Fate.FLYING
            case "altitude":
                value = Altitude(value).height
            case "heading":
                value %= 360
        return state.with_planes(replace(state.plane(piece), **{trait: value}))

    def phases(self, state: State) -> Mapping[str, str]:
        return {_FIRST_ROLL: "Who strikes first?"} | {
            f"{side}_strike_{stage}": f"{ADJECTIVES[side]} strike: {label}"
            for side in SIDE_NAMES
            for stage, label in _STAGE_LABELS.items()
        }

    def phase(self, state: State) -> str:
        return f"{state.attacker}_strike_{stage_of(state)}" if state.strike else _FIRST_ROLL

    def restart(self, state: State, phase: str) -> tuple[State, tuple[Frame, ...]]:
        attacker, _, stage = phase.partition("_strike_")
        state = replace(state, yet_to_attack=())
        state = at_stage(state, attacker, Stage(stage)) if stage else before_the_strikes(state)
        return state, frames_from(state)

    def scenario(self, state: State) -> Scenario:
        """Unlike setting the phase, this keeps an attack that has yet to be chosen."""
        return scenario_of(at_stage(state, state.attacker, stage_of(state)) if state.strike else state)


UMPIRE = CarrierUmpire()
