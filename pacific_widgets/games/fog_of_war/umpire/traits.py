"""What the umpire can set, on the game or on a piece."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from ....engine.umpire import Trait, field_trait
from ....engine.wording import series
from ..rules.politics import BELLIGERENTS
from ..rules.purchase import ever_for_sale
from ..rules.sight import briefed
from ..rules.units import DOMAIN, FACILITY, MOST_OF_A_KIND, NAMES, OTHER_SIDE, SIDE_NAMES, SIDE_OF, title
from ..rules.victory import with_claim_reviewed
from ..scenario.export import mistaken, remembered_forces
from ..scenario.schema import LAST_ROUND
from ..state import State
from .deployment import Stack, damaged, numbering, settled
from .restart import on_turn, unplotted

_KNOWLEDGE = ALL, SOME, NONE = "all", "some", "nothing"


def _knowledge(state: State, side: str) -> str:
    enemies = [power for power in NAMES if SIDE_OF[power] == OTHER_SIDE[side]]
    if not any(mistaken(state, power) for power in enemies):
        return ALL
    return SOME if any(remembered_forces(state, power) for power in enemies) else NONE


def _briefed(state: State, side: str, knowledge: str) -> State:
    units = unplotted(state).units if knowledge == ALL else {}  # Plotted moves have not been made.
    return state if knowledge == SOME else settled(briefed(state, side, units))


def _in_round(state: State, number: int) -> State:
    return on_turn(state, state.turn + (number - state.round) * len(state.board.powers))


def _with_money(state: State, power: str, ipcs: int) -> State:
    return replace(state, money=state.money | {power: ipcs})


def _with_war(state: State, allies: tuple[str, ...], at_war: bool) -> State:
    others = tuple(power for power in state.politics.wars if power not in allies)
    politics = replace(state.politics, wars=others + allies if at_war else others)
    return settled(replace(unplotted(state), politics=politics))


def _with_bought(state: State, kind: str, count: int) -> State:
    return state.noted(bought=(*(each for each in state.notes.bought if each != kind), *[kind] * count))


def _political(state: State, name: str, field: str, label: str) -> Trait:
    doc = "It bears on America's entry, or on Japan's income."
    trait = field_trait(state.politics, field, doc, lambda politics: replace(state, politics=politics), label=label)
    return replace(trait, name=name)


def game_traits(state: State) -> Iterator[Trait]:
    last = state.options.round_limit or LAST_ROUND
    yield Trait("round", state.round, "The round being played.", (1, last), set=partial(_in_round, state))
    for power, ipcs in state.money.items():
        label, paid = f"{NAMES[power]}'s IPCs", partial(_with_money, state, power)
        yield Trait(f"{power}_money", ipcs, "IPCs in hand.", (0, 1000), label=label, set=paid)
    for power, allies in BELLIGERENTS.items():
        label, declared = f"{series(NAMES[each] for each in allies[::-1])} at war", partial(_with_war, state, allies)
        yield Trait(f"{power}_at_war", power in state.politics.wars, "With Japan.", label=label, set=declared)
    yield _political(state, "usa_may_declare", "usa_may_declare", "USA may declare war")
    yield _political(state, "japan_declared_first", "unprovoked", "Japan declared first")
    yield _political(state, "indochina_attacked", "indochina_attacked", "Indochina attacked")
    yield field_trait(state, "kamikaze", "Attacks that Japan has left.", bounds=(0, 20))
    doc = "Victory cities that Japan must hold."
    yield field_trait(
        state.board, "cities_to_win", doc, lambda new: with_claim_reviewed(replace(state, board=new)), bounds=(1, 100)
    )
    for side, name in SIDE_NAMES.items() if state.options.fog else ():
        doc = "Of where the enemy is now. 'some' leaves its sightings as they are."
        known, told = _knowledge(state, side), partial(_briefed, state, side)
        yield Trait(f"known_to_{side}", known, doc, choices=_KNOWLEDGE, label=f"Known to {name}", set=told)
    for kind in ever_for_sale(state.power):
        doc, label = f"Waiting for {NAMES[state.power]} to place them.", f"Bought: {title(kind, 2)}"
        count, bought = state.notes.bought.count(kind), partial(_with_bought, state, kind)
        yield Trait(f"bought_{kind}", count, doc, (0, MOST_OF_A_KIND), label=label, set=bought)


def piece_traits(state: State, piece: Stack) -> Iterator[Trait]:
    units = piece.units(state)
    if DOMAIN[piece.kind] != FACILITY:
        doc, bounds = "How many there are.", (0, MOST_OF_A_KIND)
        yield Trait("count", len(units), doc, bounds, set=lambda count: settled(numbering(state, piece, count)))
    if most := state.tables.most_damage(piece.kind) * len(units):
        doc, damage = "Points, or how many ships are damaged.", sum(unit.damage for unit in units)
        yield Trait("damage", damage, doc, (0, most), set=lambda points: settled(damaged(state, piece, points)))
