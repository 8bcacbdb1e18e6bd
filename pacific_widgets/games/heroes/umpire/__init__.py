"""Setting up a position by decree."""

from collections.abc import Iterator, Mapping
from itertools import count
from string import ascii_lowercase
from typing import Any

from msgspec.structs import replace

from ....engine.frames import Frame
from ....engine.geometry import Point, distance, placed, rectangle
from ....engine.settings import Setting
from ....engine.umpire import Landmark, Umpire
from ..display.map import stack_outline
from ..rules.board import name_of, word_for
from ..rules.figures import Counter, Kind
from ..rules.impulse import Impulse
from ..rules.orders import hex_of
from ..rules.rally import Rally, RallyUnit
from ..rules.reinforcements import Reinforce
from ..rules.stacking import overstacked
from ..rules.support_weapons import Trade
from ..rules.turn import Begin, StartImpulse, StartTurn, swept
from ..rules.units import SIDE_NAMES, Unit, leaders_first
from ..scenario.export import start_of, written
from ..scenario.schema import MOST_UNITS, Scenario, Start
from ..scenario.setup import started_at
from ..state import Phase, State
from . import brushes, traits

_RESERVE_TAG = rectangle((-0.6, -0.22, 0.6, 0.22))
_PHASES = {
    Start.INITIATIVE: "The initiative roll",
    Start.RALLY: "The Rally Phase",
    Start.JAPAN_IMPULSE: "A Japanese impulse",
    Start.USA_IMPULSE: "A Marine impulse",
}


def _roster(state: State) -> dict[str, tuple[int, Unit]]:
    """Every unit, with the turn that it is due; 0 is on the map."""
    return {unit.id: (due, unit) for due, unit in (*((0, unit) for unit in state.units), *state.reserves)}


def _with_roster(state: State, roster: dict[str, tuple[int, Unit]]) -> State:
    entries = roster.values()
    after = replace(
        state,
        units=tuple(unit for due, unit in entries if not due),
        reserves=tuple(entry for entry in entries if entry[0]),
    )
    shifted = {unit.id for unit in state.units if unit.id not in after.by_id or after.by_id[unit.id].at != unit.at}
    left = {state.by_id[each].at for each in shifted}
    melees = (p for p in state.melees if p not in left or all(after.infantry_at(p, side) for side in SIDE_NAMES))
    return replace(after, melees=tuple(melees), trail=(), shot=None).unacquired(shifted).tidied()


def _put(state: State, unit: Unit, due: int) -> State:
    if not due and (reason := overstacked(state, [unit], unit.at)):
        raise ValueError(reason)
    return _with_roster(state, _roster(state) | {unit.id: (due, unit)})


def _ids(kind: str, counter: Counter) -> Iterator[str]:
    """As the scenarios name them: letters for squads, and his own name for a leader."""
    if counter.kind in (Kind.SQUAD, Kind.HALF_SQUAD, Kind.REMNANT):
        yield from ascii_lowercase
    if counter.kind is Kind.LEADER:
        yield kind
    stem = kind.partition("_")[0] if counter.kind in (Kind.LEADER, Kind.VEHICLE) else counter.kind
    yield from (f"{stem}{number}" for number in count(1))


class HeroesUmpire(Umpire):
    quiet = (Begin, StartTurn, Reinforce, Rally, RallyUnit, Trade, StartImpulse, Impulse)

    def pieces(self, known: State) -> Iterator[Landmark]:
        for due, unit in known.reserves:
            outline = placed(_RESERVE_TAG, known.field.grid.centre(unit.at))
            yield Landmark(unit.id, f"{unit.label} ({unit.counter.name}, turn {due})", outline)
        for unit in leaders_first(known.units):
            label = unit.counter.name if unit.counter.name.endswith(f" {unit.label}") else ""
            outline = stack_outline(known, unit.at, unit.side)
            yield Landmark(unit.id, label or f"{unit.label} ({unit.counter.name})", outline)

    def places(self, known: State) -> Iterator[Landmark]:
        return (Landmark(word_for(p), name_of(p), known.field.grid.outline(p)) for p in known.field.terrain)

    def place_at(self, state: State, point: Point) -> str:
        return word_for(min(state.field.terrain, key=lambda place: distance(state.field.grid.centre(place), point)))

    def kinds(self, state: State) -> Mapping[str, str]:
        return {key: each.name for key, each in state.tables.counter.items() if each.kind is not Kind.ARMOUR_LEADER}

    def add(self, state: State, kind: str, place: str) -> State:
        counter, roster = state.tables.counter[kind], _roster(state)
        if len(roster) >= MOST_UNITS:
            raise ValueError(f"A game holds at most {MOST_UNITS} units.")
        unit_id = next(each for each in _ids(kind, counter) if each not in roster)
        return _put(state, Unit(unit_id, counter, hex_of(state, place)), 0)

    def move(self, state: State, piece: str, place: str) -> State:
        due, unit = _roster(state)[piece]
        return _put(state, replace(unit, at=hex_of(state, place), acquiring=None), due)

    def remove(self, state: State, piece: str) -> State:
        return _with_roster(state, {each: entry for each, entry in _roster(state).items() if each != piece})

    def traits(self, state: State, piece: str | None) -> tuple[Setting, ...]:
        if piece is None:
            return tuple(traits.of_game(state))
        due, unit = _roster(state)[piece]
        return tuple(traits.of_unit(state, unit, due))

    def change(self, state: State, piece: str | None, trait: str, value: Any) -> State:
        if piece is None:
            return traits.changed_game(state, trait, value)
        due, unit = _roster(state)[piece]
        if trait == "arrives":
            return _put(state, replace(unit, acquiring=None), value)
        return _put(state, traits.changed_unit(state, unit, trait, value), due)

    def brushes(self, state: State) -> Mapping[str, str]:
        return brushes.labels(state)

    def paint(self, state: State, brush: str, place: str) -> State:
        return brushes.painted(state, brush, hex_of(state, place))

    def phases(self, state: State) -> Mapping[str, str]:
        return {start.value: label for start, label in _PHASES.items()}

    def phase(self, state: State) -> str:
        return start_of(state).value

    def restart(self, state: State, phase: str) -> tuple[State, tuple[Frame, ...]]:
        after = started_at(replace(state, spotting_round=None, letting_pass=False, trail=(), shot=None), Start(phase))
        if after.phase is not Phase.OPERATIONS and state.phase in (Phase.OPERATIONS, Phase.OVER):
            after = swept(after)
        elif state.phase is Phase.OPERATIONS and phase == start_of(state):
            after = replace(after, passes=state.passes)
        return after.tidied(), (Begin(again=True),)

    def scenario(self, state: State) -> Scenario:
        return written(self.restart(state, self.phase(state))[0])


UMPIRE = HeroesUmpire()
