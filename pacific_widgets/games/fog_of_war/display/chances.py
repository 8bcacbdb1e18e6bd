"""Odds in a player's words. On land, to win the battle is not to take the land."""

import re

from ....engine.odds import Odds, whole_percent
from ..rules.combat_resolver import ATTACKER, BOTH_DESTROYED, DEFENDER, STALEMATE

_NAMES = {DEFENDER: "defender holds", BOTH_DESTROYED: "both are destroyed", STALEMATE: "both sides remain"}
_TAKEN = "attacker takes the land"
_TRACE = 1e-9
_FIGURES = re.compile(r"(Takes the land|Expected loss).*?\.( |$)")


def worded(odds: Odds | None) -> Odds | None:
    if odds is None or ATTACKER not in odds:
        return odds
    chances = {"attacker wins": odds[ATTACKER]}
    if "capture" in odds.details:
        taken = min(1.0, odds.details["capture"])
        empty = odds[ATTACKER] - taken
        chances = {_TAKEN: taken, "only aircraft are left, so it is not taken": empty}
    chances |= {name: odds[outcome] for outcome, name in _NAMES.items()}
    possible = {name: chance for name, chance in chances.items() if chance > _TRACE or name == _TAKEN}
    return Odds(possible, odds.of, odds.assumes, odds.details, odds.margin)


def side_by_side(odds: Odds | None) -> Odds | None:
    """For the battle board, which lists what all its choices assume, and so cannot say whose figures are whose."""
    shown = worded(odds)
    return shown and Odds(shown, shown.of, _FIGURES.sub("", shown.assumes), shown.details, shown.margin)


def in_brief(odds: Odds) -> str:
    """Short enough for a button."""
    if odds.mean is not None:
        return f"about {odds.mean:.1f} {odds.of}"
    if "capture" in odds.details:
        return f"the land falls {whole_percent(min(1.0, odds.details['capture']))}"
    return f"the attacker wins {whole_percent(odds[ATTACKER])}"
