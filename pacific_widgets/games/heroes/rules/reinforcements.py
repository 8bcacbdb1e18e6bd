"""Units that arrive after the start."""

from ....engine.frames import Play, Step
from ..rulebook import REINFORCEMENTS
from ..state import State
from .board import name_of
from .rolls import tell
from .stacking import overstacked
from .units import enemy_of


class Reinforce(Step, frozen=True, tag="reinforce/1"):
    def run(self, state: State, play: Play) -> State:
        for due, unit in state.reserves:
            if due <= state.turn and not (
                state.at(unit.at, enemy_of(unit.side)) or overstacked(state, [unit], unit.at)
            ):
                tell(play, unit.side, f"{unit.label} arrives in {name_of(unit.at)}.", REINFORCEMENTS)
                waiting = tuple(reserve for reserve in state.reserves if reserve[1] is not unit)
                state = state.but(units=(*state.units, unit), reserves=waiting)
        return state.tidied()
