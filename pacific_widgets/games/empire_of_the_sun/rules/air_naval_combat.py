"""Air and naval combat: its modifiers, who fires first, who wins, and whose troops then land."""

from msgspec.structs import replace

from ....engine.events import Event
from ....engine.frames import Play, Step
from ..rulebook import AIR_NAVAL, AMPHIBIOUS, tell
from ..state import State
from .amphibious_assault import lifts
from .battle_hex import battle_at
from .carrier_shift import chance_to_shift
from .ground_combat import Decide
from .hits import PlaceHits, fighting, recorded
from .retreat import thrown_back
from .units import AIR, ENEMY, GROUND, IN_A_SENTENCE, NAVAL


class Engage(Step, frozen=True, tag="engage/1"):
    at: int

    def run(self, state: State, play: Play) -> State:
        battle = battle_at(state, self.at, state.current.committed)
        play.report(lambda: Event(f"Battle at {state.board.name(self.at)}"))
        attacker, defender = battle.attacker, ENEMY[battle.attacker]
        first = battle.volley(play, attacker)
        volleys = (first,) if battle.surprise else (first, battle.volley(play, defender))
        hits = (PlaceHits(volley.side, volley) for volley in volleys)
        play.then(*hits, *chance_to_shift(battle, *volleys), *(Reply(),) * battle.surprise, Land())
        return replace(state, battle=battle)


class Reply(Step, frozen=True, tag="reply/1"):
    """A surprised defender fires with what is left."""

    def run(self, state: State, play: Play) -> State:
        battle = fighting(state)
        volley = battle.volley(play, ENEMY[battle.attacker])
        play.then(PlaceHits(volley.side, volley), *chance_to_shift(battle, volley))
        return state


class Land(Step, frozen=True, tag="land/1"):
    def run(self, state: State, play: Play) -> State:
        battle = fighting(state)
        attacker, defender = battle.attacker, ENEMY[battle.attacker]
        drowned = battle.drowned(lifts(state))
        for unit in drowned:
            tell(play, unit.side, f"{unit.name} goes down with its ship.", AMPHIBIOUS, outcome="destroyed")
        battle = battle.without(drowned)
        if any(unit.kind in (AIR, NAVAL) and unit.side == defender for unit in battle.units):
            winner = attacker if battle.attacker_rules_the_waves() else defender
            tell(
                play,
                winner,
                f"Air and naval: {battle.strength(attacker)} to {battle.strength(defender)}. It goes to "
                f"{IN_A_SENTENCE[winner]}.",
                AIR_NAVAL,
                outcome=winner,
            )
        state, ashore = recorded(state, battle), battle.ashore()
        if back := [unit for unit in battle.units if unit not in ashore.units and unit.at]:
            tell(
                play,
                back[0].side,
                f"No landing for {', '.join(unit.name for unit in back)}.",
                AIR_NAVAL,
                outcome="no landing",
            )
            state = thrown_back(state, back)
        if ashore.living(attacker, GROUND) and ashore.living(defender, GROUND):
            play.then(
                *[PlaceHits(side, ashore.volley(play, side, True)) for side in (attacker, defender)], Decide(ashore)
            )
            return replace(state, battle=ashore)
        return replace(state, battle=None)
