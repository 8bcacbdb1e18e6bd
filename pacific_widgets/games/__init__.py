"""The games. Each is imported only when it is first asked for."""

from importlib import import_module

from ..engine.errors import Error, brief, look_up
from .definition import GameDefinition

_OURS = ("truk_raid", "heroes", "carrier_strike", "fog_of_war", "empire_of_the_sun")
_registered: dict[str, GameDefinition] = {}


def names() -> tuple[str, ...]:
    return (*_OURS, *_registered)


def is_ours(name: str) -> bool:
    return name in _OURS


def definition(name: str) -> GameDefinition:
    name = look_up("game", name, names())
    found: GameDefinition = _registered.get(name) or import_module(f"{__name__}.{name}").DEFINITION
    return found


def register_game(game: GameDefinition) -> None:
    """Add a game of your own. Registering its name again replaces it, so that its cell can be re-run."""
    if not isinstance(game, GameDefinition):
        raise Error(f"register_game takes a GameDefinition, not {brief(game)}.")
    if game.name in _OURS:
        raise Error(f"{game.name!r} is a built-in game; choose another name.")
    if not (game.name.isidentifier() and game.name.islower()):
        raise Error(f"A game's name is one lower-case word, such as 'coral_sea', not {brief(game.name)}.")
    _registered[game.name] = game
