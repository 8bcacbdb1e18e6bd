"""An answer to the page holds only what has changed."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple


class Growing(NamedTuple):
    """A list that mostly grows at its end. Only new items are rendered and sent; they are compared by identity."""

    items: Sequence[Any]
    render: Callable[[Any], str]


def changes(sent: dict[str, Any], parts: Mapping[str, Any]) -> dict[str, Any]:
    """What differs from `sent`, which is brought up to date."""
    changed, lists, edits = {}, {}, {}
    for name, part in parts.items():
        if isinstance(part, Growing):
            old = sent.get(name, ())
            keep = min(len(old), len(part.items))
            while keep and old[keep - 1] is not part.items[keep - 1]:
                keep -= 1
            if name not in sent or keep < max(len(old), len(part.items)):
                lists[name] = keep, [part.render(item) for item in part.items[keep:]]
            sent[name] = list(part.items)
        elif isinstance(part, list) and isinstance(old := sent.get(name), list) and len(old) == len(part):
            if old != part:  # A click changes few of a large board's spots.
                edits[name] = {index: item for index, item in enumerate(part) if item != old[index]}
                sent[name] = part
        elif name not in sent or sent[name] != part or (name == "download" and part):
            changed[name] = sent[name] = part
    return {"parts": changed, "lists": lists, "edits": edits}
