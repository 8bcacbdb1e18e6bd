"""One page for two boards and a facilitator."""

from collections.abc import Mapping
from typing import Any

from ....engine.geometry import rectangle
from ....engine.rulebook import Provenance
from ....scene import art
from ....scene.play_aid import Chart, Cutout, PlayAid
from ....scene.shapes import Polygon, Shape, Text
from ..rules.figures import FIGURES, Tables
from ..rules.units import DECK_SPACE, DOMAIN, FACILITY
from ..state import FIRST_EDITION, SECOND_EDITION

_SEQUENCE = (
    "Japan, the USA, China, the UK and ANZAC each play all these steps in turn. The sides sit at separate boards, set "
    "up alike, and only the facilitator sees both.",
    "Buy, and repair facilities at 1 IPC a point. Ships are repaired free beside a working naval base.",
    "Declare any war, then make the combat move. The facilitator reports blips, and the defender scrambles.",
    "Fight: kamikaze, bombing raids, sea battles, landings, then land battles. An attack shows what is in a space.",
    "Noncombat move, with blips and scrambles again. Aircraft land on a carrier, or on land held since the turn began.",
    "Place the new units at factories held since the turn began.",
    "Collect the value of land and objectives, less convoy raids.",
)
_RADAR = Chart(
    "Radar, in a zone beside an air base that could scramble",
    (
        ("Enemy move", "Report", "Scrambled planes"),
        ("Ships enter, or stay through the combat move", "Blip", "Fight a battle"),
        ("Aircraft attack the zone, with or without ships", "Blip", "Fight a battle"),
        ("Aircraft pass through, or fly to a carrier", "Blip", "Intercept once"),
        ("Ships enter or stay, and aircraft pass", "Multiple blip: air and sea", "Each takes the air or the sea"),
        ("Ships leave in the combat move", "Nothing", "–"),
    ),
    Provenance.SOURCE,
    "Report a blip even if the base is empty, and give no types or numbers. The defender commits before seeing "
    "anything. Each plane scrambles once in an enemy's turn.",
)
_HIDDEN = Chart(
    "Meeting a hidden enemy",
    (
        ("When", "Then"),
        ("Ships meet surface warships in the combat move", "They stop and fight"),
        ("They do so in the noncombat move", "They stop one zone short; tell both sides"),
        ("Submarines move by themselves", "Only a destroyer stops them"),
        ("A blitz meets defenders", "It stops and fights"),
        ("Ships share a zone", "Each sees the other's surface warships"),
    ),
    Provenance.HOUSE,
    "Purchases, moves, placement and money are secret. Who holds each territory is not.",
)
_BATTLE = Chart(
    "A battle",
    (
        ("Step", "What happens"),
        ("Once", "AAA fires. In a landing with no sea battle, a battleship or cruiser bombards for each unit landed."),
        ("1", "With no enemy destroyer, submarines submerge or strike first; what they sink does not fire."),
        ("2", "The attacker rolls a die a unit, hitting at or under its value. The defender picks casualties."),
        ("3", "The defender rolls, casualties included. Transports are lost last."),
        ("4", "The attacker fights on, or retreats to one space that he came from. Landed troops cannot."),
    ),
    Provenance.UNCONFIRMED,
    "Submarines never hit aircraft, and aircraft hit them only with a destroyer's help. It takes a land unit to "
    "capture.",
)
_MOVEMENT = Chart(
    "Movement, at one move a border",
    (
        ("Units", "Limits"),
        ("Land", "Stop in enemy land. A tank may blitz through one that is empty."),
        ("Ships", "Stop at enemy surface warships. Move in one phase only."),
        ("Aircraft", "Split their range between both moves, and must be able to land."),
        ("Cargo", "Boards outside hostile zones, and lands in one territory."),
    ),
    Provenance.UNCONFIRMED,
    "Japan wins by holding its capital and the scenario's number of victory cities for a round. The Allies win by "
    "holding Japan's capital and one of their own for as long.",
)
_MARKERS = ("Blip",) * 4 + ("Air + sea",) * 2 + ("Contact",) * 2 + ("Scrambled",) * 2
_MARKER_SIDE = 0.72


def _units(tables: Tables) -> Chart:
    names = {kind: f"{kind.name} ({kind.hits} hits)" if kind.hits > 1 else kind.name for kind in tables.unit.values()}
    mobile = (kind for kind in names if kind.move)
    rows = ((names[k], k.cost, *(n or "–" for n in (k.attack, k.defence, k.move, k.convoy_dice))) for k in mobile)
    support = tables.chart.support
    return Chart(
        "Units",
        (("Unit", "Cost", "Attack", "Defence", "Move", "Convoy dice"), *rows),
        Provenance.BASE_GAME,
        f"In attack, each artillery adds {support.infantry} to one infantry or mechanized infantry, and each fighter "
        f"or tank adds {support.tactical_bomber} to one tactical bomber. A transport holds any land unit and one "
        f"infantry; a sound carrier, {DECK_SPACE} fighters or tactical bombers.",
    )


def _facilities(tables: Tables) -> Chart:
    rows = (
        (kind.name, kind.cost, kind.builds or "–", kind.hits if kind.hits > 1 else "–")
        for name, kind in tables.unit.items()
        if DOMAIN[name] == FACILITY
    )
    bases = tables.chart.bases
    return Chart(
        "Facilities",
        (("Facility", "Cost", "Builds", "Most damage"), *rows),
        Provenance.BASE_GAME,
        f"A factory builds one fewer for each point of damage. A base adds {bases.extra_move} to the move of units "
        f"that start at it, and stops working at {bases.knocked_out_at} damage. An island's air base scrambles any "
        f"number of fighters or tactical bombers; in the second edition, any air base scrambles {bases.scramble}.",
    )


def _dice(tables: Tables) -> Chart:
    chart, second, first = tables.chart, tables.interception[SECOND_EDITION], tables.interception[FIRST_EDITION]
    return Chart(
        "Other dice",
        (
            ("Roll", "Dice", "Hits up to"),
            ("AAA", f"Up to {chart.antiaircraft.shots} each, and one a plane", chart.antiaircraft.hits_on),
            *(
                (name, "Escorts / bombers / interceptors", f"{hit.escorts} / {hit.bombers} / {hit.interceptors}")
                for name, hit in (("Interception", first), ("Second edition", second))
            ),
            ("Raid: target fires", "One a bomber", chart.raid.flak_hits_on),
            ("Raid: damage", f"One a bomber, +{chart.raid.strategic_bonus} if strategic", "–"),
            ("Kamikaze", "One each, at a surface warship", chart.kamikaze.hits_on),
            ("Convoy raid", f"Add up those of {chart.convoy.counts_up_to} or less, as IPCs lost", "–"),
        ),
        Provenance.BASE_GAME,
        "A convoy raid costs at most the value of the land beside its zone. Tactical bombers raid only bases.",
    )


def _markers() -> Cutout:
    shapes: list[Shape] = []
    for index, word in enumerate(_MARKERS):
        left = index * _MARKER_SIDE
        shapes.append(Polygon(rectangle((left, 0, left + _MARKER_SIDE, _MARKER_SIDE)), "#ffffff", art.INK))
        shapes.append(Text((left + _MARKER_SIDE / 2, _MARKER_SIDE / 2), word, 0.11, art.INK, bold=True))
    bounds = (0, 0, len(_MARKERS) * _MARKER_SIDE, _MARKER_SIDE)
    return Cutout("Markers of our own, for what the facilitator reports.", bounds, tuple(shapes))


def play_aid(scenario: object, options: Mapping[str, Any]) -> PlayAid:
    tables = FIGURES.corrected(options["corrections"])
    charts = _RADAR, _HIDDEN, _BATTLE, _units(tables), _facilities(tables), _dice(tables), _MOVEMENT
    return PlayAid(_SEQUENCE, charts, cutouts=(_markers(),))
