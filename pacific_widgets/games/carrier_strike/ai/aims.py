"""What the side that is choosing wants from the dice."""

from ....engine.aims import Aims

AIMS = Aims(lambda state, side: (("damaged", "destroyed"), ("destroyed",)))
