"""The computer's play. It is given a side's view, and so knows no more than a person would."""

from collections.abc import Iterable
from random import Random

from ....engine.actions import DONE, LONGEST_ORDER, Action
from ....engine.frames import Decision
from ..rules.casualties import Group
from ..rules.combat import PRESS_ON, STAY, Engage, PressOrRetreat, only_transports
from ..rules.combat_resolver import ATTACKER, DEFENDER
from ..rules.forecast import odds_now
from ..rules.kamikaze import Kamikaze
from ..rules.move_phases import Moving
from ..rules.placement import Placement
from ..rules.plotting import faults, has_orders
from ..rules.purchase import Purchase
from ..rules.radar import is_landing
from ..rules.scramble import Scramble
from ..rules.submarines import Submerge
from ..rules.units import JAPAN, UK, USA
from ..state import Phase, State
from .attack import attacks
from .defence import kamikaze, scramble
from .economy import placements, purchases
from .manoeuvre import manoeuvres

JAPANESE_WAR_ROUND = 2


def as_one(orders: Iterable[str]) -> Action:
    """A whole phase, or as much as fits in one order."""
    text = ""
    for order in orders:
        if len(text) + len(order) > LONGEST_ORDER - 10:
            return Action(text.rstrip("; "))
        text += f"{order}; "
    return Action(text + DONE)


def _move(known: State, decision: Moving) -> Action:
    if foes := decision.may_declare(known):
        due = {JAPAN: JAPANESE_WAR_ROUND, USA: 1}.get(known.power, 3)
        if known.round >= due or (known.power == JAPAN and {UK, USA} & {*known.politics.wars}):
            return Action.of("declare", *foes)
    for place, _ in faults(known):
        return Action.of("recall", place)
    if known.phase is Phase.COMBAT_MOVE:
        begun = any(has_orders(known, unit) for _, unit in known.everywhere())
        return DONE if begun else as_one(attacks(known))
    return as_one(manoeuvres(known))


def choose(known: State, decision: Decision, random: Random) -> Action:
    match decision:
        case Purchase():
            return as_one(purchases(known, random))
        case Moving():
            return _move(known, decision)
        case Placement():
            return as_one(placements(known))
        case Scramble():
            return scramble(known, decision, random)
        case Kamikaze():
            return kamikaze(known, decision)
        case PressOrRetreat() if only_transports(known):
            return STAY if is_landing(known, known.battle) else list(decision.choices(known))[-1]
        case PressOrRetreat():
            return PRESS_ON if odds_now(known)[ATTACKER] >= 0.4 else list(decision.choices(known))[-1]
        case Engage():
            return Action("attack" if odds_now(known)[DEFENDER] < 0.3 else "ignore")
        case Submerge():
            losing = odds_now(known)[DEFENDER if decision.group is Group.ATTACKERS else ATTACKER] > 0.6
            return Action.of("submerge", len(decision.boats(known)) if losing else 0)
    choices = list(decision.choices(known))
    return choices[-1] if choices[0].verb == "intercept" else choices[0]
