"""What can be clicked, at each kind of decision."""

from msgspec.structs import replace

from ....engine.actions import DONE, Action
from ....engine.errors import IllegalAction
from ....engine.frames import Decision, Play
from ....engine.geometry import Point, centre, placed, rounded
from ....engine.odds import Odds, percent
from ....scene.art import INK, SELECTED, TARGET
from ....scene.panels import Button, Card, Tray
from ....scene.rulers import Body, Inside, Limit, Near, Ruler
from ....scene.scene import Scene, Spot
from ....scene.sea import OPEN_SEA
from ....scene.shapes import Line, Polygon, Shape, Text
from ..rules.attack import Attack
from ..rules.board import CARRIER
from ..rules.bombs_and_torpedoes import can_release
from ..rules.flight_path import path_of
from ..rules.forecast import odds_of_release, release_odds, total_hits
from ..rules.formations import BOMBERS, by_formation, called, formations
from ..rules.guns import shots
from ..rules.interception import does_duty, duty_of
from ..rules.movement import Fly
from ..rules.orders import ALL
from ..rules.placement import ELEMENT_SPREAD, Deploy, plans_for
from ..rules.solo_rules import course_for
from ..rules.units import ADJECTIVES, ELEMENT_NAMES
from ..state import Plane, State, trail_of
from . import swivel_ruler
from .counters import OUTLINES, plane_model
from .ground import ground, places, zones
from .legend import LEGEND
from .map import camera_box, carrier_spot, disc, scales, spots, tokens, traces, tracks

_READING_SCALE = 8.5
_MARGIN = 2
_PIVOT = " pivot"  # After a word, selects it for a turn at the very end of its move.


def _score(state: State) -> Tray | None:
    if not state.strike or state.phase == "over":
        return None
    loaded = [plane.type for plane in state.flying(state.attacker) if plane.loaded]
    to_sink = state.target.hits_to_sink
    runs = (release_odds(state.tables, each) for each in loaded)
    sinks = percent(min(1, total_hits(runs, state.hits[state.attacker]).at_least(to_sink)))
    outlook = f"If all get through, the {ADJECTIVES[state.defender]} carrier sinks {sinks} of the time."
    sunk = state.hits[state.attacker] >= to_sink
    return Tray(
        f"The {ADJECTIVES[state.attacker]} strike",
        (f"Loaded bombers: {len(loaded)}. {'The carrier is sinking.' if sunk else outlook}",),
    )


def _card(plane: Plane, chosen: bool, piece: str | None) -> Card:
    model, note = plane_model(plane.kind, plane.loaded, plane.damaged), f"{plane.name} must fly {plane.move} inches."
    return Card(model, plane.label, piece, chosen, note=note)


def _ring(state: State, plane: Plane) -> tuple[Point, ...]:
    return disc(plane.at, 1.5 * scales(state.planes).get(plane.id, 1))  # It may attack as it leaves the table.


def _leaders(planes: list[Plane]) -> set[str]:
    """One ring to a formation, since a ring on each plane would hide its ranks. One that has split off leads itself."""
    following = {plane.id for word, group in formations(planes).items() if word != BOMBERS for plane in group[1:]}
    return {plane.id for plane in planes} - following


def _title(word: str, planes: list[Plane]) -> str:
    return "All the bombers" if word == BOMBERS else called(planes)


def _halos(state: State, planes: list[Plane]) -> list[Shape]:
    return [Polygon(_ring(state, plane), SELECTED, opacity=0.75) for plane in planes]


def _spots(state: State, changes: dict[str, dict[str, object]]) -> tuple[Spot, ...]:
    """Every plane and the carrier, some with a click added."""
    return tuple(replace(spot, **changes.get(spot.sheet or "", {})) for spot in spots(state))


def _placing_ruler(state: State, word: str, chosen: list[Plane]) -> Ruler:
    first = chosen[0]
    limits: list[Limit] = [Inside(state.zone(first.side), "would be outside your zone.")]
    leader, *wingmen = by_formation(state.flying(first.side))[first.formation]
    if first.fighter and len(chosen) == 1:
        why = f"a {ELEMENT_NAMES[first.side]} sets up within {ELEMENT_SPREAD} inches of its leader."
        mates = wingmen if first is leader else [leader]
        limits += [Near(mate.at, ELEMENT_SPREAD, f"would be too far from {mate.name}: {why}") for mate in mates]
    return Ruler(
        centre(plane.at for plane in chosen),
        1000,
        Action.of("place", word),
        tuple(tuple(map(rounded, placed(OUTLINES[plane.kind], plane.at, plane.heading))) for plane in chosen),
        bodies=tuple(Body(plane.name, plane.at) for plane in chosen),
        limits=tuple(limits),
    )


def _wheel(state: State, decision: Deploy, word: str, heading: float, turn: int) -> Button:
    label, order = (
        f"Turn {abs(turn)}° {'right' if turn > 0 else 'left'}",
        Action.of("face", word, (heading + turn) % 360),
    )
    try:
        decision.apply(state, order, Play((), None, narrate=False))
    except IllegalAction as refusal:
        return Button(label, note=str(refusal))
    return Button(label, order)


def _deploying(still: Scene, state: State, decision: Deploy, selected: str | None) -> Scene:
    planes = state.flying(decision.side)
    groups = by_formation(planes) | {plane.id: [plane] for plane in planes}
    plans = [Button(p.title(), Action.of("form", p), note=note) for p, note in plans_for(state, decision.side).items()]
    scene = replace(
        still,
        spots=_spots(state, {p.id: {"piece": p.id if p.id == selected else p.formation} for p in planes}),
        tokens=tuple(tokens(state, _leaders(planes))),
        buttons=(Button("Ready", DONE, primary=True), *plans),
        hint="Pick a plan, or drag a formation. Then press Ready.",
    )
    if selected not in groups:
        return scene
    chosen, heading = groups[selected], groups[selected][0].heading
    cards = tuple(_card(p, p in chosen, p.id) for p in groups[chosen[0].formation])
    wheels = tuple(_wheel(state, decision, selected, heading, turn) for turn in (-45, -10, 10, 45))
    return replace(
        scene,
        marks=(*scene.marks, *_halos(state, chosen)),
        ruler=_placing_ruler(state, selected, chosen),
        tray=Tray(called(chosen), (), cards, wheels),
        selected=selected,
        hint="Click in your zone to put it there. A card picks one plane alone.",
    )


def _flight_tray(state: State, word: str, chosen: list[Plane], groups: dict[str, list[Plane]]) -> Tray:
    leader = chosen[0]
    mates = [p for p in state.waiting(leader.side) if p.formation == leader.formation or p in chosen]
    others = {p.formation if p in groups.get(p.formation, ()) else p.id for p in state.waiting(leader.side)}
    pickable = [name for name in groups if name != word and name in {*others, BOMBERS}]
    buttons = [
        Button(f"Pick {'all the bombers' if name == BOMBERS else called(groups[name])}", piece=name)
        for name in pickable
    ]
    if leader.autopilot:
        buttons.append(Button("Take it back", Action.of("manual", word)))
    else:
        note = "It flies and attacks by the solo rules, after your other planes, until you take it back."
        buttons.append(Button("Hand to the autopilot", Action.of("autopilot", word), note=note))
    if len(chosen) == 1:
        buttons.append(Button("Autopilot for this move", course_for(state, leader)))
    cards = tuple(_card(p, p in chosen, p.id) for p in mates)
    lines = ("Click a card to fly that plane alone.",) if len(chosen) > 1 else ()
    return Tray(
        f"{_title(word, chosen)}: {leader.move} inches, the first {leader.type.straight} straight",
        lines,
        cards,
        tuple(buttons),
    )


def _flying(still: Scene, state: State, decision: Fly, selected: str | None) -> Scene:
    by_hand, unflown = decision.by_hand(state), state.waiting(decision.side)
    groups = formations(by_hand) | {plane.id: [plane] for plane in by_hand + unflown}
    for word, planes in groups.items():
        if selected == word + _PIVOT:
            return _pivoting(still, state, word, planes)
    return _steering(still, state, decision, groups, selected)


def _pivoting(still: Scene, state: State, word: str, chosen: list[Plane]) -> Scene:
    """Every such move ends on one point, so the pointer is free to give the heading."""
    leader = chosen[0]
    end = path_of(leader, leader.move, 0).end
    return replace(
        still,
        marks=(*still.marks, Polygon(disc(end, 1.5), SELECTED, INK, opacity=0.3), *_halos(state, chosen)),
        ruler=replace(swivel_ruler.ruler(state, word, chosen), straight=leader.move),
        tray=Tray(
            f"{_title(word, chosen)}: {leader.move} inches, then a turn", buttons=(Button("Turn earlier", piece=word),)
        ),
        selected=word + _PIVOT,
        hint=f"{leader.name} flies straight to the yellow spot. Click where it should face from there.",
        autopilot="Fly this turn for me",
    )


def _steering(still: Scene, state: State, decision: Fly, groups: dict[str, list[Plane]], selected: str | None) -> Scene:
    by_hand, unflown = decision.by_hand(state), state.waiting(decision.side)
    word = selected if selected in groups else next(iter(groups)) if by_hand else None
    chosen = groups[word] if word else []

    def in_the_way(plane: Plane) -> bool:
        """A click where the leader could end flies it there. Such a plane is picked from the tray instead."""
        return bool(chosen) and plane not in chosen and swivel_ruler.in_envelope(chosen[0], plane.at)

    def handle(plane: Plane) -> str:
        """A click takes the plane's formation, unless the player is picking planes from it one by one."""
        singly = selected in groups and len(chosen) == 1 and chosen[0].formation == plane.formation
        return plane.formation if plane in groups.get(plane.formation, ()) and not singly else plane.id

    scene = replace(
        still,
        tokens=tuple(
            tokens(state, _leaders(by_hand), {plane.id for plane in state.flying(decision.side) if plane.flown})
        ),
        spots=_spots(state, {plane.id: {"piece": handle(plane)} for plane in unflown if not in_the_way(plane)}),
        buttons=()
        if by_hand
        else (Button("Fly on", DONE, primary=True), Button("Take all back", Action("manual all"))),
        autopilot="Fly this turn for me",
    )
    if word is None:
        return replace(scene, hint="Every plane is on autopilot. Click one to take it back.")
    leader, tray = chosen[0], _flight_tray(state, word, chosen, groups)
    free = does_duty(state, duty_of(state, leader), leader.move, 0)
    straight = (
        Button("Straight ahead", Action.of("fly", word), primary=True),
        Button("Turn at the end", piece=word + _PIVOT, note="Fly the whole move straight, and then face a new way."),
    )
    assert still.tray is not None
    return replace(
        scene,
        marks=(*scene.marks, *swivel_ruler.guides(state, chosen), *_halos(state, chosen)),
        ruler=swivel_ruler.ruler(state, word, chosen),
        buttons=scene.buttons + straight if free else scene.buttons,
        tray=replace(tray, lines=(*tray.lines, *still.tray.lines)),
        selected=selected if selected in groups else None,
        hint=f"Click the yellow area, where {leader.name} can end.",
    )


def _attacking(still: Scene, state: State, decision: Attack, selected: str | None) -> Scene:
    able = decision.able(state)
    plane = state.plane(selected if selected in able else next(iter(able)))
    path, size = trail_of(plane), 0.8
    changes: dict[str, dict[str, object]] = {name: {"piece": name} for name in able}
    marks: list[Shape] = [Line((path.start, path.corner, path.end), INK, 2), *_halos(state, [plane])]
    labels, buttons = [], []

    def label(at: Point, odds: Odds) -> Text:
        return Text(at, swivel_ruler.chance_to_hit(odds), size, "#fff", TARGET, True, rank=1)

    if can_release(state, plane, path):
        order, odds = Action.of("release", plane.id), odds_of_release(state, plane)
        changes[CARRIER] = {"order": order, "odds": odds}
        marks.append(Polygon(carrier_spot(state).outline, TARGET, TARGET, 2, opacity=0.3))
        labels.append(label((state.carrier_at[0], state.carrier[1] - size), odds))
        buttons.append(Button(f"Release the {plane.type.load}", order, odds=odds, primary=True))
    for shot in shots(state, plane, path):
        target = shot.target
        changes[target.id] = {"order": shot.order, "odds": shot.odds}
        marks.append(Polygon(_ring(state, target), None, TARGET, 2))
        marks.append(Line((path.point_at(shot.inches), target.at), TARGET, 1, dashed=True))
        labels.append(label((target.at[0], target.at[1] - 1.3), shot.odds))
        buttons.append(
            Button(f"Fire at {target.name}{' from behind' if shot.behind else ''}", shot.order, odds=shot.odds)
        )
    note = "Each takes its best attack, one after another."
    everyone = (Button("All attack", Action.of("fire", ALL), primary=True, note=note),) if len(able) > 1 else ()
    cards = tuple(_card(state.plane(name), name == plane.id, name) for name in able)
    return replace(
        still,
        marks=(*still.marks, *marks),
        tokens=tuple(tokens(state, able)),
        pieces=tuple(labels),
        # Targets lie on top, since the attackers often end over them.
        spots=tuple(sorted(_spots(state, changes), key=lambda spot: spot.order is not None)),
        buttons=(*everyone, Button(f"{plane.name} holds fire", Action.of("hold", plane.id))),
        tray=Tray(f"{plane.name} attacks", (), cards, tuple(buttons)),
        hint=f"Click a marked target for {plane.name}. The figure is the chance of a hit.",
        autopilot="Fly this turn for me",
    )


def scene(state: State, decision: Decision | None, selected: str | None) -> Scene:
    still = Scene(
        (-_MARGIN, -_MARGIN, state.size[0] + _MARGIN, state.size[1] + _MARGIN),
        OPEN_SEA,
        ground(state),
        (*zones(state), *traces(state)),
        spots=tuple(spots(state)),
        places=places(state),
        tray=_score(state),
        look=camera_box(state),
        tokens=tuple(tokens(state)),
        reading_scale=_READING_SCALE,
        tracks=tracks(state),
        legend=LEGEND,
    )
    if isinstance(decision, Deploy):
        return _deploying(still, state, decision, selected)
    if isinstance(decision, Fly):
        return _flying(still, state, decision, selected)
    if isinstance(decision, Attack):
        return _attacking(still, state, decision, selected)
    return still
