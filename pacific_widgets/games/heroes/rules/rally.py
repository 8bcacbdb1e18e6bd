"""The Rally Phase: recovering Shaken units."""

from msgspec.structs import replace

from ....engine.dice import Dice
from ....engine.events import applying
from ....engine.frames import Play, Step
from ..rulebook import RALLY, REGROUPING, WHO_RALLIES
from ..state import State
from .figures import Kind
from .rolls import LOW, Modifiers, Roll, about, tell, total
from .support_weapons import Trade
from .units import leaders_first

OUTCOMES = RALLIES, STAYS_SHAKEN = "rallies", "stays shaken"


def roll_to_rally(dice: Dice, who: str, side: str | None, morale: int, modifiers: Modifiers) -> str:
    roll = Roll(dice, LOW, 2, f"{who} tries to rally", side, modifiers)
    rallies = roll.total <= morale
    outcome = RALLIES if rallies else STAYS_SHAKEN
    roll.report(
        f"{roll.total} (needs morale {morale} or less), {'rallies' if rallies else 'still Shaken'}",
        outcome,
        RALLY,
        WHO_RALLIES,
    )
    return outcome


class Rally(Step, frozen=True, tag="rally/1"):
    """Trying costs nothing, so every unit that may try does."""

    side: str

    def run(self, state: State, play: Play) -> State:
        play.then(*(RallyUnit(unit.id) for unit in leaders_first(state.of(self.side)) if unit.shaken), Trade(self.side))
        return state


class RallyUnit(Step, frozen=True, tag="rally_unit/1"):
    unit: str

    def run(self, state: State, play: Play) -> State:
        unit = state.by_id.get(self.unit)
        if unit is None or not unit.shaken:  # The umpire has been at work.
            return state
        about(play, [unit])
        stack = state.at(unit.at, unit.side)
        needs_help = unit.is_troops and unit.kind is not Kind.GUN
        if state.in_melee(unit):
            tell(play, unit.side, f"{unit.label} cannot rally in a melee.", REGROUPING)
            return state
        if needs_help and not any(other.leads or other.kind is Kind.HERO for other in stack):
            tell(play, unit.side, f"{unit.label} has no leader or Hero to rally it.", WHO_RALLIES)
            return state
        modifiers = applying(
            (total(state.cover(unit.at, not unit.is_vehicle)) > 0, state.tables.checks.rally_cover, "cover"),
            (unit.is_troops, -max(other.leadership for other in stack), "leadership"),
        )
        rallied = roll_to_rally(play, unit.label, unit.side, unit.morale, modifiers) == RALLIES
        return state.with_units(replace(unit, shaken=False)).tidied() if rallied else state
