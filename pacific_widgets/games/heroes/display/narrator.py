"""How the table tells this game's events."""

from ....scene.narrator import Narrator

NARRATOR = Narrator()
