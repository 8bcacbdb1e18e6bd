"""The umpire's mode. A piece is a word such as guam/usa/infantry."""

from collections import Counter
from collections.abc import Iterator, Mapping

from msgspec.structs import replace

from ....engine.frames import Frame
from ....engine.geometry import Point, contains, distance
from ....engine.umpire import Landmark, Trait, Umpire
from ....engine.wording import folded
from ..display.chips import Chips, remembered
from ..display.outlines import rough_outlines
from ..rules import turn
from ..rules.combat_sequence import Fight
from ..rules.contact import Arrive, RunMoves
from ..rules.income import Collect
from ..rules.move_phases import Moving
from ..rules.placement import Placement
from ..rules.politics import EnterTheWar
from ..rules.purchase import Purchase
from ..rules.radar import Sweep
from ..rules.units import (
    CHINA,
    DOMAIN,
    FACILITY,
    KINDS,
    NAMES,
    NEUTRAL,
    PRO_ALLIES,
    PRO_JAPAN,
    SEA,
    SIDE_OF,
    Unit,
    piece_id,
    title,
    unpacked,
)
from ..scenario.export import as_scenario
from ..scenario.schema import PHASES, Scenario
from ..state import State
from . import deployment
from .deployment import Stack, settled
from .restart import restarted, starting_phase
from .traits import game_traits, piece_traits

_FACILITIES = tuple(kind for kind in KINDS if DOMAIN[kind] == FACILITY and kind != "factory_upgrade")


def _powers(state: State) -> list[str]:
    """Those with a turn, land or units."""
    present = {*state.board.powers, *state.owners.values(), *(space.owner for space in state.board.spaces)}
    present |= {unit.power for units in state.units.values() for unit in units}
    return [power for power in NAMES if power in present and SIDE_OF[power]]


class FogUmpire(Umpire):
    quiet = (
        *(turn.Resume, turn.StartTurn, Purchase, turn.Muster, Moving, RunMoves, Sweep, Fight, turn.Regroup, Arrive),
        *(turn.StartPlacing, Placement, turn.EndTurn, EnterTheWar, Collect),
    )

    def pieces(self, known: State) -> Iterator[Landmark]:
        """A space's pieces share the patch under its counters. A side's include the hollow ones."""
        chips = Chips(known)
        for place in known.board.by_id:
            sure, hollow = unpacked(known.at(place)), unpacked(remembered(known, place))
            sure_counts, hollow_counts = (Counter(piece_id(place, unit) for unit in each) for each in (sure, hollow))
            for word, count in {**hollow_counts, **sure_counts}.items():
                piece, doubt = Stack.of(word), "" if word in sure_counts else "?"
                label = f"{count} {NAMES[piece.power]} {title(piece.kind, count)} in {known.name(place)}{doubt}"
                yield Landmark(word, label, chips.patch(place))

    def places(self, known: State) -> Iterator[Landmark]:
        """Where they overlap, the last is on top."""
        board, chips = known.board, Chips(known)
        for place in sorted(board.by_id, key=lambda place: place not in board.seas):
            yield from (Landmark(place, known.name(place), o) for o in rough_outlines(board)[place] if len(o) > 2)
        yield from (Landmark(place, known.name(place), chips.patch(place)) for place in board.by_id)

    def place_at(self, state: State, point: Point) -> str:
        under = [each.word for each in self.places(state) if contains(each.outline, point)]
        return under[-1] if under else min(state.board.by_id, key=lambda place: distance(state.board.at(place), point))

    def kinds(self, state: State) -> Mapping[str, str]:
        """A facility belongs to whoever holds the land."""
        kinds = {
            f"{power}/{kind}": f"{NAMES[power]} {title(kind)}"
            for power in _powers(state)
            for kind in KINDS
            if DOMAIN[kind] != FACILITY and not (power == CHINA and DOMAIN[kind] == SEA)
        }
        return kinds | {f"{NEUTRAL}/infantry": "Neutral infantry"} | {k: title(k).capitalize() for k in _FACILITIES}

    def add(self, state: State, kind: str, place: str) -> State:
        power, _, kind = kind.rpartition("/")
        return settled(deployment.added(state, state.board.find(place), [Unit(kind, power or NEUTRAL)]))

    def move(self, state: State, piece: str, place: str) -> State:
        return settled(deployment.moved(state, Stack.of(piece), state.board.find(place)))

    def remove(self, state: State, piece: str) -> State:
        return settled(deployment.numbering(state, Stack.of(piece), 0))

    def traits(self, state: State, piece: str | None) -> list[Trait]:
        return list(game_traits(state) if piece is None else piece_traits(state, Stack.of(piece)))

    def brushes(self, state: State) -> Mapping[str, str]:
        return {power: NAMES[power] for power in (*_powers(state), NEUTRAL, PRO_JAPAN, PRO_ALLIES)}

    def paint(self, state: State, brush: str, place: str) -> State:
        return settled(deployment.painted(state, state.board.find(place), brush))

    def phases(self, state: State) -> Mapping[str, str]:
        return {
            f"{power}_{word}": f"{NAMES[power]}: {phase}"
            for power in state.board.powers
            for word, phase in PHASES.items()
        }

    def phase(self, state: State) -> str:
        return f"{state.power}_{folded(starting_phase(state))}"

    def restart(self, state: State, phase: str) -> tuple[State, tuple[Frame, ...]]:
        power, _, word = phase.partition("_")
        return restarted(state, power, PHASES[word]), (turn.Resume(),)

    def scenario(self, state: State) -> Scenario:
        return as_scenario(replace(restarted(state, state.power, starting_phase(state)), blips=state.blips))


UMPIRE = FogUmpire()
