"""What can be clicked while a side sets up."""

from msgspec.structs import replace

from ....engine.actions import DONE, Action
from ....engine.errors import IllegalAction
from ....engine.frames import Play
from ....engine.geometry import centre, placed, rounded
from ....scene.panels import Button, Tray
from ....scene.rulers import Body, Inside, Limit, Near, Ruler
from ....scene.scene import Scene
from ..rules.formations import by_formation, called
from ..rules.placement import ELEMENT_SPREAD, Deploy, plans_for
from ..rules.units import ELEMENT_NAMES
from ..state import Plane, State
from .counters import OUTLINES
from .highlights import card, clickable, halos, leaders
from .map import tokens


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


def deploying(still: Scene, state: State, decision: Deploy, selected: str | None) -> Scene:
    planes = state.flying(decision.side)
    groups = by_formation(planes) | {plane.id: [plane] for plane in planes}
    plans = [Button(p.title(), Action.of("form", p), note=note) for p, note in plans_for(state, decision.side).items()]
    scene = replace(
        still,
        spots=clickable(state, {p.id: {"piece": p.id if p.id == selected else p.formation} for p in planes}),
        tokens=tuple(tokens(state, leaders(planes))),
        buttons=(Button("Ready", DONE, primary=True), *plans),
        hint="Pick a plan, or drag a formation. Then press Ready.",
    )
    if selected not in groups:
        return scene
    chosen, heading = groups[selected], groups[selected][0].heading
    cards = tuple(card(p, p in chosen, p.id) for p in groups[chosen[0].formation])
    wheels = tuple(_wheel(state, decision, selected, heading, turn) for turn in (-45, -10, 10, 45))
    return replace(
        scene,
        marks=(*scene.marks, *halos(state, chosen)),
        ruler=_placing_ruler(state, selected, chosen),
        tray=Tray(called(chosen), (), cards, wheels),
        selected=selected,
        hint="Click to put it there. A card picks one plane.",
    )
