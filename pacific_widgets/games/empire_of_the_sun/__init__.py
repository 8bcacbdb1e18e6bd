"""Don Chappell's three variants, inside an operational game on the lines of Mark Herman's Empire of the Sun."""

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
    name="empire_of_the_sun",
    title="Empire of the Sun",
    credit="An unofficial rendering of Don Chappell's variants for Mark Herman's Empire of the Sun (GMT Games).",
    side_names=units.SIDE_NAMES,
    side_colours=counters.SIDE_COLOURS,
    rules=rulebook.RULES,
    options=setup.OPTIONS,
    scenario_type=schema.Scenario,
    scenarios={
        name: _SCENARIOS / f"{name}.toml"
        for name in ("solomons", "seabees", "1942", "turning_tide", "drill", "drill_1943")
    },
    import_scenario=schema.read_transcription,
    state_type=state.State,
    frame_types=turn.FRAME_TYPES,
    set_up=setup.set_up,
    check=setup.check,
    result=turn.result,
    status=turn.status,
    scene=interaction.scene,
    opponent=opponent.choose,
    strategy=hints.EmpireStrategy(),
    view=state.view,
    umpire=umpire.EmpireUmpire(),
    figures=figures.FIGURES,
    aid=play_aid.play_aid,
    procedures=resolvers.PROCEDURES,
    examples={
        name: _EXAMPLES / f"{name}.toml"
        for name in ("empire_offensive", "empire_chitose", "empire_airfields", "empire_sub_bases")
    },
)
