"""The order in which a move's battles are settled."""

from msgspec.structs import replace

from ....engine.frames import Play, Step
from ..state import Phase, State
from .amphibious_assault import Landings
from .bombing_raids import Raid
from .combat import Attack
from .diversion import ReturnToBase
from .interception import Interception
from .kamikaze import OfferKamikaze
from .units import AIR, Role


class Fight(Step, frozen=True, tag="fight/1"):
    """After the noncombat move, only what a scramble has brought about."""

    def run(self, state: State, play: Play) -> State:
        seas, combat = state.board.seas, state.phase is Phase.COMBAT_MOVE
        places = [place for place in state.board.by_id if place in state.units]

        def met_by(role: Role) -> list[str]:
            return [zone for zone in places if zone in seas and any(unit.role is role for unit in state.enemies(zone))]

        play.then(*map(Interception, met_by(Role.INTERCEPTING)))
        own = state.everywhere()
        approaches = dict.fromkeys((p, unit.route[-2]) for p, unit in own if unit.domain != AIR and len(unit.route) > 1)
        state = state.noted(approaches=tuple(approaches))
        if not combat:
            play.then(*map(Attack, met_by(Role.SCRAMBLED)), ReturnToBase())
            return state
        moved = {place for place, unit in own if unit.route and unit.role is not Role.RAIDING}
        contested = {*moved, *state.hostile, *met_by(Role.SCRAMBLED)}
        zones = [zone for zone in places if zone in seas and zone in contested]
        raids = [place for place in places if any(unit.role is Role.RAIDING for unit in state.own(place))]
        play.then(OfferKamikaze(), *map(Raid, raids), *map(Attack, zones), Landings(), ReturnToBase())
        return replace(state, phase=Phase.COMBAT)
