"""Pacific Carrier Strike, Mike Crane's miniatures game from Lone Warrior 144."""

from pathlib import Path

from ..definition import GameDefinition
from . import resolvers, rulebook, state, umpire
from .ai import hints, opponent
from .display import counters, interaction, play_aid
from .rules import figures, sides, turn
from .scenario import schema, setup

_EXAMPLES = Path(__file__).parent / "data" / "examples"
_SCENARIOS = Path(__file__).parent / "data" / "scenarios"

DEFINITION = GameDefinition(
    name="carrier_strike",
    title="Pacific Carrier Strike",
    credit="An unofficial rendering of Mike Crane's Pacific Carrier Strike, from Lone Warrior 144 (2003).",
    side_names=sides.SIDE_NAMES,
    side_colours=counters.COLOURS,
    rules=rulebook.RULES,
    options=setup.OPTIONS,
    scenario_type=schema.Scenario,
    scenarios={name: _SCENARIOS / f"{name}.toml" for name in ("battle", "bomb_run")},
    state_type=state.State,
    frame_types=turn.FRAME_TYPES,
    set_up=setup.set_up,
    check=setup.check,
    result=turn.result,
    status=turn.status,
    scene=interaction.scene,
    opponent=opponent.choose,
    strategy=hints.CarrierStrategy(),
    umpire=umpire.CarrierUmpire(),
    figures=figures.FIGURES,
    aid=play_aid.play_aid,
    procedures=resolvers.PROCEDURES,
    examples={name: _EXAMPLES / f"{name}.toml" for name in ("carrier_strike_bomb_run",)},
)
