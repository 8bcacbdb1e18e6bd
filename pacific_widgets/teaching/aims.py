"""What the side that is choosing wants from the dice, which odds alone do not say."""

from typing import Any

from ..engine.actions import Action
from ..engine.odds import Odds
from ..engine.position import Position
from ..engine.referee import Referee

Aim = tuple[str, ...]

# An aim holds every outcome that is at least as good, so that a kill does not count against "shaken".
_ATTACKERS_AIMS: dict[str, tuple[Aim, ...]] = {
    "heroes": (
        ("shaken", "reduced", "eliminated"),
        ("eliminated",),
        ("tank destroyed",),
        ("enemy eliminated",),
        ("spotted",),
        ("smoke",),
        ("on target", "within a hex"),
    ),
    "carrier_strike": (("damaged", "destroyed"), ("destroyed",)),
    "fog_of_war": (("attacker",),),
    "empire_of_the_sun": (("takes the hex",), ("wins at sea and in the air",), ("hit",), ("success",)),
}
_DEFENDERS_AIMS: dict[str, tuple[Aim, ...]] = {
    "fog_of_war": (("defender",),),
    "empire_of_the_sun": (("is repulsed",), ("loses at sea and in the air",), ("hit",)),
}


def _is_defending(position: Position, game: str) -> bool:
    """In these two games a battle's odds are the attacker's, whoever is choosing."""
    assert position.decision is not None
    state: Any = position.state
    if game == "fog_of_war":
        return bool(position.decision.side != state.side)
    if game == "empire_of_the_sun":
        return bool(state.offensive and position.decision.side != state.offensive.side)
    return False


def aims_at(position: Position, referee: Referee) -> tuple[Aim, ...]:
    """Each is a set of named outcomes that the chooser would be glad of."""
    game = referee.definition.name
    return (_DEFENDERS_AIMS if _is_defending(position, game) else _ATTACKERS_AIMS).get(game, ())


def is_own_harm(position: Position, referee: Referee, order: Action, odds: Odds) -> bool:
    """Whether these are the odds of what the chooser's own pieces suffer."""
    assert position.decision is not None
    game = referee.definition.name
    if game == "truk_raid":
        return order.verb == "guard"
    if game == "heroes":  # A barrage may fall on friends alone.
        state: Any = position.state
        sides = {state.by_id[unit].side for unit in odds.details if unit in state.by_id}
        return sides == {position.decision.side}
    return odds.of.startswith("damage") and _is_defending(position, game)
