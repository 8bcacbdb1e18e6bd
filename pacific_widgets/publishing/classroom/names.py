"""Learners' names, made fit to show and told apart."""

import re
import unicodedata
from collections.abc import Iterable
from itertools import count

from .limits import LONGEST_NAME, Refusal

_JOINERS = "\u200c\u200d"  # Persian and Indian names need them.


def tidy_name(typed: str) -> str:
    kept = "".join(each for each in " ".join(typed.split()) if each.isprintable() or each in _JOINERS)
    name = " ".join(unicodedata.normalize("NFC", kept).split())
    if not _likeness(name):
        raise Refusal("Type your name, so that your teacher knows whose answers these are.")
    if len(name) > LONGEST_NAME:
        raise Refusal(f"A name can have {LONGEST_NAME} letters at most.")
    return name


def _likeness(name: str) -> str:
    return "".join(each for each in unicodedata.normalize("NFKC", name) if each not in _JOINERS).casefold().strip()


def in_order(label: str) -> tuple[str, int]:
    """So that "Sam (2)" comes before "Sam (10)"."""
    numbered = re.fullmatch(r"(.*) \((\d+)\)", label)
    return (_likeness(numbered[1]), int(numbered[2])) if numbered else (_likeness(label), 1)


def label_for(name: str, taken: Iterable[str]) -> str:
    """The second Sam is "Sam (2)"."""
    known = set(map(_likeness, taken))
    labels = (name if number == 1 else f"{name} ({number})" for number in count(1))
    return next(label for label in labels if _likeness(label) not in known)
