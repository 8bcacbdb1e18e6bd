"""Don Chappell's three variants, inside an operational game on the lines of Mark Herman's Empire of the Sun."""

from pathlib import Path

from ...engine.definition import GameDefinition
from . import (
    aid,
    counters,
    figures,
    opponent,
    procedures,
    rulebook,
    scenario,
    scene,
    setup,
    state,
    strategy,
    turn,
    umpire,
    units,
)

_EXAMPLES = Path(__file__).parent / "examples"
_SCENARIOS = Path(__file__).parent / "scenarios"

DEFINITION = GameDefinition(
    name="empire_of_the_sun",
    title="Empire of the Sun",
    credit="An unofficial rendering of Don Chappell's variants for Mark Herman's Empire of the Sun (GMT Games).",
    side_names=units.SIDE_NAMES,
    side_colours=counters.SIDE_COLOURS,
    rules=rulebook.RULES,
    options=setup.OPTIONS,
    scenario_type=scenario.Scenario,
    scenarios={
        name: _SCENARIOS / f"{name}.toml"
        for name in ("solomons", "seabees", "1942", "turning_tide", "drill", "drill_1943")
    },
    import_scenario=scenario.read_transcription,
    state_type=state.State,
    frame_types=turn.FRAME_TYPES,
    set_up=setup.set_up,
    check=setup.check,
    result=turn.result,
    status=turn.status,
    scene=scene.scene,
    opponent=opponent.choose,
    strategy=strategy.EmpireStrategy(),
    view=state.view,
    umpire=umpire.EmpireUmpire(),
    figures=figures.FIGURES,
    aid=aid.play_aid,
    procedures=procedures.PROCEDURES,
    examples={
        name: _EXAMPLES / f"{name}.toml"
        for name in ("empire_offensive", "empire_chitose", "empire_airfields", "empire_sub_bases")
    },
)
