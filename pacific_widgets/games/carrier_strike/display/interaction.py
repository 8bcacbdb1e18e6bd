"""What can be clicked, at each kind of decision."""

from msgspec.structs import replace

from ....engine.actions import DONE, Action
from ....engine.frames import Decision
from ....engine.geometry import TOLERANCE, Point, bearing
from ....engine.odds import percent, whole_percent
from ....scene.art import INK, SELECTED, TARGET
from ....scene.panels import Button, Tray
from ....scene.scene import Scene
from ....scene.sea import OPEN_SEA, compass_point
from ....scene.shapes import Line, Polygon, Shape, Text
from ..rules.attack import Attack
from ..rules.board import CARRIER, distance_to_box
from ..rules.bombs_and_torpedoes import can_release
from ..rules.flight_path import path_of
from ..rules.forecast import flak_odds, odds_of_release, release_odds, total_hits
from ..rules.formations import BOMBERS, called, formations
from ..rules.guns import shots
from ..rules.interception import does_duty, duty_of
from ..rules.movement import Fly
from ..rules.opposed_roll import DAMAGED, DESTROYED
from ..rules.orders import ALL
from ..rules.placement import Deploy
from ..rules.solo_rules import course_for
from ..rules.swivel_geometry import turn_between
from ..rules.units import ADJECTIVES
from ..state import FLYING, Plane, State, trail_of
from . import swivel_ruler
from .ground import ground, places, zones
from .highlights import card, clickable, halos, leaders, ring
from .legend import LEGEND
from .map import camera_box, carrier_spot, disc, scales, spots, tokens, traces, tracks
from .name_tags import tag_offsets, tag_words
from .set_up import deploying

_READING_SCALE = 8.5
_MARGIN = 2
_ASTRAY = 60  # Degrees from the bearing of the carrier. A dog-leg is usually less.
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


def _title(word: str, planes: list[Plane]) -> str:
    return "All the bombers" if word == BOMBERS else called(planes)


def _flak_warnings(state: State, chosen: list[Plane]) -> list[str]:
    """For those that could end this move in range of the carrier's guns."""
    reach, warnings = state.target.flak_range, []
    for plane in chosen:
        if plane.side == state.attacker and distance_to_box(plane.at, state.carrier) <= plane.move + reach:
            odds = flak_odds(state.tables, plane.type, plane.damaged)
            who = f"{'damaged ' if plane.damaged else ''}{plane.kind.title()}"
            damaged = "" if plane.damaged else f"damaged {whole_percent(odds[DAMAGED])} and "
            warnings.append(
                f"Each {who} that ends within {reach} inches of the carrier is {damaged}shot down "
                f"{whole_percent(odds[DESTROYED])} of the time by its flak."
            )
    return list(dict.fromkeys(warnings))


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
    cards = tuple(card(p, p in chosen, p.id) for p in mates)
    lines = ("Click a card to fly that plane alone.",) if len(chosen) > 1 else ()
    return Tray(
        f"{_title(word, chosen)}: {leader.move} inches, the first {leader.type.straight} straight",
        (*lines, *swivel_ruler.forbidden_shots(state, leader), *_flak_warnings(state, chosen)),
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
        marks=(*still.marks, Polygon(disc(end, 1.5), SELECTED, INK, opacity=0.3), *halos(state, chosen)),
        ruler=replace(swivel_ruler.ruler(state, word, chosen), straight=leader.move),
        tray=Tray(
            f"{_title(word, chosen)}: {leader.move} inches, then a turn", buttons=(Button("Turn earlier", piece=word),)
        ),
        selected=word + _PIVOT,
        hint=f"{leader.name} flies straight to the yellow spot. Click where it should face from there.",
        autopilot="Fly this turn for me",
    )


def _steering_hint(state: State, leader: Plane) -> str:
    name, straight = leader.name, leader.type.straight
    if distance_to_box(path_of(leader, straight, 0).corner, state.table) > TOLERANCE:
        return f"{name} will leave the table before it can turn. Press Straight ahead."
    if leader.move <= straight:
        return f"{name} can only reach the yellow spot. Click where it should face from there."
    homeward = bearing(leader.at, state.carrier_at)
    is_astray = abs(turn_between(leader.heading, homeward)) > _ASTRAY
    if leader.loaded and is_astray and distance_to_box(leader.at, state.carrier) > state.target.flak_range:
        return f"{name} is off course: the carrier lies {compass_point(homeward)}. Click the yellow area to turn."
    return f"Click the yellow area, where {name} can end."


def _steering(still: Scene, state: State, decision: Fly, groups: dict[str, list[Plane]], selected: str | None) -> Scene:
    by_hand, unflown = decision.by_hand(state), state.waiting(decision.side)
    word = selected if selected in groups else next(iter(groups)) if by_hand else None
    chosen = groups[word] if word else []

    def in_the_way(plane: Plane) -> bool:
        """One on autopilot does not stop a click where the leader could end. It is picked from the tray instead."""
        return (
            bool(chosen) and plane.autopilot and plane not in chosen and swivel_ruler.in_envelope(chosen[0], plane.at)
        )

    def handle(plane: Plane) -> str:
        """A click takes the plane's formation, unless the player is picking planes from it one by one."""
        singly = selected in groups and len(chosen) == 1 and chosen[0].formation == plane.formation
        return plane.formation if plane in groups.get(plane.formation, ()) and not singly else plane.id

    scene = replace(
        still,
        tokens=tuple(
            tokens(state, leaders(by_hand), {plane.id for plane in state.flying(decision.side) if plane.flown})
        ),
        spots=clickable(state, {plane.id: {"piece": handle(plane)} for plane in unflown if not in_the_way(plane)}),
        buttons=()
        if by_hand
        else (Button("Fly on", DONE, primary=True), Button("Take all back", Action("manual all"))),
        autopilot="Fly this turn for me",
    )
    if word is None:
        return replace(scene, hint="Every plane is on autopilot. Click one to take it back.")
    leader, tray = chosen[0], _flight_tray(state, word, chosen, groups)
    free = does_duty(state, duty_of(state, leader), leader.move, 0)
    ahead = Action.of("fly", word)
    straight = [Button("Straight ahead", ahead, odds=decision.odds(state, ahead) if free else None, primary=True)]
    if leader.move > leader.type.straight:
        note = "Fly the whole move straight, and then face a new way."
        straight.append(Button("Turn at the end", piece=word + _PIVOT, note=note))
    assert still.tray is not None
    ends = swivel_ruler.reachable(state, leader)
    return replace(
        scene,
        marks=(*scene.marks, *swivel_ruler.guides(state, chosen, ends), *halos(state, chosen)),
        pieces=tuple(swivel_ruler.edges(ends)),
        ruler=swivel_ruler.ruler(state, word, chosen),
        buttons=(*scene.buttons, *straight) if free else scene.buttons,
        tray=replace(tray, lines=(*tray.lines, *still.tray.lines)),
        selected=selected if selected in groups else None,
        hint=_steering_hint(state, leader),
    )


def _attacking(still: Scene, state: State, decision: Attack, selected: str | None) -> Scene:
    able = decision.able(state)
    plane = state.plane(selected if selected in able else next(iter(able)))
    path = trail_of(plane)
    changes: dict[str, dict[str, object]] = {name: {"piece": name} for name in able}
    marks: list[Shape] = [Line((path.start, path.corner, path.end), INK, 2), *halos(state, [plane])]
    labels, buttons = [], []

    # A target's chance is in its name tag, since two labels to a plane would hide a dogfight.
    targets, flying = shots(state, plane, path), [each for each in state.planes if each.fate is FLYING]
    chances = {shot.target.id: f"{tag_words(shot.target)} {swivel_ruler.chance_to_hit(shot.odds)}" for shot in targets}
    names = {each.id: tag_words(each) for each in flying if each.id not in chances}
    offsets = tag_offsets(flying, scales(state.planes), chances | names)

    def label(at: Point, words: str, size: float) -> Text:
        return Text(at, words, size, "#fff", TARGET, True, rank=1)

    if can_release(state, plane, path):
        order, odds = Action.of("release", plane.id), odds_of_release(state, plane)
        changes[CARRIER] = {"order": order, "odds": odds}
        marks.append(Polygon(carrier_spot(state).outline, TARGET, TARGET, 2, opacity=0.3))
        labels.append(label((state.carrier_at[0], state.carrier[1] - 0.8), swivel_ruler.chance_to_hit(odds), 0.8))
        buttons.append(Button(f"Release the {plane.type.load}", order, odds=odds, primary=True))
    for shot in targets:
        target = shot.target
        changes[target.id] = {"order": shot.order, "odds": shot.odds}
        marks.append(Polygon(ring(state, target), None, TARGET, 2))
        marks.append(Line((path.point_at(shot.inches), target.at), TARGET, 1, dashed=True))
        east, south = offsets[target.id]
        labels.append(label((target.at[0] + east, target.at[1] + south), chances[target.id], 0.65))
        buttons.append(
            Button(f"Fire at {target.name}{' from behind' if shot.behind else ''}", shot.order, odds=shot.odds)
        )
    note = "Each takes its best attack, one after another."
    together = Action.of("fire", ALL)
    everyone = (
        (Button("All attack", together, None, decision.odds(state, together), True, note),) if len(able) > 1 else ()
    )
    cards = tuple(card(state.plane(name), name == plane.id, name) for name in able)
    return replace(
        still,
        marks=(*still.marks, *marks),
        tokens=tuple(tokens(state, able, labels={name: offsets[name] for name in names})),
        pieces=tuple(labels),
        # Targets lie on top, since the attackers often end over them.
        spots=tuple(sorted(clickable(state, changes), key=lambda spot: spot.order is not None)),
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
        return deploying(still, state, decision, selected)
    if isinstance(decision, Fly):
        return _flying(still, state, decision, selected)
    if isinstance(decision, Attack):
        return _attacking(still, state, decision, selected)
    return still
