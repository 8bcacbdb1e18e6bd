"""Bombs and torpedoes against the carrier."""

from msgspec.structs import replace

from ....engine.dice import Dice
from ....engine.events import Event, Modifier
from ....engine.frames import Play, Step
from ....engine.geometry import TOLERANCE, Point
from ....engine.open_table import about
from ....engine.wording import capitalised, counted
from ..rulebook import BOMB, FLAK_FIRST, STRIKE_ENDS, TIED_RUN, TORPEDO
from ..state import Fate, Plane, State, Tracer, trail_of
from .board import CARRIER, distance_to_box
from .figures import Carrier, Tables, Type
from .flak import flak, flak_at, must_wait, owes_flak
from .opposed_roll import DAMAGED, DESTROYED, Contest
from .swivel_geometry import Path
from .units import ADJECTIVES


def attack_carrier(
    dice: Dice,
    tables: Tables,
    carrier: Carrier,
    offense: int,
    load: str = "bomb",
    name: str = "The bomber",
    side: str | None = None,
) -> int:
    reason = "for an unreliable torpedo" if load == "torpedo" and not offense else "offense"
    contest = Contest(dice, tables, f"{name}'s {load}", side, (Modifier(offense, reason),), carrier.defense)
    rules = [BOMB if load == "bomb" else TORPEDO]
    if contest.attack == contest.defence:
        rules.append(TIED_RUN)
    hits = (0, tables.chart.results.hits, tables.chart.results.doubled_hits)[contest.margin]
    dice.report(lambda: contest.event(counted(hits, "hit") if hits else "a miss", hits, *rules))
    return hits


def run_in(dice: Dice, tables: Tables, bomber: Type, damaged: bool, flak_rounds: int, name: str) -> int:
    """The hits that one bomber scores, if it lives through the flak."""
    carrier = tables.target_of(bomber.side)
    for _ in range(flak_rounds):
        harm = flak(dice, tables, carrier, bomber.defense, damaged, name)
        if harm == DESTROYED:
            return 0
        damaged = damaged or harm == DAMAGED
    return attack_carrier(dice, tables, carrier, bomber.load_offense, bomber.load, capitalised(name))


def can_release(state: State, plane: Plane, path: Path) -> bool:
    if not plane.loaded:
        return False
    carrier, reach = state.carrier, plane.type.release_range + TOLERANCE
    if distance_to_box(path.start, carrier) > path.length + reach or must_wait(state, plane):
        return False
    return path.nearest_to_box(carrier).gap <= reach


def _on_carrier(state: State, point: Point) -> Point:
    left, top, right, bottom = state.carrier
    return min(right, max(left, point[0])), min(bottom, max(top, point[1]))


class Release(Step, frozen=True, tag="release/1"):
    bomber: str

    def run(self, state: State, play: Play) -> State:
        if owes_flak(state, state.plane(self.bomber)):
            state = flak_at(state, state.plane(self.bomber), play, FLAK_FIRST)
        plane = state.plane(self.bomber)
        if plane.fate is Fate.DESTROYED:
            return state
        side, before = plane.side, state.hits[plane.side]
        point = trail_of(plane).point_at(trail_of(plane).nearest_to_box(state.carrier).along)
        about(play, plane.id, CARRIER, point, state.carrier_at)
        hits = attack_carrier(
            play, state.tables, state.target, plane.type.load_offense, plane.type.load, plane.name, side
        )
        if before < state.target.hits_to_sink <= before + hits:
            text = f"The {ADJECTIVES[state.defender]} carrier is sinking."
            play.report(lambda: Event(text, (BOMB.id, STRIKE_ENDS.id), side, "sunk"))
        state = state.with_tracer(Tracer(side, point, _on_carrier(state, point), hits > 0))
        return state.with_hits(side, before + hits).with_planes(replace(plane, loaded=False))
