"""Decisions whose orders are checked by planning them."""

from collections.abc import Iterable, Iterator

from ....engine.actions import Action
from ....engine.errors import IllegalAction, no_such
from ....engine.frames import Decision, Frame, Play
from ....engine.odds import Odds
from ..rulebook import OPPORTUNITY_FIRE
from ..state import Standing, State
from .caching import for_latest_state
from .rolls import Deed, tell
from .units import SIDE_NAMES

GOOD_SHOT = 0.25  # The chance of doing harm that standing orders count as worth a shot.
STANDING_ORDERS = {
    Standing.ASK: "ask about every shot",
    Standing.GOOD_SHOTS: f"ask only about shots with a {GOOD_SHOT:.0%} chance of harm or better",
    Standing.AT_WILL: f"take shots with a {GOOD_SHOT:.0%} chance of harm or better, without asking",
    Standing.HOLD: "never fire",
}


class Planned(Decision, frozen=True):
    def plan(self, state: State, action: Action) -> tuple[Frame, ...]:
        """What an order sets going, or IllegalAction."""
        raise NotImplementedError

    def refusal(self, state: State, action: Action) -> str:
        try:
            planned(state, self, action)
        except IllegalAction as error:
            return str(error)
        return ""

    def legal(self, state: State, candidates: Iterable[Action]) -> Iterator[Action]:
        return (action for action in candidates if self.if_legal(state, action))

    def if_legal(self, state: State, action: Action) -> Action | None:
        try:
            planned(state, self, action)
        except IllegalAction:
            return None
        return action

    def apply(self, state: State, action: Action, play: Play) -> State:
        play.then(*planned(state, self, action))
        return state

    def odds(self, known: State, action: Action) -> Odds | None:
        first = next(iter(planned(known, self, action)), None)
        return first.odds(known) if isinstance(first, Deed) else None

    def plan_standing(self, action: Action) -> tuple[Frame, ...]:
        """A standing order costs nothing, and the same question is then put again."""
        (word,) = action.unpack("standing ORDER")
        if word not in list(Standing):
            raise IllegalAction(no_such("standing order", word, map(str, Standing)))
        return SetStanding(self.side, Standing(word)), self


@for_latest_state
def planned(state: State, decision: Planned, action: Action) -> tuple[Frame, ...]:
    """An order is offered, priced and then given, but need be checked only once."""
    return decision.plan(state, action)


class SetStanding(Deed, frozen=True, tag="set_standing/1"):
    side: str
    order: Standing

    def run(self, state: State, play: Play) -> State:
        text = f"{SIDE_NAMES[self.side]}, on opportunity fire: {STANDING_ORDERS[self.order]}."
        tell(play, self.side, text, OPPORTUNITY_FIRE)
        return state.but(standing=state.standing | {self.side: self.order})
