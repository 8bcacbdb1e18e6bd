"""Air-to-air combat between a strike and its target's guards."""

from ....engine.events import Modifier
from ....engine.frames import Play, Step
from ....engine.open_table import about
from ....engine.wording import counted
from ..rulebook import AIR_TO_AIR
from ..state import Flight, State
from .hits import Volley, score_hits, take_fire
from .units import ADJECTIVES, Unit, enemy_of


class AirToAir(Step, frozen=True, tag="air_to_air/1"):
    target: str

    def run(self, state: State, play: Play) -> State:
        target = state.unit(self.target)
        strike = state.sent(enemy_of(target.side), target.id)
        if guard := state.flight(target.side, target.id):
            for firing, fired_on in ((guard, strike), (strike, guard)):
                about(play, state.id_of(firing), state.id_of(fired_on), firing.at, fired_on.at)
                hits = score_hits(play, state.tables, self.volley(state, firing, target), state.options.percentage_dice)
                play.then(*take_fire(fired_on, hits))
        return state

    def volley(self, state: State, firing: Flight, target: Unit) -> Volley:
        count = state.tables.planes.air_to_air_dice * len(firing.planes)
        return Volley(
            count,
            f"{ADJECTIVES[firing.side]} air-to-air fire over {target.called}",
            (AIR_TO_AIR,),
            lambda: (Modifier(count, f"dice for {counted(len(firing.planes), 'plane')}"),),
            firing.side,
        )
