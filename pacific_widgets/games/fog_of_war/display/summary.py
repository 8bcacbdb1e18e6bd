"""What a spell of play cost a side, and won it. Losses are read from events, since what is unseen is not lost."""

import re
from collections import Counter
from collections.abc import Sequence

from ....engine.events import Event
from ....engine.wording import counted
from ....scene.narrator import Summary, places_told
from .. import rulebook as book
from ..rules.units import DOMAIN, FACILITY, NAMES, SIDE_NAMES, SIDE_OF, listed, read_force, title
from ..state import State

_FATES = re.compile(r"(\d[\w ,]*?) (lost|damaged|aboard|shot down)")


def powers_in(words: str | None) -> list[str]:
    """The owners of an event's actors or targets."""
    return list(dict.fromkeys(word.split("/")[1] for word in (words or "").split() if word.count("/") == 2))


def _kind(word: str) -> str:
    return word.rpartition("/")[2]


def casualties(event: Event) -> dict[str, Counter[str]]:
    fates: dict[str, Counter[str]] = {"lost": Counter(), "damaged": Counter()}
    if event.rules[0] in (book.CASUALTIES.id, book.RAIDS.id):
        for force, fate in _FATES.findall(event.text.rpartition(": ")[2]):
            fates["damaged" if fate == "damaged" else "lost"] += read_force(force)
    elif event.rules[0] in (book.LANDING_PLACE.id, book.DIVERSION.id) and event.target:
        fates["lost"][_kind(event.target)] += 1
    return fates


def summary(before: State, after: State, events: Sequence[Event], side: str) -> Summary:
    lost, gained = list[str](), list[str]()
    for place, owner in after.owners.items():
        ours_before, ours_now = SIDE_OF[before.owners[place]] == side, SIDE_OF[owner] == side
        if ours_before != ours_now:
            value = after.board[place].value
            worth = f" ({counted(value, 'IPC')} a turn)" if value else ""
            (gained if ours_now else lost).append(after.name(place) + worth)
    ours, theirs = places_told(lost, gained), list[str]()
    tolls: dict[tuple[str, str, str, str], Counter[str]] = {}
    for event in (event for event in events if event.rules and event.destination in after.board.by_id):
        place, powers = after.name(event.destination or ""), powers_in(event.target)
        victim = SIDE_OF[powers[0]] if powers else event.side or ""
        whose = NAMES[powers[0]] if len(powers) == 1 else SIDE_NAMES.get(victim, "")
        for fate, counts in casualties(event).items():
            if counts:
                tolls.setdefault((victim, whose, place, fate), Counter()).update(counts)
        if event.dice and isinstance(event.outcome, int) and event.outcome:
            if event.rules[0] == book.RAIDS.id and DOMAIN.get(kind := _kind(event.target or "")) == FACILITY:
                (ours if victim == side else theirs).append(
                    f"The {title(kind)} in {place} took {event.outcome} damage."
                )
            elif event.rules[0] == book.CONVOYS.id and (raiders := powers_in(event.actor)):
                sunk = f"Convoys worth {counted(event.outcome, 'IPC')} were sunk in {place}."
                (theirs if SIDE_OF[raiders[0]] == side else ours).append(sunk)
    for (victim, whose, place, fate), counts in tolls.items():
        who = "You" if victim == side else whose or "The neutrals"
        toll = f"lost {listed(counts)}" if fate == "lost" else f"had {listed(counts)} damaged"
        if victim == side:
            ours.append(f"{who} {toll} in {place}.")
        elif victim or side == before.side or before.viewer:  # A neutral is an enemy to its attacker alone.
            theirs.append(f"{who} {toll} in {place}.")
    return Summary(tuple(ours), tuple(theirs))
