"""Draws a drill's inputs. A resolver takes far more than a game can give, to leave room for house values."""

from random import Random
from typing import Any

from ..engine.procedures import Procedure
from ..engine.settings import Setting
from ..games.definition import GameDefinition

_MOST_ALTERNATIVES = 3  # A longer list is of counters, which may not belong together.
_MOST_DAMAGE_TO_A_BASE = 6

# The lowest and highest that come up in play, by game and then by input, or by resolver and input.
MET_IN_PLAY: dict[str, dict[str, tuple[int, int]]] = {
    "truk_raid": {"launch.planes": (1, 4), "surface_fire.markers": (1, 3)},
    "heroes": {
        "firepower": (1, 40),
        "attacker": (1, 40),
        "defender": (1, 40),
        "terrain": (0, 4),
        "morale": (5, 7),
    },
    "carrier_strike": {
        "air_attack.offense": (1, 4),
        "bomb_run.offense": (0, 1),
        "defense": (1, 2),
        "vals": (0, 6),
        "kates": (0, 3),
        "dauntlesses": (0, 0),  # One strike is one side's.
        "avengers": (0, 0),
    },
    "fog_of_war": {"room": (1, 20)},
    "empire_of_the_sun": {"air_naval.modifier": (0, 7), "submarine_warfare.modifier": (0, 2)},
}


def varying(definition: GameDefinition, procedure: Procedure) -> list[Setting]:
    """Inputs that stand for the game's options stay as usual, so that a variant is not drilled as the rule."""
    names = {option.name for option in definition.options}
    alternatives = [set(option.choices) for option in definition.options if option.choices]
    return [each for each in procedure.inputs if each.name not in names and set(each.choices) not in alternatives]


def drawn_inputs(definition: GameDefinition, procedure: Procedure, random: Random) -> dict[str, Any]:
    inputs = {setting.name: setting.default for setting in procedure.inputs}
    ranges = MET_IN_PLAY.get(definition.name, {})
    for setting in varying(definition, procedure):
        bounds = ranges.get(f"{procedure.name}.{setting.name}") or ranges.get(setting.name) or setting.bounds
        inputs[setting.name] = _varied(setting, bounds, random)
    if inputs.get("tactical_bombers"):  # They can raid only a base.
        inputs["room"] = min(inputs["room"], _MOST_DAMAGE_TO_A_BASE)
    return inputs


def _varied(setting: Setting, bounds: tuple[float, float] | None, random: Random) -> Any:
    default = setting.default
    if setting.parse and isinstance(default, dict) and default:
        return setting.parse({kind: random.randint(1, max(1, count - 1)) for kind, count in default.items()})
    if 0 < len(setting.choices) <= _MOST_ALTERNATIVES and random.random() < 0.5:
        return random.choice(setting.choices)
    if isinstance(default, bool):
        return default != (random.random() < 0.2)
    if isinstance(default, int) and bounds:
        reach, (lowest, highest) = max(2, abs(default) * 2 // 3), bounds
        return random.randint(int(max(lowest, default - reach)), int(min(highest, default + reach)))
    return default
