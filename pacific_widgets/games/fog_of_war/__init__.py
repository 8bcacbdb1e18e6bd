"""Axis & Allies Pacific 1940, played double-blind by C. Yorke's Fog of War variant."""

from pathlib import Path

from ..definition import GameDefinition
from . import resolvers, rulebook, state
from .ai.hints import FogStrategy
from .ai.opponent import choose
from .display import counters, interaction, play_aid
from .rules import figures, intelligence, turn, units
from .scenario import setup, triplea
from .umpire import FogUmpire

_EXAMPLES = Path(__file__).parent / "data" / "examples"
_SCENARIOS = Path(__file__).parent / "data" / "scenarios"

DEFINITION = GameDefinition(
    name="fog_of_war",
    title="Fog of War",
    credit="An unofficial rendering of C. Yorke's Fog of War variant for Larry Harris's Axis & Allies Pacific 1940.",
    outcome_names={"attacker": "the attacker wins", "defender": "the defender wins"},
    side_names=units.SIDE_NAMES,
    side_colours=counters.SIDE_COLOURS,
    rules=rulebook.RULES,
    options=setup.OPTIONS,
    scenario_type=setup.Scenario,
    scenarios={name: _SCENARIOS / f"{name}.toml" for name in ("pacific", "coral_sea", "guam", "sz6")},
    import_scenario=triplea.read,
    state_type=state.State,
    frame_types=turn.FRAME_TYPES,
    set_up=setup.set_up,
    check=setup.check,
    result=turn.result,
    status=turn.status,
    scene=interaction.scene,
    opponent=choose,
    strategy=FogStrategy(),
    view=intelligence.view,
    secret_when="fog",
    whose_turn=lambda known: known.side,
    for_simulation=setup.for_simulation,
    umpire=FogUmpire(),
    aid=play_aid.play_aid,
    figures=figures.FIGURES,
    procedures=resolvers.PROCEDURES,
    examples={
        name: _EXAMPLES / f"{name}.toml"
        for name in (
            "fog_of_war_base_game",
            "fog_of_war_q1",
            "fog_of_war_scenario_a",
            "fog_of_war_scenario_b",
            "fog_of_war_scenario_c",
            "fog_of_war_scenario_d",
        )
    },
)
