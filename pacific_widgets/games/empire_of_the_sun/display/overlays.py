"""Ways of colouring the map, each of which can say why any hex is or is not coloured."""

from collections.abc import Callable, Iterator

from msgspec import Struct

from ....engine.wording import counted
from ....scene.scene import Shape
from ..rules import airfields
from ..rules.board import Area, area, bit, distance, hexes_in
from ..rules.chitose import chitose_zone, patrol_hexes
from ..rules.movement import HEXES_A_POINT
from ..rules.paths import sailing
from ..rules.post_battle_move import ports_in_reach
from ..rules.sub_bases import bad_site, ranked_sites, sea_lanes
from ..rules.supply import command_area, supplied_area
from ..rules.units import ALLIES, CHITOSE, ENEMY, HQ, IN_A_SENTENCE, JAPAN, SIDE_NAMES, SUB_BASE, SUB_BASE_IDS
from ..rules.zones import menace, zone
from ..state import State
from .map import tint

RED, BLUE, GREEN, PURPLE, GOLD = "#d9480f", "#1f66a8", "#14913d", "#7b3f98", "#e0a800"


class Overlay(Struct, frozen=True):
    label: str
    layers: Callable[[State, str], list[tuple[Area, str, str]]]  # Each is hexes, a colour, and what it means.
    explain: Callable[[State, str, int], str]

    def shapes(self, state: State, side: str) -> Iterator[Shape]:
        for region, colour, _ in self.layers(state, side):
            yield from tint(region & state.board.all, colour)


def _zones(state: State, side: str) -> list[tuple[Area, str, str]]:
    japanese, allied = menace(state, ALLIES), menace(state, JAPAN)
    layers = [(japanese, RED, "Red: Japanese."), (allied, BLUE, "Blue: Allied.")]
    layers.append(((zone(state, JAPAN) | zone(state, ALLIES)) & ~(japanese | allied), PURPLE, "Purple: neutralised."))
    return layers + [
        (chitose_zone(state) & ~zone(state, JAPAN), GOLD, "Gold: Chitose's, for intelligence only.")
    ] * bool(chitose_zone(state))


def _why_zone(state: State, side: str, place: int) -> str:
    covering = [
        u for s in SIDE_NAMES for u in state.of(s) if (u.flies or u.id == CHITOSE) and distance(u.at, place) <= 2
    ]
    names = ", ".join(unit.name + " (out of supply, so no zone)" * (unit.id in state.unsupplied) for unit in covering)
    return f"Within two hexes of {names}." if names else "No air unit or carrier is within two hexes."


def _why_supply(state: State, side: str, place: int) -> str:
    if supplied_area(state, side) & bit(place):
        return f"In supply for {IN_A_SENTENCE[side]}."
    if all(distance(hq.at, place) > hq.counter.range or hq.id in state.unsupplied for hq in state.of(side, HQ)):
        return "Beyond the range of every supplied HQ."
    if menace(state, side) & bit(place):
        return "In an un-neutralised enemy zone, with no way in by land."
    return "Every path within an HQ's range is blocked by enemy zones, enemy troops, or the lack of a port."


def _commands(state: State, side: str) -> list[tuple[Area, str, str]]:
    command = state.offensive.commands.get(side) if state.offensive else None
    hqs, reach = [hq for hq in state.of(side, HQ) if not command or hq.id == command.hq], 0
    for hq in hqs:
        reach |= command_area(state, hq)
    return [(reach, GREEN, f"In the activation range of {', '.join(hq.name for hq in hqs) or 'no HQ'}.")]


def _why_command(state: State, side: str, place: int) -> str:
    def verdict(reached: Area, gap: int, most: int) -> str:
        return (
            "in range"
            if reached & bit(place)
            else f"{gap} hexes, beyond its {most}"
            if gap > most
            else "the path is blocked"
        )

    hqs = state.of(side, HQ)
    return " ".join(
        f"{hq.name}: {verdict(command_area(state, hq), distance(hq.at, place), hq.counter.range)}." for hq in hqs
    )


def _chitose(state: State, side: str) -> list[tuple[Area, str, str]]:
    tender = state.units.get(CHITOSE)
    if tender is None or not tender.at:
        return [(0, GOLD, "Chitose is not on the map.")]
    layers, nearer = [], 0
    for ops, colour, name in ((1, GREEN, "Green"), (2, GOLD, "Gold"), (3, RED, "Red")):
        reach = sailing(state, tender.at, HEXES_A_POINT * ops)
        ports = ports_in_reach(state, tender, ops).bit_count()
        layers.append(
            (
                reach & ~nearer,
                colour,
                f"{name}: on a {ops} card she reaches {ports or 'no'} friendly port{'s' * (ports != 1)}.",
            )
        )
        nearer = reach
    return layers


def _why_patrol(state: State, side: str, place: int) -> str:
    if not patrol_hexes(state) & bit(place):
        return "She cannot patrol here: it must be playable coast, with no Allied unit or base."
    needs = next((ops for ops in (1, 2, 3) if sailing(state, place, HEXES_A_POINT * ops) & state.ports(JAPAN)), None)
    card = f"a card of {needs} or more" if needs else "more than any card"
    return f"She can patrol here, and would need {card} to get home."


def _lanes(state: State, side: str) -> list[tuple[Area, str, str]]:
    covered = 0
    for base in state.of(ALLIES, SUB_BASE):
        covered |= state.board.disc(base.at, base.counter.range)
    last = state.tables.counter[SUB_BASE_IDS[-1]].range
    reach = max(
        (base.counter.range for base in state.units.values() if base.kind == SUB_BASE and base.at), default=last
    )
    sites, counting = ranked_sites(state, reach), covered & sea_lanes(state)
    best = "; ".join(f"{state.board.name(place)} {value}" for place, value in sites[:5]) or "none"
    return [
        (covered, BLUE, "Blue: in range of a Sub Base."),
        (
            counting,
            RED,
            f"Red: the {counted(counting.bit_count(), 'hex', 'hexes')} of the PV (what counts is a house rule).",
        ),
        (area(place for place, _ in sites), GREEN, f"Green: legal sites. The best at range {reach}, by PV: {best}."),
    ]


def _why_site(state: State, side: str, place: int) -> str:
    lanes = list(hexes_in(sea_lanes(state)))
    reaches = sorted({state.tables.counter[each].range for each in SUB_BASE_IDS})
    values = (f"{sum(distance(place, lane) <= reach for lane in lanes)} at range {reach}" for reach in reaches)
    return f"{bad_site(state, place) or 'A legal site.'} PV: {', '.join(values)}."


def _building(state: State, side: str) -> list[tuple[Area, str, str]]:
    sites = area(place for place in airfields.land_in(state, state.board.all) if not airfields.unsuitable(state, place))
    left = max(0, state.options.airfield_counters - len(state.airfields))
    return [
        (
            sites,
            GREEN,
            f"Where the Allies could build. Counters left: {left}.",
        )
    ]


OVERLAYS = {
    "zones": Overlay("Zones", _zones, _why_zone),
    "supply": Overlay(
        "Supply",
        lambda state, side: [(supplied_area(state, side), GREEN, f"In supply for {IN_A_SENTENCE[side]}.")],
        _why_supply,
    ),
    "enemy_supply": Overlay(
        "Enemy supply",
        lambda state, side: [(supplied_area(state, ENEMY[side]), RED, f"In supply for {IN_A_SENTENCE[ENEMY[side]]}.")],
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
