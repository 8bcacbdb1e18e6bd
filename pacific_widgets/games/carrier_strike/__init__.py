"""Pacific Carrier Strike, Mike Crane's miniatures game from Lone Warrior 144."""

from pathlib import Path

from ...engine.definition import GameDefinition
from . import (
    aid,
    opponent,
    procedures,
    rulebook,
    scenario,
    scene,
    sequence,
    setup,
    sides,
    silhouettes,
    state,
    strategy,
    tables,
    umpire,
)

_EXAMPLES = Path(__file__).parent / "examples"
_SCENARIOS = Path(__file__).parent / "scenarios"

DEFINITION = GameDefinition(
    name="carrier_strike",
    title="Pacific Carrier Strike",
    credit="An unofficial rendering of Mike Crane's Pacific Carrier Strike, from Lone Warrior 144 (2003).",
    side_names=sides.SIDE_NAMES,
    side_colours=silhouettes.COLOURS,
    rules=rulebook.RULES,
    options=setup.OPTIONS,
    scenario_type=scenario.Scenario,
    scenarios={name: _SCENARIOS / f"{name}.toml" for name in ("battle", "bomb_run")},
    state_type=state.State,
    frame_types=sequence.FRAME_TYPES,
    set_up=setup.set_up,
    check=setup.check,
    result=sequence.result,
    status=sequence.status,
    scene=scene.scene,
    opponent=opponent.choose,
    strategy=strategy.CarrierStrategy(),
    umpire=umpire.CarrierUmpire(),
    figures=tables.FIGURES,
    aid=aid.play_aid,
    procedures=procedures.PROCEDURES,
    examples={name: _EXAMPLES / f"{name}.toml" for name in ("carrier_strike_bomb_run",)},
)
