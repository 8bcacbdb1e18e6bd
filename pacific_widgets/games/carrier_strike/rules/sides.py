"""The two sides, and how their forces are laid out."""

USA, JAPAN = "usa", "japan"
SIDE_NAMES = {USA: "USA", JAPAN: "Japan"}
ADJECTIVES = {USA: "American", JAPAN: "Japanese"}
ENEMY = {USA: JAPAN, JAPAN: USA}

CARRIER_LENGTH, CARRIER_BEAM = 10, 2
ZONE_DEPTH = 12
ELEMENT_SIZES = {USA: 2, JAPAN: 3}
ELEMENT_NAMES = {USA: "section", JAPAN: "shotai"}
