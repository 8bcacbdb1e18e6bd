"""How the war stands: tracks for the round, the victory cities and income, and each power's money."""

from collections.abc import Iterator

from ....scene.panels import Marker, Track
from ..rules.income import earnings
from ..rules.units import JAPAN, NAMES, SIDE_NAMES
from ..rules.victory import cities, goals
from ..state import State
from .counters import COLOURS, SIDE_COLOURS, UNALIGNED

_LONGEST_TRACK = 12
_INCOME_STEP = 10


def tracks(state: State) -> Iterator[Track]:
    if 0 < (last := state.options.round_limit) <= _LONGEST_TRACK:
        note = "After the last round, the side with more victory cities wins, or else the one with more land."
        yield Track("Round", 1, last, (Marker("Now", min(state.round, last), UNALIGNED),), note)
    if total := sum(bool(space.city) for space in state.board.spaces):
        held = tuple(Marker(name, len(cities(state, side)), SIDE_COLOURS[side]) for side, name in SIDE_NAMES.items())
        yield Track("Victory cities", 0, total, held, goals(state))
    if any(space.value for space in state.board.spaces):
        earned = {power: int(sum(part.value for part in earnings(state, power))) for power in state.board.powers}
        markers = tuple(Marker(NAMES[power], ipcs, COLOURS[power]) for power, ipcs in earned.items())
        note = "The IPCs that land and bonuses earn each turn, before convoy raids. With no capital, none is paid."
        yield Track("Income", 0, _INCOME_STEP * (max(earned.values()) // _INCOME_STEP + 1), markers, note)


def standings(state: State) -> Iterator[str]:
    if aims := goals(state):
        yield aims
    for power in state.board.powers if any(space.value for space in state.board.spaces) else ():
        land, *bonuses = earnings(state, power)
        bonus = sum(part.value for part in bonuses)
        income = f"{land.value + bonus:g}" + (f" ({land.value:g} from land)" if bonus else "")
        cash = f", {state.money[power]} in hand" if power in state.money else ""
        peace = "" if power == JAPAN or power in state.politics.wars else ", at peace"
        yield f"{NAMES[power]}: income {income}{cash}{peace}"
    if state.kamikaze:
        yield f"Kamikaze left: {state.kamikaze}"
