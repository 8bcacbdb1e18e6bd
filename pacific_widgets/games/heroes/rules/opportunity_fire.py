"""Opportunity fire: the interrupt that follows each hex of an enemy's move."""

from collections.abc import Iterator
from functools import lru_cache, partial
from random import Random

from msgspec.structs import replace

from ....engine.actions import Action
from ....engine.errors import IllegalAction, no_such
from ....engine.frames import Frame, Play, first_at_random
from ....engine.hexes import Hex
from ....engine.odds import Odds, whole_percent
from ..rulebook import OPPORTUNITY_FIRE, OPPORTUNITY_LIMIT
from ..state import Standing, State
from .board import name_of
from .damage_checks import FATES, UNHARMED
from .movement_costs import Gait, Move, Pathfinder, entered
from .orders import clauses, one, own_units
from .planning import Deed, Planned
from .rolls import tell
from .spotting import why_spotted
from .targets import check_firer, fire_group, has_shot, may_fire, plan_shot, shots_at
from .units import SIDE_NAMES, Unit, ids, named

HOLD = Action("hold")
LET_PASS = Action("hold move")
GOOD_SHOT = 0.25  # The chance of doing harm that standing orders count as worth a shot.
STANDING_ORDERS = {
    Standing.ASK: "ask about every shot",
    Standing.GOOD_SHOTS: f"ask only about shots with a {GOOD_SHOT:.0%} chance of harm or better",
    Standing.AT_WILL: f"take shots with a {GOOD_SHOT:.0%} chance of harm or better, without asking",
    Standing.HOLD: "never fire",
}


@lru_cache(maxsize=4096)
def armed(stack: tuple[Unit, ...]) -> list[Unit]:
    return [unit for unit in stack if has_shot(unit, despite_ops_complete=True)]


class OpportunityFire(Planned, frozen=True, tag="opportunity_fire/1"):
    at: Hex
    movers: tuple[str, ...]
    attacks_left: int
    fired_from: tuple[Hex, ...] = ()

    def ask(self, known: State) -> str:
        return f"take opportunity fire at {named(known.surviving(self.movers))} in {name_of(self.at)}, or hold."

    def stage(self, known: State) -> str:
        return f"opportunity fire at {name_of(self.at)}, {len(self.fired_from)} taken"

    def _candidates(self, known: State) -> Iterator[Action]:
        if self.attacks_left < 1:
            return
        for place, stack in known.forces[self.side].items():
            if (able := armed(stack)) and known.sight(place, self.at).clear:
                ready = [unit for unit in able if not known.in_melee(unit)]
                if ready and why_spotted(known, self.at, self.side):
                    yield from shots_at(known, ready, self.at, reacting=True)

    def shots(self, known: State) -> Iterator[Action]:
        return self.legal(known, self._candidates(known))

    def choices(self, known: State) -> Iterator[Action]:
        yield from self.shots(known)
        yield HOLD

    def sample(self, known: State, random: Random) -> Action:
        return first_at_random([*self._candidates(known), HOLD], partial(self.if_legal, known), random)

    def odds(self, known: State, action: Action) -> Odds | None:
        if action not in (HOLD, LET_PASS):
            return Planned.odds(self, known, action)
        kept = "Nobody fires during the rest of this move." if action == LET_PASS else self._prospect(known)
        of = f"result of holding fire at {name_of(self.at)}"
        return Odds(dict.fromkeys(FATES, 0.0) | {UNHARMED: 1.0}, of, f"Each unit keeps its shot. {kept}")

    def _prospect(self, known: State) -> str:
        """What waiting may bring. The route is the mover's secret, so every next hex is tried."""
        movers = known.surviving(self.movers)
        move = Move(ids(movers), Gait.MOVE)
        if not any(unit.moving for unit in movers) or not move.movers(known):
            return "This move goes no further."
        finder, chances = Pathfinder(known, move), []
        for end in finder.next_hexes():
            there = entered(known, move, finder.stepped(finder.start, end))
            asked = OpportunityFire(self.side, end, move.units, 1)
            chances += [(asked.chance_of_harm(there, shot), name_of(end)) for shot in asked.shots(there)]
        if not chances:
            return "There is no shot at any hex that they could enter next."
        best, place = max(chances)
        return f"If they go on to {place}, a shot does harm {whole_percent(best)} of the time; no next hex is better."

    def chance_of_harm(self, known: State, shot: Action) -> float:
        odds = self.odds(known, shot)
        return 1 - odds[UNHARMED] if odds else 0.0

    def best_first(self, known: State) -> list[Action]:
        return sorted(self.shots(known), key=lambda shot: -self.chance_of_harm(known, shot))

    def only_answer(self, known: State) -> Action | None:
        if known.letting_pass or not any(self.shots(known)):
            return HOLD
        if (standing := known.standing.get(self.side, Standing.ASK)) is Standing.HOLD:
            return HOLD
        if standing is Standing.ASK:
            return None
        best = self.best_first(known)[0]
        if self.chance_of_harm(known, best) < GOOD_SHOT:
            return HOLD
        return best if standing is Standing.AT_WILL else None

    def apply(self, state: State, action: Action, play: Play) -> State:
        return state if action == HOLD else Planned.apply(self, state, action, play)

    def plan(self, state: State, action: Action) -> tuple[Frame, ...]:
        match action.check_verb(("fire", HOLD, "standing")):
            case "standing":
                return plan_standing(self, action)
            case "hold" if action == LET_PASS:
                return (LetPass(),)
            case "hold":
                action.unpack(HOLD)
                return ()
        who, where = clauses(action)
        firers = own_units(
            state, self.side, who, lambda u: may_fire(state, u, True) and fire_group(state.field, [u], self.at, True)
        )
        for unit in firers:
            check_firer(state, unit, despite_ops_complete=True)
        if firers[0].at in self.fired_from:
            raise OPPORTUNITY_LIMIT.refusal(f"{name_of(firers[0].at)} has already fired at this step of the move.")
        shot = plan_shot(state, firers, one(where, "target, after 'at'"), reacting=True)
        if set(self.movers).isdisjoint(shot.victims(state)):
            raise OPPORTUNITY_FIRE.refusal(f"This must be fire that can harm what is moving in {name_of(self.at)}.")
        return shot, replace(self, attacks_left=self.attacks_left - 1, fired_from=(*self.fired_from, firers[0].at))


class LetPass(Deed, frozen=True, tag="let_pass/1"):
    def run(self, state: State, play: Play) -> State:
        return state.but(letting_pass=True)


class SetStanding(Deed, frozen=True, tag="set_standing/1"):
    side: str
    order: Standing

    def run(self, state: State, play: Play) -> State:
        text = f"{SIDE_NAMES[self.side]}, on opportunity fire: {STANDING_ORDERS[self.order]}."
        tell(play, self.side, text, OPPORTUNITY_FIRE)
        return state.but(standing=state.standing | {self.side: self.order})


def plan_standing(asked: Planned, action: Action) -> tuple[Frame, ...]:
    """A standing order costs nothing, and the same question is then put again."""
    (word,) = action.unpack("standing ORDER")
    if word not in list(Standing):
        raise IllegalAction(no_such("standing order", word, map(str, Standing)))
    return SetStanding(asked.side, Standing(word)), asked
