"""The order in which a move's fights are settled, and the landings between those at sea and those on land."""

from msgspec.structs import replace

from ....engine.frames import Play, Step
from ..rulebook import ASSAULT
from ..state import Phase, State
from .air_raids import Interception, Raid, ReturnToBase
from .battle import Attack
from .fight import is_cleared
from .fire import bombarding, force_from
from .intelligence import tell
from .kamikaze import OfferKamikaze
from .radar import is_landing
from .units import AIR, Role, Unit, described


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


def _called_off(transport: Unit) -> Unit:
    return replace(transport, cargo=tuple(replace(unit, bound_for="") for unit in transport.cargo))


def _land_from(state: State, zone: str, play: Play) -> State:
    transports = [u for u in state.at(zone) if u.side == state.side and any(each.bound_for for each in u.cargo)]
    ships = [unit for unit in state.own(zone) if unit.role is not Role.WITHDRAWN]
    enemies = [unit for unit in state.enemies(zone) if unit.role is not Role.INTERCEPTING]
    if not is_cleared(force_from(state.tables, ships), force_from(state.tables, enemies)):
        tell(play, state, state.side, f"{state.name(zone)} is not cleared, so nobody lands.", ASSAULT, outcome=0)
        return state.changed(zone, transports, map(_called_off, transports))
    landed: dict[str, list[Unit]] = {}
    for transport in transports:
        state = state.edited(
            zone, [transport], cargo=tuple(u for u in transport.cargo if not u.bound_for), left=0, spent=True
        )
        for unit in transport.cargo:
            if unit.bound_for:
                landed.setdefault(unit.bound_for, []).append(
                    replace(unit, bound_for="", left=0, role=Role.LANDED, route=(unit.bound_for,))
                )
    for shore, troops in sorted(landed.items(), key=lambda landing: -len(landing[1])):
        state = state.changed(shore, (), troops)
        tell(
            play,
            state,
            state.side,
            f"Landing in {state.name(shore)}: {described(troops)}.",
            ASSAULT,
            outcome=len(troops),
        )
        if zone not in state.notes.contested and any(unit.domain != "facility" for unit in state.enemies(shore)):
            for kind in bombarding((unit.kind for unit in state.own(zone) if not unit.spent), len(troops)):
                ship = next(unit for unit in state.own(zone) if unit.kind == kind and not unit.spent)
                state = state.edited(zone, [ship], left=0, spent=True)
                state = state.noted(bombardments=(*state.notes.bombardments, (shore, kind)))
    return state


class Landings(Step, frozen=True, tag="landings/1"):
    def run(self, state: State, play: Play) -> State:
        for zone in [zone for zone in state.board.by_id if zone in state.board.seas and is_landing(state, zone)]:
            state = _land_from(state, zone, play)
        attacked = [place for place in state.board.by_id if place in state.hostile and place not in state.board.seas]
        attacked.sort(key=lambda place: all(unit.role is not Role.LANDED for unit in state.own(place)))
        play.then(*(Attack(place) for place in attacked if state.own(place)))
        return state
