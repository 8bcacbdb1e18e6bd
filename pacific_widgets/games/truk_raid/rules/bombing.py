"""Bombing."""

from msgspec.structs import replace

from ....engine.events import Modifier
from ....engine.frames import Play, Step
from ....engine.open_table import about
from ....engine.wording import counted
from ..rulebook import BOMBING
from ..state import Planes, State, fighters_and_bombers
from .figures import Tables
from .hits import Volley, score_hits
from .units import enemy_of


def bomb_load(tables: Tables, planes: Planes, title: str = "Bombs", side: str | None = None) -> Volley:
    fighters, bombers = fighters_and_bombers(planes)
    from_fighters, from_bombers = fighters * tables.planes.fighter_bomb_dice, bombers * tables.planes.bomber_bomb_dice

    def parts() -> tuple[Modifier, ...]:
        loads = (from_fighters, counted(fighters, "fighter")), (from_bombers, counted(bombers, "bomber"))
        return tuple(Modifier(dice, f"dice for {whose}") for dice, whose in loads if dice)

    return Volley(from_fighters + from_bombers, title, (BOMBING,), parts, side)


class Bomb(Step, frozen=True, tag="bomb/1"):
    target: str

    def run(self, state: State, play: Play) -> State:
        target = state.unit(self.target)
        strike = state.sent(enemy_of(target.side), target.id)
        if not strike.planes:
            return state
        about(play, state.id_of(strike), target.id, strike.at, target.at)
        volley = bomb_load(state.tables, strike.planes, f"Bombs on {target.called}", strike.side)
        hits = score_hits(play, state.tables, volley, state.options.percentage_dice)
        return state.with_flight(replace(strike, outcome=counted(hits, "hit"))).with_markers(self.target, hits)
