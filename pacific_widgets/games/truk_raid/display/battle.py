"""The battle board on which a player spreads hits over the enemy's planes."""

from ....engine.actions import Action
from ....engine.wording import capitalised, counted
from ....scene.panels import Battle, Button, Card, Force
from ..rules.anti_aircraft import guns_covering
from ..rules.bombing import bomb_load
from ..rules.hits import EVENLY, SpreadHits, spread_evenly
from ..rules.units import ADJECTIVES
from ..state import Flight, Phase, Plane, State
from .counters import model, plane_model


def _planes(state: State, flight: Flight) -> Force:
    level = state.tables.planes.reaction_level
    cards = tuple(
        Card(
            plane_model(flight.side, plane.bomber, hit=plane.hits > 0),
            f"{plane.name.capitalize()} {number}",
            note=f"It holds its position on a toss of {level(plane.hits)} or less.",
            loss=counted(plane.hits, "hit") if plane.hits else "",
        )
        for number, plane in enumerate(flight.planes, 1)
    )
    return Force(flight.side, f"{ADJECTIVES[flight.side]} {'strike' if state.is_strike(flight) else 'guards'}", cards)


def _firers(state: State, decision: SpreadHits) -> Force:
    if state.phase is Phase.AIR_TO_AIR and (own := state.flight(decision.side, decision.target)):
        return _planes(state, own)
    guns = guns_covering(state, decision.side, decision.flight(state).at)
    cards = tuple(Card(model(unit.kind, unit.side), capitalised(unit.called)) for unit in guns)
    return Force(decision.side, f"{ADJECTIVES[decision.side]} A/A guns", cards)


def cost_of_a_hit(state: State, flight: Flight, plane: Plane) -> str:
    level = state.tables.planes.reaction_level
    if not level(plane.hits):
        return "It is sure to go home already, so the hit is wasted."
    chance = f"Its chance of going home rises from {100 - level(plane.hits)}% to {100 - level(plane.hits + 1)}%."
    if not state.is_strike(flight):
        return chance
    return f"{chance} It bombs with {counted(bomb_load(state.tables, (plane,)).dice, 'die', 'dice')} if it stays."


def spreading(state: State, decision: SpreadHits) -> Battle:
    flight, level = decision.flight(state), state.tables.planes.reaction_level
    leaving = sum(1 - level(plane.hits) / 100 for plane in spread_evenly(flight.planes, decision.hits))
    note = f"Each hit goes to the plane with the fewest. Expect {leaving:.1f} of the {len(flight.planes)} to go home."

    def button(label: str, order: Action, note: str) -> Button:
        return Button(label, order, odds=decision.odds(state, order), primary=order == EVENLY, note=note)

    singly = (
        button(f"Hit {plane.name} {number}", Action.of("hit", number), cost_of_a_hit(state, flight, plane))
        for number, plane in enumerate(flight.planes, 1)
        if plane not in flight.planes[: number - 1]  # Planes that are alike make one choice.
    )
    return Battle(
        f"{'Air-to-air' if state.phase is Phase.AIR_TO_AIR else 'A/A fire'} over {state.unit(decision.target).called}",
        (_firers(state, decision), _planes(state, flight)),
        f"You have {counted(decision.hits, 'hit')} to place. Each plane then tests whether it goes home.",
        (button("Spread them evenly", EVENLY, note), *singly),
    )
