"""The choice to submerge. The surprise strike is in combat_dice.py."""

from collections.abc import Iterator

from ....engine.actions import Action, whole_number
from ....engine.frames import Decision, Play
from ....engine.odds import Odds
from ....engine.wording import counted
from ..rulebook import SUBMARINES
from ..state import State
from .casualties import Group, fighting, is_over, refreshed
from .forecast import odds_now
from .sight import about, tell
from .units import AIR, Role, Unit


class Submerge(Decision, frozen=True, tag="submerge/1"):
    group: Group

    def boats(self, known: State) -> list[Unit]:
        return [unit for unit in fighting(known, known.battle, self.group) if unit.kind == "submarine"]

    def ask(self, known: State) -> str:
        if (count := len(self.boats(known))) == 1:
            return "submerge your submarine, or let it strike first."
        return f"submerge any of your {count} submarines; the rest strike first."

    def choices(self, known: State) -> Iterator[Action]:
        return (Action.of("submerge", count) for count in range(len(self.boats(known)) + 1))

    def only_answer(self, known: State) -> Action | None:
        return Action("submerge 0") if self.side in known.unasked or is_over(known) or self._is_idle(known) else None

    def _is_idle(self, known: State) -> bool:
        """Against aircraft alone it changes nothing, but for attackers, who by diving stay out of a retreat."""
        if self.group is Group.ATTACKERS or known.options.ask_to_submerge == "always":
            return False
        return all(unit.domain == AIR for unit in fighting(known, known.battle, Group.ATTACKERS))

    def odds(self, known: State, action: Action) -> Odds | None:
        return odds_now(self._dived(known, action))

    def _dived(self, state: State, action: Action) -> State:
        action.check_verb(("submerge",))
        count, boats = whole_number(*action.unpack("submerge NUMBER")), self.boats(state)
        if count > len(boats):
            raise SUBMARINES.refusal(f"You have {counted(len(boats), 'submarine')} in this battle.")
        return state.edited(state.battle, boats[:count], role=Role.SUBMERGED)

    def apply(self, state: State, action: Action, play: Play) -> State:
        boats, state = self.boats(state), refreshed(self._dived(state, action), state.battle)
        if count := int(action.words[0]):
            text = f"{counted(count, 'submarine')} submerged in {state.name(state.battle)}."
            about(play, state.battle, boats[:count])
            tell(play, state, None, text, SUBMARINES, outcome=count, by=self.side)
        return state
