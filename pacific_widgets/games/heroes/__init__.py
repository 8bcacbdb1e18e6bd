"""Squad-level combat after Mark H. Walker's examples of play for Heroes of the Pacific."""

from pathlib import Path

from ...engine.definition import GameDefinition
from . import (
    aid,
    counter_art,
    opponent,
    procedures,
    rulebook,
    scenario,
    scene,
    setup,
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
    name="heroes",
    title="Heroes of the Pacific",
    credit="An unofficial rendering of Mark H. Walker's Heroes of the Pacific (Lock 'n Load Publishing), worked out "
    "from his examples of play. The maps, art and three of the scenarios are ours.",
    side_names=units.SIDE_NAMES,
    side_colours=counter_art.SIDE_COLOURS,
    rules=rulebook.RULES,
    options=setup.OPTIONS,
    scenario_type=scenario.Scenario,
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
    scene=scene.scene,
    opponent=opponent.choose,
    strategy=strategy.HeroesStrategy(),
    umpire=umpire.HeroesUmpire(),
    figures=tables.FIGURES,
    aid=aid.play_aid,
    procedures=procedures.PROCEDURES,
    examples={name: _EXAMPLES / f"{name}.toml" for name in ("stryker_firefight", "sherman_ambush")},
)
