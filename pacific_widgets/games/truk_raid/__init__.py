"""The raid on Truk, read out of Wally Simon's battle report in PW Review, June 1999."""

from pathlib import Path

from ...engine.definition import GameDefinition
from . import (
    aid,
    opponent,
    procedures,
    rulebook,
    scenario,
    scene,
    setup,
    silhouettes,
    state,
    strategy,
    tables,
    turn,
    umpire,
    units,
)

_EXAMPLES = Path(__file__).parent / "examples"
_SCENARIOS = Path(__file__).parent / "scenarios"

DEFINITION = GameDefinition(
    name="truk_raid",
    title="The Truk raid",
    credit="An unofficial rendering of Wally Simon's rules, from his battle report in PW Review, June 1999.",
    side_names=units.SIDE_NAMES,
    side_colours=silhouettes.COLOURS,
    rules=rulebook.RULES,
    options=setup.OPTIONS,
    scenario_type=scenario.Scenario,
    scenarios={name: _SCENARIOS / f"{name}.toml" for name in ("raid", "turn_3")},
    state_type=state.State,
    frame_types=turn.FRAME_TYPES,
    set_up=setup.set_up,
    check=setup.check,
    from_format_1=setup.with_house_sheets,
    result=turn.result,
    status=turn.status,
    scene=scene.scene,
    opponent=opponent.choose,
    strategy=strategy.TrukStrategy(),
    umpire=umpire.TrukUmpire(),
    figures=tables.FIGURES,
    aid=aid.play_aid,
    procedures=procedures.PROCEDURES,
    examples={name: _EXAMPLES / f"{name}.toml" for name in ("truk_turn_3",)},
)
