"""The two sides, and their fighters' sections, shotai and altitudes."""

from enum import StrEnum

USA, JAPAN = "usa", "japan"
SIDE_NAMES = {USA: "USA", JAPAN: "Japan"}
ADJECTIVES = {USA: "American", JAPAN: "Japanese"}
ENEMY = {USA: JAPAN, JAPAN: USA}

ELEMENT_SIZES = {USA: 2, JAPAN: 3}
ELEMENT_NAMES = {USA: "section", JAPAN: "shotai"}


class Altitude(StrEnum):
    """Of a fighter, against the bombers."""

    BELOW = "below"
    LEVEL = "level"
    ABOVE = "above"


HEIGHTS = {Altitude.BELOW: -1, Altitude.LEVEL: 0, Altitude.ABOVE: 1}
ALTITUDES = {height: altitude for altitude, height in HEIGHTS.items()}
