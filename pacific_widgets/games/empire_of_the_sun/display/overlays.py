"""Ways of colouring the map, each of which can say why any hex is or is not coloured."""

from collections.abc import Callable, Iterator
from functools import partial

from msgspec import Struct

from ....engine.wording import counted
from ..rules import airfields
from ..rules.board import Area, area, bit, distance, union
from ..rules.chitose import chitose_zone, patrol_hexes
from ..rules.paths import HEXES_A_POINT, sailing
from ..rules.post_battle_move import bases_for
from ..rules.sub_bases import bad_site, coverage, proximity, ranked_sites, sea_lanes
from ..rules.supply import command_area, supplied_area
from ..rules.units import ALLIES, CHITOSE, ENEMY, HQ, IN_A_SENTENCE, JAPAN, SIDE_NAMES, SUB_BASE, SUB_BASE_IDS, Unit
from ..rules.zones import menace, zone
from ..state import State

RED, BLUE, GREEN, PURPLE, GOLD = "#d9480f", "#1f66a8", "#14913d", "#7b3f98", "#e0a800"


class Layer(Struct, frozen=True):
    hexes: Area
    colour: str
    meaning: str


class Overlay(Struct, frozen=True):
    label: str
    layers: Callable[[State, str], Iterator[Layer]]
    explain: Callable[[State, str, int], str]


def _zones(state: State, side: str) -> Iterator[Layer]:
    japanese, allied = menace(state, ALLIES), menace(state, JAPAN)
    yield Layer(japanese, RED, "Red: Japanese.")
    yield Layer(allied, BLUE, "Blue: Allied.")
    yield Layer((zone(state, JAPAN) | zone(state, ALLIES)) & ~(japanese | allied), PURPLE, "Purple: neutralised.")
    if chitose_zone(state):
        yield Layer(chitose_zone(state) & ~zone(state, JAPAN), GOLD, "Gold: Chitose's, for intelligence only.")


def _why_zone(state: State, side: str, place: int) -> str:
    covering = [
        u for s in SIDE_NAMES for u in state.of(s) if (u.flies or u.id == CHITOSE) and distance(u.at, place) <= 2
    ]
    names = ", ".join(f"{u.name} (out of supply, so no zone)" if u.id in state.unsupplied else u.name for u in covering)
    return f"Within two hexes of {names}." if names else "No air unit or carrier is within two hexes."


def _supply(colour: str, state: State, side: str) -> Iterator[Layer]:
    yield Layer(supplied_area(state, side), colour, f"In supply for {IN_A_SENTENCE[side]}.")


def _why_supply(state: State, side: str, place: int) -> str:
    if supplied_area(state, side) & bit(place):
        return f"In supply for {IN_A_SENTENCE[side]}."
    if all(distance(hq.at, place) > hq.counter.range or hq.id in state.unsupplied for hq in state.of(side, HQ)):
        return "Beyond the range of every supplied HQ."
    if menace(state, side) & bit(place):
        return "In an un-neutralised enemy zone, with no way in by land."
    return "Every path within an HQ's range is blocked by enemy zones, enemy troops, or the lack of a port."


def _commands(state: State, side: str) -> Iterator[Layer]:
    command = state.offensive.commands.get(side) if state.offensive else None
    hqs = [hq for hq in state.of(side, HQ) if not command or hq.id == command.hq]
    names = ", ".join(hq.name for hq in hqs) or "no HQ"
    yield Layer(union(command_area(state, hq) for hq in hqs), GREEN, f"In the activation range of {names}.")


def _why_command(state: State, side: str, place: int) -> str:
    def verdict(hq: Unit) -> str:
        if command_area(state, hq) & bit(place):
            return "in range"
        gap, most = distance(hq.at, place), hq.counter.range
        return f"{gap} hexes, beyond its {most}" if gap > most else "the path is blocked"

    return " ".join(f"{hq.name}: {verdict(hq)}." for hq in state.of(side, HQ))


def _chitose(state: State, side: str) -> Iterator[Layer]:
    tender, nearer = state.units.get(CHITOSE), 0
    if tender is None or not tender.at:
        yield Layer(0, GOLD, "Chitose is not on the map.")
        return
    for ops, (name, colour) in enumerate({"Green": GREEN, "Gold": GOLD, "Red": RED}.items(), 1):
        reach = sailing(state, tender.at, HEXES_A_POINT * ops)
        count = (reach & bases_for(state, tender)).bit_count()
        ports = counted(count, "friendly port") if count else "no friendly ports"
        yield Layer(reach & ~nearer, colour, f"{name}: on a {ops} card she reaches {ports}.")
        nearer = reach


def _why_patrol(state: State, side: str, place: int) -> str:
    if not patrol_hexes(state) & bit(place):
        return "She cannot patrol here: it must be playable coast, with no Allied unit or base."
    needs = next((ops for ops in (1, 2, 3) if sailing(state, place, HEXES_A_POINT * ops) & state.ports(JAPAN)), None)
    card = f"a card of {needs} or more" if needs else "more than any card"
    return f"She can patrol here, and would need {card} to get home."


def _lanes(state: State, side: str) -> Iterator[Layer]:
    bases = state.of(ALLIES, SUB_BASE)
    reach = max((base.counter.range for base in bases), default=state.tables.counter[SUB_BASE_IDS[-1]].range)
    sites, counting = ranked_sites(state, reach), coverage(state, bases) & sea_lanes(state)
    best = "; ".join(f"{state.board.name(place)} {proximity(state, place, reach)}" for place in sites[:5]) or "none"
    hexes = counted(counting.bit_count(), "hex", "hexes")
    yield Layer(coverage(state, bases), BLUE, "Blue: in range of a Sub Base.")
    yield Layer(counting, RED, f"Red: the {hexes} of the PV (what counts is a house rule).")
    yield Layer(area(sites), GREEN, f"Green: legal sites. The best at range {reach}, by PV: {best}.")


def _why_site(state: State, side: str, place: int) -> str:
    reaches = sorted({state.tables.counter[each].range for each in SUB_BASE_IDS})
    values = (f"{proximity(state, place, reach)} at range {reach}" for reach in reaches)
    return f"{bad_site(state, place) or 'A legal site.'} PV: {', '.join(values)}."


def _building(state: State, side: str) -> Iterator[Layer]:
    sites = area(place for place in airfields.land_in(state, state.board.all) if not airfields.unsuitable(state, place))
    left = max(0, state.options.airfield_counters - len(state.airfields))
    yield Layer(sites, GREEN, f"Where the Allies could build. Counters left: {left}.")


OVERLAYS = {
    "zones": Overlay("Zones", _zones, _why_zone),
    "supply": Overlay("Supply", partial(_supply, GREEN), _why_supply),
    "enemy_supply": Overlay(
        "Enemy supply",
        lambda state, side: _supply(RED, state, ENEMY[side]),
        lambda state, side, place: _why_supply(state, ENEMY[side], place),
    ),
    "command": Overlay("HQ range", _commands, _why_command),
    "chitose": Overlay("Chitose", _chitose, _why_patrol),
    "sub_bases": Overlay("Sub Bases", _lanes, _why_site),
    "airfields": Overlay(
        "Airfields",
        _building,
        lambda state, _, place: str(airfields.unsuitable(state, place) or "An airfield can be built here."),
    ),
}
