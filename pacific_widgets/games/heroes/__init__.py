"""Squad-level combat after Mark H. Walker's examples of play for Heroes of the Pacific."""

from pathlib import Path

from ..definition import GameDefinition
from . import resolvers, rulebook, state, umpire
from .ai import hints, opponent
from .display import counters, interaction, play_aid
from .rules import figures, turn, units
from .scenario import schema, setup

_EXAMPLES = Path(__file__).parent / "data" / "examples"
_SCENARIOS = Path(__file__).parent / "data" / "scenarios"

DEFINITION = GameDefinition(
    name="heroes",
    title="Heroes of the Pacific",
    credit="An unofficial rendering of Mark H. Walker's Heroes of the Pacific (Lock 'n Load Publishing), worked out "
    "from his examples of play. The maps, art and three of the scenarios are ours.",
    side_names=units.SIDE_NAMES,
    side_colours=counters.SIDE_COLOURS,
    rules=rulebook.RULES,
    options=setup.OPTIONS,
    scenario_type=schema.Scenario,
    scenarios={
        name: _SCENARIOS / f"{name}.toml"
        for name in ("patrol", "ridge", "landing", "stryker_firefight", "sherman_ambush")
    },
    state_type=state.State,
    frame_types=turn.FRAME_TYPES,
    set_up=setup.set_up,
    check=setup.check,
    result=turn.result,
    status=turn.status,
    scene=interaction.scene,
    opponent=opponent.choose,
    strategy=hints.HeroesStrategy(),
    umpire=umpire.HeroesUmpire(),
    figures=figures.FIGURES,
    aid=play_aid.play_aid,
    procedures=resolvers.PROCEDURES,
    examples={name: _EXAMPLES / f"{name}.toml" for name in ("stryker_firefight", "sherman_ambush")},
)
