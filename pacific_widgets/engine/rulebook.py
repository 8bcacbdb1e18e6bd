"""Rules and rulings as players read them, each with where it comes from."""

from enum import StrEnum

from msgspec import Struct

from .errors import IllegalAction


class Provenance(StrEnum):
    SOURCE = "source article"
    BASE_GAME = "base game"
    UNCONFIRMED = "unconfirmed"
    HOUSE = "house rule"


class Rule(Struct, frozen=True):
    """A rule in our own words. It is a ruling if `gap` says where the source is silent or at odds with itself."""

    id: str
    title: str
    text: str
    provenance: Provenance
    gap: str = ""

    def refusal(self, reason: str) -> IllegalAction:
        return IllegalAction(f"{reason} (Rule: {self.title}.)", self.id)

    def __str__(self) -> str:
        ruled = ", with our ruling" if is_partly_ours(self) else ""
        return " ".join(filter(None, [f"{self.title} [{self.provenance}{ruled}]:", self.gap, self.text]))


def is_partly_ours(rule: Rule) -> bool:
    """Whether its provenance alone would pass our ruling off as someone else's."""
    return bool(rule.gap) and rule.provenance is not Provenance.HOUSE


UMPIRE_RULE = Rule(
    "umpire",
    "The umpire",
    "An umpire may change the position or overrule the dice. The log records each time that this is done.",
    Provenance.HOUSE,
)

RESIGNATION_RULE = Rule(
    "resignation",
    "Resigning",
    "A side may resign at any time, even while it waits for the other. It loses, whatever the score.",
    Provenance.HOUSE,
)
