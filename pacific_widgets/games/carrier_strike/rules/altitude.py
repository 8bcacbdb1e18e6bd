"""The fighters' altitude roll."""

from msgspec.structs import replace

from ....engine.events import Event
from ....engine.frames import Play, Step
from ....engine.open_table import about
from ..rulebook import ALTITUDE
from ..state import Plane, State
from .formations import by_formation, called
from .units import ALTITUDES


class RollAltitude(Step, frozen=True, tag="altitude/1"):
    side: str

    def run(self, state: State, play: Play) -> State:
        for planes in by_formation([plane for plane in state.flying(self.side) if plane.fighter]).values():
            state = state.with_planes(*self._roll(state, planes, play))
        return state

    def _roll(self, state: State, planes: list[Plane], play: Play) -> list[Plane]:
        who = called(planes)
        about(play, " ".join([plane.id for plane in planes]), origin=planes[0].at)
        height = play.roll(state.tables.chart.altitude.height, 1, f"Altitude of {who}", self.side)
        word = ALTITUDES[height].value
        inches = height * planes[0].type.dive_or_climb
        effect = f" the bombers, {inches:+} inches on the first move" if height else " with the bombers"
        play.report(lambda: Event(f"{who}: {word}{effect}.", (ALTITUDE.id,), self.side, word))
        return [replace(plane, altitude=height) for plane in planes]
