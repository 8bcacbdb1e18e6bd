"""Units that arrive after the start."""

from ....engine.frames import Play, Step
from ..rulebook import REINFORCEMENTS
from ..state import State
from .board import name_of, word_for
from .rolls import tell
from .stacking import overstacked
from .units import enemy_of


class Reinforce(Step, frozen=True, tag="reinforce/1"):
    def run(self, state: State, play: Play) -> State:
        for due, unit in state.reserves:
            barred = state.at(unit.at, enemy_of(unit.side))
            if due <= state.turn and not barred and not overstacked(state, [unit], unit.at):
                play.about(actor=unit.id, destination=word_for(unit.at))
                tell(play, unit.side, f"{unit.label} arrives in {name_of(unit.at)}.", REINFORCEMENTS)
                waiting = tuple((turn, other) for turn, other in state.reserves if other is not unit)
                state = state.but(units=(*state.units, unit), reserves=waiting)
        return state.tidied()
