"""The two sides, and their sections and shotai."""

USA, JAPAN = "usa", "japan"
SIDE_NAMES = {USA: "USA", JAPAN: "Japan"}
ADJECTIVES = {USA: "American", JAPAN: "Japanese"}
ENEMY = {USA: JAPAN, JAPAN: USA}

ELEMENT_SIZES = {USA: 2, JAPAN: 3}
ELEMENT_NAMES = {USA: "section", JAPAN: "shotai"}
