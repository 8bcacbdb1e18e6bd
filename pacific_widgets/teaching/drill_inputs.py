"""Draws a drill's inputs. A resolver takes far more than a game can give, to leave room for house values."""

from random import Random
from typing import Any

from ..engine.procedures import Procedure
from ..engine.settings import Setting
from ..games.definition import GameDefinition

_MOST_ALTERNATIVES = 3  # A longer list is of counters, which may not belong together.


def varying(definition: GameDefinition, procedure: Procedure) -> list[Setting]:
    """Inputs that stand for the game's options stay as usual, so that a variant is not drilled as the rule."""
    names = {option.name for option in definition.options}
    alternatives = [set(option.choices) for option in definition.options if option.choices]
    return [each for each in procedure.inputs if each.name not in names and set(each.choices) not in alternatives]


def drawn_inputs(definition: GameDefinition, procedure: Procedure, random: Random) -> dict[str, Any]:
    inputs = {setting.name: setting.default for setting in procedure.inputs}
    inputs |= {setting.name: _varied(setting, random) for setting in varying(definition, procedure)}
    return procedure.as_in_play(inputs)


def _varied(setting: Setting, random: Random) -> Any:
    default = setting.default
    if setting.parse and isinstance(default, dict) and default:
        return setting.parse({kind: random.randint(1, max(1, count - 1)) for kind, count in default.items()})
    if 0 < len(setting.choices) <= _MOST_ALTERNATIVES and random.random() < 0.5:
        return random.choice(setting.choices)
    if isinstance(default, bool):
        return default != (random.random() < 0.2)
    if isinstance(default, int) and (bounds := setting.usual or setting.bounds):
        reach, (lowest, highest) = max(2, abs(default) * 2 // 3), bounds
        return random.randint(int(max(lowest, default - reach)), int(min(highest, default + reach)))
    return default
