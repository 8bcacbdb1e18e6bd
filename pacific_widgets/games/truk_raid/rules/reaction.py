"""Reaction tests: which planes hold their position once they have been fired on."""

from functools import lru_cache

from msgspec.structs import replace

from ....engine.dice import D100, Dice, at_most
from ....engine.events import Event, Modifier
from ....engine.frames import Play, Step
from ....engine.open_table import about
from ....engine.wording import counted
from ..rulebook import REACTION, WHO_TESTS
from ..state import Plane, Planes, State
from .figures import Tables
from .units import ADJECTIVES


@lru_cache(maxsize=1024)
def _reaction_test(tables: Tables, plane: Plane, count: int, side: str | None) -> tuple[int, str]:
    """The level to toss against, and the test's title."""
    level = tables.planes.reaction_level(plane.hits)
    who = counted(count, f"{ADJECTIVES[side]} {plane.name}" if side else plane.name)
    return level, f"Reaction of {who} at {level}%"


def hold_position(dice: Dice, tables: Tables, plane: Plane, count: int, side: str | None = None) -> int:
    """Test `count` planes that are alike, and give how many hold."""
    level, title = _reaction_test(tables, plane, count, side)
    held = dice.roll(at_most(D100, level), count, title, side) if level else 0

    def event() -> Event:
        if count == 1:
            verdict = "holds" if held else "goes home"
        else:
            verdict = "all hold" if held == count else f"{count - held} sent home" if held else "all go home"
        return Event(
            f"{title}: {verdict}.",
            (REACTION.id, WHO_TESTS.id),
            side,
            f"{held} of {count} at {level}%",
            (
                Modifier(tables.planes.reaction, "to start"),
                Modifier(-tables.planes.reaction_per_hit * plane.hits, f"for {counted(plane.hits, 'hit')}"),
            ),
            (f"A plane holds on {level} or less." if level else "At 0% or less no toss can hold.",),
        )

    dice.report(event)
    return held


def react(dice: Dice, tables: Tables, planes: Planes, side: str | None = None) -> Planes:
    """The planes that hold their position."""
    holding: Planes = ()
    for plane in dict.fromkeys(planes):
        holding += (plane,) * hold_position(dice, tables, plane, planes.count(plane), side)
    return holding


class React(Step, frozen=True, tag="react/1"):
    side: str
    target: str

    def run(self, state: State, play: Play) -> State:
        flight = state.sent(self.side, self.target)
        about(play, state.id_of(flight), origin=flight.at)
        planes = react(play, state.tables, flight.planes, self.side)
        return state.with_flight(replace(flight, planes=planes, outcome="" if planes else "went home"))
