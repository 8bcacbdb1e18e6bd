"""One step of the rules may log many events. This works out how the tokens stand after each, and how they got there."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from ..engine.events import Event
from ..engine.geometry import Point, distance
from ..scene.scene import Scene
from ..scene.tokens import Token


def named(tokens: Iterable[Token], words: str | None) -> list[Token]:
    wanted = (words or "").split()
    return [token for token in tokens if token.id in wanted or token.part_of in wanted]


def _grown(before: Scene, after: Scene) -> list[Token]:
    counts = {token.id: token.count for token in before.tokens}
    return [token for token in after.tokens if token.side and token.count > counts.get(token.id, 0)]


def _nearest_alike(token: Token, others: Iterable[Token], point: Point) -> Token | None:
    alike = (other for other in others if other.is_like(token) and other.id != token.id)
    return min(alike, key=lambda other: distance(other.at, point), default=None)


def transfers(before: Scene, after: Scene, event: Event, destination: Point | None) -> list[tuple[Token, Token]]:
    """Where units have left one token for another of the same name: each as (from, to)."""
    if not (grown := _grown(before, after)):
        return []
    found = [(start, _nearest_alike(start, grown, start.at)) for start in _grown(after, before)]
    if destination and not event.dice and event.origin != event.destination:
        found += [(start, _nearest_alike(start, grown, destination)) for start in named(before.tokens, event.actor)]
    return [(start, end) for start, end in dict(found).items() if end]


def in_turn(before: Scene, after: Scene, events: Sequence[Event], destinations: Sequence[Point | None]) -> list[Scene]:
    """A token moves at the first event in which it acts, and changes at the last that names it."""
    old, new = ({token.id: token for token in scene.tokens} for scene in (before, after))
    every, grown = list((old | new).values()), _grown(before, after)
    moves_at: dict[str, int] = {}
    changes_at: dict[str, int] = {}
    for index, (event, destination) in enumerate(zip(events[:-1], destinations, strict=False)):
        for token in named(every, event.actor):
            moves_at.setdefault(token.id, index)
            if destination and not event.dice and (arrival := _nearest_alike(token, grown, destination)):
                changes_at.setdefault(arrival.id, index)
    for index, event in enumerate(events):
        for token in named(every, f"{event.actor or ''} {event.target or ''}"):
            changes_at[token.id] = index

    def token_after(index: int, key: str) -> Token | None:
        if index >= changes_at.get(key, len(events)):
            return new.get(key)
        if key in old and key in new and index >= moves_at.get(key, len(events)):
            return replace(old[key], at=new[key].at, heading=new[key].heading, beside=new[key].beside)
        return old.get(key)

    keys = [*(key for key in old if key not in new), *new]
    between = (
        replace(before, tokens=tuple(filter(None, (token_after(index, key) for key in keys))))
        for index in range(len(events) - 1)
    )
    return [*between, after]
