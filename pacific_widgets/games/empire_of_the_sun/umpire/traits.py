"""What the umpire can set, on a unit and on the game."""

from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from ....engine.settings import Setting
from ..rules.nations import CHINA_COLLAPSES, NATIONS
from ..rules.surrender import INDIA_BOXES
from ..rules.units import AIR, ALLIES, CHINA_BOX, HQ, OFF_MAP, SIDE_NAMES, SUB_BASE, Card, Unit
from ..scenario.schema import LARGEST_COUNT, LAST_TURN, LATEST_ARRIVAL
from ..state import CARD_PLAYERS, Start, State

_TRACKS = {
    "will": ("Political will", "Japan wins if it ends a turn at 0.", (0, 10)),
    "europe": ("War in Europe", "From -5 the Allies gain no ASPs.", (-7, 3)),
    "china_divisions": ("Divisions in China", "Japan's, for offensives there and replacements.", (0, LARGEST_COUNT)),
    "china": ("China track", f"China surrenders at {CHINA_COLLAPSES}.", (0, CHINA_COLLAPSES)),
    "india": ("India track", f"India surrenders at {INDIA_BOXES}.", (0, LARGEST_COUNT)),
    "spare_naval_steps": ("Japan: naval steps", "Replacements in hand.", (0, LARGEST_COUNT)),
}
_SUITS = {
    "threes": "cards of 3 ops",
    "twos": "cards of 2 ops",
    "ones": "cards of 1 op",
    "submarines": "submarine cards",
}


def of_unit(state: State, unit: Unit) -> Iterator[Setting]:
    if unit.counter.steps == 2 and unit.kind != HQ:
        yield Setting("reduced", unit.reduced, "It has lost a step.")
    if unit.kind == SUB_BASE or unit.counter.b29:
        yield Setting("busy", unit.busy_on == state.turn, "It does no more work this turn.")
    if unit.kind not in (HQ, SUB_BASE):
        yield Setting("destroyed", False, "It leaves the map, but replacements may rebuild it.")
    if (unit.side, unit.kind) == (ALLIES, AIR):
        yield Setting("in_china", False, "It leaves the map for the China box.", label="In China")
    yield Setting("arrives", 0, "It leaves the map, to arrive on this turn; 0 is here now.", (0, LATEST_ARRIVAL))


def changed_unit(state: State, unit: Unit, trait: str, value: Any) -> Unit:
    if trait == "reduced":
        return replace(unit, reduced=value)
    if trait == "busy":
        return replace(unit, busy_on=state.turn * value)
    if not value:
        return unit
    at, due = CHINA_BOX if trait == "in_china" else OFF_MAP, value if trait == "arrives" else 0
    return replace(unit, at=at, due=due, on_patrol=False)


def _suit(card: Card) -> str:
    return "submarines" if card.submarine else ("ones", "twos", "threes")[card.ops - 1]


def _of_side(state: State, side: str) -> Iterator[Setting]:
    name, shipping, deck, most = SIDE_NAMES[side], state.tracks.shipping[side], state.decks[side], LARGEST_COUNT
    yield Setting(f"{side}_asp", shipping, "Amphibious shipping points.", (0, most), label=f"{name}: ASPs")
    yield Setting(f"{side}_used", state.shipping_used[side], "This turn.", (0, shipping), label=f"{name}: ASPs used")
    if state.start is Start.DEAL or state.start in CARD_PLAYERS:
        yield Setting(f"{side}_passes", state.passes[side], "Those left.", (0, most), label=f"{name}: passes")
    if state.start is Start.DEAL and not state.hands.get(side):
        bounds, label = (0, min(most, len(deck))), f"{name}: cards to deal"
        yield Setting(f"{side}_deal", state.hand_sizes[side], "If no hand is chosen.", bounds, label=label)
    for suit, label in _SUITS.items() if state.start is not Start.END_OF_TURN else ():
        held, printed = (sum(_suit(card) == suit for card in cards) for cards in (state.hand(side), deck))
        yield Setting(f"{side}_{suit}", held, "How many are in hand.", (0, printed), label=f"{name}: {label}")


def of_game(state: State) -> Iterator[Setting]:
    goal, tracks = state.goal, state.tracks
    yield Setting("turn", state.turn, "Turn 2 is the start of 1942.", (1, goal.last_turn))
    yield Setting("last_turn", goal.last_turn, "The game is scored after it.", (state.turn, LAST_TURN))
    if goal.scoring == "objectives":
        yield Setting("par", goal.par, "The objectives that Japan needs.", (0, LARGEST_COUNT))
    for name, (label, doc, bounds) in _TRACKS.items():
        yield Setting(name, getattr(tracks, name), doc, bounds, label=label)
    yield Setting("last_ops", state.last_ops, "It sets Chitose's reach home.", (0, 3), label="Last card's value")
    for side in SIDE_NAMES:
        yield from _of_side(state, side)
    for name, nation in NATIONS.items():
        label, doc = f"{nation.title}: surrendered", "No base, unit or will changes with this."
        yield Setting(f"{name}_surrendered", name in tracks.surrendered, doc, label=label)


def _with_suit(state: State, side: str, suit: str, count: int) -> State:
    hand, discards = state.hands.get(side, ()), state.discards[side]
    of_suit = [card.number for card in state.decks[side] if _suit(card) == suit]
    nearest_first = sorted(of_suit, key=lambda number: (number not in hand, number in discards))
    chosen = tuple(sorted({*hand} - {*of_suit} | {*nearest_first[:count]}))
    if chosen == hand:
        return state
    if not chosen and (state.start is None or CARD_PLAYERS.get(state.start) == side):
        raise ValueError("The side that is to play must keep a card. Give it another first.")
    return replace(
        state,
        hands=state.hands | {side: chosen},
        hand_sizes=state.hand_sizes | {side: len(chosen)},
        discards=state.discards | {side: tuple(number for number in discards if number not in chosen)},
    )


def changed_game(state: State, trait: str, value: Any) -> State:
    tracks, (whose, _, what) = state.tracks, trait.rpartition("_")
    if trait in _TRACKS:
        return state.with_tracks(**{trait: value})
    if trait in ("turn", "last_ops"):
        return replace(state, **{trait: value})
    if trait in ("last_turn", "par"):
        return replace(state, goal=replace(state.goal, **{trait: value}))
    match what:
        case "surrendered":
            return state.with_tracks(surrendered=(*(n for n in tracks.surrendered if n != whose), *(whose,) * value))
        case "asp":
            used = state.shipping_used | {whose: min(value, state.shipping_used[whose])}
            return replace(state, shipping_used=used).with_tracks(shipping=tracks.shipping | {whose: value})
        case "used" | "passes" | "deal":
            field = {"used": "shipping_used", "deal": "hand_sizes"}.get(what, what)
            return replace(state, **{field: getattr(state, field) | {whose: value}})
    return _with_suit(state, whose, what, value)
