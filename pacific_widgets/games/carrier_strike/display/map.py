"""The table as it stands, with nothing to click: the models, their trails, their tooltips and the tracks."""

from collections.abc import Collection, Iterator
from functools import lru_cache

from ....engine.geometry import Box, Point, ahead, circle, distance, rectangle, rounded
from ....engine.wording import counted
from ....scene.art import INK, PAPER, TARGET
from ....scene.panels import Marker, Track
from ....scene.scene import Spot
from ....scene.shapes import Line, Polygon, Shape, Text
from ....scene.tokens import Token
from ..rules.board import CARRIER, CARRIER_LENGTH
from ..rules.units import ADJECTIVES, SIDE_NAMES, USA
from ..state import FLYING, Fate, Plane, State
from .counters import PLANE_SIZE, SIDE_COLOURS, SPAN, carrier_model, plane_model, wreck
from .name_tags import tag_offsets, tag_words

TAIL_PINK = "#ff8f8f"
_GRIP = 1.4
_SMALLEST = 0.5
_NAME_SIZE = 0.55
_BOMBERS_NAMED_FROM = 13  # Pixels to the inch. Further out, their names would hide their close ranks.


@lru_cache(maxsize=512)
def disc(at: Point, radius: float, corners: int = 24) -> tuple[Point, ...]:
    return tuple(map(rounded, circle(at, radius, corners)))


@lru_cache(maxsize=4)
def scales(planes: tuple[Plane, ...]) -> dict[str, float]:
    """For each flying plane. Those that are close are drawn smaller, which keeps a dogfight readable."""
    flying = [plane for plane in planes if plane.fate is FLYING]
    gaps = {p.id: min((distance(p.at, other.at) for other in flying if other is not p), default=SPAN) for p in flying}
    return {name: round(max(_SMALLEST, min(1, gap / SPAN)), 1) for name, gap in gaps.items()}


@lru_cache(maxsize=4)
def _tag_offsets(planes: tuple[Plane, ...]) -> dict[str, Point]:
    flying = [plane for plane in planes if plane.fate is FLYING]
    return tag_offsets(flying, scales(planes), {plane.id: tag_words(plane) for plane in flying})


def _tag(plane: Plane, at: Point) -> Text:
    """American tags are light on dark and Japanese ones dark on light, so that colour is not the only sign."""
    words, colour = tag_words(plane), SIDE_COLOURS[plane.side]
    ink, plate = (PAPER, colour) if plane.side == USA else (colour, PAPER)
    return Text(at, words, _NAME_SIZE, ink, plate, True, shown_from=0 if plane.fighter else _BOMBERS_NAMED_FROM)


@lru_cache(maxsize=256)
def _plane_token(plane: Plane, scale: float, ready: bool, spent: bool, tag_at: Point | None = None) -> Token:
    return Token(
        id=plane.id,
        symbol=plane_model(plane.kind, plane.loaded, plane.damaged),
        at=rounded(plane.at),
        size=round(PLANE_SIZE * scale, 2),
        heading=round(plane.heading, 1),
        side=plane.side,
        name=plane.name,
        tags=(_tag(plane, tag_at),) if tag_at else (),
        condition="Damaged" if plane.damaged else "",
        ready=ready,
        spent=spent,
    )


def _carrier_token(state: State) -> Token:
    hits, name = state.hits[state.attacker], f"{ADJECTIVES[state.defender]} carrier"
    condition = "Sinking" if hits >= state.target.hits_to_sink else counted(hits, "hit") if hits else ""
    return Token(
        id=f"{state.defender}-{CARRIER}",  # The other carrier must not seem to be this one, moved.
        symbol=carrier_model(state.defender, min(hits, 6)),
        at=state.carrier_at,
        size=CARRIER_LENGTH / 2,
        side=state.defender,
        name=name,
        tags=(Text((0, 5.8), condition, _NAME_SIZE, PAPER, "#30343a", bold=True),) if hits else (),
        condition=condition,
        part_of=CARRIER,
    )


def _leaving(state: State) -> list[Plane]:
    """They stay at the edge until their side moves again."""
    return [plane for plane in state.planes if plane.fate is Fate.LEFT and plane.trail]


def _fallen(state: State) -> list[Plane]:
    return [plane for plane in state.planes if plane.fate is Fate.DESTROYED]


def tokens(
    state: State, ready: Collection[str] = (), spent: Collection[str] = (), labels: dict[str, Point] | None = None
) -> Iterator[Token]:
    """`labels` says which planes have tags, and where. By default all do."""
    if not state.strike:
        return
    for plane in _fallen(state):
        at, name = rounded(plane.at), f"Wreck of {plane.name}"
        yield Token(id=f"{plane.id}-wreck", symbol=wreck(plane.kind), at=at, heading=round(plane.heading), name=name)
    yield _carrier_token(state)
    yield from (_plane_token(plane, 0.8, plane.id in ready, plane.id not in ready) for plane in _leaving(state))
    scale, tags = scales(state.planes), _tag_offsets(state.planes) if labels is None else labels
    for plane in state.planes:
        if plane.fate is FLYING:
            yield _plane_token(plane, scale[plane.id], plane.id in ready, plane.id in spent, tags.get(plane.id))


def traces(state: State) -> list[Shape]:
    """Each plane's latest move, faintly, and the shots that were fired on it."""
    paths = (plane.trail for plane in state.planes if plane.trail and plane.fate is not Fate.DESTROYED)
    trails = [Line(tuple(map(rounded, (path.start, path.corner, path.end))), "#ffffff66", 1.5) for path in paths]
    shots = [Line((rounded(t.start), rounded(t.end)), TARGET + "99", 1.2, not t.scored) for t in state.tracers]
    wedges = [tail_wedge(state, t.end, t.tail, 0.3) for t in state.tracers if t.tail is not None]
    return [*wedges, *trails, *shots]


def tracks(state: State) -> tuple[Track, ...]:
    if not state.strike:
        return ()
    to_sink, limit = max(each.hits_to_sink for each in state.tables.carrier.values()), state.options.turn_limit
    turn = Marker(f"{ADJECTIVES[state.attacker]} strike", state.turn, SIDE_COLOURS[state.attacker])
    hits = tuple(Marker(name, state.hits[side], SIDE_COLOURS[side]) for side, name in SIDE_NAMES.items())
    sinks = f"{counted(state.target.hits_to_sink, 'hit')} will sink the {ADJECTIVES[state.defender]} carrier."
    ends = f"A strike ends after turn {limit}, or when no loaded bomber is left."
    return (
        Track("Turn", 1, max(limit, state.turn), (turn,) if state.turn else (), ends),
        Track("Hits scored", 0, max(to_sink, *state.hits.values()), hits, sinks),
    )


def camera_box(state: State) -> Box | None:
    """Every plane, with room for the moves to come. At the end it is the carrier, whose fate decided the game."""
    if state.phase == "over":
        (left, top, right, bottom), room = state.carrier, 2 * state.target.flak_range
        return (
            max(0, left - room) - 2,
            max(0, top - room),
            min(state.size[0], right + room) + 2,
            min(state.size[1], bottom + room),
        )
    flying = [plane for plane in state.planes if plane.fate is Fate.FLYING]
    if not (state.turn and flying):
        return None
    reaches = [
        (ahead(plane.at, plane.heading, plane.type.straight), plane.move - plane.type.straight) for plane in flying
    ]
    xs, ys = zip(*(point for at, spare in reaches for point in circle(at, max(spare, 7), 4)), strict=True)
    return min(xs) - 2, min(ys), max(xs) + 2, max(ys)


def tail_wedge(state: State, at: Point, heading: float, opacity: float) -> Polygon:
    guns = state.tables.chart.guns
    arc = (ahead(at, heading + 180 + share * guns.tail_angle, guns.range) for share in (-1, 0, 1))
    return Polygon(tuple(map(rounded, (at, *arc))), TAIL_PINK, opacity=opacity)


def plane_outline(plane: Plane, scale: float = 1) -> tuple[Point, ...]:
    return disc(plane.at, _GRIP * scale, 8)


def plane_spot(state: State, plane: Plane, scale: float) -> Spot:
    figures = plane.type
    notes = (
        (plane.altitude > 0, f"Above the bombers: it dives {figures.dive_or_climb} inches further on its first move."),
        (plane.altitude < 0, f"Below the bombers: it climbs, {figures.dive_or_climb} inches less on its first move."),
        (plane.damaged, f"Engine damaged: {figures.damage_drag} inches slower, and any hit destroys it."),
        (plane.loaded, f"Carries a {figures.load}, with offense {figures.load_offense}."),
        (plane.autopilot, "On autopilot."),
    )
    lines = (
        f"Flies {plane.move} inches: {figures.straight} straight, then a turn of up to {figures.sharpest}°.",
        f"Offense {figures.offense}, defense {figures.defense}. Heading {plane.heading:03.0f}.",
        *(note for applies, note in notes if applies),
    )
    role = {"": "a fighter", "bomb": "a dive bomber", "torpedo": "a torpedo bomber"}[figures.load]
    wedge = tail_wedge(state, plane.at, plane.heading, 0.55)
    reach = Polygon(disc(plane.at, state.tables.chart.guns.range, 24), None, INK, dashed=True)
    title = f"{ADJECTIVES[plane.side]} {figures.name} {plane.label}, {role}"
    return Spot(plane_outline(plane, scale), title, lines, sheet=plane.id, on_hover=(reach, wedge))


def carrier_spot(state: State) -> Spot:
    left, top, right, bottom = state.carrier
    lines = (
        f"{counted(state.hits[state.attacker], 'hit')}; {state.target.hits_to_sink} sink it.",
        f"It fires once a turn at every enemy within {state.target.flak_range} inches.",
    )
    outline = rectangle((left - 0.5, top, right + 0.5, bottom))
    return Spot(outline, f"The {ADJECTIVES[state.defender]} carrier", lines, sheet=CARRIER)


def spots(state: State) -> list[Spot]:
    """A flying plane's and the carrier's have its id as their `sheet`."""
    if not state.strike:
        return []
    scale = scales(state.planes)
    gone = (Spot(disc(p.at, 1, 8), p.name, (f"It is {p.fate}.",)) for p in (*_fallen(state), *_leaving(state)))
    return [*gone, carrier_spot(state), *(plane_spot(state, p, scale[p.id]) for p in state.planes if p.id in scale)]
