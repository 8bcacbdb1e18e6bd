"""Ground combat: its modifiers, and who wins."""

from msgspec.structs import replace

from ....engine.frames import Play, Step
from ..rulebook import RETREAT, WILL, tell
from ..state import State
from .battle import GARRISON, Battle
from .hits import fighting
from .retreat import Retreat, thrown_back
from .units import ALLIES, ENEMY, GROUND, IN_A_SENTENCE


class Decide(Step, frozen=True, tag="decide/1"):
    before: Battle

    def run(self, state: State, play: Play) -> State:
        battle = fighting(state)
        attacker, defender, winner = battle.attacker, ENEMY[battle.attacker], battle.ground_winner(self.before)
        text = f"The ground goes to {IN_A_SENTENCE[winner]}." if winner else "Both ground forces are destroyed."
        tell(play, winner or None, text, RETREAT, outcome=winner or "neither")
        major = (
            u
            for u in self.before.living(ALLIES, GROUND)
            if u.counter.nation == "us" and u.counter.size in ("division", "corps")
        )
        mark = f"casualties {state.turn}"
        if (
            attacker == ALLIES
            and not battle.steps(ALLIES)
            and any(u.counter.replaceable for u in major)
            and mark not in state.tracks.marks
        ):
            tell(play, ALLIES, "A US attack is wiped out: political will falls by 1.", WILL, outcome=-1)
            state = state.with_tracks(will=max(0, state.tracks.will - 1), marks=(*state.tracks.marks, mark))
        if winner == defender:
            state = thrown_back(state, battle.living(attacker, GROUND))
        elif winner:
            play.then(
                *(Retreat(attacker, u.id) for u in battle.living(defender, GROUND) if not u.id.startswith(GARRISON))
            )
        return replace(state, battle=None)
