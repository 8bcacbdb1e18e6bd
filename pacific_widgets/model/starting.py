"""Starting a game, or opening a saved one."""

from collections.abc import Iterable
from os import PathLike
from typing import Any

from msgspec.structs import replace

from .. import games
from ..engine.errors import look_up
from ..engine.roller import read_faces
from ..files.text import as_path, read_text
from . import saves
from .computer import begin
from .game import Game
from .listings import Listing
from .options import options_type
from .players import NORMAL, Player, checked_level
from .scenarios import find_scenario
from .setup import Setup

_FOR_ANY_GAME = ("seed", "scenario", "dice", "opponent", "level", "undo_rolls", "coach")


def make_setup(
    name: str, scenario: object, seed: int | None, dice: object, opponent: str | None, options: dict[str, Any]
) -> Setup:
    definition = games.definition(name)
    for option in options:
        look_up("option", option, (*_FOR_ANY_GAME, *(setting.name for setting in definition.options)))
    script: tuple[int, ...] | None
    if isinstance(dice, str) and not any(map(str.isdigit, dice)):
        script = () if look_up("kind of dice", dice, ("manual", "seeded")) == "manual" else None
    else:
        script = None if dice is None else read_faces(dice)
    found = find_scenario(definition, scenario)
    values = options_type(definition)(**{**found.options, **options}).to_dict()
    return Setup(definition, found.name, found.record, values, 0, script).reseeded(opponent, seed)


def new_game(
    name: str,
    /,
    *,
    scenario: str | PathLike[str] | None = None,
    seed: int | None = None,
    dice: Iterable[int] | str | None = None,
    opponent: str | None = None,
    level: Player = NORMAL,
    undo_rolls: bool | None = None,
    coach: bool = False,
    **options: Any,
) -> Game:
    """Start a game. Leave it last in a cell to get the table.

    `scenario` is one of the game's names or a file. `dice` is "manual" to type in real dice, or a list of faces to
    use in order, after which the game asks for more. `opponent` is the side for the computer to play, at `level`
    "easy", "normal" or "strong", or as any player that `simulate` takes. `undo_rolls` lets undo go back past a roll
    or a reveal; it is on unless the game has secrets. With `coach`, the table warns before a blunder and explains each
    rule when it first bites. Other keywords are its options.
    """
    setup = make_setup(name, scenario, seed, dice, opponent, options)
    setup = replace(setup, level=checked_level(setup.definition, level))
    game = Game(begin(setup), not setup.has_secrets if undo_rolls is None else undo_rolls)
    game.coach = coach
    return game


def load(path: str | PathLike[str]) -> Game:
    """Open a saved game. Play goes on exactly as it would have."""
    file = as_path(path)
    return Game(*saves.from_text(read_text(file), file.name))


def available_games() -> Listing[str]:
    """The names that `new_game` takes."""
    return Listing(games.names())
