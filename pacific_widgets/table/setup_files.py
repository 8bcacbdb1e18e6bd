"""Reads the files that a table, a printed page or a tablet can start from: saves and scenarios."""

from collections.abc import Iterable
from pathlib import Path

from msgspec.structs import replace

from .. import games
from ..engine.errors import FileError, look_up
from ..engine.wording import folded
from ..files.text import LARGEST_FILE, as_path, decode, read_text
from ..files.toml_reader import LARGEST_TOML, parse_toml
from ..games.definition import GameDefinition
from ..model.options import options_type
from ..model.scenarios import HOUSE_OPTION, find_scenario, from_data
from ..model.setup import Setup
from ..model.starting import load, make_setup


class Upload:
    """A file that arrives in pieces."""

    def __init__(self) -> None:
        self._name, self._data = "", bytearray()

    def add(self, name: str, start: int, piece: bytes) -> None:
        if start == 0:
            self._name, self._data = name, bytearray()
        if (name, start) != (self._name, len(self._data)):
            raise FileError(f"Part of {name} did not arrive. Load it again.")
        if start + len(piece) > LARGEST_FILE:
            self._data = bytearray()
            raise FileError(f"{name} is larger than the limit of {LARGEST_FILE / 1e6:g} MB.")
        self._data += piece

    def take(self) -> bytes:
        data, self._data = bytes(self._data), bytearray()
        return data

    def text(self) -> str:
        return decode(self.take(), self._name, LARGEST_TOML if is_scenario_name(self._name) else LARGEST_FILE)


def is_scenario_name(name: str) -> bool:
    return name.lower().endswith(".toml")


def usual_setup(game: str) -> Setup:
    return make_setup(game, None, None, None, None, {})


def scenario_setup(text: str, name: str, otherwise: GameDefinition | None) -> Setup:
    """For the game that the scenario names. `otherwise` is the game of one that names none."""
    data = parse_toml(text, name)
    keys = {folded(key): value for key, value in data.items()}
    if "steps" in keys:
        raise FileError(
            f"{name} is a lesson: a game told in steps, and not a position to play from. "
            f"To open it, run pw.load_lesson({name!r}) in a cell."
        )
    definition = games.definition(str(keys["game"])) if "game" in keys else otherwise
    if definition is None:
        raise FileError(f"{name} does not say which game it is for. Name the game, and give the file as --scenario.")
    return make_setup(definition.name, from_data(definition, data, name, name), None, None, None, {})


def holds_scenario_of(path: Path, setup: Setup) -> bool:
    """Whether this is the file that a game began from, with no later change to its position or house values."""
    if path.name != setup.scenario_name:
        return False
    try:
        found = find_scenario(setup.definition, path)
    except FileError:
        return False
    house = found.options.get(HOUSE_OPTION)
    return bool(found.record == setup.scenario and house in (None, setup.options.get(HOUSE_OPTION)))


def setup_from(source: str, scenario: str | None, options: Iterable[str]) -> Setup:
    """From a command's words. `source` is a game's name, a save or a scenario, and each option is NAME=VALUE."""
    path = as_path(source)
    if not path.suffix and (source in games.names() or not path.is_file()):
        setup = make_setup(source, scenario, None, None, None, {})
    elif scenario is not None:
        raise FileError(f"{path.name} has its own scenario. Give --scenario only with a game's name.")
    elif is_scenario_name(path.name):
        setup = scenario_setup(read_text(path, LARGEST_TOML), path.name, None)
    else:
        setup = load(path).history.setup
    settings, values = {setting.name: setting for setting in setup.definition.options}, dict(setup.options)
    for option in options:
        typed, _, text = option.partition("=")
        name = look_up("option", typed, settings)
        values[name] = settings[name].checked(text)
    setup = replace(setup, options=options_type(setup.definition)(**values).to_dict())
    setup.position()  # Refuses house values and scenarios that cannot be played.
    return setup
