"""An answer to the page holds only what has changed, and nothing that the page has been sent before.

The page keeps a pool of all the shapes, spots and scraps of HTML that it has had, and a part names them by number.
frontend/link.js reads what this writes.
"""

import re
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

import msgspec

MOST_POOLED = 100_000
_LONG_TEXT = 300
_SEAM = re.compile(r"(?=<(?:li|section|button|tr|details|option)\b)|(?<=\},)")  # In HTML, and in a save.
_DRAWING = re.compile(r"<g data-art>.*?</g>")


class Growing(NamedTuple):
    """A list that mostly grows at its end. Only new items are rendered and sent; they are compared by identity."""

    items: Sequence[Any]
    render: Callable[[Any], str]


class Pooled(NamedTuple):
    """A list whose items are each rendered and sent once."""

    items: Sequence[Hashable]
    render: Callable[[Any], Any]


class Once(NamedTuple):
    """News, such as a file to download: it is sent even if it equals the last, and is never sent again."""

    value: Any


def runs(numbers: Iterable[int]) -> list[int]:
    """As pairs: the first of each run of consecutive numbers, and its length."""
    found: list[int] = []
    for number in numbers:
        if found and found[-2] + found[-1] == number:
            found[-1] += 1
        else:
            found += [number, 1]
    return found


class Sent:
    """All that one page has been sent."""

    def __init__(self) -> None:
        self._parts: dict[str, Any] = {}
        self._pool: dict[Hashable, int] = {}
        self._drawings: dict[str, int] = {}
        self._new_items: list[Any] = []

    @property
    def is_full(self) -> bool:
        return len(self._pool) > MOST_POOLED

    def changes(self, parts: Mapping[str, Any]) -> dict[str, Any]:
        """What differs from the last parts, which these now replace."""
        changed, lists, news = {}, {}, {}
        for name, part in parts.items():
            if isinstance(part, Once):
                news[name] = part.value
            elif isinstance(part, Growing):
                old = self._parts.get(name, ())
                keep = min(len(old), len(part.items))
                while keep and old[keep - 1] is not part.items[keep - 1]:
                    keep -= 1
                if name not in self._parts or keep < max(len(old), len(part.items)):
                    lists[name] = [keep, [part.render(item) for item in part.items[keep:]]]
                self._parts[name] = list(part.items)
            elif name not in self._parts or self._parts[name] != part:
                changed[name] = self._parts[name] = part
        return {"parts": changed, "lists": lists, "news": news}

    def text(self, message: Mapping[str, Any]) -> str:
        """Two lines of JSON: the new drawings, and the message, in which each drawing is a number."""
        packed = self._packed(message)
        packed["pool"], self._new_items = self._new_items, []
        new_drawings: list[str] = []

        def numbered(found: re.Match[str]) -> str:
            if found[0] not in self._drawings:
                self._drawings[found[0]] = len(self._drawings)
                new_drawings.append(found[0])
            return f"\x01{self._drawings[found[0]]}\x01"  # JSON has no bare control character to fake one.

        body = _DRAWING.sub(numbered, msgspec.json.encode(packed).decode())
        return f"{msgspec.json.encode(new_drawings).decode()}\n{body}"

    def _packed(self, value: Any) -> Any:
        if isinstance(value, Pooled):
            return {"$items": self._numbers(*value)}
        if isinstance(value, str) and len(value) > _LONG_TEXT:
            return {"$text": self._numbers(_SEAM.split(value), str)}
        if isinstance(value, Mapping):
            return {name: self._packed(each) for name, each in value.items()}
        if isinstance(value, list):
            return [self._packed(each) for each in value]
        return value

    def _numbers(self, items: Iterable[Hashable], render: Callable[[Any], Any]) -> list[int]:
        pool, numbers = self._pool, []
        for item in items:
            if (number := pool.get(item)) is None:
                self._new_items.append(render(item))
                number = pool[item] = len(pool)
            numbers.append(number)
        return runs(numbers)
