"""The raid on Truk, read out of Wally Simon's battle report in PW Review, June 1999."""

from ..built_in import built_in
from .display.pieces import pieces
from .rules import units
from .scenario import setup

DEFINITION = built_in(
    __name__,
    title="The Truk raid",
    credit="An unofficial rendering of Wally Simon's rules, from his battle report in PW Review, June 1999.",
    side_names=units.SIDE_NAMES,
    pieces=pieces,
    free_orders="attack *|guard *|approach *|hit *",
    harm_traits={"crossed": "", "markers": "", "hits": ""},
    scenarios=("raid", "turn_3"),
    from_format_1=setup.with_house_sheets,
    examples=("truk_turn_3",),
)
