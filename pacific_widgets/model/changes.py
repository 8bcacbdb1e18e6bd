"""The difference between two JSON values, so that a save can hold every position without repeating it."""

from collections.abc import Iterator, Sequence
from typing import Any

import msgspec
from msgspec import Struct

Path = tuple[str | int, ...]


class Change(Struct, frozen=True, array_like=True, omit_defaults=True):
    """`value` replaces what is at `path`; or, with a `span`, that run of its items."""

    path: Path
    value: Any
    span: tuple[int, int] | None = None


def changes_between(old: Any, new: Any) -> list[Change]:
    changes = list(_changes(old, new, ()))
    # Equality overlooks the order of keys, on which the order of a game's choices may depend.
    if msgspec.json.encode(changed(old, changes)) == msgspec.json.encode(new):
        return changes
    return [Change((), new)]


def changed(value: Any, changes: Sequence[Change]) -> Any:
    """A new value, which shares with the old one all that has not changed."""
    try:
        for change in changes:
            value = _applied(value, change, change.path)
    except (LookupError, TypeError):
        raise ValueError("a record changes something that is not in the position before it.") from None
    return value


def _changes(old: Any, new: Any, path: Path) -> Iterator[Change]:
    if old == new:
        return
    if isinstance(old, dict) and isinstance(new, dict):
        keys = list(new)
        start, from_end = _shared_ends(list(old), keys)
        stop = len(keys) - from_end
        if start + from_end < max(len(old), len(new)):
            yield Change(path, {key: new[key] for key in keys[start:stop]}, (start, len(old) - from_end))
        for key in keys[:start] + keys[stop:]:
            yield from _changes(old[key], new[key], (*path, key))
    elif isinstance(old, list) and isinstance(new, list) and len(old) != len(new):
        start, from_end = _shared_ends(old, new)
        yield Change(path, new[start : len(new) - from_end], (start, len(old) - from_end))
    elif isinstance(old, list) and isinstance(new, list):
        inner = [change for index, item in enumerate(new) for change in _changes(old[index], item, (*path, index))]
        yield from min(inner, [Change(path, new)], key=lambda changes: len(msgspec.json.encode(changes)))
    else:
        yield Change(path, new)


def _shared_ends(old: list[Any], new: list[Any]) -> tuple[int, int]:
    """How many items are the same at the start, and how many more at the end."""
    shortest = min(len(old), len(new))
    start = next((n for n in range(shortest) if old[n] != new[n]), shortest)
    from_end = next((n for n in range(shortest - start) if old[-1 - n] != new[-1 - n]), shortest - start)
    return start, from_end


def _applied(value: Any, change: Change, path: Path) -> Any:
    if path:
        copy = dict(value) if isinstance(value, dict) else list(value)
        step: Any = path[0]
        copy[step] = _applied(value[step], change, path[1:])
        return copy
    if change.span is None:
        return change.value
    start, stop = change.span
    if isinstance(value, dict):
        items = list(value.items())
        return dict(items[:start]) | change.value | dict(items[stop:])
    return value[:start] + change.value + value[stop:]
