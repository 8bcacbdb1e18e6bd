"""What pointing at a space says about it."""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache

from ....engine.wording import counted
from ....scene.scene import Spot
from ..rules.board import Board, Space
from ..rules.sight import when
from ..rules.units import CLOSED, FACILITY, NAMES, Role, Unit, described, title
from ..state import State
from .outlines import rough_outlines

UNSEEN = "Unseen: the enemy may have anything here."


def _harm(unit: Unit) -> str:
    return f"{unit.damage} damage" if unit.domain == FACILITY else "damaged"


def _forces(units: tuple[Unit, ...]) -> Iterator[str]:
    for power in dict.fromkeys(unit.power for unit in units):
        own = [unit for unit in units if unit.power == power]
        cargo = [each for unit in own for each in unit.cargo]
        notes = [f"Aboard: {described(cargo)}."] if cargo else []
        harm = Counter(f"{title(u.kind)} {_harm(u)}" for u in own if u.damage)
        notes += [f"{text.capitalize()}{f' (×{count})' if count > 1 else ''}." for text, count in harm.items()]
        in_role = {role: [unit for unit in own if unit.role is role] for role in Role if role}
        notes += [f"{role.capitalize()}: {described(group)}." for role, group in in_role.items() if group]
        yield " ".join([f"{NAMES[power]}: {described(own)}.", *notes])


@lru_cache(maxsize=2048)
def _listing(units: tuple[Unit, ...]) -> tuple[str, ...]:
    return tuple(_forces(units))


def _heading(space: Space, owner: str) -> str:
    if space.sea:
        marked = {"convoy zone": space.convoy, "kamikaze zone": space.kamikaze}
        return ", ".join([space.name, *filter(marked.get, marked)])
    if owner == CLOSED:
        return f"{space.name}: no unit may enter"
    city = f", {space.city} ({'capital' if space.capital else 'victory city'})" if space.city else ""
    return f"{space.name}: {NAMES[owner]}, {counted(space.value, 'IPC')}{city}"


def heading(state: State, place: str) -> str:
    return _heading(state.board[place], state.owners.get(place, ""))


@lru_cache(maxsize=32)
def places(board: Board, owners: tuple[tuple[str, str], ...], fog: frozenset[str]) -> tuple[Spot, ...]:
    """Zones run under the land."""
    owner, land = dict(owners), [space for space in board.spaces if not space.sea]
    return tuple(
        Spot(outline, _heading(space, owner.get(space.id, "")), (UNSEEN,) if space.id in fog else (), piece=space.id)
        for space in (*(space for space in board.spaces if space.sea), *land)
        for outline in rough_outlines(board)[space.id]
    )


def account(state: State, place: str) -> tuple[str, ...]:
    lines = list(_listing(state.at(place)))
    if state.viewer:
        sighting, guess = state.sightings[state.viewer].get(place), state.guesses[state.viewer].get(place)
        unfriendly = place in state.hostile or place in state.board.seas
        if sighting and sighting.turn != state.turn and (sighting.units or unfriendly):
            lines.append(f"Seen {when(state, sighting.turn)}: {' '.join(_listing(sighting.units)) or 'nothing.'}")
        if guess is not None:
            lines.append(f"Your guess: {described(guess)}.")
    for blip in (blip for blip in state.blips if blip.zone == place):
        what, both = "Contact" if blip.contact else "Radar blip", ": air and sea" if blip.multiple else ""
        lines.append(f"{what} {when(state, blip.turn)}{both}.")
    return tuple(dict.fromkeys(lines))
