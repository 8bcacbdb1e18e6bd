"""The change to a step that the text in one of the editor's fields stands for."""

from typing import Any

import msgspec

from ..engine.errors import Error
from ..engine.wording import folded
from ..files.toml_reader import parse_toml
from ..teaching.lesson_data import StepData
from .task_tab import ADVANCED


def worded(step: StepData, name: str, value: object) -> dict[str, Any]:
    """A field's name is the way to its value, such as `task.wrong.0.says`."""
    if name == "advanced":
        return {"task": _advanced(step, str(value))}
    key, *way = ("exercise.question" if name == "question" else name).split(".")
    if not way:
        return {key: value}
    holder = whole = _as_data(getattr(step, key))
    try:
        for part in way[:-1]:
            holder = holder[int(part) if part.isdigit() else part]
        holder[way[-1]] = None if (way[-1], value) == ("within", "") else value
    except (LookupError, TypeError):
        raise Error("What that field belonged to has been removed.") from None
    return {key: whole}


def _as_data(record: object) -> Any:
    return msgspec.json.decode(msgspec.json.encode(record))


def _advanced(step: StepData, toml: str) -> dict[str, Any]:
    if step.task is None:
        raise Error("This step has no task.")
    typed = parse_toml(toml, "Advanced")
    replaced = {*ADVANCED, *map(folded, typed)}
    return {key: value for key, value in _as_data(step.task).items() if key not in replaced} | typed
