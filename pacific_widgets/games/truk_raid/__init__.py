"""The raid on Truk, read out of Wally Simon's battle report in PW Review, June 1999."""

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
    name="truk_raid",
    title="The Truk raid",
    credit="An unofficial rendering of Wally Simon's rules, from his battle report in PW Review, June 1999.",
    side_names=units.SIDE_NAMES,
    side_colours=counters.COLOURS,
    rules=rulebook.RULES,
    options=setup.OPTIONS,
    scenario_type=schema.Scenario,
    scenarios={name: _SCENARIOS / f"{name}.toml" for name in ("raid", "turn_3")},
    state_type=state.State,
    frame_types=turn.FRAME_TYPES,
    set_up=setup.set_up,
    check=setup.check,
    from_format_1=setup.with_house_sheets,
    result=turn.result,
    status=turn.status,
    scene=interaction.scene,
    opponent=opponent.choose,
    strategy=hints.TrukStrategy(),
    umpire=umpire.TrukUmpire(),
    figures=figures.FIGURES,
    aid=play_aid.play_aid,
    procedures=resolvers.PROCEDURES,
    examples={name: _EXAMPLES / f"{name}.toml" for name in ("truk_turn_3",)},
)
