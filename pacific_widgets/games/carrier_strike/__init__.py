"""Pacific Carrier Strike, Mike Crane's miniatures game from Lone Warrior 144."""

from ..built_in import built_in
from .display.pieces import pieces
from .rules import units

DEFINITION = built_in(
    __name__,
    title="Pacific Carrier Strike",
    credit="An unofficial rendering of Mike Crane's Pacific Carrier Strike, from Lone Warrior 144 (2003).",
    side_names=units.SIDE_NAMES,
    pieces=pieces,
    free_orders="form *|place *|face *",
    harm_traits={"hits": "", "damaged": "", "fate": "flying|off the table"},
    scenarios=("battle", "bomb_run"),
    examples=("carrier_strike_bomb_run",),
)
