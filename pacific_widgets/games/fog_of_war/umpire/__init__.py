"""The umpire's mode. A piece is a word such as guam/usa/infantry."""

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Any

from msgspec.structs import replace

from ....engine.frames import Frame
from ....engine.geometry import Point, contains, distance
from ....engine.settings import Setting
from ....engine.umpire import Landmark, Umpire
from ....engine.wording import folded
from ..display import map as picture
from ..rules import turn
from ..rules.combat_sequence import Fight
from ..rules.contact import Arrive, RunMoves
from ..rules.income import Collect
from ..rules.move_phases import Moving
from ..rules.placement import Placement
from ..rules.politics import EnterTheWar
from ..rules.purchase import Purchase, ever_for_sale
from ..rules.radar import Sweep
from ..rules.sight import briefed
from ..rules.units import (
    ANZAC,
    CHINA,
    DOMAIN,
    FACILITY,
    KINDS,
    MOST_OF_A_KIND,
    NAMES,
    NEUTRAL,
    OTHER_SIDE,
    PRO_ALLIES,
    PRO_JAPAN,
    SEA,
    SIDE_NAMES,
    SIDE_OF,
    UK,
    USA,
    Unit,
    title,
)
from ..scenario.export import as_scenario, mistaken, remembered_forces
from ..scenario.rosters import unpacked
from ..scenario.schema import LAST_ROUND, PHASES, Scenario
from ..state import State
from . import deployment
from .deployment import Piece, settled
from .restart import afresh, on_turn, starting_phase, unplotted

_FACILITIES = tuple(kind for kind in KINDS if DOMAIN[kind] == FACILITY and kind != "factory_upgrade")
_BELLIGERENTS = {USA: (USA,), UK: (ANZAC, UK), CHINA: (CHINA,)}
_POLITICS = {
    "usa_may_declare": ("usa_may_declare", "USA may declare war"),
    "japan_declared_first": ("unprovoked", "Japan declared first"),
    "indochina_attacked": ("indochina_attacked", "Indochina attacked"),
}
_KNOWLEDGE = ALL, SOME, NONE = "all", "some", "nothing"


def _piece(word: str) -> Piece:
    return Piece(*word.split("/"))


def _powers(state: State) -> list[str]:
    """Those with a turn, land or units."""
    present = {*state.board.powers, *state.owners.values(), *(space.owner for space in state.board.spaces)}
    present |= {unit.power for units in state.units.values() for unit in units}
    return [power for power in NAMES if power in present and SIDE_OF[power]]


def _knowledge(state: State, side: str) -> str:
    enemies = [power for power in NAMES if SIDE_OF[power] == OTHER_SIDE[side]]
    if not any(mistaken(state, power) for power in enemies):
        return ALL
    return SOME if any(remembered_forces(state, power) for power in enemies) else NONE


def _game_traits(state: State) -> Iterator[Setting]:
    politics, bought = state.politics, Counter(state.notes.bought)
    yield Setting("round", state.round, "The round being played.", (1, state.options.round_limit or LAST_ROUND))
    for power, ipcs in state.money.items():
        yield Setting(f"{power}_money", ipcs, "IPCs in hand.", (0, 1000), label=f"{NAMES[power]}'s IPCs")
    for power, allies in _BELLIGERENTS.items():
        label = f"{' and '.join(NAMES[each] for each in reversed(allies))} at war"
        yield Setting(f"{power}_at_war", power in politics.wars, "With Japan.", label=label)
    for name, (field, label) in _POLITICS.items():
        yield Setting(name, getattr(politics, field), "It bears on America's entry, or on Japan's income.", label=label)
    yield Setting("kamikaze", state.kamikaze, "Attacks that Japan has left.", (0, 20))
    yield Setting("cities_to_win", state.board.cities_to_win, "Victory cities that Japan must hold.", (1, 100))
    for side, name in SIDE_NAMES.items() if state.options.fog else ():
        doc = "Of where the enemy is now. 'some' leaves its sightings as they are."
        yield Setting(f"known_to_{side}", _knowledge(state, side), doc, choices=_KNOWLEDGE, label=f"Known to {name}")
    for kind in ever_for_sale(state.power):
        doc = f"Waiting for {NAMES[state.power]} to place them."
        yield Setting(f"bought_{kind}", bought[kind], doc, (0, MOST_OF_A_KIND), label=f"Bought: {title(kind, 2)}")


def _with_trait(state: State, trait: str, value: Any) -> State:
    politics = state.politics
    if trait == "round":
        return on_turn(state, state.turn + (value - state.round) * len(state.board.powers))
    if trait == "kamikaze":
        return replace(state, kamikaze=value)
    if trait == "cities_to_win":
        return deployment.with_claim_reviewed(replace(state, board=replace(state.board, cities_to_win=value)))
    if trait in _POLITICS:
        return replace(state, politics=replace(politics, **{_POLITICS[trait][0]: value}))
    if trait.endswith("_money"):
        return replace(state, money=state.money | {trait.removesuffix("_money"): value})
    if trait.endswith("_at_war"):
        allies = _BELLIGERENTS[trait.removesuffix("_at_war")]
        wars = (*(power for power in politics.wars if power not in allies), *allies * value)
        return settled(replace(unplotted(state), politics=replace(politics, wars=wars)))
    if trait.startswith("known_to_"):
        # Plotted moves have not been made, and are no part of the briefing.
        units = unplotted(state).units if value == ALL else {}
        return state if value == SOME else settled(briefed(state, trait.removeprefix("known_to_"), units))
    kind = trait.removeprefix("bought_")
    return state.noted(bought=(*(each for each in state.notes.bought if each != kind), *[kind] * value))


class FogUmpire(Umpire):
    quiet = (
        *(turn.Resume, turn.StartTurn, Purchase, turn.Muster, Moving, RunMoves, Sweep, Fight, turn.Regroup, Arrive),
        *(turn.StartPlacing, Placement, turn.EndTurn, EnterTheWar, Collect),
    )

    def pieces(self, known: State) -> Iterator[Landmark]:
        """A space's pieces share the patch under its counters. A side's include the hollow ones."""
        for place in known.board.by_id:
            sure = Counter(Piece(place, unit.power, unit.kind) for unit in unpacked(known.at(place)))
            hollow = Counter(Piece(place, unit.power, unit.kind) for unit in unpacked(picture.remembered(known, place)))
            for piece, count in {**hollow, **sure}.items():
                label = f"{count} {NAMES[piece.power]} {title(piece.kind, count)} in {known.name(place)}"
                yield Landmark(piece.word, label + "?" * (piece not in sure), picture.handle(known, place))

    def places(self, known: State) -> Iterator[Landmark]:
        """Where they overlap, the last is on top."""
        board = known.board
        for place in sorted(board.by_id, key=lambda place: place not in board.seas):
            yield from (
                Landmark(place, known.name(place), each)
                for each in picture.rough_outlines(board)[place]
                if len(each) > 2
            )
        yield from (Landmark(place, known.name(place), picture.handle(known, place)) for place in board.by_id)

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
        return settled(deployment.moved(state, _piece(piece), state.board.find(place)))

    def remove(self, state: State, piece: str) -> State:
        return self.change(state, piece, "count", 0)

    def traits(self, state: State, piece: str | None) -> tuple[Setting, ...]:
        if piece is None:
            return tuple(_game_traits(state))
        units = _piece(piece).units(state)
        most = state.tables.most_damage(units[0].kind) * len(units)
        count = Setting("count", len(units), "How many there are.", (0, MOST_OF_A_KIND))
        damage = Setting("damage", sum(u.damage for u in units), "Points, or how many ships are damaged.", (0, most))
        return (count,) * (units[0].domain != FACILITY) + (damage,) * bool(most)

    def change(self, state: State, piece: str | None, trait: str, value: Any) -> State:
        if piece is None:
            return _with_trait(state, trait, value)
        group = _piece(piece)
        if trait == "damage":
            return settled(deployment.damaged(state, group, value))
        units = group.units(state)
        if value < len(units):
            return settled(deployment.removed(state, group.place, units[value:]))
        return settled(deployment.added(state, group.place, [Unit(group.kind, group.power)] * (value - len(units))))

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
        return afresh(state, power, PHASES[word]), (turn.Resume(),)

    def scenario(self, state: State) -> Scenario:
        return as_scenario(replace(afresh(state, state.power, starting_phase(state)), blips=state.blips))


UMPIRE = FogUmpire()
