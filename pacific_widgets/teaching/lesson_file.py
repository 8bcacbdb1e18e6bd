"""The lesson format. docs/files.md describes it."""

import re
from functools import lru_cache
from pathlib import Path
from typing import Annotated, Any

from msgspec import Meta, Struct
from msgspec.structs import replace

from .. import games
from ..engine.errors import Error, FileError, brief, look_up
from ..engine.wording import folded
from ..files.text import read_text
from ..files.toml_reader import parse_toml, to_record
from ..files.toml_writer import plain_data, to_toml
from ..games.definition import GameDefinition
from ..model import format_1, scenarios
from ..model.setup import Setup
from .lesson_data import EVERY_VIEW, UMPIRES_VIEW, LessonData, Line, StepData
from .playthrough import as_orders

VERSION = 2
LARGEST_LESSON = 1_000_000
MOST_STEPS = 2000
MOST_ORDERS = 50_000
Title = Annotated[str, Meta(max_length=200)]


class _Lesson(Struct, frozen=True):
    format: int
    game: Title
    title: Title
    steps: Annotated[tuple[StepData, ...], Meta(min_length=1, max_length=MOST_STEPS)]
    scenario: Any = None
    author: Title = ""
    view: Title = UMPIRES_VIEW
    seed: int | Annotated[str, Meta(pattern=r"^-?[0-9]{1,100}\Z")] = 0
    prelude: tuple[Line, ...] = ()
    options: Any = {}
    house: Any = {}


def is_lesson(path: Path) -> bool:
    """Whether a TOML file is meant as one, even if it has a fault."""
    try:
        return any("[[steps]]" in "".join(line.lower().split()) for line in read_text(path).splitlines()) or any(
            folded(key) == "steps" for key in parse_toml(read_text(path, LARGEST_LESSON), path.name)
        )
    except FileError:
        return True


def read(path: Path) -> tuple[GameDefinition, LessonData]:
    name = path.name
    data = parse_toml(read_text(path, LARGEST_LESSON), name)
    keys = {folded(key): value for key, value in data.items()}
    if "steps" not in keys and not keys.keys() & {"step", "prelude", "view"}:
        raise FileError(f"{name} has no [[steps]], so it is not a lesson. A scenario opens with pw.new_game.")
    if str(keys.get("format", VERSION)) not in ("1", str(VERSION)):
        raise FileError(
            f"{name} is in lesson format {brief(keys['format'])}, and this release reads up to format {VERSION}. "
            "A newer pacific_widgets may open it."
        )
    try:
        stored = to_record(data, _Lesson, name)
    except FileError as error:
        raise FileError(re.sub(r"at steps\[(\d+)\](\.?)", _step_number, str(error))) from None
    if len(stored.prelude) + sum(len(step.play) for step in stored.steps) > MOST_ORDERS:
        raise FileError(f"{name} has more than the limit of {MOST_ORDERS:,} orders.")
    try:
        definition = games.definition(stored.game)
        view = look_up("view", stored.view, views(definition))
        if isinstance(stored.scenario, dict):
            scenario = scenarios.from_data(definition, stored.scenario, path.stem, "under [scenario]")
        else:
            scenario = scenarios.find_scenario(definition, _beside(path, stored.scenario, definition))
    except Error as error:
        raise FileError(f"{name}: {error}") from None
    options = scenarios.read_options(definition, stored.options, stored.house, name)
    if stored.format == 1:
        options = format_1.options_then(definition, {**scenario.options, **options})
    return definition, LessonData(
        stored.title, scenario, stored.steps, options, view, stored.author, int(stored.seed), stored.prelude
    )


def _step_number(at: re.Match[str]) -> str:
    """Steps count from 1 wherever a teacher sees them."""
    return f"in step {int(at[1]) + 1}{', at ' if at[2] else ''}"


def _beside(lesson: Path, scenario: object, definition: GameDefinition) -> object:
    """A lesson from a stranger must not read files from elsewhere."""
    if not isinstance(scenario, str) or not Path(scenario).suffix:
        return scenario and look_up("scenario", scenario, definition.scenarios)
    if Path(scenario).name != scenario:
        raise FileError(f"The scenario {brief(scenario)} must be in the lesson's own folder.")
    return lesson.parent / scenario


def views(definition: GameDefinition) -> tuple[str, ...]:
    return (UMPIRES_VIEW, *definition.sides, EVERY_VIEW)


@lru_cache(maxsize=MOST_STEPS)
def _step_text(step: StepData) -> str:
    expect = tuple((rule, "" if outcome is None else outcome) for rule, outcome in step.expect)
    return to_toml(
        {"steps": [plain_data(replace(step, play=as_orders(step.play), expect=expect))]}, sections=("steps",)
    )


def setup_text(setup: Setup) -> str:
    """The scenario goes in whole, so that the lesson does not change when a scenario of ours does."""
    data = scenarios.options_data(setup.definition, setup.options) | {"scenario": plain_data(setup.scenario)}
    return to_toml(data, sections=("options", "scenario"))


def to_text(definition: GameDefinition, data: LessonData, setup: str) -> str:
    head: dict[str, Any] = {"format": VERSION, "game": definition.name, "title": data.title}
    head |= {"author": data.author, "view": data.view, "seed": str(data.seed)}
    head |= {"prelude": list(data.prelude)} if data.prelude else {}
    text = "\n".join([to_toml(head, "A lesson. Open it with pw.load_lesson."), *map(_step_text, data.steps), setup])
    if len(text.encode()) > LARGEST_LESSON:
        raise Error(
            f"This lesson is larger than the limit of {LARGEST_LESSON / 1e6:g} MB. Start it later, or end it sooner."
        )
    return text
